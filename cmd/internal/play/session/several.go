package session

import (
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/play/worded"
	"lanista/vm/rules/entry"
	"lanista/vm/state"
)

// mostWords is the longest name that is looked for in a list with no commas.
const mostWords = 8

// Several returns the answer that takes some of a question's options, by their positions from 0.
// The error is in the person's language.
func (s *Session) Several(q *worded.Question, positions []int) (state.Value, error) {
	items := state.List{}
	for _, i := range positions {
		if q.Several == nil || i < 0 || i >= len(q.Options) {
			return nil, s.refuse("ui.bad_choice", "typed", strconv.Itoa(i+1))
		}
		items = append(items, q.Options[i].Value)
	}
	if q.Several == nil || len(items) < q.Several.Min || len(items) > q.Several.Max {
		return nil, s.refuse("ui.bad_count", "how", q.Hint)
	} else if q.Need.Index(items) < 0 {
		return nil, s.refuse("ui.bad_twice")
	}
	return items, nil
}

// readSeveral takes choices with commas or spaces between them, or the word for none.
func (s *Session) readSeveral(q *worded.Question, typed string) (state.Value, error) {
	if s.findOption(q, typed, false) < 0 && s.means(typed, "none") {
		return s.Several(q, nil)
	}
	var positions []int
	for part := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == ',' || r == ';' }) {
		for rest := words(part); len(rest) > 0; {
			i, n := s.firstOption(q, rest)
			if i >= 0 {
				positions = append(positions, i)
			} else if !s.means(rest[0], "and") {
				return nil, s.refuse("ui.bad_choice", "typed", rest[0])
			}
			rest = rest[n:]
		}
	}
	if positions == nil {
		return nil, s.refuse("ui.bad_count", "how", q.Hint)
	}
	return s.Several(q, positions)
}

// firstOption returns the option that the most words from the first on name, or -1, and how many words that takes.
func (s *Session) firstOption(q *worded.Question, words []string) (option, taken int) {
	for n := min(len(words), mostWords); n > 0; n-- {
		// Spaces tell no names apart, but 1 2 is not 12.
		if n > 1 && !slices.ContainsFunc(words[:n], func(word string) bool { return strings.Trim(word, "-0123456789") != "" }) {
			continue
		}
		if i := s.findOption(q, strings.Join(words[:n], " "), n > 1 || !s.means(words[0], "and")); i >= 0 {
			return i, n
		}
	}
	return -1, 1
}

// means reports whether typed is one of the engine's words, in any language.
func (s *Session) means(typed, word string) bool {
	meant, _ := entry.NewNames(s.Rules).Meaning(typed, "ui.", []string{word})
	return meant != ""
}
