package transcript

import (
	"errors"
	"slices"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// refusals returns the lines that expect the entrants to be refused.
func (t *Transcript) refusals() []Line {
	var lines []Line
	for _, line := range t.with(typed) {
		if line.Verb == "expect" && len(line.Words) == 2 && strings.EqualFold(line.word(0), "refused") {
			lines = append(lines, line)
		}
	}
	return lines
}

func (t *Transcript) checkRefused(wanted []Line, err error) error {
	refused := new(ruleset.Refused)
	if err != nil && !errors.As(err, &refused) {
		return err
	}
	for _, line := range wanted {
		if !slices.Contains(refused.Rules, line.word(1)) {
			actual := "the entrants are accepted"
			if refused.Rules != nil {
				actual = "refused " + strings.Join(slices.Compact(refused.Rules), ", ")
			}
			return &Difference{Place: t.at(line.Number), What: errors.New("this entry rule did not refuse them"), Expected: "refused " + line.word(1), Actual: actual}
		}
	}
	if others := len(t.with(typed, input, outcome)) - len(wanted); others > 0 {
		return t.at(wanted[0].Number).Errorf("no game is played after a refusal, so %d of the lines check nothing; move them to another test", others)
	}
	return nil
}

// ExpectsRefusal reports whether the file is a test of an entry rule.
func (t *Transcript) ExpectsRefusal() bool { return t.refusals() != nil }

// Refusal tells the story of entrants whom the rules refuse, as the file expects: the game's title, and the reasons
// as its result. If it expects otherwise, the error says so, in those words too.
func (t *Transcript) Refusal(rules *ruleset.Ruleset, words *lang.Catalog) ([]story.Line, error) {
	_, err := t.Start(rules, Options{Words: words})
	refused := new(ruleset.Refused)
	if !t.ExpectsRefusal() || !errors.As(err, &refused) {
		return nil, err
	} else if err := t.checkRefused(t.refusals(), err); err != nil {
		return nil, err
	}
	lines := []story.Line{{Style: story.Title, Text: story.GameTitle(rules, words)}}
	for i, f := range refused.Faults {
		lines = append(lines, story.Line{Style: story.Result, Message: refused.Rules[i], Text: f.Text})
	}
	return slices.Compact(lines), nil
}
