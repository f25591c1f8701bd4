package session

import (
	"slices"
	"strconv"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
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
			p.Options = append(p.Options, Option{choice, story.Value(s.Words, s.Game.Identify(choice))})
			if need.Twins(i) > 0 {
				p.Options[len(p.Options)-1].Value = vm.Pick(i)
			}
		}
	}
	return p
}

// Numbered reports whether options may be picked by their position. Not so where a choice is itself a number.
func (p *Prompt) Numbered() bool {
	return len(p.Options) > 0 && !slices.ContainsFunc(p.Options, func(o Option) bool {
		_, err := strconv.Atoi(o.Label)
		return err == nil
	})
}

// Read is ReadAnswer.
func (s *Session) Read(p *Prompt, typed string) (state.Value, error) {
	viewer := vm.Referee
	if p.unveiled != nil {
		viewer = vm.Public
	}
	return s.ReadAnswer(s.Question(viewer), typed)
}
