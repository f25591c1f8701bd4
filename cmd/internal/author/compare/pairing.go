package compare

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/best"
	"lanista/cmd/internal/odds/sim"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// The side of an edit that alone allows a Pairing.
const (
	OnlyBefore = "before"
	OnlyAfter  = "after"
)

// A Pairing is one line-up, weighed under two rulesets.
type Pairing struct {
	Mode     string   `json:"mode"`
	Entrants []string `json:"entrants"`       // as typed on a command line
	Only     string   `json:"only,omitempty"` // if set, the Shift has only that side's result
	*Shift
	A, B ruleset.Setup `json:"-"` // where one side refuses it, both are the other's

	steps    int // that one game under each takes
	reversed bool
	fault    error
}

// enter returns nil if neither ruleset allows the line-up.
func (s *search) enter(mode string, l lineup) *Pairing {
	before, errBefore := entry.Lineup(s.a, mode, slices.Concat(l, s.game)...)
	after, errAfter := entry.Lineup(s.b, mode, slices.Concat(l, s.game)...)
	p := &Pairing{Mode: mode, Entrants: l}
	switch {
	case errBefore != nil && errAfter != nil:
		return nil
	case errBefore != nil:
		p.Only, before = OnlyAfter, after
	case errAfter != nil && !errors.As(errAfter, new(fault.Input)):
		p.fault, after = errAfter, before
	case errAfter != nil:
		p.Only, after = OnlyBefore, before
	}
	p.A, p.B, p.steps = *ruleset.Of(before), *ruleset.Of(after), steps(before)+steps(after)
	return p
}

func steps(l *vm.Lineup) int {
	game := l.Start(0, 0)
	game.Quiet = true
	_ = game.Run() // weighing meets the fault too
	return 1 + l.Layout.Work.Spent
}

func (p *Pairing) weigh(ctx context.Context, options odds.Options) {
	if ctx.Err() != nil || p.fault != nil {
		return
	}
	shift, err := Odds(ctx, p.A, p.B, options)
	if ctx.Err() != nil {
		p.Shift = cmp.Or(p.Shift, shift)
	} else if p.Shift = shift; refused(err) {
		p.fault = err
	} else if err != nil {
		// Nobody asked for this line-up, so a fault that it had already is no news.
		if _, old := Odds(ctx, p.A, p.A, options); old == nil || p.Only == OnlyAfter {
			p.fault = err
		}
	}
}

func refused(err error) bool { return errors.As(err, new(*best.Refusal)) }

// Noise is how far apart rounding alone can put two exact figures.
const Noise = 1e-10

// size ranks a shift: by the most that a win or a draw moves, and then by the most that a mean does.
func (p *Pairing) size() []float64 {
	chance, mean := math.Abs(p.Change.Draw), 0.0
	for _, e := range append(slices.Clip(p.Change.Entrants), odds.Entrant{Means: p.Change.Means}) {
		chance = max(chance, math.Abs(e.Win))
		for _, x := range e.Means {
			mean = max(mean, math.Abs(x))
		}
	}
	return []float64{math.Round(chance / Noise), math.Round(mean / Noise)}
}

func (p *Pairing) touched() bool {
	return p.Shift != nil && (p.Only != "" || p.differ || slices.Max(p.size()) > 0)
}

// mirrors reports whether q is the same two in the other order, and is not known to shift otherwise.
func (p *Pairing) mirrors(q *Pairing) bool {
	return p.Shift != nil && q.Shift != nil && p.Only == q.Only &&
		len(q.Entrants) == 2 && slices.Equal(p.Entrants, []string{q.Entrants[1], q.Entrants[0]}) &&
		(p.Method != odds.Exact || slices.Equal(p.size(), q.size()))
}

func (p *Pairing) dropAbsentSide() {
	switch p.Only {
	case OnlyBefore:
		p.Shift = &Shift{Method: p.Method, Before: p.Before}
	case OnlyAfter:
		p.Shift = &Shift{Method: p.Method, After: p.After}
	}
}

const mostLineups = 400 // in one look

// An effort is what may be spent on some pairings.
type effort struct {
	steps       int   // on simulating them all
	exact, each int64 // of work on exact odds: for all, and for one game
}

// games returns a round number of games that all the pairings can have.
func (e effort) games(pairings []*Pairing) int {
	steps := 1
	for _, p := range pairings {
		steps += p.steps
	}
	return sim.Round(int64(e.steps / steps))
}

// weighAll tries for exact odds only if the first pairing has them.
func weighAll(ctx context.Context, pairings []*Pairing, e effort, options odds.Options) {
	if len(pairings) == 0 {
		return
	}
	options.Exact.Work = min(e.each, e.exact/int64(2*len(pairings)), odds.WorthTrying(pairings[0].A.Mode))
	if pairings[0].weigh(ctx, options); refused(pairings[0].fault) {
		return // each of the others would take as long to be refused
	} else if pairings[0].Shift != nil && pairings[0].Method != odds.Exact {
		options.Exact.Work = 1 // so that they give up at once
	}
	progress, rest := options.Progress, pairings[1:]
	options.Progress = nil
	options.Share(len(rest), func(i int) { rest[i].weigh(ctx, options) }, func(done int) {
		if progress != nil {
			progress(float64(1+done) / float64(len(pairings)))
		}
	})
}
