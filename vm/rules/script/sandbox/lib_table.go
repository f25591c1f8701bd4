package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// tableLibrary goes by keys alone. gopher-lua's own goes by the array behind a table, which keeps
// its length after t[#t] = nil. Its concat also overflows at 3,000 items, and its sort is not stable.
var tableLibrary = library{
	{"concat", builtin(tableConcat)},
	{"getn", builtin(func(b *Box) int { return b.give(lua.LNumber(Length(b.tableArg(1)))) })},
	{"insert", builtin(tableInsert)},
	{"maxn", builtin(tableMaxN)},
	{"remove", builtin(tableRemove)},
	{"sort", builtin(tableSort)},
}

func item(t *lua.LTable, i int) lua.LValue {
	if i >= 1 && i < lua.MaxArrayIndex {
		return t.RawGetInt(i)
	}
	return t.RawGetH(lua.LNumber(i))
}

func (b *Box) writableArg() *lua.LTable {
	t := b.tableArg(1)
	b.checkWritable(t)
	return t
}

func tableConcat(b *Box) int {
	t, between := b.tableArg(1), ""
	if b.L.Get(2) != lua.LNil {
		between = b.textArg(2)
	}
	var out strings.Builder
	for i, last := b.intArgOr(3, 1), b.intArgOr(4, Length(t)); i <= last; i++ {
		b.Charge(1)
		text, ok := b.asText(item(t, i))
		if !ok {
			b.failf("table.concat joins only text and numbers, and item %d is %s; use tostring on it", i, kinds[item(t, i).Type()])
		}
		if out.WriteString(text); i < last {
			out.WriteString(between)
		}
		b.checkText(out.Len())
	}
	b.allocateText(out.Len())
	return b.give(lua.LString(out.String()))
}

func tableInsert(b *Box) int {
	t, count := b.writableArg(), b.L.GetTop()
	if count != 2 && count != 3 {
		b.failf("table.insert got %d values; give a list and an item, or a list, a place and an item", count)
	}
	end := Length(t) + 1
	if count == 2 {
		b.putItem(t, end, b.L.Get(2))
		return 0
	}
	place := b.intArg(2)
	b.Charge(max(end-place, 0) / itemsPerStep)
	for i := end; i > place; i-- {
		if i == end || i < 1 {
			b.put(t, integer(i), item(t, i-1))
		} else {
			t.RawSetInt(i, item(t, i-1))
		}
	}
	b.put(t, integer(place), b.L.Get(3))
	return 0
}

func tableRemove(b *Box) int {
	t := b.writableArg()
	last := Length(t)
	place := b.intArgOr(2, last)
	if place < 1 || place > last {
		return 0
	}
	b.Charge((last - place) / itemsPerStep)
	removed := t.RawGetInt(place)
	for i := place; i < last; i++ {
		t.RawSetInt(i, t.RawGetInt(i+1))
	}
	b.putItem(t, last, lua.LNil)
	return b.give(removed)
}

func tableMaxN(b *Box) int {
	t, most := b.tableArg(1), lua.LNumber(0)
	for key, _ := t.Next(lua.LNil); key != lua.LNil; key, _ = t.Next(key) {
		b.Charge(1)
		if n, ok := key.(lua.LNumber); ok {
			most = max(most, n)
		}
	}
	return b.give(most)
}

func tableSort(b *Box) int {
	t, before := b.writableArg(), b.ascending
	if order := b.L.Get(2); order != lua.LNil {
		if order.Type() != lua.LTFunction {
			b.badArgument(2, "a function")
		}
		before = func(x, y lua.LValue) bool { return b.holds(order, x, y) }
	}
	count := Length(t)
	b.Allocate(count * itemBytes)
	items := make([]lua.LValue, count)
	for i := range items {
		items[i] = t.RawGetInt(i + 1)
	}
	mergeSort(items, make([]lua.LValue, count/2), before)
	for i, value := range items {
		t.RawSetInt(i+1, value)
	}
	return 0
}

func (b *Box) ascending(x, y lua.LValue) bool {
	if x.Type() != y.Type() || x.Type() != lua.LTNumber && x.Type() != lua.LTString {
		b.failf("table.sort can't compare %s with %s; give it a function that says which comes first", kinds[y.Type()], kinds[x.Type()])
	}
	text, _ := x.(lua.LString)
	b.Charge(1 + len(text)/parsedPerStep)
	return b.L.LessThan(x, y)
}

func (b *Box) holds(order, x, y lua.LValue) bool {
	b.Charge(1)
	b.L.Push(order)
	b.L.Push(x)
	b.L.Push(y)
	b.L.Call(2, 1)
	answer := b.L.Get(-1)
	b.L.Pop(1)
	return lua.LVAsBool(answer)
}

// mergeSort is stable. It is written out so that the comparisons it makes, which a script can
// see and may roll dice in, never change with the version of Go.
func mergeSort(items, spare []lua.LValue, before func(x, y lua.LValue) bool) {
	if len(items) < 2 {
		return
	}
	half := len(items) / 2
	mergeSort(items[:half], spare, before)
	mergeSort(items[half:], spare, before)
	left, right := spare[:copy(spare, items[:half])], items[half:]
	for i := 0; len(left) > 0; i++ {
		if len(right) > 0 && before(right[0], left[0]) {
			items[i], right = right[0], right[1:]
		} else {
			items[i], left = left[0], left[1:]
		}
	}
}
