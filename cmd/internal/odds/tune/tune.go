// Package tune looks for the smallest changes to the rules that bring a game's odds to a goal.
//
// It tries each cell alone, and then those combinations that the effects of their parts make likely. That only orders
// the search: every figure is weighed, so odds need not be monotonic. Its limits count trials and work, never time.
package tune

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/internal/odds/sim"
	"lanista/vm/rules/ruleset"
)

// A Request says what to tune.
type Request struct {
	Setup   ruleset.Setup
	All     bool         // each allowed pairing of the setup's entrants, and not the line-up that they make
	Goals   []string     // each "even" or [ENTRANT.]VALUE=NUMBER; none means even
	Within  float64      // how near is near enough, in points; 0 for the usual
	Vary    []string     // each PATH=VALUES or PATH; none means the cells that the rules read
	Options odds.Options // Sim.Games, if given, is for the figures that are shown
}

// A Report is what a search found.
type Report struct {
	Goals      []*Goal    `json:"goals"`
	Now        *Finding   `json:"now"`        // the rules as they are
	Findings   []*Finding `json:"findings"`   // the smallest first, or if none is Reached, the nearest
	Tried      int        `json:"tried"`      // how many changes, or sets of them
	Unplayable int        `json:"unplayable"` // of those
	Untried    int        `json:"untried"`    // that were in sight, and looked less likely
	LeftOut    int        `json:"left_out"`   // other pairings, past the most that are weighed
	Partial    bool       `json:"partial,omitempty"`
}

// Reached reports whether any change meets the goals.
func (r *Report) Reached() bool { return len(r.Findings) > 0 && r.Findings[0].Reached }

// A Finding is some changes, and the odds with them. If those are simulated, it is on other dice than the search had.
type Finding struct {
	Changes []Change `json:"changes"`
	Reached bool     `json:"reached"`
	Miss    float64  `json:"miss"` // how far the worst figure is from its goal, in points
	// Lineups are those that were tuned, and Others the other pairings of the kinds, in the same order in each Finding.
	// One that cannot be played is nil.
	Lineups []*odds.Result   `json:"lineups"`
	Others  []*odds.Result   `json:"others,omitempty"`
	Rules   *ruleset.Ruleset `json:"-"`

	gaps gaps
}

const (
	few        = 5   // findings
	mostOthers = 100 // pairings
	// Past this, a game takes too long to be solved some hundreds of times, and is simulated.
	exactWork = exact.MaxWork / 16
)

// Search tunes a game. If the context ends, the report is Partial. The errors are those of odds.Weigh for the rules as
// they are, and a fault.Input for a request that cannot be read.
func Search(ctx context.Context, request Request) (*Report, error) {
	s, err := newSearch(ctx, request)
	if err != nil {
		return nil, err
	}
	if !s.Now.Reached {
		if err := s.explore(); err != nil {
			return nil, err
		}
		s.finish()
	}
	if s.Partial = ctx.Err() != nil; s.Partial && len(s.Findings) == 0 {
		return nil, ctx.Err()
	}
	return &s.Report, nil
}

func newSearch(ctx context.Context, request Request) (s *search, err error) {
	s = &search{ctx: ctx, request: request, options: request.Options, lineups: []ruleset.Setup{request.Setup}, trials: map[string]*trial{}}
	s.Findings, s.options.Progress, s.options.Exact.Shared = []*Finding{}, nil, new(exact.Shared)
	if s.Goals, s.options.Also, err = readGoals(request); err != nil {
		return nil, err
	} else if s.cells, err = namedCells(request.Setup.Rules, request.Vary); err != nil {
		return nil, err
	}
	if request.All {
		if s.lineups, err = pairings(request.Setup); err != nil {
			return nil, err
		}
		s.lineups = slices.DeleteFunc(s.lineups, func(l ruleset.Setup) bool {
			return !slices.ContainsFunc(s.Goals, func(g *Goal) bool { return g.concerns(l) })
		})
	}
	if len(s.lineups) == 0 {
		return nil, errNoPairing
	}
	s.options = s.options.Afford(sim.DefaultWork/3, s.lineups...)
	return s, s.weighNow()
}

// pairings returns each allowed two of a setup's entrants, in one order.
func pairings(setup ruleset.Setup) (setups []ruleset.Setup, err error) {
	matrix, err := odds.NewMatrix(setup, setup.Entrants)
	if err != nil {
		return nil, err
	}
	seen := map[[2]string]bool{}
	for _, p := range matrix.Pairings {
		if seen[[2]string{p.First, p.Second}] = true; p.First == p.Second || !seen[[2]string{p.Second, p.First}] {
			setups = append(setups, p.Setup)
		}
	}
	return setups, nil
}

// weighNow weighs the rules as they are, which settles the method and the goals.
func (s *search) weighNow() error {
	s.options.Exact.Work = min(exactWork, odds.WorthTrying(s.request.Setup.Mode))
	s.Now = &Finding{Changes: []Change{}, Rules: s.request.Setup.Rules}
	for _, setup := range s.lineups {
		result, err := s.options.WeighOne(s.ctx, setup, nil)
		if err = cmp.Or(err, s.ctx.Err()); err != nil {
			return err
		} else if s.Now.Lineups = append(s.Now.Lineups, result); result.Method == odds.Simulated {
			s.options.Method = odds.Simulated
		}
	}
	s.options.Exact.Work *= 4 // a change may make the game larger
	for _, goal := range s.Goals {
		if err := goal.settle(s.Now.Lineups, s.request.Within); err != nil {
			return err
		}
	}
	s.now = s.judge(s.Now)
	return nil
}

