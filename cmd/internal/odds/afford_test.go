package odds_test

import (
	"reflect"
	"testing"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/best"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

const oneHook = `
[state.game]
n = 0
[modes.m]
entrants = 1
round = "h"
`

func TestALongGameHasFewerGamesButTheSameAnywhere(t *testing.T) {
	long := trial.Write(t, oneHook, `function hook.h(me) for _ = 1, 100000 do end if roll(me, "x", "d6") > 2 then win(me) end end`)
	one, many := run(t, long, sim.Options{Seed: 1, Jobs: 1}), run(t, long, sim.Options{Seed: 1, Jobs: 5})
	if !reflect.DeepEqual(one, many) || one.Partial || one.Games < 1000 || one.Games > sim.DefaultGames/2 {
		t.Errorf("%+v on one core, and %+v on five", one, many)
	}
	if shared := (odds.Options{}).Afford(sim.DefaultWork, long, long, long, long).Sim.Games; shared < one.Games/6 || shared > one.Games/3 {
		t.Errorf("four games have %d each, where one has %d", shared, one.Games)
	}
}

// Best play forgets a round counter with no limit, which is right for its mean alone.
func TestBestPlayCountsRoundsForChartsAndFormulas(t *testing.T) {
	const lua = `function hook.h(me) if roll(me, "x", "d2") == 1 or game.n == 1 then win(me) end game.n = 1 end`
	options := odds.Options{Charts: []string{"round"}, Also: []string{"game.round == 2"}}
	options.Seating = func(ruleset.Setup) ([]vm.Player, entry.Players) { return []vm.Player{best.Seat}, nil }
	result := must.Get(options.WeighOne(t.Context(), trial.Write(t, oneHook, lua), nil))
	must.Equal(t, result.Charts[0].Outcomes, []odds.Outcome{{Value: 1, Chance: 0.5}, {Value: 2, Chance: 0.5}})
	must.Equal(t, result.Entrants[0].Means["game.round == 2"], 0.5)
}
