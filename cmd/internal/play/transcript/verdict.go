package transcript

import (
	"errors"

	"lanista/vm/rules/ruleset"
)

// Fails is Test for those who try many rulesets: it explains nothing, and a game fails once it has done mostWork.
// It returns about how many acts the game had when it parted from the transcript.
func (t *Transcript) Fails(rules *ruleset.Ruleset, options Options, mostWork int) (entries int, fails bool) {
	r, err := t.Start(rules, options)
	if wanted := t.refusals(); wanted != nil {
		return 0, t.checkRefused(wanted, err) != nil
	} else if err != nil {
		return 0, true
	}
	r.Game.Layout.Work.Most = min(r.Game.Layout.Work.Most, mostWork)
	if err = r.Run(); err == nil && t.Typed() {
		err = r.checkExpectations()
	}
	if d := new(Difference); errors.As(err, &d) {
		return d.from + 1, true
	}
	return len(r.Game.Log), err != nil
}