// judge says whether a finding is Reached, and returns how far each of its figures is from its goal.
func (s *search) judge(f *Finding) (all gaps) {
	for _, result := range f.Lineups {
		for _, goal := range s.Goals {
			own := goal.gaps(result)
			all, f.Miss = append(all, own...), max(f.Miss, own.worst()*goal.Within)
		}
	}
	f.Reached = all.worst() <= 1
	return all
}

// finish weighs the best trials afresh, so that no lucky sample and no short cut of the search is shown.
func (s *search) finish() {
	finalists := s.best(few)
	findings := make([]*Finding, len(finalists))
	s.share(0.65, 0.9, len(finalists), func(i int) { findings[i] = s.confirm(finalists[i]) })
	s.Findings = append(s.Findings, slices.DeleteFunc(findings, func(f *Finding) bool { return f == nil })...)
	slices.SortStableFunc(s.Findings, func(a, b *Finding) int {
		return slices.Compare(rank(a.Reached, a.Changes, a.gaps), rank(b.Reached, b.Changes, b.gaps))
	})
	if s.Reached() {
		s.Findings = slices.DeleteFunc(s.Findings, func(f *Finding) bool { return !f.Reached })
		s.weighOthers()
	}
}

// rank puts the smallest of those that reach the goals first, and then the nearest of the rest.
// A change to the entrants' own kinds counts as the smaller, since it leaves most other games alone.
func rank(reached bool, changes []Change, off gaps) []float64 {
	if !reached {
		return []float64{1, figures(off.worst(), 9), figures(off.far(), 9), size(changes)}
	}
	shared := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return c.cell.own })
	return []float64{0, size(changes), float64(len(changes)), float64(len(shared)), figures(off.worst(), 9)}
}

// confirm returns nil if the changes cannot be played after all. A search that was stopped makes do with what it has.
func (s *search) confirm(t *trial) *Finding {
	base := s.request.Setup.Rules
	rules, err := ruleset.Load(base.Home, slices.Concat(base.Sets, sets(t.changes))...) // which refuses more than Rebuild does
	f, options := &Finding{Changes: t.changes, Rules: rules}, s.options
	options.Sim.Seed++
	for i := 0; i < len(s.lineups) && err == nil; i++ {
		var result *odds.Result
		result, err = weigh(s.ctx, options, s.lineups[i], rules)
		f.Lineups = append(f.Lineups, result)
	}
	if err != nil && errors.Is(err, s.ctx.Err()) {
		f.Lineups = t.results
	} else if err != nil {
		return nil
	}
	f.gaps = s.judge(f)
	f.Reached = f.Reached && err == nil
	return f
}

// weighOthers finds what each finding does to the other pairings of two different kinds.
func (s *search) weighOthers() {
	field, tuned := s.request.Setup, s.request.Setup.Entrants
	field.Entrants = odds.Kinds(field)
	others, _ := pairings(field) // some modes have none
	shared := func(l ruleset.Setup) (n int) {
		for _, e := range tuned {
			if e.Kind == l.Entrants[0].Kind || e.Kind == l.Entrants[1].Kind {
				n--
			}
		}
		return n
	}
	others = slices.DeleteFunc(others, func(l ruleset.Setup) bool {
		return l.Entrants[0].Kind == l.Entrants[1].Kind || slices.ContainsFunc(s.lineups, func(own ruleset.Setup) bool { return sameKinds(l, own) })
	})
	slices.SortStableFunc(others, func(a, b ruleset.Setup) int { return shared(a) - shared(b) })
	s.LeftOut, others = max(len(others)-mostOthers, 0), others[:min(len(others), mostOthers)]
	all, options := append([]*Finding{s.Now}, s.Findings...), s.options
	options.Sim.Games = s.games(5, len(all)*len(others)/len(s.lineups))
	for _, f := range all {
		f.Others = make([]*odds.Result, len(others))
	}
	s.share(0.9, 1, len(all)*len(others), func(i int) {
		f, n := all[i%len(all)], i/len(all)
		f.Others[n], _ = weigh(s.ctx, options, others[n], f.Rules)
	})
	for _, f := range all {
		if s.ctx.Err() != nil {
			f.Others = nil // or else those not weighed would seem unplayable
		}
	}
}

func sameKinds(pair, other ruleset.Setup) bool {
	a, b := pair.Entrants, other.Entrants
	return len(b) == 2 && (a[0].Kind == b[0].Kind && a[1].Kind == b[1].Kind || a[0].Kind == b[1].Kind && a[1].Kind == b[0].Kind)
}

// weigh returns the whole result of a line-up under other rules, or else an error.
func weigh(ctx context.Context, options odds.Options, setup ruleset.Setup, rules *ruleset.Ruleset) (*odds.Result, error) {
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	setup, err := under(setup, rules)
	if err != nil {
		return nil, err
	}
	result, err := options.WeighOne(ctx, setup, nil)
	if err == nil && result.Partial {
		return nil, ctx.Err()
	}
	return result, err
}

func under(setup ruleset.Setup, rules *ruleset.Ruleset) (_ ruleset.Setup, err error) {
	setup.Rules = rules
	setup.Mode, err = rules.Mode(setup.Mode.Name)
	return setup, err
}
