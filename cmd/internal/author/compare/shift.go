package compare

import (
	"context"
	"fmt"

	"lanista/cmd/internal/odds"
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

// Odds compares two games with as many entrants: exactly if both can be solved, and else on the same dice.
func Odds(ctx context.Context, a, b ruleset.Setup, options odds.Options) (*Shift, error) {
	if len(a.Entrants) != len(b.Entrants) {
		return nil, fault.BadInput(fmt.Errorf("one game has %d entrants and the other %d; name the entrants", len(a.Entrants), len(b.Entrants)))
	}
	results, err := odds.Weigh(ctx, options, a, b)
	if err != nil {
		return nil, err
	}
	before, after := results[0], results[1]
	shift := &Shift{Method: before.Method, Before: before, After: after}
	if after.Paired != nil {
		shift.Margins, shift.differ = &after.Paired.Margins, after.Paired.Differ
	}
	shift.Change = odds.Figures{Draw: after.Draw - before.Draw, Means: change(before.Means, after.Means)}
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
