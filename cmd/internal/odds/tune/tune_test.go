package tune_test

import (
	"context"
	"reflect"
	"testing"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/internal/odds/tune"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
)

// The first wins on a d100 under the chance. Salt only changes which dice are used.
const rules = `
[options]
chance = 70
salt = 0
[modes.m]
entrants = 2
round = "h"
`

const lua = `
function hook.h(a, b)
  if roll(a, "x" .. options.salt, "d100") <= options.chance then win(a) else win(b) end
end`

func simulated(t *testing.T, games, jobs int) tune.Request {
	return tune.Request{Setup: trial.Write(t, rules, lua), Options: odds.Options{Method: odds.Simulated, Sim: sim.Options{Seed: 1, Games: games, Jobs: jobs}}}
}

func TestASimulatedSearchFindsTheChangeOnAnyCores(t *testing.T) {
	one, many := must.Get(tune.Search(t.Context(), simulated(t, 4000, 1))), must.Get(tune.Search(t.Context(), simulated(t, 4000, 3)))
	if !one.Reached() || !reflect.DeepEqual(one.Findings[0].Lineups, many.Findings[0].Lineups) || one.Tried != many.Tried {
		t.Fatalf("%+v on one core, and %+v on three", one, many)
	}
	if chance := one.Findings[0].Rules.Options.Get("chance").(int); chance < 47 || chance > 53 {
		t.Errorf("a chance of %d is not even", chance)
	}
}

// Among so many small samples some look even, though the chance is 70% in all.
func TestLuckIsNotConfirmed(t *testing.T) {
	request := simulated(t, 500, 0)
	request.Vary, request.Within = []string{"salt=1..200"}, 12
	report := must.Get(tune.Search(t.Context(), request))
	if len(report.Findings) == 0 || report.Reached() || *report.Findings[0].Lineups[0].Seed == *report.Now.Lineups[0].Seed {
		t.Errorf("%+v", report)
	}
}

func TestAStoppedSearchShowsWhatItHas(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	request := simulated(t, 1000, 1)
	request.Options.Progress = func(share float64) {
		if share > 0.2 {
			stop()
		}
	}
	if report := must.Get(tune.Search(ctx, request)); !report.Partial || len(report.Findings) == 0 || report.Findings[0].Lineups[0].Partial {
		t.Errorf("%+v", report)
	}
}
