package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// stringLibrary works on bytes, as Lua does.
var stringLibrary = library{
	{"byte", builtin(stringByte)},
	{"char", builtin(stringChar)},
	{"find", builtin(stringFind)},
	{"format", builtin(stringFormat)},
	{"len", builtin(func(b *Box) int { return b.give(integer(len(b.textArg(1)))) })},
	{"lower", recase('A', 'a')},
	{"rep", builtin(stringRep)},
	{"reverse", edit(slices.Reverse[[]byte])},
	{"sub", builtin(stringSub)},
	{"upper", recase('a', 'A')},
}

func edit(change func([]byte)) *lua.LFunction {
	return builtin(func(b *Box) int {
		text := b.textArg(1)
		b.allocateText(len(text))
		bytes := []byte(text)
		change(bytes)
		return b.give(lua.LString(bytes))
	})
}

func recase(from, to byte) *lua.LFunction {
	return edit(func(bytes []byte) {
		for i, c := range bytes {
			if c-from < 26 {
				bytes[i] = c - from + to
			}
		}
	})
}

// position counts a negative place from the end of text.
func position(text string, place int) int {
	if place < 0 {
		return max(len(text)+place+1, 0)
	}
	return place
}

func substring(text string, from, to int) string {
	from, to = max(position(text, from), 1), min(position(text, to), len(text))
	if from > to {
		return ""
	}
	return text[from-1 : to]
}

func stringSub(b *Box) int {
	return b.give(lua.LString(substring(b.textArg(1), b.intArg(2), b.intArgOr(3, -1))))
}

func stringByte(b *Box) int {
	text, from := b.textArg(1), b.intArgOr(2, 1)
	text = substring(text, from, b.intArgOr(3, from))
	b.allocateValues(len(text))
	for i := range len(text) {
		b.L.Push(smallNumbers[text[i]])
	}
	return len(text)
}

func stringChar(b *Box) int {
	bytes := make([]byte, b.L.GetTop())
	b.allocateText(len(bytes))
	for i := range bytes {
		code := b.intArg(i + 1)
		if code < 0 || code > 255 {
			b.failf("string.char has no character %d; use 0 to 255", code)
		}
		bytes[i] = byte(code)
	}
	return b.give(lua.LString(bytes))
}

func stringRep(b *Box) int {
	text, count := b.textArg(1), max(b.intArg(2), 0)
	b.allocateText(int(min(int64(len(text))*int64(count), maxTextBytes+1)))
	return b.give(lua.LString(strings.Repeat(text, count)))
}

// stringFind refuses a pattern, which can run for hours, rather than take it for plain text.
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
