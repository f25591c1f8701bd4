package compare

import (
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// What is played of each mode, so that the whole takes a moment.
const (
	trialGames = 20
	trialSteps = 2_000_000 // for all the modes together
)

// Playable plays a few games of each mode's sample, and returns the first fault that after has and before lacks.
// A sample that is no longer admitted is no fault, since other entrants may be.
func Playable(before, after *ruleset.Ruleset) error {
	modes := outerModes(after)
	for _, mode := range modes {
		steps := trialSteps / len(modes)
		if err := firstFault(after, mode, steps); err != nil && (!before.Built || firstFault(before, mode, steps) == nil) {
			return err
		}
	}
	return nil
}

func firstFault(rules *ruleset.Ruleset, mode string, steps int) error {
	lineup, refused := entry.Lineup(rules, mode)
	for n := uint64(1); refused == nil && n <= trialGames && steps > 0; n++ {
		game := lineup.Start(0, n)
		game.Quiet = true
		if err := game.Run(); err != nil {
			return err
		}
		steps -= game.Work()
	}
	return nil
}
