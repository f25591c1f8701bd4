package session

import (
	"math"
	"slices"
	"strconv"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/state"
)

// veiled reports whether the game waits for a roll or a lot of which only the referee may know who makes it, and why.
func (s *Session) veiled() bool {
	need := s.Game.Waiting()
	return need != nil && s.Game.Mode.Veils(need.Kind)
}

// drawsCard reports whether the game waits for a lot among all the rows of a table, in a mode with something face down.
// Such items tell nothing. Only the weights do.
func (s *Session) drawsCard() bool {
	need := s.Game.Waiting()
	return need != nil && need.Kind == vm.Drew && s.Game.Mode.FaceDown && slices.ContainsFunc(s.Rules.Tables.Values, func(table state.Value) bool {
		return slices.EqualFunc(table.(*state.Record).Names(), need.Choices, func(row string, item state.Value) bool { return item == row })
	})
}

// Check refuses a real card that cannot have been drawn. The error is in the person's language.
func (s *Session) Check(v state.Value) error {
	if _, named := v.(string); named && s.drawsCard() && s.Game.Waiting().Check(v) != nil {
		return s.refuse("ui.bad_card")
	}
	return nil
}

// forAnyone returns the waiting need, or nil, for a screen that is not the referee's.
// If it is veiled, that is a bare die, or else a choice among all the cards that there are.
func (s *Session) forAnyone() *vm.Need {
	need := s.Game.Waiting()
	if !s.veiled() {
		return need
	} else if s.drawsCard() {
		return &vm.Need{Kind: vm.Drew, Question: need.Question}
	}
	bare := &vm.Need{Kind: vm.Rolled, Dice: need.Dice}
	if need.Kind == vm.Drew {
		bare.Dice, _ = dice.Parse("d" + strconv.Itoa(sidesFor(need.Weights))) // there are never too many
	}
	return bare
}

// sidesFor returns the size of a die that can stand for a lot. It is exact if the weights are whole.
func sidesFor(weights []float64) int {
	total, whole := 0.0, true
	for _, weight := range weights {
		total, whole = total+weight, whole && weight == math.Trunc(weight)
	}
	if !whole || total > dice.MaxSides {
		return 10_000
	}
	return int(total)
}

// pickByDie gives each item of a lot a run of that die's faces, as long as its weight.
func pickByDie(weights []float64, face int) vm.Pick {
	total := 0.0
	for _, weight := range weights {
		total += weight
	}
	left := (float64(face) - 0.5) / float64(sidesFor(weights)) * total
	return vm.Pick(slices.IndexFunc(weights, func(weight float64) bool {
		left -= weight
		return left < 0
	}))
}
