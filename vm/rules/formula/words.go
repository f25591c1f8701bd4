package formula

import (
	"regexp"
	"slices"
	"strings"
)

// A Word is one piece of a formula as it is written, for those who read formulas and do not run them.
type Word struct {
	Kind     WordKind
	Text     string // without its dot or its quotes
	From, To int    // in bytes, with them
}

// A WordKind says what sort of thing a Word is.
type WordKind int

// The kinds of word.
const (
	Mark       WordKind = iota // an operator, a bracket or a number
	Name                       // or a keyword, such as and
	Field                      // .name
	MaybeField                 // ?.name
	Quoted
)

var plainName = regexp.MustCompile(`[\pL_][\pL\pN_]*`)

// Words cuts up a formula. Of a comment, or of a text that is no formula, it gives only the names.
func Words(text string) (words []Word) {
	read := 0
	for _, span := range Tokens(text) {
		words, read = append(words, namesIn(text, read, span[0])...), span[1]
		w := Word{Mark, text[span[0]:span[1]], span[0], span[1]}
		if strings.ContainsAny(w.Text[:1], "'\"`") {
			w.Kind, w.Text = Quoted, w.Text[1:len(w.Text)-1]
		} else if plainName.FindString(w.Text) == w.Text {
			w.Kind = Name
		}
		if last := len(words) - 1; w.Kind == Name && last >= 0 && words[last].Kind == Mark && dots[words[last].Text] != Mark {
			w.Kind, w.From, words = dots[words[last].Text], words[last].From, words[:last]
		}
		words = append(words, w)
	}
	return append(words, namesIn(text, read, len(text))...)
}

var dots = map[string]WordKind{".": Field, "?.": MaybeField}

func namesIn(text string, from, to int) (names []Word) {
	for _, at := range plainName.FindAllStringIndex(text[from:to], -1) {
		names = append(names, Word{Name, text[from+at[0] : from+at[1]], from + at[0], from + at[1]})
	}
	return names
}

// IsField reports whether w follows a dot.
func (w Word) IsField() bool { return w.Kind == Field || w.Kind == MaybeField }

// Is reports whether w is one of these marks.
func (w Word) Is(marks ...string) bool { return w.Kind == Mark && slices.Contains(marks, w.Text) }

// Steps cuts off the steps that words begin with: each a field, or an [index] with no other inside it.
func Steps(words []Word) (steps [][]Word, rest []Word) {
	for len(words) > 0 {
		length := 1
		if words[0].Is("[") {
			length += 1 + slices.IndexFunc(words[1:], func(w Word) bool { return w.Is("[", "]") })
		}
		if !words[0].IsField() && (length == 1 || !words[length-1].Is("]")) {
			break
		}
		steps, words = append(steps, words[:length]), words[length:]
	}
	return steps, words
}
