package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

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
	}
	n, err := strconv.Atoi(typed)
	switch {
	case need.Choices == nil && err == nil && need.Index(n) >= 0:
		return n, nil
	case need.Choices == nil:
		return nil, s.refuse("ui.bad_number", "min", need.Min, "max", need.Max)
	case err == nil && q.Numbered && 1 <= n && n <= len(q.Options):
		return q.Options[n-1].Value, nil
	}
	if i := s.findOption(q.Options, typed); i >= 0 {
		return q.Options[i].Value, nil
	}
	return nil, s.refuse("ui.bad_choice", "typed", typed)
}

// findOption knows a choice as it is shown, by its own name in any language, or by a start that only it has.
func (s *Session) findOption(options []worded.Option, typed string) int {
	folded, ids := lang.Fold(typed), make([]string, len(options))
	var starts []int
	for i, option := range options {
		if ids[i] = fmt.Sprint(option.Value); state.TypeOf(option.Value) == state.PieceType {
			ids[i] = option.Piece
		}
		if lang.Fold(option.Word) == folded {
			return i
		} else if strings.HasPrefix(lang.Fold(option.Word), folded) && state.TypeOf(option.Value) != state.NumberType {
			starts = append(starts, i)
		}
	}
	if id, _ := entry.NewNames(s.Rules).Meaning(typed, "", ids); id != "" {
		return slices.Index(ids, id)
	}
	if len(starts) == 1 && folded != "" && state.TypeOf(options[starts[0]].Value) != state.HexType {
		return starts[0]
	}
	return -1
}

// readFaces takes a face for each die, or their total.
func (s *Session) readFaces(need *vm.Need, typed string) (state.Value, error) {
	refusal := s.refuse("ui.bad_roll", "dice", need.Dice.String())
	faces := []int{}
	for part := range strings.FieldsFuncSeq(typed, func(r rune) bool { return strings.ContainsRune(" \t,;+", r) }) {
		face, err := strconv.Atoi(part)
		if err != nil {
			return nil, refusal
		} else if part == "00" {
			face = 100
		}
		faces = append(faces, face)
	}
	if need.Check(faces) == nil {
		return faces, nil
	}
	// For one die, a number that is no face is a slip, even if it could be the total.
	if len(faces) == 1 {
		if each, ok := need.Dice.Faces(faces[0]); ok && len(each) > 1 {
			return each, nil
		}
	}
	return nil, refusal
}

func (s *Session) refuse(message string, pairs ...any) error {
	return errors.New(s.Words.Say(message, pairs...))
}
