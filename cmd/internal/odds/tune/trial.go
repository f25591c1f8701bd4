package tune

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/sim"
)

// A trial is some changes, each to another cell, in the order of their paths.
type trial struct {
	changes []Change
	gaps    gaps           // as foreseen, until it is weighed; nil if it cannot be played
	results []*odds.Result // by line-up
	idle    bool           // one of its changes does nothing alone
}

func key(changes []Change) string { return strings.Join(sets(changes), "\n") }

func (t *trial) reached() bool { return t.results != nil && t.gaps.worst() <= 1 }

func (t *trial) rank() []float64 { return rank(t.reached(), t.changes, t.gaps) }

// share does some tasks on all cores, as the part of the whole work between two shares.
func (s *search) share(from, to float64, count int, do func(task int)) {
	s.options.Share(count, do, func(done int) {
		if s.request.Options.Progress != nil {
			s.shown = max(s.shown, from+(to-from)*float64(done)/float64(count))
			s.request.Options.Progress(s.shown)
		}
	})
}

// games returns how many each of some trials can have, if together they are worth so many of the figures that are shown.
func (s *search) games(worth, trials int) int {
	shown := s.options.Sim.Games
	return min(sim.Round(int64(worth)*int64(shown)/int64(max(trials, 1))), shown)
}

// try weighs trials, and keeps them unless the search is stopped first.
func (s *search) try(trials []*trial, games int, from, to float64) {
	whole := make([]bool, len(trials))
	s.share(from, to, len(trials), func(i int) {
		results := s.results(trials[i].changes, games)
		if whole[i] = s.ctx.Err() == nil; whole[i] {
			trials[i].results, trials[i].gaps = results, s.judge(&Finding{Lineups: results})
		}
	})
	for i, t := range trials {
		if whole[i] && s.trials[key(t.changes)] == nil {
			s.trials[key(t.changes)], s.order = t, append(s.order, t)
			if s.Tried++; t.results == nil {
				s.Unplayable++
			}
		}
	}
}

// results returns nil if the changes cannot be played. A line-up is weighed once for all the trials that are alike
// in the cells that it reads.
func (s *search) results(changes []Change, games int) (results []*odds.Result) {
	options := s.options
	options.Sim.Games, options.Exact.Jobs = games, 1
	for i, setup := range s.lineups {
		read := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.cell.unread[i] })
		weighed, _ := s.weighed.LoadOrStore(fmt.Sprint(i, games, key(read)), sync.OnceValue(func() *odds.Result {
			rules, err := rebuild(setup.Rules, read)
			if err != nil {
				return nil
			}
			result, _ := weigh(s.ctx, options, setup, rules)
			return result
		}))
		result := weighed.(func() *odds.Result)()
		if result == nil {
			return nil
		}
		results = append(results, result)
	}
	return results
}
