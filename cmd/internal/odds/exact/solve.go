// Package exact works out the exact chances of a game from its own hooks, with bots making the choices.
//
// Chance flows from the first position through each hook. Positions are taken in the order of the
// sequence of play, so that all the ways to reach one have merged before it is expanded.
// The positions of one stage are expanded on all cores, and what follows them is merged in their order.
package exact

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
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

// Shared is what solvings have learnt of the hooks, under any rules. It lowers the work, and changes no figure.
type Shared = memo.Shared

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
	Options
	ctx      context.Context
	measure  memo.Measure
	progress func(float64)

	crew  []*worker // the first is on the caller's goroutine
	batch []expansion

	limit        int64
	spent        atomic.Int64
	foreseen     bool
	began        time.Time
	clockAtStart time.Duration
	work         map[string]int64 // by hook

	waiting              queue
	sums                 []float64
	resolved, unresolved float64
}

// Solve returns the mean of each number that is measured at the end of a game, and the chance that it did not follow
// to the end. It tells progress, now and then, what share of the limit on work is spent. Goroutines share the measure.
// Its error is a refused entry, a fault in the rules, a *TooLarge, or the context's.
func Solve(ctx context.Context, setup ruleset.Setup, measure memo.Measure, options Options, progress func(float64)) (means []float64, unresolved float64, err error) {
	explorer, err := memo.NewExplorer(setup, options.Shared)
	if err != nil {
		return nil, 0, err
	}
	// One plain game shows at once a fault that every game has, such as never ending.
	game := explorer.Lineup().Start(0, 0)
	game.Quiet = true
	if err := game.Run(); err != nil {
		return nil, 0, err
	}
	s := &solver{Options: options, ctx: ctx, measure: measure, progress: progress, limit: cmp.Or(options.Work, MaxWork), began: time.Now(), work: map[string]int64{}}
	if s.hire(explorer); s.Clock == nil {
		s.Clock = func() time.Duration { return time.Since(s.began) }
	}
	s.sums, s.clockAtStart = make([]float64, len(measure(explorer.Lineup().Values(), nil))), s.Clock()
	if err := s.solve(); errors.Is(err, errSpent) || err == nil && s.unresolved > mostUnresolved {
		return nil, 0, s.tooLarge(s.busiest())
	} else if err != nil {
		return nil, 0, err
	}
	s.Shared.Keep(explorer)
	for i := range s.sums {
		s.sums[i] = s.sums[i] / s.resolved * (1 - s.unresolved) // cancels the rounding that all share, so that certainty is 1
	}
	return s.sums, s.unresolved, nil
}

func (s *solver) solve() error {
	first, err := s.crew[0].Start()
	if err != nil {
		return err
	}
	s.arrive(s.crew[0].keep(first), 1)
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

// expand merges what follows each position in their order, so that the figures do not depend on who found it.
func (s *solver) expand(stage *stage) error {
	for stage.next < len(stage.positions) {
		if err := s.foresee(); err != nil {
			return err
		}
		for _, found := range s.expandSome(stage.positions[stage.next:]) {
			at := stage.positions[stage.next]
			stage.next++
			if s.work[at.stop.Hook()] += 1 + found.work; errors.Is(found.err, memo.ErrTooLarge) {
				return s.tooLarge(at.stop.Hook())
			} else if found.err != nil {
				return found.err
			}
			s.unresolved += float64(at.chance * found.lost)
			for _, a := range found.arrivals {
				s.arrive(a, at.chance*a.chance)
			}
		}
	}
	return nil
}

func (s *solver) arrive(a arrival, chance float64) {
	if a.place != nil {
		s.waiting.add(a, chance)
		return
	}
	if s.resolved += chance; s.Ended != nil {
		s.Ended(a.reading, chance)
	}
	for i, x := range a.reading {
		s.sums[i] += float64(chance * x) // the conversion forbids a fused multiply-add
	}
}

var errSpent = errors.New("the limits are spent")

// check is called by each worker, on its own goroutine.
func (s *solver) check(w *worker) error {
	spent := s.spent.Add(w.Work - w.counted)
	w.counted = w.Work
	if spent > s.limit || s.waiting.bytes > MaxBytes || time.Since(s.began) > MaxTime && s.Clock()-s.clockAtStart > MaxTime {
		return errSpent
	} else if w == s.crew[0] {
		s.progress(float64(spent) / float64(s.limit))
	}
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
	return &TooLarge{hook, ruleset.Of(s.crew[0].Lineup()).Rules.Program.Hooks[hook]}
}
