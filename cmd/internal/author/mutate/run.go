package mutate

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"lanista/cmd/internal/author/coverage"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
)

// A Run is what became of a ruleset's mutants.
type Run struct {
	tried     int
	ofBots    int       // not tried, since only bots use the place
	survivors []*Mutant // in the order of the files

	harmless, stale []Excuse

	rules   *ruleset.Ruleset
	goldens []*golden // the quickest first
}

// A golden is a transcript that passes, with what it reaches.
type golden struct {
	*transcript.Transcript
	reach coverage.Reach
	work  int
}

// mostWork is where a mutant's game is taken to run away.
func (g *golden) mostWork() int { return 10*g.work + 100_000 }

// heardInFull reports whether the game is too short for any of its uses to have gone untold.
func (g *golden) heardInFull() bool { return g.work < vm.MaxExplained/10 }

// Try runs each mutant against those of the passing tests that reach its place, and sets aside those listed as harmless.
func Try(ctx context.Context, rules *ruleset.Ruleset, passed []suite.Result, progress func(float64)) (*Run, error) {
	excuses, err := readExcuses(rules.Home)
	if err != nil {
		return nil, err
	}
	r := &Run{rules: rules}
	for _, result := range passed {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		g := &golden{Transcript: result.Transcript}
		var game *vm.Game
		if g.reach, game = coverage.Replay(result.Transcript, result.Rules, false); game != nil {
			g.work = game.Work()
		}
		r.goldens = append(r.goldens, g)
	}
	slices.SortStableFunc(r.goldens, func(a, b *golden) int { return cmp.Compare(a.work, b.work) })
	all := list(rules)
	mutants := slices.DeleteFunc(slices.Clone(all), func(m *Mutant) bool { return m.bots && !slices.ContainsFunc(r.goldens, m.reachedBy) })
	r.tried, r.ofBots = len(mutants), len(all)-len(mutants)
	for i, survives := range each(ctx, mutants, r.survives, progress) {
		if survives {
			r.survivors = append(r.survivors, mutants[i])
		}
	}
	slices.SortStableFunc(r.survivors, func(a, b *Mutant) int {
		return cmp.Or(cmp.Compare(a.Place.File, b.Place.File), cmp.Compare(a.Place.Line, b.Place.Line))
	})
	r.excuse(excuses)
	return r, ctx.Err()
}

// nearness returns the index of the first mark that a game reaches in play. It is len(marks) for one that
// it reaches only as the scripts load, and more for none.
func (m *Mutant) nearness(reach coverage.Reach) int {
	nearness := len(m.marks) + min(1, len(m.marks))
	for i, mark := range m.marks {
		if at, ok := reach[mark]; ok && at != coverage.Loading {
			return i
		} else if ok {
			nearness = len(m.marks)
		}
	}
	return nearness
}

func (m *Mutant) reachedBy(g *golden) bool { return m.nearness(g.reach) <= len(m.marks) }

func (r *Run) survives(m *Mutant) bool {
	changed := r.changed(m)
	if changed.with(nil).rules == nil {
		return false
	}
	goldens := slices.DeleteFunc(slices.Clone(r.goldens), func(g *golden) bool { return !m.loose && g.heardInFull() && !m.reachedBy(g) })
	if m.loose {
		slices.SortStableFunc(goldens, func(a, b *golden) int { return cmp.Compare(m.nearness(a.reach), m.nearness(b.reach)) })
	}
	return !slices.ContainsFunc(goldens, func(g *golden) bool {
		_, fails := changed.fails(g)
		return fails
	})
}

// each does the work for every item, on all cores, and returns the results in order. progress may be nil.
func each[Item, Result any](ctx context.Context, items []Item, work func(Item) Result, progress func(float64)) []Result {
	results := make([]Result, len(items))
	sim.Share(runtime.GOMAXPROCS(0), len(items), func(job, i int) {
		if ctx.Err() != nil {
			return
		}
		if results[i] = work(items[i]); job == 0 && progress != nil {
			progress(float64(i) / float64(len(items)))
		}
	})
	return results
}
