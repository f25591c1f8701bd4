package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/internal/odds/sim"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
)

// A heat is the rows and columns of the heat maps, whose cells follow one by one.
type heat struct {
	Kinds []ruletext.Choice `json:"kinds"`
}

// A cell is the chance that the first kind beats the second.
type cell struct {
	Side   string  `json:"side"` // before or after
	First  string  `json:"first"`
	Second string  `json:"second"`
	Win    float64 `json:"win"`
	Margin float64 `json:"margin,omitempty"`
	Games  int     `json:"games,omitempty"` // 0 if it is exact
}

func (w *weighing) hasHeat() bool {
	mode := w.after.Mode
	kinds := len(mode.Entrant.Kinds.Names())
	return 0 < kinds && kinds <= odds.MaxContenders && mode.Fewest <= 2 && 2 <= mode.Most
}

// charted returns the kinds of the cell that the chart is of, if it is of one. That cell takes the chart's own figures.
func (w *weighing) charted() (first, second string) {
	given := func(r row) bool { return filled(r.Cells).Without("name").Names() != nil }
	if len(w.Entrants) != 2 || !w.hasHeat() || slices.ContainsFunc(w.Entrants, given) {
		return "", ""
	}
	return w.after.Entrants[0].Kind, w.after.Entrants[1].Kind
}

func (w *weighing) heatMaps(ctx context.Context, name string) error {
	if !w.hasHeat() {
		return nil
	}
	h := &heat{}
	for _, kind := range slices.Concat(odds.Kinds(*ruleset.Of(w.after)), odds.Kinds(*ruleset.Of(w.before))) {
		if choice := (ruletext.Choice{Value: kind.Kind, Label: w.catalog.Name(kind.Kind)}); !slices.Contains(h.Kinds, choice) {
			h.Kinds = append(h.Kinds, choice)
		}
	}
	w.send(news{Heat: h})
	if err := w.eachPairing(ctx, w.after, w.bothSides, stage(w.send, name)); err != nil {
		return err
	}
	return w.eachPairing(ctx, w.before, w.weigher("before"), nil) // what is left are those that only the parent allows
}

func (w *weighing) eachPairing(ctx context.Context, lineup *vm.Lineup, weigh odds.Weigher, progress func(float64)) error {
	setup := *ruleset.Of(lineup)
	matrix, err := odds.NewMatrix(setup, odds.Kinds(setup))
	if errors.As(err, new(*ruleset.Refused)) {
		return nil // no two may meet with their kinds alone
	} else if err != nil {
		return err
	}
	if w.Each < 1 {
		// By the rules as saved, so that an edit does not change the games that their cells are remembered by.
		w.Each = min(sim.Afford(heatWork/int64(len(matrix.Pairings)), sim.Game{Setup: *ruleset.Of(w.before)}), mostEach)
	}
	return cmp.Or(matrix.WeighEach(ctx, weigh, progress), ctx.Err())
}

// bothSides fills in the two maps side by side.
func (w *weighing) bothSides(ctx context.Context, setup ruleset.Setup, progress func(float64)) (*odds.Result, error) {
	before := *ruleset.Of(w.before)
	before.Entrants = setup.Entrants
	if kinds := before.Mode.Entrant.Kinds; kinds.Index(setup.Entrants[0].Kind) >= 0 && kinds.Index(setup.Entrants[1].Kind) >= 0 {
		_, _ = w.weigher("before")(ctx, before, func(float64) {}) // a refusal leaves a gap, and a fault is met again later
	}
	return w.weigher("after")(ctx, setup, progress)
}

// weigher weighs a pairing once, so that an edit waits only for its own side, and sends it on.
func (w *weighing) weigher(side string) odds.Weigher {
	return func(ctx context.Context, setup ruleset.Setup, progress func(float64)) (*odds.Result, error) {
		first, second := setup.Entrants[0].Kind, setup.Entrants[1].Kind
		if one, other := w.charted(); one == first && other == second {
			return &odds.Result{}, nil
		}
		result, err := recall(w.memory, w.key(setup, first, second, w.hard, w.Each), func() (*odds.Result, error) {
			result, err := w.options(w.Each, w.hard).WeighOne(ctx, setup, progress)
			return result, cmp.Or(err, ctx.Err())
		})
		if err == nil {
			w.hard = result.Method == odds.Simulated // the rest would take as long to be found too large
			w.sendCell(side, first, second, result)
		}
		return result, err
	}
}

func (w *weighing) sendCell(side, first, second string, result *odds.Result) {
	c := &cell{Side: side, First: first, Second: second, Win: result.Entrants[0].Win, Games: result.Games}
	if result.Margins != nil {
		c.Margin = result.Margins.Entrants[0].Win
	}
	w.send(news{Cell: c})
}

func (w *weighing) key(setup ruleset.Setup, more ...any) string {
	return fmt.Sprintf("%q %d %q %q %q %q %#v", w.source.id, w.version, setup.Rules.Home.Name, setup.Rules.Sets, setup.Mode.Name, w.Game, more)
}

// memoryRoom is about how many bytes of results are remembered.
const memoryRoom = 32 << 20

// A memory holds results until it is full, and then starts afresh.
type memory struct {
	mu      sync.Mutex
	results map[string]any
	size    int
	hooks   exact.Shared
}

// recall returns the result that it has by a key, or else finds it and remembers it.
func recall[R any](m *memory, key string, find func() (*R, error)) (*R, error) {
	const resultSize = 8 << 10
	m.mu.Lock()
	result, _ := m.results[key].(*R)
	if m.mu.Unlock(); result != nil {
		return result, nil
	}
	result, err := find()
	if err != nil {
		return nil, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.size += len(key) + resultSize; m.results == nil || m.size > memoryRoom {
		m.results, m.size = map[string]any{}, 0
	}
	m.results[key] = result
	return result, nil
}
