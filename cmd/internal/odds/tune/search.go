package tune

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"

	"lanista/cmd/internal/odds"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

// The limits of a search, in trials. A simulated one has fewer, if each would have under fewestGames.
const (
	mostAlone   = 1000 // of one cell
	mostPairs   = 160
	mostFurther = 32 // of each greater number of cells
	mostListed  = odds.MaxValues
	mostRaced   = 12
	batch       = 16 // are weighed before the search looks at what came of them
	fewestGames = 100
)

const (
	mostSteps = 5 // in one cell
	beam      = 3 // how many of the nearest trials are given a further cell
	hopeless  = 3 // a foreseen gap that is not worth weighing, once the goals have been reached otherwise
)

type search struct {
	Report
	ctx     context.Context
	request Request
	options odds.Options
	lineups []ruleset.Setup
	cells   []*cell
	now     gaps
	shown   float64 // of the progress

	trials  map[string]*trial
	order   []*trial
	alone   []*trial // those of one change
	weighed sync.Map
}

func (s *search) simulated() bool { return s.options.Method == odds.Simulated }

// afford returns how many of some trials to make, and the games of each, if they are worth so many of the figures that are shown.
func (s *search) afford(trials, most, worth int) (count, games int) {
	if count = min(trials, most); s.simulated() {
		count = min(count, max(worth*s.options.Sim.Games/fewestGames, 2*batch))
	}
	return count, s.games(worth, count)
}

func (s *search) explore() error {
	s.keepRead()
	listed := !slices.ContainsFunc(s.cells, func(c *cell) bool { return c.listed == nil })
	if s.tryAlone(); s.Tried == 0 && s.ctx.Err() == nil {
		return fault.BadInput(errors.New("there is nothing to change: the rules read no such cell, or it has no other value; name some with --vary PATH=VALUES"))
	}
	if listed {
		s.tryListed()
	} else {
		s.tryFurther(s.combine(s.alone, mostPairs, 3))
	}
	if s.simulated() {
		raced := s.best(mostRaced)
		s.order = raced
		s.try(raced, s.games(2, len(raced)), 0.55, 0.65)
	}
	return nil
}

// tryAlone changes each cell by one step and by two, and then by as many as its effect suggests.
func (s *search) tryAlone() {
	var trials []*trial
	for _, steps := range []float64{1, 2} {
		for _, c := range s.cells {
			for _, change := range c.changes(steps) {
				trials = append(trials, &trial{changes: []Change{change}})
			}
		}
	}
	count, games := s.afford(len(trials), mostAlone, 4)
	s.Untried += len(trials) - count
	s.tryEffects(trials[:count], games, 0, 0.3)
	for range 4 {
		s.tryEffects(s.aimed(), games, 0.3, 0.35)
	}
}

// tryEffects takes out of each trial's gaps the luck that it shares with the rules as they are, on so few games.
func (s *search) tryEffects(trials []*trial, games int, from, to float64) {
	s.try(trials, games, from, to)
	same := s.judge(&Finding{Lineups: s.results(nil, games)})
	for _, t := range trials {
		if t.results != nil && same != nil {
			effect := t.gaps.plus(-1, same)
			t.gaps, t.idle = s.now.plus(1, effect), effect.worst() < 1e-6
		}
		if c := t.changes[0]; t.reached() {
			c.cell.enough = min(cmp.Or(c.cell.enough, c.steps()), c.steps())
		}
		if t.results != nil || t.changes[0].cell.listed != nil { // values that were named may need one another
			s.alone = append(s.alone, t)
		}
	}
}

// effect returns what a change does alone.
func (s *search) effect(c Change) gaps {
	if t := s.trials[key([]Change{c})]; t != nil && t.results != nil {
		return t.gaps.plus(-1, s.now)
	}
	return nil
}

// aimed returns, for some numbers, the value that would come nearest on a line through the best two that each has had.
func (s *search) aimed() (trials []*trial) {
	near, seen := nearest(s.alone), map[*cell]bool{}
	for i, t := range near {
		c := t.changes[0]
		if t.idle || seen[c.cell] || c.by == 0 || c.cell.listed != nil || len(trials) == batch {
			continue
		}
		seen[c.cell] = true
		from, gaps := 0.0, s.now
		if j := slices.IndexFunc(near[i+1:], func(u *trial) bool { return u.changes[0].cell == c.cell }); j >= 0 && !s.simulated() {
			if next := near[i+1+j]; next.gaps.far() < s.now.far() && next.gaps.far() > t.gaps.far() {
				from, gaps = next.changes[0].by, next.gaps
			}
		}
		slope, most := t.gaps.plus(-1, gaps), float64(mostSteps*c.cell.step())
		by := from - (c.by-from)*gaps.dot(slope)/slope.dot(slope)
		if changes := c.cell.plus(min(max(by, -most), most)); changes != nil && s.trials[key(changes)] == nil && math.Abs(by) <= 2*most {
			trials = append(trials, &trial{changes: changes})
		}
	}
	return trials
}

// nearest returns the trials that can be played, with the nearest to the goals first.
func nearest(trials []*trial) []*trial {
	trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.results == nil })
	slices.SortStableFunc(trials, func(a, b *trial) int { return cmp.Compare(a.gaps.far(), b.gaps.far()) })
	return trials
}

