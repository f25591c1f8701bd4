package api

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"lanista/cmd/internal/author/compare"
	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func init() { jobs["weigh"] = long((*Service).weigh) }

// seed is that of every simulation, so that all are on the same dice.
const seed = 1

type weighRequest struct {
	lineupRequest
	Thorough bool `json:"thorough"` // simulate ten times as many games
}

// news is one message of a weighing. Each has one part.
type news struct {
	Stage    string           `json:"stage,omitempty"`
	Progress float64          `json:"progress,omitempty"`
	Odds     *chart           `json:"odds,omitempty"`
	Goldens  *compare.Goldens `json:"goldens,omitempty"`
	Heat     *heat            `json:"heat,omitempty"`
	Cell     *cell            `json:"cell,omitempty"`
	Done     bool             `json:"done,omitempty"`
}

// A chart is the odds before and after, with the names to show them by.
type chart struct {
	*compare.Shift
	Parent string            `json:"parent"`
	Names  []string          `json:"names"`
	Labels map[string]string `json:"labels"` // of the fields that are averaged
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
	exact         bool // the odds could be solved
}

func (s *Service) weigh(ctx context.Context, request weighRequest, send func(any)) (any, error) {
	w := &weighing{weighRequest: request, send: send, clock: s.options.Clock, memory: &s.weighed}
	return news{Done: true}, w.run(ctx, s.sources)
}

func (w *weighing) run(ctx context.Context, all sources) (err error) {
	if w.source, err = all.find(w.Rules); err != nil {
		return err
	}
	w.version, _ = w.source.now()
	tried, err := w.source.load(w.Sets...)
	if err != nil {
		return err
	}
	w.catalog = w.words(tried)
	if err = w.enterBoth(tried); err == nil {
		err = w.chart(ctx)
	}
	// The goldens are worth knowing even where the odds cannot be had.
	if err = errors.Join(err, w.goldens(ctx, tried)); err != nil {
		return err
	}
	return w.heatMaps(ctx)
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
func (w *weighing) stage(name string) func(float64) {
	w.send(news{Stage: name})
	var last atomic.Int64
	return func(share float64) {
		if now := time.Now().UnixMilli(); now-last.Load() > 200 {
			last.Store(now)
			w.send(news{Stage: name, Progress: share})
		}
	}
}

// options allow a simulation about so many moments.
func (w *weighing) options(ctx context.Context, moments int) odds.Options {
	return odds.Options{Exact: exact.Options{Clock: w.clock}, Sim: sim.Options{Seed: seed, Games: w.games(ctx, moments)}}
}

func (w *weighing) chart(ctx context.Context) error {
	options := w.options(ctx, 12)
	options.Progress, options.Exact.Work = w.stage("odds"), odds.WorthTrying(ruleset.Of(w.after).Mode)
	shift, err := compare.Odds(ctx, *ruleset.Of(w.before), *ruleset.Of(w.after), options)
	if err != nil {
		return err
	}
	w.exact = shift.Method == odds.Exact
	c := &chart{Shift: shift, Labels: map[string]string{"round": w.catalog.Name("ui.odds.rounds")}}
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
	return nil
}

func (w *weighing) goldens(ctx context.Context, tried *ruleset.Ruleset) error {
	progress, all := w.stage("goldens"), &compare.Goldens{Changed: []compare.Golden{}}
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
