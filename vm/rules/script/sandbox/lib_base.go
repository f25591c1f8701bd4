package sandbox

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var baseLibrary = library{
	{"assert", builtin(baseAssert)},
	{"error", builtin(baseError)},
	{"ipairs", iterator(nextItem, integer(0))},
	{"next", nextEntry},
	{"pairs", iterator(nextEntry, lua.LNil)},
	stock("_G", "select", guardSelect),
	{"tonumber", builtin(baseToNumber)},
	{"tostring", builtin(baseToString)},
	stock("_G", "type", func(b *Box) { b.anyArg(1) }),
	{"unpack", builtin(baseUnpack)},
}

// The stock ipairs, pairs and next would not tell OnIndex what they yield.
func iterator(step *lua.LFunction, start lua.LValue) *lua.LFunction {
	return builtin(func(b *Box) int {
		t := b.tableArg(1)
		return b.give(step) + b.give(t) + b.give(start)
	})
}

var nextItem = builtin(func(b *Box) int {
	t, i := b.tableArg(1), b.intArg(2)+1
	value := t.RawGetInt(i)
	if value == lua.LNil {
		return 0
	}
	return b.yield(t, integer(i), value)
})

// nextEntry goes through the whole-number keys upward, then the rest in the order of their first use.
var nextEntry = builtin(func(b *Box) int {
	t := b.tableArg(1)
	key, value := t.Next(Settled(b.L.Get(2)))
	if key == lua.LNil {
		return b.give(lua.LNil)
	}
	return b.yield(t, key, value)
})

func (b *Box) yield(t *lua.LTable, key, value lua.LValue) int {
	b.noteRead(t, key)
	return b.give(key) + b.give(value)
}

// The stock assert and error would take an instruction's site for its line; see Chunk.sites.
func baseAssert(b *Box) int {
	if lua.LVAsBool(b.anyArg(1)) {
		return b.L.GetTop()
	}
	message, ok := b.asText(b.L.Get(2))
	if !ok {
		message = "assertion failed!"
	}
	b.failf("%s", message)
	return 0
}

func baseError(b *Box) int {
	message, ok := b.asText(b.L.Get(1))
	if !ok {
		message = "the script called `error`, with no text to say why"
	}
	up := 0
	if b.intArgOr(2, 1) == 2 && b.running(1).chunk != nil {
		up = 1
	}
	b.Fail(b.culprit(up).Errorf("%s", message))
	return 0
}

func guardSelect(b *Box) {
	if b.L.Get(1) == lua.LString("#") {
		return
	}
	if from := b.intArg(1); from == 0 || from <= -b.L.GetTop() {
		b.failf("select has no value at that place; count from 1")
	}
}

// The stock tonumber can't read "1e2".
func baseToNumber(b *Box) int {
	base := b.intArgOr(2, 10)
	if base == 10 {
		if n, ok := b.asNumber(b.anyArg(1)); ok {
			return b.give(number(n))
		}
		return b.give(lua.LNil)
	}
	if base < 2 || base > 36 {
		b.failf("tonumber can't read base %d; use one from 2 to 36", base)
	}
	text := b.textArg(1)
	b.Charge(len(text) / parsedPerStep)
	digits := strings.TrimPrefix(strings.ToLower(strings.Trim(text, blanks)), "+")
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if n, err := strconv.ParseUint(digits, base, 64); err == nil {
		return b.give(number(float64(n)))
	}
	return b.give(lua.LNil)
}

// The stock tostring shows addresses, and more digits than Lua's 14.
func baseToString(b *Box) int {
	value := b.anyArg(1)
	if fn, ok := b.L.GetMetaField(value, "__tostring").(*lua.LFunction); ok {
		b.L.Push(fn)
		b.L.Push(value)
		b.L.Call(1, 1)
		return 1
	}
	return b.give(lua.LString(Text(value)))
}

// The stock unpack misses the keys below 1, and takes a list with holes to be longer than # does.
func baseUnpack(b *Box) int {
	t := b.tableArg(1)
	from, to := b.intArgOr(2, 1), b.intArgOr(3, Length(t))
	count := max(to-from+1, 0)
	b.allocateValues(count)
	for i := from; i <= to; i++ {
		b.L.Push(item(t, i))
	}
	return count
}
