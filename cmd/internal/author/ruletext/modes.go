package ruletext

import (
	"cmp"
	"fmt"
	"slices"

	"lanista/vm/rules/formula"
	"lanista/vm/rules/ruleset"
	"lanista/vm/turn"
)

// A Mode is one way to play.
type Mode struct {
	Name      string   `json:"name"`
	Title     string   `json:"title"`
	About     string   `json:"about"` // how many play, and for how long
	Fewest    int      `json:"fewest"`
	Most      int      `json:"most"`
	MaxRounds int      `json:"max_rounds,omitempty"`
	Kinds     string   `json:"kinds,omitempty"` // a records table
	Sort      string   `json:"sort"`
	Sample    []string `json:"sample,omitempty"`
	Inner     bool     `json:"inner,omitempty"`
	Board     bool     `json:"board,omitempty"`
	Phases    []Phase  `json:"phases"`
	Origin
}

// A Phase is the setup, the round or the finish.
type Phase struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Steps []Step `json:"steps"`
}

// A Step is one line of the sequence of play.
type Step struct {
	Kind  turn.Kind `json:"kind"`
	Name  string    `json:"name,omitempty"`  // of the hook, the shared list, or the mode that it plays
	Text  string    `json:"text"`            // for a hook, what it is about
	Rolls []Roll    `json:"rolls,omitempty"` // of the hook
	Steps []Step    `json:"steps,omitempty"`

	When     string `json:"when,omitempty"`
	Order    string `json:"order,omitempty"`
	Until    string `json:"until,omitempty"`
	Groups   string `json:"groups,omitempty"`
	Together bool   `json:"together,omitempty"`
	Origin
}

var phaseNames = []string{"setup", "round", "finish"}

func (b *builder) modes() []Mode {
	var all []Mode
	for _, m := range b.rules.Modes {
		mode := Mode{
			Name: m.Name, Title: b.text("mode."+m.Name, m.Name), About: b.about(m), Fewest: m.Fewest, Most: m.Most, MaxRounds: m.MaxRounds,
			Kinds: m.Kinds, Sort: m.SortName, Sample: m.Sample, Inner: m.Inner, Board: m.Board, Origin: b.at("modes", m.Name).origin(),
		}
		old := b.oldSteps(m.Name)
		for i, steps := range [][]*turn.Step{m.Setup, m.Round, m.Finish} {
			if len(steps) > 0 {
				mode.Phases = append(mode.Phases, Phase{phaseNames[i], Say(b.words, phaseNames[i]), b.steps(steps, old)})
			}
		}
		if mode.Change == "" && slices.ContainsFunc(mode.Phases, func(p Phase) bool { return differs(p.Steps) }) {
			mode.Change = Changed
		}
		all = append(all, mode)
	}
	return all
}

func differs(steps []Step) bool {
	return slices.ContainsFunc(steps, func(s Step) bool { return s.Change != "" || differs(s.Steps) })
}

func (b *builder) about(m *ruleset.Mode) string {
	text := Say(b.words, "entrants", "count", m.Most)
	if m.Fewest < m.Most {
		text = Say(b.words, "entrants_range", "min", m.Fewest, "count", m.Most)
	}
	if m.MaxRounds > 1 {
		text += " · " + Say(b.words, "rounds", "count", m.MaxRounds)
	}
	if m.Inner {
		text += " · " + Say(b.words, "inner")
	}
	return text
}

// oldSteps returns the signatures of a mode's steps in the parent or, for a new mode, those of all the parent's.
func (b *builder) oldSteps(name string) map[string]bool {
	if b.baseline == nil {
		return nil
	}
	old := map[string]bool{}
	for _, mode := range b.baseline.Modes {
		if mode.Name == name || b.before("modes", name) == nil {
			mode.Walk(func(step *turn.Step) { old[signature(step)] = true })
		}
	}
	return old
}

func written(f turn.Formula) string {
	if f, ok := f.(*formula.Formula); ok {
		return oneLine(f.Text)
	}
	return ""
}

func stepName(s *turn.Step) string {
	if s.Mode != nil {
		return s.Mode.Name
	}
	return s.Name
}

func signature(s *turn.Step) string {
	return fmt.Sprintf("%s %q %q %q %q %q %t", s.Kind, stepName(s), written(s.When), written(s.Order), written(s.Until), written(s.Groups), s.Together)
}

func (b *builder) steps(steps []*turn.Step, old map[string]bool) []Step {
	var all []Step
	for _, s := range steps {
		step := Step{
			Kind: s.Kind, Name: stepName(s), Steps: b.steps(s.Steps, old), Origin: Origin{File: s.Place.File, Line: s.Place.Line},
			When: written(s.When), Order: written(s.Order), Until: written(s.Until), Groups: written(s.Groups), Together: s.Together,
		}
		added := old != nil && !old[signature(s)]
		step.Text = b.stepText(step, added)
		if hook := b.hooks[s.Name]; s.Kind == turn.Hook {
			step.Text, step.Rolls, step.Change = cmp.Or(hook.About, s.Name), hook.Rolls, hook.Change
		}
		if added {
			step.Change = Added
		}
		if step.Kind == turn.Run && step.When == "" && step.Name == "" {
			all = append(all, step.Steps...)
		} else {
			all = append(all, step)
		}
	}
	return all
}

func (b *builder) stepText(s Step, added bool) (text string) {
	add := func(wanted bool, word, value string) {
		if wanted && text != "" {
			text += ", "
		}
		if wanted {
			text += Say(b.words, word, "what", value)
		}
	}
	if s.Kind == turn.Run {
		text = s.Name
	}
	add(s.Kind == turn.Each, "each", "")
	add(s.Kind == turn.Tied, "tied", "")
	add(s.Kind == turn.Play, "play", b.called("mode.", s.Name))
	add(s.Groups != "", "groups", s.Groups)
	add(s.Until != "", "repeat", b.gloss(s.Until))
	add(s.Together, "together", "")
	add(s.Order != "", "order", b.gloss(s.Order))
	add(s.When != "", "if", b.condition(s, added))
	return text
}

// condition returns a step's when. That of a step which a variant adds is printed even in a book with chapters,
// so it may have words, under the name of its first hook.
func (b *builder) condition(s Step, added bool) string {
	if !added || s.When == "" {
		return b.gloss(s.When)
	}
	first := s
	for len(first.Steps) > 0 {
		first = first.Steps[0]
	}
	return b.wording("hook."+first.Name+".when", formula.Source{Text: s.When, Place: s.Place()})
}
