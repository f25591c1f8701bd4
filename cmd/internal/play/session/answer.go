package session

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"lanista/cmd/internal/play/worded"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// ReadAnswer turns what a person typed into an answer to the question. The error is in the person's language.
func (s *Session) ReadAnswer(q *worded.Question, typed string) (state.Value, error) {
	typed = strings.TrimSpace(typed)
	need := q.Need
	if need.Kind == vm.Rolled {
		return s.readFaces(need, typed)
	} else if q.Several != nil {
		return s.readSeveral(q, typed)
	}
	n, err := strconv.Atoi(typed)
	switch {
	case need.Choices == nil && err == nil && need.Index(n) >= 0:
		return n, nil
	case need.Choices == nil:
		return nil, s.refuse("ui.bad_number", "min", need.Min, "max", need.Max)
	}
	if i := s.findOption(q, typed, true); i >= 0 {
		return q.Options[i].Value, nil
	}
	return nil, s.refuse("ui.bad_choice", "typed", typed)
}

// findOption knows a choice by its number, as it is shown, or by its own name in any language.
// Loosely, it knows one too by a start that only it has, or a record by some of its words.
func (s *Session) findOption(q *worded.Question, typed string, loosely bool) int {
	if n, err := strconv.Atoi(typed); err == nil && q.Numbered && 1 <= n && n <= len(q.Options) {
		return n - 1
	}
	folded, ids := fold(typed), make([]string, len(q.Options))
	for i, option := range q.Options {
		if ids[i] = option.ID; option.Word == typed {
			return i
		}
	}
	if i := slices.IndexFunc(q.Options, func(o worded.Option) bool { return fold(o.Word) == folded }); i >= 0 && folded != "" {
		return i
	} else if id, _ := entry.NewNames(s.Rules).Meaning(typed, "", ids); id != "" {
		return slices.Index(ids, id)
	} else if !loosely || folded == "" {
		return -1
	}
	return only(q.Options, func(o worded.Option) bool {
		kind := state.TypeOf(o.Value)
		return kind != state.NumberType && kind != state.HexType && strings.HasPrefix(fold(o.Word), folded) ||
			state.Made(o.Value) && hasWords(o.Word, typed)
	})
}

// only returns the first option that fits, or -1 if one that is called otherwise does too.
func only(options []worded.Option, fits func(worded.Option) bool) int {
	i := slices.IndexFunc(options, fits)
	if slices.ContainsFunc(options, func(o worded.Option) bool { return fits(o) && o.Word != options[i].Word }) {
		return -1
	}
	return i
}

// words splits text at spaces and at the marks between the items of a list.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;()[]", r) })
}

func fold(text string) string { return lang.Fold(strings.Join(words(text), " ")) }

// hasWords reports whether a name has all the words that were typed, in that order.
func hasWords(name, typed string) bool {
	wanted := words(typed)
	for _, word := range words(name) {
		if len(wanted) > 0 && lang.Fold(word) == lang.Fold(wanted[0]) {
			wanted = wanted[1:]
		}
	}
	return len(wanted) == 0
}

// readFaces takes a face for each die, or their total.
func (s *Session) readFaces(need *vm.Need, typed string) (state.Value, error) {
	refusal := s.refuse("ui.bad_roll", "dice", need.Dice.String())
	faces := []int{}
	for part := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(" \t,;+", r) }) {
		face, err := strconv.Atoi(part)
		if err != nil {
			return nil, refusal
		}
		faces = append(faces, face)
	}
	if need.Check(faces) == nil {
		return faces, nil
	}
	for _, sides := range []int{10, 100} {
		if highest := noughtsAs(sides, faces, need); highest != nil {
			return highest, nil
		}
	}
	// For one die, a number that is no face is a slip, even if it could be the total.
	if len(faces) == 1 {
		if each, ok := need.Dice.Faces(faces[0]); ok && len(each) > 1 {
			return each, nil
		}
	}
	return nil, refusal
}

// noughtsAs reads each 0 as the highest face, as it is printed on dice with so many sides. For other dice it returns nil.
func noughtsAs(sides int, typed []int, need *vm.Need) []int {
	faces := slices.Clone(typed)
	for i, face := range typed {
		if face == 0 {
			faces[i] = sides
		}
	}
	for i, face := range typed {
		higher := slices.Clone(faces)
		if higher[i]++; face == 0 && need.Check(higher) == nil {
			return nil
		}
	}
	if need.Check(faces) != nil {
		return nil
	}
	return faces
}

func (s *Session) refuse(message string, pairs ...any) error {
	return errors.New(s.Words.Say(message, pairs...))
}
