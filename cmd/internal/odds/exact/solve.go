// Package exact works out the exact chances of a game from its own hooks, with bots making the choices.
//
// Chance flows from the first position through each hook. Positions are taken in the order of the
// sequence of play, so that all the ways to reach one have merged before it is expanded.
package exact

import (
	"cmp"
	"context"
	"errors"
	"time"

	"lanista/cmd/internal/odds/memo"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

// The limits on one game.
const (
	MaxWork  = 8_000_000_000    // in about the nanoseconds of a modest computer
	MaxBytes = 300 << 20        // of positions that wait
	MaxTime  = 10 * time.Second // for a slow computer, and for formulas, which Work leaves out
)

// Tolerance is the chance that may be left in loops when they are no longer followed.
const Tolerance = 1e-12

// Past this, what is unresolved could show in a result, which is then not exact.
const mostUnresolved = 1e-9

// Options adjust Solve. The zero value is the usual one.
type Options struct {
	Work int64 // instead of MaxWork
	// Clock is what MaxTime is counted on, instead of the clock on the wall.
	// With the processor's time, a crowded computer does not make a game too large.
	Clock func() time.Duration
	// Shared is where solvings leave what they have learnt of the hooks, for others to use. It may be nil.
	Shared *Shared
	Jobs   int // goroutines; 0 for one on each core
	// Ended hears each ending, in a fixed order and never twice at once. It may be nil.
	Ended func(reading []float64, chance float64)
}

// Shared is what solvings have learnt of the hooks. The zero value is empty.
type Shared struct{}

// TooLarge is the error for a game that cannot be solved within the limits.
type TooLarge struct {
	Hook  string // the one that took the most work
	Place fault.Place
}

func (e *TooLarge) Error() string { return e.Unwrap().Error() }

// Unwrap gives the place to errors.As.
func (e *TooLarge) Unwrap() error {
	return e.Place.Errorf("this game is too large for exact odds: hook %s has too many ways to go; estimate them with: lanista sim", e.Hook)
}

type solver struct {
	*memo.Explorer
	Options
	ctx                  context.Context
	measure              memo.Measure
	progress             func(float64)
	began                time.Time
	clockAtStart         time.Duration
	reading              []float64
	sums                 []float64
	waiting              queue
	resolved, unresolved float64
	work                 map[string]int64 // by hook
}

// Solve returns the mean of each number that is measured at the end of a game, and the chance that it did not follow
// to the end. It tells progress, now and then, what share of the limit on work is spent.
// Its error is a refused entry, a fault in the rules, a *TooLarge, or the context's.
func Solve(ctx context.Context, setup ruleset.Setup, measure memo.Measure, options Options, progress func(float64)) (means []float64, unresolved float64, err error) {
	explorer, err := memo.NewExplorer(setup)
	if err != nil {
		return nil, 0, err
	}
	// One plain game shows at once a fault that every game has, such as never ending.
	game := explorer.Lineup().Start(0, 0)
	game.Quiet = true
	if err := game.Run(); err != nil {
		return nil, 0, err
	}
	s := &solver{Explorer: explorer, Options: options, ctx: ctx, measure: measure, progress: progress, began: time.Now(), work: map[string]int64{}}
	if s.Clock == nil {
		s.Clock = func() time.Duration { return time.Since(s.began) }
	}
	s.sums, s.clockAtStart, s.Check = make([]float64, len(measure(explorer.Lineup().Values(), nil))), s.Clock(), s.check
	if err := s.solve(); errors.Is(err, errSpent) || err == nil && s.unresolved > mostUnresolved {
		return nil, 0, s.tooLarge(s.busiest())
	} else if err != nil {
		return nil, 0, err
	}
	for i := range s.sums {
		s.sums[i] = s.sums[i] / s.resolved * (1 - s.unresolved) // cancels the rounding that all share, so that certainty is 1
	}
	return s.sums, s.unresolved, nil
}

func (s *solver) solve() error {
	first, err := s.Start()
	if err != nil {
		return err
	}
	s.arrive(first, 1)
	for stage := s.waiting.pop(); stage != nil; stage = s.waiting.pop() {
		// Each stage that is dropped takes a small part of what may still be, so the whole stays under Tolerance.
		if stage.chance < max((Tolerance-s.unresolved)/1024, 1e-24) {
			s.unresolved += stage.chance
		} else if err := s.expand(stage); err != nil {
			return err
		}
	}
	return nil
}

func (s *solver) expand(stage *stage) error {
	for stage.next < len(stage.positions) {
		at := stage.positions[stage.next]
		stage.next++
		before := s.Explorer.Work
		lost, err := s.Expand(at.stop, at.state, func(a *memo.Arrival) { s.arrive(a, at.chance*a.Chance) })
		s.work[at.stop.Hook()] += 1 + s.Explorer.Work - before
		if s.unresolved += float64(at.chance * lost); errors.Is(err, memo.ErrTooLarge) {
			return s.tooLarge(at.stop.Hook())
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (s *solver) arrive(a *memo.Arrival, chance float64) {
	if !a.Done {
		s.waiting.add(a, chance)
		return
	}
	s.resolved += chance
	s.reading = s.measure(a.Values, s.reading[:0])
	if s.Ended != nil {
		s.Ended(s.reading, chance)
	}
	for i, x := range s.reading {
		s.sums[i] += float64(chance * x) // the conversion forbids a fused multiply-add
	}
}

var errSpent = errors.New("the limits are spent")

func (s *solver) check() error {
	spent := float64(s.Explorer.Work) / float64(cmp.Or(s.Options.Work, MaxWork))
	if spent > 1 || s.waiting.bytes > MaxBytes || time.Since(s.began) > MaxTime && s.Clock()-s.clockAtStart > MaxTime {
		return errSpent
	}
	s.progress(spent)
	return s.ctx.Err()
}

func (s *solver) busiest() (worst string) {
	for hook, work := range s.work {
		if cmp.Or(cmp.Compare(work, s.work[worst]), cmp.Compare(worst, hook)) > 0 {
			worst = hook
		}
	}
	return worst
}

func (s *solver) tooLarge(hook string) error {
	return &TooLarge{hook, ruleset.Of(s.Lineup()).Rules.Program.Hooks[hook]}
}