// tryListed tries every combination of the values that were named, but those that are larger than enough others.
func (s *search) tryListed() {
	for parents := s.alone; len(parents) > 0; {
		parents = s.combine(parents, mostListed-s.Tried, 3)
	}
}

// tryFurther is for several goals or line-ups, which two cells seldom suit. It changes one cell more while that helps.
func (s *search) tryFurther(last []*trial) {
	most := 2 * len(s.lineups) * len(s.Goals)
	last = nearest(last)
	for cells := 2; cells < most && len(last) > 0 && !s.anyReached(); cells++ {
		before := last[0].gaps.far()
		if last = nearest(s.combine(last[:min(len(last), beam)], mostFurther, 1)); len(last) > 0 && last[0].gaps.far() > 0.998*before {
			return
		}
	}
}

func (s *search) anyReached() bool { return slices.ContainsFunc(s.order, (*trial).reached) }

// combine tries the likeliest of the trials that have one change more than a parent, or another value in one cell.
func (s *search) combine(parents []*trial, most, worth int) (tried []*trial) {
	waiting := s.children(parents)
	count, games := s.afford(len(waiting), most, worth)
	for len(tried) < count && s.ctx.Err() == nil {
		if waiting = s.worthwhile(waiting); len(waiting) == 0 {
			break
		}
		next := waiting[:min(batch, len(waiting), count-len(tried))]
		s.try(next, games, 0.35+0.2*float64(len(tried))/float64(count), 0.35+0.2*float64(len(tried)+len(next))/float64(count))
		tried, waiting = append(tried, next...), waiting[len(next):]
	}
	s.Untried += len(waiting)
	return tried
}

func (s *search) children(parents []*trial) (children []*trial) {
	seen := map[string]bool{}
	for _, parent := range parents {
		for _, one := range s.alone {
			if child := s.child(parent, one); s.trials[key(child.changes)] == nil && !seen[key(child.changes)] {
				seen[key(child.changes)], children = true, append(children, child)
			}
		}
	}
	promise := func(t *trial) float64 {
		if t.idle {
			return 1e9 + size(t.changes) // it can only work through another, so nothing is foreseen
		}
		return t.gaps.far() + 2*size(t.changes)/float64(len(t.changes)) // among many cells a step counts for little
	}
	slices.SortStableFunc(children, func(a, b *trial) int { return cmp.Compare(promise(a), promise(b)) })
	return children
}

// child foresees that effects add up.
func (s *search) child(parent, one *trial) *trial {
	added := one.changes[0]
	child := &trial{changes: []Change{added}, gaps: s.now, idle: parent.idle || one.idle || parent.results == nil || one.results == nil}
	if parent.results != nil {
		child.gaps = parent.gaps
	}
	for _, c := range parent.changes {
		if c.cell == added.cell {
			child.gaps = child.gaps.plus(-1, s.effect(c))
		} else {
			child.changes = append(child.changes, c)
		}
	}
	child.gaps = child.gaps.plus(1, s.effect(added))
	slices.SortFunc(child.changes, func(a, b Change) int { return strings.Compare(a.Path, b.Path) })
	return child
}

// worthwhile drops the trials that could not be among the best few. A sample is too rough to rule any out.
func (s *search) worthwhile(waiting []*trial) []*trial {
	if s.simulated() || !s.anyReached() {
		return waiting
	}
	best := s.best(few)
	return slices.DeleteFunc(waiting, func(t *trial) bool {
		var hope gaps // of values that were named, nothing is taken for granted
		if t.changes[0].cell.listed == nil {
			hope = t.gaps
		}
		beaten := len(best) == few && slices.Compare(rank(true, t.changes, hope), best[few-1].rank()) > 0
		return hope.worst() > hopeless || hope != nil && t.idle || beaten || s.padded(t)
	})
}

// padded reports whether a trial would do as well without one of its changes, or with a smaller one alone.
func (s *search) padded(t *trial) bool {
	if s.simulated() {
		return false
	}
	for i, c := range t.changes {
		less := s.trials[key(slices.Delete(slices.Clone(t.changes), i, i+1))]
		if less != nil && less.results != nil && (less.reached() || t.results != nil && less.gaps.far() <= t.gaps.far()+1e-6) ||
			0 < c.cell.enough && c.cell.enough < size(t.changes) && (c.cell.listed == nil || len(t.changes) > 1) {
			return true
		}
	}
	return false
}

// best returns so many trials, in the order of findings. Where gaps are rough, a step weighs as much as a small gap.
func (s *search) best(count int) (best []*trial) {
	order := func(t *trial) []float64 {
		if s.simulated() {
			return []float64{t.gaps.worst() + float64(size(t.changes)/2)}
		}
		return t.rank()
	}
	trials := nearest(s.order)
	slices.SortStableFunc(trials, func(a, b *trial) int { return slices.Compare(order(a), order(b)) })
	for _, t := range trials {
		if useless := t.idle && (len(t.changes) == 1 || s.simulated()); len(best) < count && !useless && !s.padded(t) {
			best = append(best, t)
		}
	}
	return best
}
