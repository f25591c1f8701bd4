package odds_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"testing"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

func simulating(options sim.Options) odds.Options {
	return odds.Options{Method: odds.Simulated, Sim: options}
}

func run(t *testing.T, setup ruleset.Setup, options sim.Options) *odds.Result {
	t.Helper()
	result, err := simulating(options).WeighOne(t.Context(), setup, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func flat(f odds.Figures) []float64 {
	numbers := []float64{f.Draw, f.Means["round"], f.Means["pot"]}
	for _, e := range f.Entrants {
		numbers = append(numbers, e.Win, e.Means["a"], e.Means["b"])
	}
	return numbers
}

func TestSimIsWithinItsMarginOfOdds(t *testing.T) {
	const games = 2000
	outside, all := 0, 0
	for seed := range must.HowMany[uint64](10, 30) {
		toml, lua := trial.Generate(seed)
		setup := trial.Write(t, toml, lua)
		exact, err := patient.WeighOne(t.Context(), setup, nil)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if total := exact.Draw + exact.Entrants[0].Win + exact.Entrants[1].Win; math.Abs(total-1) > 1e-11 {
			t.Errorf("seed %d: the chances come to %v", seed, total)
		}
		result := run(t, setup, sim.Options{Seed: seed, Games: games})
		got, margins := flat(result.Figures), flat(*result.Margins)
		for i, want := range flat(exact.Figures) {
			miss := math.Abs(got[i] - want)
			if miss > 2*margins[i] {
				t.Errorf("seed %d: figure %d is %v ± %v, and exactly %v\n%s\n%s", seed, i, got[i], margins[i], want, toml, lua)
			}
			if all++; miss > margins[i] {
				outside++
			}
		}
	}
	if outside > all/20 {
		t.Errorf("%d of %d figures are outside their 95%% margins", outside, all)
	}
}

func TestJobsChangeNothing(t *testing.T) {
	setup := trial.Open(t, "../../../testdata/pig --set goal=25")
	one := run(t, setup, sim.Options{Seed: 3, Games: 5003, Jobs: 1})
	if many := run(t, setup, sim.Options{Seed: 3, Games: 5003, Jobs: 7}); !reflect.DeepEqual(one, many) || one.Games != 5003 {
		t.Errorf("one job gives %+v, and seven %+v", one, many)
	}
}

const coin = "[state.game]\nn = 0\n[modes.m]\nentrants = 1\nround = [\"h\"]\nmax_rounds = 1\nreport = { game = [\"n\"] }"

func TestMarginsAndLengths(t *testing.T) {
	setup := trial.Write(t, coin, `function hook.h(me) game.n = roll(me, "x", "d6") if game.n > 3 then win(me) end end`)
	result := run(t, setup, sim.Options{Games: 10_000})
	// A fair coin deviates by 0.5, and a d6 by the root of 35/12.
	if win, n := result.Margins.Entrants[0].Win, result.Margins.Means["n"]; math.Abs(win-0.0098) > 1e-4 || math.Abs(n-0.0335) > 5e-4 {
		t.Errorf("the margins are %v and %v", win, n)
	}
	if !reflect.DeepEqual(result.Lengths, []odds.Length{{Rounds: 1, Games: 10_000}}) {
		t.Errorf("the lengths are %v", result.Lengths)
	}
}

func TestStoppingGivesTheFirstGames(t *testing.T) {
	setup := trial.Open(t, "../../../testdata/pig --set goal=25")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	part, err := simulating(sim.Options{Games: sim.MaxGames, Jobs: 3}).WeighOne(ctx, setup, func(share float64) {
		if share*sim.MaxGames > 1000 {
			stop()
		}
	})
	if err != nil || !part.Partial {
		t.Fatal(part, err)
	}
	if whole := run(t, setup, sim.Options{Games: part.Games}); !reflect.DeepEqual(part.Figures, whole.Figures) {
		t.Errorf("stopped after %d games: %v, not %v", part.Games, part.Figures, whole.Figures)
	}
	if _, err := simulating(sim.Options{}).WeighOne(ctx, setup, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("with no game played: %v", err)
	}
}

func TestTheFirstFailureIsReported(t *testing.T) {
	setup := trial.Write(t, coin, `function hook.h(me) if roll(me, "x", "d100") == 1 then error("unlucky") end end`)
	first := uint64(1)
	for _, err := sim.Replay(setup, 5, first); err == nil; _, err = sim.Replay(setup, 5, first) {
		first++
	}
	var failure *sim.Failure
	if _, err := simulating(sim.Options{Seed: 5, Games: 9000, Jobs: 8}).WeighOne(t.Context(), setup, nil); !errors.As(err, &failure) || failure.Number != first {
		t.Errorf("got %+v, want game %d", err, first)
	}
}

func TestMarginsOfRareFieldsAndOfTheirShiftsHold(t *testing.T) {
	const toml = "[state.game]\ndead = false\nfalls = 0\nprize = { default = 0, max = 500 }\n" +
		"[modes.m]\nentrants = 1\nround = [\"h\"]\nmax_rounds = 1\nreport = { game = [\"dead\", \"falls\", \"prize\"] }"
	rules := func(most string) ruleset.Setup {
		return trial.Write(t, toml, `function hook.h(me) if roll(me, "x", "d100") <= `+most+` then game.dead, game.falls, game.prize = true, 1, 500 end end`)
	}
	runs := must.HowMany(40, 100)
	a, b, missed := rules("1"), rules("2"), map[string]int{}
	for seed := range uint64(runs) {
		results, err := odds.Weigh(t.Context(), simulating(sim.Options{Seed: seed, Games: 150, Jobs: 1}), a, b)
		if err != nil {
			t.Fatal(err)
		}
		for field, want := range map[string]float64{"dead": 0.01, "falls": 0.01, "prize": 5} {
			before, after := results[0].Means[field], results[1].Means[field]
			if math.Abs(before-want) > results[0].Margins.Means[field] {
				missed[field]++
			}
			if math.Abs(after-before-want) > results[1].Paired.Margins.Means[field] {
				missed["the shift in "+field]++
			}
		}
	}
	for what, n := range missed {
		if n > runs/20 {
			t.Errorf("%s was outside its margin %d times in %d", what, n, runs)
		}
	}
}
