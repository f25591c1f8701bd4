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

// cached returns what workOut does, from the layout's cache if it can.
func (f *Formula) cached(c *vm.Call) (state.Value, error) {
	layout := c.State.Layout
	if layout == nil || len(c.Group) > longestGroup {
		return f.workOut(c)
	}
	key := f.appendKey(make([]byte, 0, 64), c)
	v, work, found := layout.Cache.Find(key, c.State.Store)
	if found && layout.Work.Affords(work) {
		layout.Work.Add(work)
		return v, nil
	} else if found || layout.Cache.Room <= 0 {
		return f.workOut(c)
	}
	reads, before := spareReads.Get().(*state.Reads), layout.Work.Spent
	defer spareReads.Put(reads)
	reads.Start(c.State.Store)
	c.State.Store = reads
	v, err := f.workOut(c)
	if err == nil {
		layout.Cache.Keep(key, reads, v, layout.Work.Spent-before)
	}
	return v, err
}

// appendKey makes the usual key short, which is the quickest to find. None begins with 0, as a bot's does.
func (f *Formula) appendKey(key []byte, c *vm.Call) []byte {
	key = appendPiece(appendPiece(binary.AppendUvarint(key, f.id), c.Me), c.Foe)
	if c.Values != nil {
		key = state.AppendKey(key, c.Values)
	}
	if c.Group != nil {
		key = append(key, '[')
	}
	for _, member := range c.Group {
		key = appendPiece(key, member)
	}
	return key
}

func appendPiece(key []byte, v state.Value) []byte {
	if p, ok := v.(state.Piece); ok && p < 128 {
		return append(key, 128+byte(p))
	} else if v == nil {
		return append(key, 0)
	}
	return state.AppendKey(key, v)
}

// workOut gives a modifiers table's sum and its terms together, since a hook that wants one often wants the other.
func (f *Formula) workOut(c *vm.Call) (v state.Value, err error) {
	r := start(c)
	defer r.finish(&err)
	if !f.Modifiers {
		return f.run(r), nil
	}
	terms := new(state.Record)
	f.enter(r)
	return state.List{f.sum(r, terms), terms}, nil
}
