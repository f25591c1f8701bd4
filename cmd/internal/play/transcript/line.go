package transcript

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// A Line is a verb, then values, then key=value pairs. Its values are words, and lists and records of words.
type Line struct {
	Number int
	Verb   string
	Words  state.List
	Pairs  *state.Record
	Note   string   // the comment at its end
	Above  []string // the comments and blank lines before it
	Raw    string
	role   role // of a line that was read
	chances
	copied bool // it only gives a fresh piece a cell of its kind's record
}

// A word is one value as it is written. What it stands for depends on where it is used.
// A bare word may be a number, true, false or none. Single quotes mean text that is not an entrant's name.
type word struct {
	text  string
	quote rune          // 0 if bare
	row   *state.Record // where the text is a path in the rule data, what stands there, in words
}

const none = "none"

func bare(text string) word { return word{text: text} }

// name returns text as a word that reads back as that text.
func name(text string) word {
	if text == "" || strings.ContainsFunc(text, needsQuotes) || strings.ContainsRune(quotes, []rune(text)[0]) || literal(text) != text {
		return word{text: text, quote: '"'}
	}
	return bare(text)
}

// phrase returns text as a word that is only ever read as text.
func phrase(text string) word {
	if w := name(text); strings.ContainsFunc(text, needsQuotes) {
		return w
	}
	return bare(text)
}

func needsQuotes(r rune) bool {
	return ends(r) || r == '#' || r == '"' || r == '\\' || !unicode.IsGraphic(r)
}

func (w word) String() string {
	if w.quote == 0 {
		return w.text
	}
	var b strings.Builder
	b.WriteRune(w.quote)
	for _, r := range w.text {
		switch {
		case r == w.quote || r == '\\':
			b.WriteString(`\` + string(r))
		case r == '\n' || r == '\u00a0' || r != unicode.ReplacementChar && textfile.Plain(string(r)) != string(r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String() + string(w.quote)
}

func (l Line) String() string {
	parts := []string{l.Verb}
	for _, v := range l.Words {
		parts = append(parts, spell(v))
	}
	equals := "="
	if l.Verb == "set" || l.Verb == "given" {
		equals = " = "
	}
	for key, v := range l.Pairs.All {
		parts = append(parts, spellKey(key)+equals+spell(v))
	}
	return strings.Join(parts, " ")
}

// spellKey quotes only the name in "Marcus Rufus".wounds.
func spellKey(key string) string {
	if who, field, ok := target(key); ok && name(field).quote == 0 {
		return name(who).String() + "." + field
	}
	return name(key).String()
}

func target(key string) (who, field string, ok bool) {
	i := strings.LastIndex(key, ".")
	return key[:max(i, 0)], key[i+1:], i > 0
}

var notation = state.Notation{
	Scalar: func(v state.Value) string { return v.(word).String() },
	Pair:   func(key, value string) string { return name(key).String() + "=" + value },
	Open:   "{", Close: "}", Empty: "{}",
}

// spell returns words, and lists and records of them, as the file has them.
func spell(v state.Value) string { return notation.Print(v) }

// text returns a value without its quotes.
func text(v state.Value) string {
	if w, ok := v.(word); ok {
		return w.text
	}
	return spell(v)
}

// word returns the text of the line's i-th value, or "".
func (l Line) word(i int) string {
	if i < len(l.Words) {
		return text(l.Words[i])
	}
	return ""
}

// gist returns what a value says, apart from quotes, letter case, leading zeros and the order of keys.
func gist(v state.Value) string {
	var parts []string
	switch v := v.(type) {
	case state.List:
		for _, item := range v {
			parts = append(parts, gist(item))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case *state.Record:
		for key, item := range v.All {
			parts = append(parts, strings.ToLower(key)+"="+gist(item))
		}
		slices.Sort(parts)
		return "[" + strings.Join(parts, ",") + "]"
	case word:
		if n, err := strconv.Atoi(v.text); err == nil && v.quote == 0 {
			return `"` + strconv.Itoa(n) + `"`
		}
		return strconv.Quote(strings.ToLower(norm.NFC.String(v.text)))
	}
	return ""
}

// fits reports whether what a file has stands for what the game gave.
func fits(typed, actual state.Value) bool {
	switch actual := actual.(type) {
	case word:
		if actual.row != nil && isRow(typed, actual) {
			return true
		}
		w, ok := typed.(word)
		return ok && (w == actual || gist(w) == gist(actual))
	case state.List:
		if list, ok := typed.(state.List); ok {
			return slices.EqualFunc(list, actual, fits)
		}
	case *state.Record:
		if record, ok := typed.(*state.Record); ok {
			return (actual != nil && actual.Path != "" || len(record.Names()) == len(actual.Names())) && cellsFit(record, actual)
		}
		if actual != nil && actual.Path != "" {
			return isRow(typed, word{text: actual.Path, row: actual})
		}
	}
	return gist(typed) == gist(actual)
}

// isRow knows a row of rule data by its name, its path or its contents.
func isRow(typed state.Value, row word) bool {
	if record, ok := typed.(*state.Record); ok {
		return cellsFit(record, row.row)
	}
	return strings.HasSuffix(strings.ToLower("."+row.text), strings.ToLower("."+text(typed)))
}

// cellsFit compares the keys that a file has. A row of rule data may have gained or lost columns since.
func cellsFit(typed, actual *state.Record) bool {
	shared := 0
	for key, v := range typed.All {
		i := actual.Index(key)
		if i < 0 {
			i = slices.IndexFunc(actual.Names(), func(name string) bool { return strings.EqualFold(name, key) })
		}
		if i >= 0 && !fits(v, actual.Values[i]) || i < 0 && state.PathOf(actual) == "" {
			return false
		} else if i >= 0 {
			shared++
		}
	}
	return shared > 0 || len(actual.Names()) == 0
}

// says reports whether a file's line stands for one that the game gave.
func (l Line) says(actual Line) bool {
	if l.Verb != actual.Verb || !fits(l.Words, actual.Words) {
		return false
	} else if l.role == input {
		return l.twins == actual.twins && l.hold(actual.chances)
	}
	return fits(l.Pairs, actual.Pairs)
}
