package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// Making tables is most of a usual hook's time. Nothing outlives a call, so the tables of one are used again in the next.
// And { who = me, count = 2 } costs gopher-lua two maps, though most such records are only passed on to Go,
// so a record stays hollow, with its fields beside it, until it is gone through, much read, or given a key that is no short name.
const (
	mostSpares       = 512
	mostSpareItems   = 128
	mostStaleBytes   = 32 << 20 // of what old calls made, and spares may still point to
	mostLiterals     = 16       // values in a constructor
	mostRegisters    = 100      // those are held in registers, of which a function has only so many
	mostHollowKeys   = 32
	longestHollowKey = 15 // a longer one adds to the size of a value
	hollowReads      = 24 // by then the maps would have paid for themselves
)

type spare struct {
	table  lua.LTable
	blank  lua.LTable // an empty one, with room for so many items
	room   int
	keys   []string // of a hollow record
	values []lua.LValue
	reads  int
	origin Origin // of a list that has not been written
	unused bool   // it is empty, and has never been written
}

// An Origin is what the host made a list from, and its size.
type Origin struct {
	Value any
	Size  int
}

type spares struct {
	all     []*spare
	byTable map[*lua.LTable]*spare
	used    int
	stale   int
}

// take returns nil if the table that is wanted must be a new one.
func (b *Box) take(items int) *spare {
	p := &b.spares
	if p.stale > mostStaleBytes {
		*p = spares{}
	}
	if !b.sealed || items > mostSpareItems || p.used == mostSpares {
		return nil
	} else if p.used == len(p.all) {
		if p.all = append(p.all, new(spare)); p.byTable == nil {
			p.byTable = map[*lua.LTable]*spare{}
		}
		p.byTable[&p.all[p.used].table] = p.all[p.used]
	}
	s := p.all[p.used]
	s.keys, s.values, s.reads, s.origin, s.unused, p.used = nil, s.values[:0], 0, Origin{}, items == 0, p.used+1
	return s
}

// free ends a call that took so many bytes. Its tables are good until the next is made.
func (p *spares) free(bytes int) { p.used, p.stale = 0, p.stale+bytes }

// List returns an empty table with room for so many items, which is good until the outermost Call has returned.
func (b *Box) List(items int, origin Origin) *lua.LTable {
	s := b.take(items)
	if s == nil {
		return b.L.CreateTable(items, 1) // with no room for a key, the first would make room for 32
	} else if s.room <= items {
		s.room = 2*items + 8
		s.blank = *b.L.CreateTable(s.room, 0)
	}
	s.table, s.origin = s.blank, origin
	return &s.table
}

// Record is List for a table of named values. It keeps keys, and asks for the value of each.
func (b *Box) Record(keys []string, value func(i int) lua.LValue) *lua.LTable {
	s := b.take(len(keys))
	if s == nil {
		t := b.L.CreateTable(0, len(keys))
		for i, key := range keys {
			t.RawSetString(key, value(i))
		}
		return t
	}
	s.table, s.keys = lua.LTable{Metatable: hollow}, slices.Clip(keys)
	for i := range keys {
		s.values = append(s.values, value(i))
	}
	if len(keys) == 0 || slices.Contains(s.values, lua.LNil) {
		s.fill()
	}
	return &s.table
}

// hollow is the metatable of hollow records.
var hollow = library{{"__index", builtin(func(b *Box) int {
	s, value := b.spares.byTable[b.L.Get(1).(*lua.LTable)], lua.LNil
	if key, ok := b.L.Get(2).(lua.LString); ok {
		if i := slices.Index(s.keys, string(key)); i >= 0 {
			value = s.values[i]
		}
	}
	if s.reads++; s.reads == hollowReads {
		s.fill()
	}
	return b.give(value)
})}}.addTo(stockLibrary.NewTable())

func (s *spare) fill() {
	s.table = *stockLibrary.CreateTable(0, max(len(s.keys), 1))
	for i, key := range s.keys {
		s.table.RawSetString(key, s.values[i])
	}
	s.keys = nil
}

// Filled must come before Go looks into a table that may be a record, other than by Fields. It returns the table.
func (b *Box) Filled(t *lua.LTable) *lua.LTable {
	if meta, _ := t.Metatable.(*lua.LTable); meta == hollow {
		b.spares.byTable[t].fill()
	}
	return t
}

// touch must come before a script's write to a table.
func (b *Box) touch(t *lua.LTable) {
	if s := b.spares.byTable[b.Filled(t)]; s != nil {
		s.origin, s.unused = Origin{}, false
	}
}

// putHollow stores a named value in a table that is or can become a hollow record, and reports whether it could.
func (b *Box) putHollow(t *lua.LTable, key, value lua.LValue) bool {
	name, isName := key.(lua.LString)
	if !isName || len(name) > longestHollowKey || value == lua.LNil {
		return false
	}
	s := b.spares.byTable[t]
	if s == nil || len(s.keys) >= mostHollowKeys || s.keys == nil && (!s.unused || t.Metatable != lua.LNil) {
		return false
	} else if i := slices.Index(s.keys, string(name)); i >= 0 {
		s.values[i] = value
		return true
	}
	b.Allocate(keyBytes)
	s.keys, s.values, s.unused, t.Metatable = append(s.keys, string(name)), append(s.values, value), false, hollow
	return true
}

// Fields returns a hollow record's keys and values in order, or else what an unchanged list was made from.
func (b *Box) Fields(t *lua.LTable) (keys []string, values []lua.LValue, origin Origin) {
	if s := b.spares.byTable[t]; s != nil {
		return slices.Clip(s.keys), s.values, s.origin
	}
	return nil, nil, Origin{}
}

// literal rewrites a short constructor with no keys, or whose keys are all different names. It returns nil for any other.
func (r *rewriter) literal(e *ast.TableExpr) ast.Expr {
	count := len(e.Fields)
	if count > mostLiterals || len(r.scope.locals)+r.held+count > mostRegisters {
		return nil
	}
	var keys []string
	var values []ast.Expr
	for _, field := range e.Fields {
		if key, ok := field.Key.(*ast.StringExpr); ok && !slices.Contains(keys, key.Value) {
			keys = append(keys, key.Value)
		} else if field.Key != nil {
			return nil
		}
		values = append(values, field.Value)
	}
	if keys != nil && len(keys) < count {
		return nil
	}
	r.count(len(keys))
	r.held += count + 2
	defer func() { r.held -= count + 2 }()
	if keys == nil {
		return r.call(makeList, append([]ast.Expr{r.constant(integer(count))}, r.values(values, all)...)...)
	}
	return r.call(makeRecord, append([]ast.Expr{r.constant(&lua.LUserData{Value: keys})}, r.values(values, 0)...)...)
}

// makeList takes how many values were written, and then all that they gave.
var makeList = builtin(func(b *Box) int {
	written, count := int(b.L.Get(1).(lua.LNumber)), b.L.GetTop()-1
	b.Allocate(tableBytes + itemBytes*written)
	b.Charge(1 + min(written, 1)) // the instructions that it stands for
	t := b.List(count, Origin{})
	for i := 1; i <= count; i++ {
		t.RawSetInt(i, b.L.Get(i+1))
	}
	return b.give(b.noteMade(t))
})

// makeRecord takes the keys, and then the values.
var makeRecord = builtin(func(b *Box) int {
	keys := b.L.Get(1).(*lua.LUserData).Value.([]string)
	b.Allocate(tableBytes + keyBytes*len(keys))
	b.Charge(1 + len(keys))
	return b.give(b.noteMade(b.Record(keys, func(i int) lua.LValue { return b.L.Get(i + 2) })))
})
