// Package survey weighs many games at once: every legal pairing, or one game for each value of some settings.
package survey

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lanista/cmd/internal/odds/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// MaxContenders bounds a matrix, which has a game for each two of them.
const MaxContenders = 100

// A Method weighs one game. It tells progress, which is never nil, what share of its work is done.
type Method func(ctx context.Context, setup ruleset.Setup, progress func(float64)) (*odds.Result, error)

// Exactly is the method of odds.Solve. Its progress is the share of the limit on work.
func Exactly(ctx context.Context, setup ruleset.Setup, progress func(float64)) (*odds.Result, error) {
	return odds.Solve(ctx, setup, odds.Options{Progress: progress})
}

// Simulating returns the method of sim.Run. Every game that it weighs has the same seed.
func Simulating(options sim.Options) Method {
	return func(ctx context.Context, setup ruleset.Setup, progress func(float64)) (*odds.Result, error) {
		return sim.Run(ctx, setup, options.Sharing(progress))
	}
}

// A Matrix is the odds of each legal pairing, in both orders of entry.
type Matrix struct {
	Contenders []string  `json:"contenders"`
	Pairings   []Pairing `json:"pairings"`
	Partial    bool      `json:"partial,omitempty"`
}

// A Pairing is one cell of a Matrix. Its Result is nil if the survey was stopped before it.
type Pairing struct {
	First  string `json:"first"`
	Second string `json:"second"`
	*odds.Result
}

// Kinds returns a plain entrant of each of a mode's kinds.
func Kinds(setup ruleset.Setup) []vm.Entrant {
	var entrants []vm.Entrant
	for _, kind := range setup.Mode.Entrant.Kinds.Names() {
		entrants = append(entrants, vm.Entrant{Name: kind, Kind: kind, Fields: new(state.Record)})
	}
	return entrants
}

// Pairings weighs each contender against each, itself included, where the entry rules allow it.
// The setup's own entrants play no part. If the context ends, the matrix is Partial. progress may be nil.
func Pairings(ctx context.Context, setup ruleset.Setup, contenders []vm.Entrant, method Method, progress func(float64)) (*Matrix, error) {
	if err := checkPairs(setup, len(contenders)); err != nil {
		return nil, fault.BadInput(err)
	}
	matrix := &Matrix{}
	var setups []ruleset.Setup
	var refusal error
	for _, first := range contenders {
		matrix.Contenders = append(matrix.Contenders, first.Name)
		for _, second := range contenders {
			if setup.Entrants = []vm.Entrant{first, second}; first.Name == second.Name {
				setup.Entrants[0].Name, setup.Entrants[1].Name = first.Name+"1", first.Name+"2"
			}
			if _, err := setup.Lineup(); errors.As(err, new(*ruleset.Refused)) {
				refusal = err
			} else if err != nil {
				return nil, err
			} else {
				setups, matrix.Pairings = append(setups, setup), append(matrix.Pairings, Pairing{First: first.Name, Second: second.Name})
			}
		}
	}
	if setups == nil {
		return nil, fmt.Errorf("the entry rules allow no pairing; the last was refused so:\n%w", refusal)
	}
	results, partial, err := weigh(ctx, len(setups), func(i int) (ruleset.Setup, error) { return setups[i], nil }, method, progress)
	for i, result := range results {
		matrix.Pairings[i].Result = result
	}
	matrix.Partial = partial
	return matrix, err
}

func checkPairs(setup ruleset.Setup, contenders int) error {
	switch mode := setup.Mode; {
	case mode.Fewest > 2 || mode.Most < 2:
		return fmt.Errorf("mode %s is not played by two, so it has no pairings; choose another mode", mode.Name)
	case contenders == 0:
		return fmt.Errorf("mode %s has no kinds to pair; name the entrants to be paired", mode.Name)
	case contenders > MaxContenders:
		return fmt.Errorf("there are %d to pair, and the most is %d; name the entrants to be paired", contenders, MaxContenders)
	}
	return nil
}

// Find returns a pairing, or nil if it is not legal.
func (m *Matrix) Find(first, second string) *Pairing {
	if i := slices.IndexFunc(m.Pairings, func(p Pairing) bool { return p.First == first && p.Second == second }); i >= 0 {
		return &m.Pairings[i]
	}
	return nil
}

// weigh returns the results of as many games as it gets through.
func weigh(ctx context.Context, count int, load func(int) (ruleset.Setup, error), method Method, progress func(float64)) (results []*odds.Result, partial bool, err error) {
	for i := range count {
		setup, err := load(i)
		if err != nil {
			return nil, false, err
		}
		result, err := method(ctx, setup, func(share float64) {
			if progress != nil {
				progress((float64(i) + share) / float64(count))
			}
		})
		if ctx.Err() != nil && errors.Is(err, ctx.Err()) && i > 0 {
			return results, true, nil
		} else if err != nil {
			return nil, false, err
		}
		if results = append(results, result); result.Partial {
			return results, true, nil
		}
	}
	return results, false, nil
}
