package session

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// A Prompt is the waiting need, in words. It is for the eyes of its Viewer.
type Prompt struct {
	*vm.Need
	Viewer   vm.Viewer
	Name     string   // of whom it is asked
	Text     string   // the question
	Options  []Option // none for a roll, or for a range of numbers
	Secret   bool     // others at the same screen must not see the answer
	unveiled *Prompt
}

// An Option is one choice.
type Option struct {
	Value state.Value
	Label string
}

// Prompt returns what the game waits for, or nil. In a game with secrets a roll or a lot is veiled: see For.
func (s *Session) Prompt() *Prompt {
	need := s.Game.Waiting()
	if need == nil {
		return nil
	} else if need.Kind != vm.Answered && s.Game.Mode.Secrets {
		return s.veil(s.prompt(need))
	}
	return s.prompt(need)
}

func (s *Session) prompt(need *vm.Need) *Prompt {
	p := &Prompt{Need: need, Viewer: s.Game.Answerer(need.Who), Name: s.label(need.Who)}
	p.Secret = s.Game.Mode.Secrets || s.Game.Together()
	values := new(state.Record)
	for key, v := range need.Values.All {
		values.Add(key, s.Game.Identify(v))
	}
	if values.Index("who") < 0 {
		values.Add("who", s.Game.Identify(need.Who))
	}
	switch label := story.Label(s.Words, "roll."+need.Name, need.Name); {
	case need.Kind == vm.Rolled:
		p.Text = s.Words.Text("ui.ask_roll", values.Add("label", label).Add("dice", need.Dice.String()))
	case need.Kind == vm.Drew:
		p.Text = s.Words.Text("ui.ask_lot", values.Add("label", label))
	case s.Words.Has(need.Name):
		p.Text = s.Words.Text(need.Name, values)
	default:
		p.Text = s.Words.Text(need.Name, s.Game.Identify(need.Values).(*state.Record))
	}
	for i, choice := range need.Choices {
		if need.Weights == nil || need.Weights[i] > 0 {
			p.Options = append(p.Options, Option{choice, s.label(choice)})
			if need.Twins(i) > 0 {
				p.Options[len(p.Options)-1].Value = vm.Pick(i)
			}
		}
	}
	return p
}

func (s *Session) label(v state.Value) string { return story.Value(s.Words, s.Game.Identify(v)) }

// Numbered reports whether options may be picked by their position. Not so where a choice is itself a number.
func (p *Prompt) Numbered() bool {
	return len(p.Options) > 0 && !slices.ContainsFunc(p.Options, func(o Option) bool {
		_, err := strconv.Atoi(o.Label)
		return err == nil
	})
}

// Read turns what a person typed into an answer to the prompt. The error is in the person's language.
func (s *Session) Read(p *Prompt, typed string) (state.Value, error) {
	typed = strings.TrimSpace(typed)
	if p.Kind == vm.Rolled {
		return s.readFaces(p, typed)
	}
	n, err := strconv.Atoi(typed)
	switch {
	case p.Choices == nil && err == nil && p.Index(n) >= 0:
		return n, nil
	case p.Choices == nil:
		return nil, s.refuse("ui.bad_number", new(state.Record).Add("min", p.Min).Add("max", p.Max))
	case err == nil && p.Numbered() && 1 <= n && n <= len(p.Options):
		return p.Options[n-1].Value, nil
	}
	if i := s.findOption(p.Options, typed); i >= 0 {
		return p.Options[i].Value, nil
	}
	return nil, s.refuse("ui.bad_choice", new(state.Record).Add("typed", typed))
}

// findOption knows a choice as it is shown, by its own name in any language, or by a start that only it has.
func (s *Session) findOption(options []Option, typed string) int {
	folded, ids := lang.Fold(typed), make([]string, len(options))
	var starts []int
	for i, option := range options {
		if ids[i] = fmt.Sprint(option.Value); state.TypeOf(option.Value) == state.PieceType {
			ids[i] = s.Game.Layout.ID(option.Value.(state.Piece))
		}
		if lang.Fold(option.Label) == folded {
			return i
		} else if strings.HasPrefix(lang.Fold(option.Label), folded) && state.TypeOf(option.Value) != state.NumberType {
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
func (s *Session) readFaces(p *Prompt, typed string) (state.Value, error) {
	refusal := s.refuse("ui.bad_roll", new(state.Record).Add("dice", p.Dice.String()))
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
	if p.Check(faces) == nil {
		return faces, nil
	}
	// For one die, a number that is no face is a slip, even if it could be the total.
	if len(faces) == 1 {
		if each, ok := p.Dice.Faces(faces[0]); ok && len(each) > 1 {
			return each, nil
		}
	}
	return nil, refusal
}

func (s *Session) refuse(message string, values *state.Record) error {
	return errors.New(s.Words.Text(message, values))
}
