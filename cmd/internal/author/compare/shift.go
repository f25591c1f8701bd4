package compare

import (
	"context"
	"errors"
	"fmt"

	"lanista/cmd/internal/odds/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

// A Shift is the odds under two rulesets, both reached by one method.
type Shift struct {
	Method  string        `json:"method"`
	Before  *odds.Result  `json:"before,omitempty"`
	After   *odds.Result  `json:"after,omitempty"`
	Change  odds.Figures  `json:"change,omitzero"`   // after less before, of what both report
	Margins *odds.Figures `json:"margins,omitempty"` // of Change, if it is simulated
	differ  bool          // some simulated game gave different figures
}

// Options say how far to go for exact odds, and what to simulate past that. Their own Progress is not used.
type Options struct {
	Exact    odds.Options
	Sim      sim.Options
	Progress func(float64) // hears what share of the stage in hand is done; may be nil
}

// Odds compares two games with as many entrants: exactly if both can be solved, and else on the same dice.
func Odds(ctx context.Context, a, b ruleset.Setup, options Options) (*Shift, error) {
	if len(a.Entrants) != len(b.Entrants) {
		return nil, fault.BadInput(fmt.Errorf("one game has %d entrants and the other %d; name the entrants", len(a.Entrants), len(b.Entrants)))
	}
	options.Exact.Progress, options.Sim.Progress = options.Progress, nil
	if options.Progress != nil {
		options.Sim = options.Sim.Sharing(options.Progress)
	}
	shift := &Shift{}
	var err error
	if shift.Before, err = odds.Solve(ctx, a, options.Exact); err == nil {
		shift.After, err = odds.Solve(ctx, b, options.Exact)
	}
	if errors.As(err, new(*odds.TooLarge)) {
		var paired *sim.Paired
		if paired, err = sim.Pair(ctx, a, b, options.Sim); err == nil {
			shift = &Shift{Before: paired.Before, After: paired.After, Margins: &paired.Margins, differ: paired.Differ}
		}
	}
	if err != nil {
		return nil, err
	}
	before, after := shift.Before, shift.After
	shift.Method, shift.Change = before.Method, odds.Figures{Draw: after.Draw - before.Draw, Means: change(before.Means, after.Means)}
	for i, old := range before.Entrants {
		now := after.Entrants[i]
		shift.Change.Entrants = append(shift.Change.Entrants, odds.Entrant{Name: old.Name, Win: now.Win - old.Win, Means: change(old.Means, now.Means)})
	}
	return shift, nil
}

func change(before, after map[string]float64) map[string]float64 {
	changes := map[string]float64{}
	for field, old := range before {
		if now, ok := after[field]; ok {
			changes[field] = now - old
		}
	}
	return changes
}
