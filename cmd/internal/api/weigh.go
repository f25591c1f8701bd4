package api

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"lanista/cmd/internal/author/compare"
	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/internal/odds/tune"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func init() { jobs["weigh"] = long((*Service).weigh) }

// seed is that of every simulation, so that all are on the same dice.
const seed = 1

// What a weighing begins with, and how far it narrows its margins. A cell shows only whole percentages.
const (
	chartWork = sim.DefaultWork / 12
	heatWork  = sim.DefaultWork / 6
	mostEach  = 10_000
	growth    = 3
	chartLead = 20
)

type weighRequest struct {
	lineupRequest
	Games  int  `json:"games"`  // to begin a simulated chart with; 0 for a moment's worth
	Each   int  `json:"each"`   // likewise, for each cell of the heat maps
	Narrow bool `json:"narrow"` // go on with more games, for as long as they are any use
}

// news is one message of a weighing. Each has one part.
type news struct {
	Stage    string           `json:"stage,omitempty"`
	Progress float64          `json:"progress,omitempty"`
	Playable bool             `json:"playable,omitempty"` // the changes can be
	Odds     *chart           `json:"odds,omitempty"`
	Goldens  *compare.Goldens `json:"goldens,omitempty"`
	Heat     *heat            `json:"heat,omitempty"`
	Cell     *cell            `json:"cell,omitempty"`
	Tuned    *tune.Report     `json:"tuned,omitempty"`
	Done     bool             `json:"done,omitempty"`
}

// A chart is the odds before and after, with the names to show them by.
type chart struct {
	*compare.Shift
	Parent  string            `json:"parent"`
	Names   []string          `json:"names"`
	Labels  map[string]string `json:"labels"`  // of the fields that are averaged
	Chances []string          `json:"chances"` // those that are true or false
}

// A weighing finds what a page's changes do. It ends when the page stops listening.
type weighing struct {
	weighRequest
	send          func(any)
	clock         func() time.Duration
	memory        *memory
	source        *source
	version       int
	catalog       *lang.Catalog
	before, after *vm.Lineup
	rough, hard   bool // the chart is simulated; so are the cells
}

func (s *Service) weigh(ctx context.Context, request weighRequest, send func(any)) (any, error) {
	w := &weighing{weighRequest: request, send: send, clock: s.options.Clock, memory: &s.weighed}
	w.Games, w.Each = min(w.Games, sim.DefaultGames), min(w.Each, mostEach)
	return news{Done: true}, w.run(ctx, s.sources)
}

func (w *weighing) run(ctx context.Context, all *stock) (err error) {
	if w.source, err = all.find(w.Rules); err != nil {
		return err
	}
	w.version = w.source.saves()
	tried, err := w.source.load(w.Sets...)
	if err != nil {
		return err
	}
	w.catalog = w.words(tried)
	saved, _ := w.source.load()
	if err = compare.Playable(saved, tried); err == nil {
		w.send(news{Playable: true})
		err = w.enterBoth(tried)
	}
	if err == nil {
		err = w.chart(ctx, stage(w.send, "odds"))
	}
	// The goldens are worth knowing even where the odds cannot be had.
	if err = errors.Join(err, w.goldens(ctx, tried)); err != nil {
		return err
	} else if err := w.heatMaps(ctx, "heat"); err != nil || !w.Narrow {
		return err
	}
	return w.narrow(ctx)
}

// narrow simulates again with more games each time, and keeps the chart well ahead of the cells.
func (w *weighing) narrow(ctx context.Context) (err error) {
	for err == nil {
		switch cells := w.hard && 0 < w.Each && w.Each < mostEach; {
		case w.rough && w.Games < sim.DefaultGames && (!cells || w.Games < chartLead*w.Each):
			w.Games = sim.Round(int64(growth * w.Games))
			err = w.chart(ctx, stage(w.send, "narrow"))
		case cells:
			w.Each = min(sim.Round(int64(growth*w.Each)), mostEach)
			err = w.heatMaps(ctx, "narrow")
		default:
			return nil
		}
	}
	return err
}

