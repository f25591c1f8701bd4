package odds

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// MaxContenders bounds a matrix, which has a game for each two of them.
const MaxContenders = 100

// A Matrix is the odds of each legal pairing, in both orders of entry.
type Matrix struct {
	Contenders []string  `json:"contenders"`
	Pairings   []Pairing `json:"pairings"`
	Partial    bool      `json:"partial,omitempty"`
}

// A Pairing is one cell of a Matrix. Its Result is nil if it has not been weighed.
type Pairing struct {
	First  string `json:"first"`
	Second string `json:"second"`
	*Result
	Setup ruleset.Setup `json:"-"`
}

// Kinds returns a plain entrant of each of a mode's kinds.
func Kinds(setup ruleset.Setup) []vm.Entrant {
	var entrants []vm.Entrant
	for _, kind := range setup.Mode.Entrant.Kinds.Names() {
		entrants = append(entrants, vm.Entrant{Name: kind, Kind: kind, Fields: new(state.Record)})
	}
	return entrants
}

// NewMatrix pairs each contender with each, itself included, where the entry rules allow it.
// The setup's own entrants play no part.
func NewMatrix(setup ruleset.Setup, contenders []vm.Entrant) (*Matrix, error) {
	if err := checkPairs(setup, len(contenders)); err != nil {
		return nil, fault.BadInput(err)
	}
	matrix := &Matrix{}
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
				matrix.Pairings = append(matrix.Pairings, Pairing{First: first.Name, Second: second.Name, Setup: setup})
			}
		}
	}
	if matrix.Pairings == nil {
		return nil, fmt.Errorf("the entry rules allow no pairing; the last was refused so:\n%w", refusal)
	}
	return matrix, nil
}

// WeighEach gives the pairings their results. If the context ends, the matrix is Partial. progress may be nil.
func (m *Matrix) WeighEach(ctx context.Context, weigh Weigher, progress func(float64)) error {
	results, partial, err := inTurn(ctx, len(m.Pairings), func(i int) (ruleset.Setup, error) { return m.Pairings[i].Setup, nil }, weigh, progress)
	for i, result := range results {
		m.Pairings[i].Result = result
	}
	m.Partial = partial
	return err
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
