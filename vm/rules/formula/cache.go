package formula

import (
	"encoding/binary"
	"sync"
	"sync/atomic"

	"lanista/vm"
	"lanista/vm/state"
)

// made counts all formulas, to give each an id.
var made atomic.Uint64

// A longer group would take longer to look up than most formulas take to work out.
const longestGroup = 16

var spareReads = sync.Pool{New: func() any { return new(state.Reads) }}

// cached returns what work gives, from the layout's cache if it can. Each sort of work has its own tag.
func (f *Formula) cached(c *vm.Call, tag byte, work func(*Formula, *run) state.Value) (state.Value, error) {
	layout := c.State.Layout
	if layout == nil || len(c.Group) > longestGroup {
		return f.workOut(c, work)
	}
	var room [128]byte
	key := appendCall(binary.AppendUvarint(append(room[:0], tag), f.id), c)
	if found := layout.Cache.Find(key, c.State.Store); found != nil && layout.Work.Affords(found.Work) {
		layout.Work.Add(found.Work)
		return found.Value, nil
	} else if found != nil || layout.Cache.Room <= 0 {
		return f.workOut(c, work)
	}
	reads, before := spareReads.Get().(*state.Reads), layout.Work.Spent
	defer spareReads.Put(reads)
	reads.Start(c.State.Store)
	c.State.Store = reads
	v, err := f.workOut(c, work)
	if err == nil {
		layout.Cache.Keep(key, reads, state.Result{Value: v, Work: layout.Work.Spent - before})
	}
	return v, err
}

func appendCall(key []byte, c *vm.Call) []byte {
	key = state.AppendKey(state.AppendKey(key, c.Me), c.Foe)
	if c.Values != nil {
		key = state.AppendKey(key, c.Values)
	}
	if c.Group != nil {
		key = state.AppendKey(key, c.Group)
	}
	return key
}

func (f *Formula) workOut(c *vm.Call, work func(*Formula, *run) state.Value) (v state.Value, err error) {
	r := start(c)
	defer r.finish(&err)
	return work(f, r), nil
}
