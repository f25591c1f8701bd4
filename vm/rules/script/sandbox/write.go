package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// setField is t[k] = v.
var setField = builtin(func(b *Box) int {
	object, key, value := b.L.Get(1), b.L.Get(2), b.L.Get(3)
	switch object := object.(type) {
	case *lua.LTable:
		if b.putHollow(object, key, value) {
			return 0
		}
		b.checkWritable(object)
		if metamethod(object.Metatable, "__newindex") == lua.LNil {
			b.put(object, key, value)
			return 0
		}
	case *lua.LUserData:
		// The arguments are already those of __newindex, which saves a call.
		if fn, ok := metamethod(object.Metatable, "__newindex").(*lua.LFunction); ok && fn.IsG && len(fn.Upvalues) == 0 {
			fn.GFunction(b.L)
			return 0
		}
	}
	b.L.SetTable(object, key, value)
	return 0
})

func metamethod(meta lua.LValue, name string) lua.LValue {
	if meta, ok := meta.(*lua.LTable); ok {
		return meta.RawGetString(name)
	}
	return lua.LNil
}

// keyed marks a field with a key in the shape that assemble takes.
const keyed = 'k'

// assemble builds a table from its shape, a list of its keys and values, and any further items.
var assemble = builtin(func(b *Box) int {
	shape, list := b.L.Get(1).(lua.LString), b.L.Get(2).(*lua.LTable)
	t := b.L.CreateTable(0, 1)
	var items []lua.LValue
	for i, next := 0, 1; i < len(shape); i, next = i+1, next+1 {
		if shape[i] == keyed {
			b.put(t, list.RawGetInt(next), list.RawGetInt(next+1))
			next++
		} else {
			items = append(items, list.RawGetInt(next))
		}
	}
	for i := 3; i <= b.L.GetTop(); i++ {
		items = append(items, b.L.Get(i))
	}
	for i, item := range items {
		t.RawSetInt(i+1, item)
	}
	return b.give(t)
})

// put stores an entry, and charges for it if it is new.
func (b *Box) put(t *lua.LTable, key, value lua.LValue) {
	key = Settled(key)
	n, isNumber := key.(lua.LNumber)
	switch {
	case isNumber && n >= 1 && n < lua.LNumber(lua.MaxArrayIndex) && n == lua.LNumber(int(n)):
		b.putItem(t, int(n), value)
	case key == lua.LNil:
		b.failf("%s", b.blame(1, lua.LTNil, "used as a key"))
	case isNumber && math.IsNaN(float64(n)):
		b.failf("this key is not a number (nan); check the arithmetic that made it")
	case t.RawGet(key) != lua.LNil:
		t.RawSet(key, value)
	case value != lua.LNil:
		b.Allocate(keyBytes)
		t.RawSet(key, value)
	}
}

// putItem stores an entry that gopher-lua keeps in the table's array.
func (b *Box) putItem(t *lua.LTable, i int, value lua.LValue) {
	const longList = 64
	present := t.RawGetInt(i) != lua.LNil
	switch {
	case value == lua.LNil && !present:
		return
	case value == lua.LNil && i > longList:
		b.noteGap(t, 0)
	case !present:
		b.Allocate(itemBytes)
		if i > 1 && t.RawGetInt(i-1) == lua.LNil {
			b.noteGap(t, i)
		}
	}
	t.RawSetInt(i, value)
}

// noteGap charges for the empty slots up to index, and has t's length found as Lua finds it.
// gopher-lua scans back from the last slot, which is slow, and makes #{[5] = true} five.
// The metatable that says so also holds the number of slots paid for.
func (b *Box) noteGap(t *lua.LTable, index int) {
	if index > maxSparseIndex {
		b.failf("%d is too large a place in a list; use tostring(%[1]d) as the key", index)
	}
	if t.Metatable == lua.LNil {
		b.Allocate(tableBytes + keyBytes)
		meta := b.L.CreateTable(1, 1)
		meta.RawSetString("__len", searchLength)
		meta.RawSetInt(1, integer(t.Len()))
		t.Metatable = meta
	}
	paid := 0
	if hasGaps(t) {
		meta := t.Metatable.(*lua.LTable)
		paid = int(meta.RawGetInt(1).(lua.LNumber))
		meta.RawSetInt(1, integer(max(paid, index)))
	}
	b.Allocate(max(index-paid, 0) * itemBytes)
}

func hasGaps(t *lua.LTable) bool { return metamethod(t.Metatable, "__len") == searchLength }

var searchLength = builtin(func(b *Box) int { return b.give(integer(border(b.L.Get(1).(*lua.LTable)))) })

// border finds an item that is followed by nil, by doubling and then halving.
func border(t *lua.LTable) int {
	full, empty := 0, 1
	for t.RawGetInt(empty) != lua.LNil {
		full, empty = empty, 2*empty
	}
	for empty-full > 1 {
		if middle := (full + empty) / 2; t.RawGetInt(middle) == lua.LNil {
			empty = middle
		} else {
			full = middle
		}
	}
	return full
}

// Length is Lua's #t. Use it in place of LTable.Len on a table that a script made.
func Length(t *lua.LTable) int {
	if hasGaps(t) {
		return border(t)
	}
	return t.Len()
}
