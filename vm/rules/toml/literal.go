package toml

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"lanista/vm/hex"
	"lanista/vm/state"
)

// Key spells a key as TOML, in quotes only if it needs them.
func Key(s string) string {
	if bareKey.MatchString(s) {
		return s
	}
	return quote(s)
}

// Dotted spells a path of keys as TOML.
func Dotted(path ...string) string {
	keys := make([]string, len(path))
	for i, key := range path {
		keys[i] = Key(key)
	}
	return strings.Join(keys, ".")
}

// Header spells the line that begins a table.
func Header(path ...string) string { return "[" + Dotted(path...) + "]" }

// Line spells key = value.
func Line(key string, v state.Value) string { return assign(key, Literal(v)) }

// LongLine is Line for a text, in triple quotes so that it may have several lines.
func LongLine(key, text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		quoted := quote(line)
		lines[i] = quoted[1 : len(quoted)-1]
	}
	return assign(key, `"""`+"\n"+strings.Join(lines, "\n")+`"""`)
}

func assign(key, value string) string { return Key(key) + " = " + value }

var notation = state.Notation{Scalar: scalarLiteral, Pair: assign, Open: "{ ", Close: " }", Empty: "{ }"}

// Literal spells a value as TOML, on one line. A hex is its label, a piece its number, and nothing is "".
func Literal(v state.Value) string { return notation.Print(v) }

func scalarLiteral(v state.Value) string {
	switch v := v.(type) {
	case nil:
		return `""`
	case string:
		return quote(v)
	case hex.Hex:
		return quote(v.String())
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	}
	return fmt.Sprint(v)
}

// quote differs from strconv.Quote, some of whose escapes TOML lacks.
func quote(s string) string {
	text := []byte{'"'}
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			text = append(text, '\\', byte(r))
		case r == '\n':
			text = append(text, `\n`...)
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			text = fmt.Appendf(text, `\u%04X`, r)
		default:
			text = append(text, string(r)...)
		}
	}
	return string(append(text, '"'))
}
