package toml

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"lanista/vm/fault"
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

// Literal spells a value as TOML, on one line. A hex is its label, a piece its number, and nothing is "".
func Literal(v state.Value) string {
	var parts []string
	switch v := v.(type) {
	case nil:
		return `""`
	case string:
		return quote(v)
	case hex.Hex:
		return quote(v.String())
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64)
	case state.List:
		for _, item := range v {
			parts = append(parts, Literal(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case *state.Record:
		for key, item := range v.All {
			parts = append(parts, " "+Key(key)+" = "+Literal(item))
		}
		return "{" + strings.Join(parts, ",") + " }"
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

func parseValue(text string, at fault.Place) (*Node, error) {
	// Inside a list, a trailing "# ..." hides the bracket and so fails, where alone it would be silently cut off.
	root, err := parse("value = ["+text+"]", func(int) fault.Place { return at })
	if err != nil {
		return nil, err
	}
	items := root.Get("value").Items
	if _, err := parse("value = "+text, func(int) fault.Place { return at }); err != nil || len(root.Keys) != 1 || len(items) != 1 {
		return nil, at.Errorf("%s is not one value; put a list in [ ] and text in quotes", shown(text))
	}
	return items[0], nil
}

// TextOrComment is a regular expression for a whole string or comment of TOML, for those who rewrite a file and keep its comments.
const TextOrComment = `"""(?s:\\.|[^\\])*?"{3,5}|'''(?s:.)*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*`