// bases returns what the changes can be held against: a variant's parent, if that can be played, and the rules as saved.
func (w *weighing) bases() []*ruleset.Ruleset {
	saved, err := w.source.load()
	var bases []*ruleset.Ruleset
	if saved.Parent != nil {
		if parent, err := ruleset.Load(*saved.Parent); err == nil {
			bases = append(bases, parent)
		}
	}
	if err == nil {
		bases = append(bases, saved)
	}
	return bases
}

func (w *weighing) enterBoth(tried *ruleset.Ruleset) (err error) {
	if w.after, err = w.enter(tried); err != nil {
		return err
	}
	w.Mode, w.before = w.after.Mode.Name, w.after // if only the changes allow these entrants, there is no before
	for _, base := range slices.Backward(w.bases()) {
		if lineup, err := w.enter(base); err == nil {
			w.before = lineup
		}
	}
	return nil
}

// stage starts a part of the work, and returns where to report its progress.
func stage(send func(any), name string) func(float64) {
	send(news{Stage: name})
	var last atomic.Int64
	return func(share float64) {
		if now := time.Now().UnixMilli(); now-last.Load() > 200 {
			last.Store(now)
			send(news{Stage: name, Progress: share})
		}
	}
}

func (w *weighing) options(games int, simulated bool) odds.Options {
	options := odds.Options{Sim: sim.Options{Seed: seed, Games: games}}
	options.Exact = exact.Options{Clock: w.clock, Shared: &w.memory.hooks, Work: odds.WorthTrying(ruleset.Of(w.after).Mode)}
	if simulated {
		options.Method = odds.Simulated
	}
	return options
}

func (w *weighing) shift(ctx context.Context, progress func(float64)) (*compare.Shift, error) {
	before, after := *ruleset.Of(w.before), *ruleset.Of(w.after)
	if w.Games < 1 {
		w.Games = sim.Afford(chartWork, sim.Game{Setup: before})
	}
	return recall(w.memory, w.key(before, w.key(after), w.Entrants, w.Games), func() (*compare.Shift, error) {
		options := w.options(w.Games, w.rough)
		options.Progress = progress
		shift, err := compare.Odds(ctx, before, after, options)
		return shift, cmp.Or(err, ctx.Err())
	})
}

func (w *weighing) chart(ctx context.Context, progress func(float64)) error {
	shift, err := w.shift(ctx, progress)
	if err != nil {
		return err
	}
	w.rough = shift.Method == odds.Simulated
	w.hard = w.hard || w.rough && len(w.after.Entrants) <= 2 // two may be solved where more cannot
	c := &chart{Shift: shift, Labels: map[string]string{"round": w.catalog.Name("ui.odds.rounds")}}
	c.Chances = append(append([]string{}, shift.After.Flags.Entrant...), shift.After.Flags.Game...)
	if w.before != w.after {
		c.Parent = ruleset.Of(w.before).Rules.Home.Base()
	}
	start := w.after.Start(0, 0)
	for i := range w.after.Entrants {
		c.Names = append(c.Names, story.Value(w.catalog, start.Identify(state.Piece(i+1))))
	}
	for _, field := range slices.Concat(ruleset.Of(w.after).Mode.Report.Entrant, ruleset.Of(w.after).Mode.Report.Game) {
		if field != "round" {
			c.Labels[field] = story.Label(w.catalog, "field."+field, field)
		}
	}
	w.send(news{Odds: c})
	if first, second := w.charted(); first != "" {
		w.sendCell("after", first, second, shift.After)
		if c.Parent != "" {
			w.sendCell("before", first, second, shift.Before)
		}
	}
	return nil
}

func (w *weighing) goldens(ctx context.Context, tried *ruleset.Ruleset) error {
	progress, all := stage(w.send, "goldens"), &compare.Goldens{Changed: []compare.Golden{}}
	variant, err := w.source.asVariant(tried)
	if err != nil {
		return err
	}
	for _, base := range w.bases() {
		if len(w.Sets) == 0 && base.Home.Same(tried.Home) {
			continue
		}
		some, err := compare.Replay(ctx, base.Home, variant, progress)
		if err != nil {
			return err
		}
		all.Total, all.Changed = all.Total+some.Total, append(all.Changed, some.Changed...)
	}
	w.send(news{Goldens: all})
	return nil
}
