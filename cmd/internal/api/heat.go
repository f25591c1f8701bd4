package api

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/odds"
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

func (w *weighing) heatMaps(ctx context.Context) error {
	mode := w.after.Mode
	if kinds := len(mode.Entrant.Kinds.Names()); kinds == 0 || kinds > odds.MaxContenders || mode.Fewest > 2 || mode.Most < 2 {
		return nil
	}
	h := &heat{}
	for _, kind := range slices.Concat(odds.Kinds(*ruleset.Of(w.after)), odds.Kinds(*ruleset.Of(w.before))) {
		if choice := (ruletext.Choice{Value: kind.Kind, Label: w.catalog.Name(kind.Kind)}); !slices.Contains(h.Kinds, choice) {
			h.Kinds = append(h.Kinds, choice)
		}
	}
	w.send(news{Heat: h})
	if err := eachPairing(ctx, w.after, w.bothSides, w.stage("heat")); err != nil {
		return err
	}
	return eachPairing(ctx, w.before, w.weigher("before"), nil) // what is left are those that only the parent allows
}

func eachPairing(ctx context.Context, lineup *vm.Lineup, weigh odds.Weigher, progress func(float64)) error {
	setup := *ruleset.Of(lineup)
	matrix, err := odds.NewMatrix(setup, odds.Kinds(setup))
	if err != nil {
		return err
	}
	return matrix.WeighEach(ctx, weigh, progress)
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
		c := &cell{Side: side, First: setup.Entrants[0].Kind, Second: setup.Entrants[1].Kind}
		key := w.key(setup, c.First, c.Second, w.exact, w.Thorough)
		result := w.memory.recall(key)
		if result == nil {
			var err error
			if result, err = w.pairing(ctx, setup, progress); err != nil || result.Partial {
				return result, err
			}
			w.memory.note(key, result)
		}
		if c.Win, c.Games = result.Entrants[0].Win, result.Games; result.Margins != nil {
			c.Margin = result.Margins.Entrants[0].Win
		}
		w.send(news{Cell: c})
		return result, nil
	}
}

func (w *weighing) pairing(ctx context.Context, setup ruleset.Setup, progress func(float64)) (*odds.Result, error) {
	options := w.options(ctx, 1)
	if !w.exact {
		options.Method = odds.Simulated
	}
	return options.WeighOne(ctx, setup, progress)
}

// The bounds of a simulation that someone is waiting for.
const (
	moment      = 250 * time.Millisecond
	fewestGames = 100
)

// games returns a round number of games that takes about so many moments here. The pace is measured once.
func (w *weighing) games(ctx context.Context, moments int) int {
	key := w.key(*ruleset.Of(w.before), len(w.before.Entrants))
	pace := w.memory.recall(key)
	if pace == nil {
		brief, stop := context.WithTimeout(ctx, moment)
		defer stop()
		trial := odds.Options{Method: odds.Simulated, Sim: sim.Options{Games: sim.DefaultGames / 10}}
		if pace, _ = trial.WeighOne(brief, *ruleset.Of(w.before), nil); pace == nil {
			pace = &odds.Result{} // too slow to end one game, or at fault, which the real run reports
		}
		if ctx.Err() == nil {
			w.memory.note(key, pace)
		}
	}
	games, unit := max(pace.Games*moments, fewestGames), 1
	for ; games >= 10; games /= 10 {
		unit *= 10
	}
	if w.Thorough {
		unit *= 10
	}
	return games * unit
}

func (w *weighing) key(setup ruleset.Setup, more ...any) string {
	return fmt.Sprintf("%q %d %q %q %q %#v", w.source.id, w.version, setup.Rules.Home.Name, setup.Rules.Sets, setup.Mode.Name, more)
}

// memoryRoom is about how many bytes of results are remembered.
const memoryRoom = 32 << 20

// A memory holds results until it is full, and then starts afresh.
type memory struct {
	mu      sync.Mutex
	results map[string]*odds.Result
	size    int
}

func (m *memory) recall(key string) *odds.Result {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.results[key]
}

func (m *memory) note(key string, result *odds.Result) {
	const resultSize = 4 << 10
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.size += len(key) + resultSize; m.results == nil || m.size > memoryRoom {
		m.results, m.size = map[string]*odds.Result{}, 0
	}
	m.results[key] = result
}
