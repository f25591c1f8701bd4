package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// stringLibrary works on bytes, as Lua does.
var stringLibrary = library{
	{"byte", builtin(stringByte)},
	stock("string", "char", guardChar),
	{"find", builtin(stringFind)},
	{"format", builtin(stringFormat)},
	stock("string", "len", func(b *Box) { b.textArg(1) }),
	{"lower", recase('A', 'a')},
	stock("string", "rep", guardRep),
	stock("string", "reverse", func(b *Box) { b.allocateText(len(b.textArg(1))) }),
	stock("string", "sub", guardSub),
	{"upper", recase('a', 'A')},
}

func guardChar(b *Box) {
	b.allocateText(b.L.GetTop())
	for i := range b.L.GetTop() {
		if code := b.intArg(i + 1); code < 0 || code > 255 {
			b.failf("string.char has no character %d; use 0 to 255", code)
		}
	}
}

func guardRep(b *Box) {
	text, count := b.textArg(1), max(b.intArg(2), 0)
	b.allocateText(int(min(int64(len(text))*int64(count), maxTextBytes+1)))
}

func guardSub(b *Box) {
	b.textArg(1)
	b.intArg(2)
	b.intArgOr(3, -1)
}

// The stock upper and lower go by Unicode, and spoil bytes that are not UTF-8. Lua's change only a to z.
func recase(from, to byte) *lua.LFunction {
	return builtin(func(b *Box) int {
		bytes := []byte(b.textArg(1))
		b.allocateText(len(bytes))
		for i, c := range bytes {
			if c-from < 26 {
				bytes[i] = c - from + to
			}
		}
		return b.give(lua.LString(bytes))
	})
}

// position counts a negative place from the end of text.
func position(text string, place int) int {
	if place < 0 {
		return max(len(text)+place+1, 0)
	}
	return place
}

// The stock byte, given no place, returns every byte and not the first.
func stringByte(b *Box) int {
	text, from := b.textArg(1), b.intArgOr(2, 1)
	to := min(position(text, b.intArgOr(3, from)), len(text))
	text = text[min(max(position(text, from)-1, 0), to):to]
	b.allocateValues(len(text))
	for i := range len(text) {
		b.L.Push(smallNumbers[text[i]])
	}
	return len(text)
}

// stringFind refuses a pattern, which can run for hours, rather than take it for plain text.
// The stock find panics on a start past the end, and ignores the start when it looks for "".
func stringFind(b *Box) int {
	text, wanted := b.textArg(1), b.textArg(2)
	b.Charge((len(text) + len(wanted)) / parsedPerStep)
	if !lua.LVAsBool(b.L.Get(4)) && strings.ContainsAny(wanted, "^$*+?.([%-") {
		b.failf("%q is a pattern, and patterns aren't available; for plain text, write string.find(text, wanted, 1, true)", clip(wanted))
	}
	skipped := min(max(position(text, b.intArgOr(3, 1))-1, 0), len(text))
	found := strings.Index(text[skipped:], wanted)
	if found < 0 {
		return b.give(lua.LNil)
	}
	return b.give(integer(skipped+found+1)) + b.give(integer(skipped+found+len(wanted)))
}
