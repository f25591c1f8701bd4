// Package odds weighs line-ups: it finds the chance of each end of a game, with bots or other players making the choices.
//
// Weigh is the one call. It goes to package exact or best, or else to package sim, and all of those play through package memo.
// A Matrix and a Sweep make that call for each pairing, and for each value of a setting.
package odds

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"sync"

	"lanista/cmd/internal/odds/best"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/internal/odds/sim"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// The methods by which a Result is reached.
const (
	Exact     = "exact"
	Simulated = "simulated"
)

// Options say how to weigh.
type Options struct {
	Method   string   // "" for exact odds if they can be had, and else a simulation
	Seating  Seating  // nil leaves all to the bots
	Also     []string // values to measure beside the mode's report, each as Subject reads it
	Charts   []string // likewise, but with their whole distributions
	Events   bool     // count them, in a simulation
	Exact    exact.Options
	Sim      sim.Options
	Progress func(float64) // hears what share of the stage in hand is done; may be nil
}

// A Seating returns the Players of a setup, and who each is. Both are nil if the bots play. Goroutines share it.
type Seating func(ruleset.Setup) ([]vm.Player, entry.Players)

// WorthTrying returns the work that exact odds are worth to someone who waits, and would take a simulation instead.
func WorthTrying(mode *ruleset.Mode) int64 {
	if mode.UsesBoard() {
		return exact.MaxWork / 40 // few games on a board can be solved
	}
	return exact.MaxWork
}

// mostAtOnce bounds the weighings in progress, since each may fill the memory that exact odds are allowed.
const mostAtOnce = 4

// Share does some weighings side by side. After each it tells how many are done, never twice at once.
func (o Options) Share(count int, weigh func(task int), tell func(done int)) {
	var mu sync.Mutex
	done := 0
	sim.Share(min(cmp.Or(o.Sim.Jobs, runtime.GOMAXPROCS(0)), mostAtOnce), count, func(_, task int) {
		weigh(task)
		mu.Lock()
		defer mu.Unlock()
		done++
		tell(done)
	})
}

// Weigh returns the odds of each setup, all by one method. A simulation plays them all on the same dice.
//
// If the context ends during a simulation, the results are Partial. The error is a refused entry, a fault in the rules
// (a *sim.Failure if a simulation met it), the context's, a *best.Refusal, or with the method Exact an *exact.TooLarge.
func Weigh(ctx context.Context, options Options, setups ...ruleset.Setup) ([]*Result, error) {
	meters := make([]*meter, len(setups))
	for i, setup := range setups {
		var err error
		if meters[i], err = newMeter(setup, options); err != nil {
			return nil, err
		}
	}
	if options.Progress == nil {
		options.Progress = func(float64) {}
	}
	if options.Method != Simulated {
		if results, err := solve(ctx, options, meters); options.Method == Exact || !errors.As(err, new(*exact.TooLarge)) {
			return results, err
		}
	}
	return simulate(ctx, options, meters)
}

func solve(ctx context.Context, options Options, meters []*meter) (results []*Result, err error) {
	for _, m := range meters {
		result := &Result{Method: Exact, Players: m.players()}
		var means []float64
		chances := map[sim.Value]float64{}
		options.Exact.Ended = m.hearing(chances)
		if best.Wanted(m.setup) {
			means, result.Best, err = playBest(ctx, options, m)
		} else {
			means, result.Unresolved, err = exact.Solve(ctx, m.setup, m.read, options.Exact, options.Progress)
		}
		if err = cmp.Or(err, m.fault); err != nil {
			return nil, err
		}
		result.Figures, result.Flags, result.Charts = m.figures(means), m.flags(), m.charts(chances, 0)
		results = append(results, result)
	}
	return results, nil
}

func playBest(ctx context.Context, options Options, m *meter) ([]float64, *best.Play, error) {
	solution, err := best.Solve(ctx, m.setup, best.Options{Measure: m.read, Ended: options.Exact.Ended, Rounds: m.needsRounds(), Progress: options.Progress})
	if err != nil {
		return nil, nil, err
	}
	return solution.Outcome()
}

// Afford returns the options with the number of games that each of some setups can have, for so much work in all.
// A number that was given stays.
func (o Options) Afford(work int64, setups ...ruleset.Setup) Options {
	if o.Sim.Games > 0 || o.Method == Exact {
		return o
	}
	var games []sim.Game
	for _, setup := range setups {
		games = append(games, sim.Game{Setup: Rehearsal(setup, o.Seating)})
	}
	o.Sim.Games = sim.Afford(work, games...)
	return o
}

// Rehearsal returns a setup to play a few plain games of. The bots stand in for best play, which takes long to work out.
func Rehearsal(setup ruleset.Setup, seating Seating) ruleset.Setup {
	if seating != nil {
		setup.Players, _ = seating(setup)
	}
	if best.Wanted(setup) {
		setup.Players = nil
	}
	return setup
}

// A Weigher weighs one game of many, and tells progress what share of it is done.
type Weigher func(ctx context.Context, setup ruleset.Setup, progress func(float64)) (*Result, error)

// WeighOne is Weigh as a Weigher.
func (o Options) WeighOne(ctx context.Context, setup ruleset.Setup, progress func(float64)) (*Result, error) {
	o.Progress = progress
	results, err := Weigh(ctx, o, setup)
	if err != nil {
		return nil, err
	}
	return results[0], nil
}

// inTurn returns the results of as many games as it gets through.
func inTurn(ctx context.Context, count int, load func(int) (ruleset.Setup, error), weigh Weigher, progress func(float64)) (results []*Result, partial bool, err error) {
	for i := range count {
		setup, err := load(i)
		if err != nil {
			return nil, false, err
		}
		result, err := weigh(ctx, setup, func(share float64) {
			if progress != nil {
				progress((float64(i) + share) / float64(count))
			}
		})
		if ctx.Err() != nil && errors.Is(err, ctx.Err()) && i > 0 {
			return results, true, nil
		} else if err != nil {
			return nil, false, err
		}
		if results = append(results, result); result.Partial {
			return results, true, nil
		}
	}
	return results, false, nil
}

// Setups returns the setup of each pairing.
func (m *Matrix) Setups() (setups []ruleset.Setup) {
	for _, p := range m.Pairings {
		setups = append(setups, p.Setup)
	}
	return setups
}
