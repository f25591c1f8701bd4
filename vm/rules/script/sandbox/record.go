package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Making a table such as { who = me, count = 2 } costs gopher-lua two maps, and is most of a usual hook's time.
// Nothing outlives a call, so the tables of one call are filled again in the next.
const (
	mostRecordFields = 16
	mostRecords      = 32  // in use at once, since they are searched in turn
	mostRegisters    = 100 // a record's values are held in registers, of which a function has only so many
)

// A shape is the keys of one constructor. Boxes share it.
type shape struct{ keys []string }

// A record is a table that holds just what its constructor gave it.
type record struct {
	table  *lua.LTable
	shape  *shape
	values []lua.LValue
	stock  *[]*record // where it goes after the call
}

// record rewrites a constructor whose keys are all different names. It returns nil for any other.
func (r *rewriter) record(e *ast.TableExpr) ast.Expr {
	count, s := len(e.Fields), &shape{}
	if count == 0 || count > mostRecordFields || len(r.scope.locals)+r.held+count > mostRegisters {
		return nil
	}
	for _, field := range e.Fields {
		key, ok := field.Key.(*ast.StringExpr)
		if !ok || slices.Contains(s.keys, key.Value) {
			return nil
		}
		s.keys = append(s.keys, key.Value)
	}
	r.count(count)
	r.held += count + 2
	args := []ast.Expr{r.constant(&lua.LUserData{Value: s})}
	for _, field := range e.Fields {
		args = append(args, r.value(field.Value))
	}
	r.held -= count + 2
	return r.call(makeRecord, args...)
}

// makeRecord takes a shape and then its values.
var makeRecord = builtin(func(b *Box) int {
	s := b.L.Get(1).(*lua.LUserData).Value.(*shape)
	b.Allocate(tableBytes + keyBytes*len(s.keys))
	b.Charge(1 + len(s.keys)) // the instructions that it stands for
	reusable := b.sealed && len(b.records) < mostRecords
	for i := range s.keys {
		reusable = reusable && b.L.Get(i+2) != lua.LNil // a key that is missing must come last if it is set later
	}
	if reusable {
		return b.give(b.fill(s))
	}
	t := b.L.CreateTable(0, len(s.keys))
	for i, key := range s.keys {
		t.RawSetString(key, b.L.Get(i+2))
	}
	if b.loading {
		b.loaded = append(b.loaded, t)
	}
	return b.give(t)
})

func (b *Box) fill(s *shape) *lua.LTable {
	stock := b.stocks[s]
	if stock == nil {
		stock = new([]*record)
		b.stocks[s] = stock
	}
	var rec *record
	if last := len(*stock) - 1; last >= 0 {
		rec, *stock = (*stock)[last], (*stock)[:last]
	} else {
		rec = &record{b.L.CreateTable(0, len(s.keys)), s, make([]lua.LValue, len(s.keys)), stock}
	}
	for i, key := range s.keys {
		if v := b.L.Get(i + 2); v != rec.values[i] || v == lua.LNumber(0) { // 0 and -0 are equal, but print apart
			rec.values[i] = v
			rec.table.RawSetString(key, v)
		}
	}
	b.records = append(b.records, rec)
	return rec.table
}

// restock takes back the last call's records. One that holds what could be large is let go.
func (b *Box) restock() {
	for _, rec := range b.records {
		if !slices.ContainsFunc(rec.values, mayBeLarge) {
			*rec.stock = append(*rec.stock, rec)
		}
	}
	clear(b.records)
	b.records = b.records[:0]
}

func mayBeLarge(v lua.LValue) bool {
	switch v := v.(type) {
	case lua.LString:
		return len(v) > keyBytes
	case *lua.LTable, *lua.LFunction:
		return true
	}
	return false
}

func (b *Box) recordAt(t *lua.LTable) int {
	return slices.IndexFunc(b.records, func(rec *record) bool { return rec.table == t })
}

// touch must come before a script's write to a table, which makes it a record no longer.
func (b *Box) touch(t *lua.LTable) {
	if i := b.recordAt(t); i >= 0 {
		b.records = slices.Delete(b.records, i, i+1)
	}
}

// Fields returns a table's keys and values in order, if it can tell them without going through it.
// They are not to be changed, and the values are good until the next outermost Call.
func (b *Box) Fields(t *lua.LTable) (keys []string, values []lua.LValue) {
	if i := b.recordAt(t); i >= 0 {
		return slices.Clip(b.records[i].shape.keys), b.records[i].values
	}
	return nil, nil
}
