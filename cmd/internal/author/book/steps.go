package book

import (
	"cmp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/vm/rules/lang"
	"lanista/vm/turn"
)

// newSequences keeps of each mode only the steps that a variant adds, since the chapters tell of the rest.
func newSequences(modes []ruletext.Mode, words *lang.Catalog) (all []ruletext.Mode) {
	for _, mode := range modes {
		phases := mode.Phases
		mode.Phases = nil
		for _, phase := range phases {
			if phase.Steps = newSteps(flatten(phase.Steps), words); phase.Steps != nil {
				mode.Phases = append(mode.Phases, phase)
			}
		}
		if mode.Phases != nil || mode.Change == ruletext.Added {
			all = append(all, mode)
		}
	}
	return all
}

func isNew(step ruletext.Step) bool { return step.Change == ruletext.Added }

// flatten returns the new steps and the parent's hooks, in the order of play.
func flatten(steps []ruletext.Step) (all []ruletext.Step) {
	for _, step := range steps {
		if isNew(step) || step.Kind == turn.Hook || step.Kind == turn.Play {
			all = append(all, step)
		} else {
			all = append(all, flatten(step.Steps)...)
		}
	}
	return all
}

// newSteps gathers the new steps under the words that say where they come.
func newSteps(steps []ruletext.Step, words *lang.Catalog) (places []ruletext.Step) {
	for i, step := range steps {
		if !isNew(step) {
			continue
		} else if i == 0 || !isNew(steps[i-1]) {
			places = append(places, ruletext.Step{Text: place(steps[:i], slices.DeleteFunc(slices.Clone(steps[i:]), isNew), words)})
		}
		last := &places[len(places)-1]
		last.Steps = append(last.Steps, step)
	}
	return places
}

// place says where a step comes by the rolls on either side, which have names in every language.
func place(before, after []ruletext.Step, words *lang.Catalog) string {
	if len(before) == 0 {
		return ruletext.Say(words, "first")
	} else if len(after) == 0 {
		return ruletext.Say(words, "last")
	}
	var parts []string
	if rolls := rollsOf(before); rolls != nil {
		parts = append(parts, ruletext.Say(words, "after", "what", rolls[len(rolls)-1].Text))
	}
	if rolls := rollsOf(after); rolls != nil {
		parts = append(parts, ruletext.Say(words, "before", "what", rolls[0].Text))
	}
	return cmp.Or(strings.Join(parts, ", "), ruletext.Say(words, "midway"))
}

// rollsOf leaves out a roll whose label the script builds.
func rollsOf(steps []ruletext.Step) (rolls []ruletext.Roll) {
	for _, step := range steps {
		for _, roll := range step.Rolls {
			if !strings.Contains(roll.Label, "*") {
				rolls = append(rolls, roll)
			}
		}
	}
	return rolls
}
