package sim

import (
	"lanista/vm"
	"lanista/vm/rules/ruleset"
)

// DefaultWork takes two modest cores some ten seconds. It is in the steps of plain play, which are the same on any
// computer and whatever is remembered, so that a seed gives the same figures anywhere.
const DefaultWork = 1_200_000_000

// The bounds on a number of games that nobody has chosen. The most give a chance to about a third of a percentage point.
const (
	FewestGames  = 20
	DefaultGames = 100_000
)

const (
	pilotGames   = 20
	pilotSteps   = 4_000_000 // for all the setups together
	stepsPerGame = 100
	stepsPerPick = 300 // that a Player takes to weigh a choice
	offBoard     = 3   // hooks that see no board are mostly remembered, and so many times as quick
)

// Afford returns how many games each of some Games can have, for so much work in all.
// It judges by a few games of a seed of its own, and leaves any fault for the real ones to meet.
func Afford(work int64, games ...Game) int {
	steps := int64(1)
	for _, game := range games {
		each := int64(meanSteps(game.Setup, pilotSteps/len(games)))
		if game.Events {
			each *= 2 // for the log
		} else if !game.Setup.Mode.UsesBoard() {
			each /= offBoard
		}
		steps += each
	}
	return Round(work / steps)
}

// Round returns a number of games with two figures, from FewestGames to DefaultGames.
func Round(affordable int64) int {
	games, unit := int(min(max(affordable, FewestGames), DefaultGames)), 1
	for ; games >= 100; games /= 10 {
		unit *= 10
	}
	return games * unit
}

func meanSteps(setup ruleset.Setup, most int) int {
	lineup, err := setup.Lineup()
	if err != nil {
		return 0
	}
	games, steps := 0, 0
	for ; games < pilotGames && steps <= most && err == nil; games++ {
		game := lineup.Start(0, uint64(games))
		game.Quiet, game.Source = true, func(g *vm.Game, need *vm.Need) (any, error) {
			if need.Kind == vm.Answered && g.PlayerOf(need.Who, g.State().Store) != nil {
				steps += stepsPerPick * min(need.Count(), 100)
			}
			return nil, nil
		}
		err = game.Run()
		steps += stepsPerGame + game.Work()
	}
	return steps / games
}
