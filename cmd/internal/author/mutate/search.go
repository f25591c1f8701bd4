package mutate

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"lanista/cmd/internal/author/coverage"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/rules/ruleset"
)

// The search plays so many games of so many entries, the short ones first.
// Its limits are counts, so that it finds the same games on every machine.
var stages = []struct{ games, longest int }{{1500, 50}, {1000, 150}, {300, 500}, {60, 2000}}

const (
	effortInAStage = 600_000 // entries that are replayed, for all mutants
	effortForOne   = 30_000  // of those
	effortOfAStart = 50      // what it costs to begin a game, in entries
	unmarkedEvery  = 8       // a loose mutant is tried on one in so many of the games that bear no mark of it
	pathsInATest   = 4
)

// A quarry is a survivor that the search is after.
type quarry struct {
	*changed
	effort int
	game   *coverage.Game // the first that it plays differently
	length int            // how much of that game it takes to show so
}

// Search returns a few short games that catch survivors, and takes those off the list.
func (r *Run) Search(ctx context.Context, progress func(float64)) ([]coverage.Found, error) {
	var known []*transcript.Transcript
	for _, g := range r.goldens {
		known = append(known, g.Transcript)
	}
	var all []*quarry
	for _, m := range r.survivors {
		all = append(all, &quarry{changed: r.changed(m)})
	}
	games, left := coverage.NewGames(r.rules, known, false), slices.Clone(all)
	for i, stage := range stages {
		for _, q := range left {
			q.effort = min(effortForOne, effortInAStage/len(left))
		}
		for n := 0; n < stage.games && slices.ContainsFunc(left, (*quarry).fresh) && !games.Tired() && ctx.Err() == nil; n++ {
			if game := games.Next(stage.longest); game != nil {
				hunt(ctx, game, left, n%unmarkedEvery == 0)
				left = slices.DeleteFunc(left, (*quarry).caught)
			}
			progress((float64(i) + float64(n)/float64(stage.games)) / float64(len(stages)))
		}
	}
	return r.choose(ctx, slices.DeleteFunc(all, func(q *quarry) bool { return !q.caught() })), ctx.Err()
}

func (q *quarry) fresh() bool  { return q.effort > 0 }
func (q *quarry) caught() bool { return q.game != nil }

// hunt replays a game under each mutant that it may tell from the rules.
func hunt(ctx context.Context, game *coverage.Game, left []*quarry, unmarked bool) {
	near := slices.DeleteFunc(slices.Clone(left), func(q *quarry) bool {
		if q.loose {
			return !q.fresh() || !unmarked && q.nearness(game.Reach) >= len(q.marks)
		}
		return !q.fresh() || q.nearness(game.Reach) > len(q.marks)
	})
	if len(near) == 0 {
		return
	}
	g := goldenOf(game, len(game.Log))
	if g == nil {
		return
	}
	passes := sync.OnceValue(func() bool { return g.passes(game) }) // it nearly always does, so that is asked last
	each(ctx, near, func(q *quarry) (fails bool) {
		if q.length, fails = q.fails(g); fails && passes() {
			q.game = game
		}
		if q.effort -= effortOfAStart + len(game.Log); q.caught() || !q.fresh() {
			clear(q.loaded) // hundreds of them would fill the memory
		}
		return fails
	}, nil)
}

// goldenOf returns the start of a game as a test, or nil if it is past the limits of a file.
func goldenOf(game *coverage.Game, length int) *golden {
	t, err := transcript.Parse("found", game.Record(length, "").Text)
	if err != nil {
		return nil
	}
	return &golden{t, game.Reach, game.Work()}
}

func (g *golden) passes(game *coverage.Game) bool {
	_, fails := g.Fails(ruleset.Of(game.Lineup).Rules, transcript.Options{}, g.mostWork())
	return !fails
}

// choose takes the mutant that needs the longest game first, since that game may catch others on its way.
func (r *Run) choose(ctx context.Context, caught []*quarry) []coverage.Found {
	slices.SortStableFunc(caught, func(a, b *quarry) int { return cmp.Compare(b.length, a.length) })
	var found []coverage.Found
	for len(caught) > 0 && ctx.Err() == nil {
		first := caught[0]
		g := first.shortest()
		fails := each(ctx, caught, func(q *quarry) (fails bool) {
			if q.game == first.game || q.nearness(g.reach) <= len(q.marks) {
				_, fails = q.fails(g)
			}
			return fails
		}, nil)
		var paths []string
		var rest []*quarry
		for i, q := range caught {
			if fails[i] {
				paths = append(paths, q.Path)
				r.survivors = slices.DeleteFunc(r.survivors, func(m *Mutant) bool { return m == q.Mutant })
			} else if i > 0 {
				rest = append(rest, q)
			}
		}
		found, caught = append(found, first.game.Record(first.length, "Found by test --mutate --record, to notice changes to "+summary(paths)+".")), rest
	}
	return found
}

// shortest returns no more of its game than it takes to catch the mutant.
func (q *quarry) shortest() *golden {
	if g := goldenOf(q.game, q.length); g != nil && g.passes(q.game) {
		if _, fails := q.fails(g); fails {
			return g
		}
	}
	q.length = len(q.game.Log)
	return goldenOf(q.game, q.length)
}

func summary(paths []string) string {
	paths = slices.Compact(slices.Sorted(slices.Values(paths)))
	if len(paths) > pathsInATest {
		paths = append(paths[:pathsInATest], "more")
	}
	return strings.Join(paths, ", ")
}
