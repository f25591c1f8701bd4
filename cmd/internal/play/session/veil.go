package session

import (
	"math"
	"slices"
	"strconv"

	"lanista/vm"
	"lanista/vm/dice"
)

// veiled reports whether the game waits for a roll or a lot of which only the referee may know who makes it, and why.
func (s *Session) veiled() bool {
	need := s.Game.Waiting()
	return need != nil && need.Kind != vm.Answered && s.Game.Mode.Secrets
}

// forAnyone returns the waiting need, or nil, for a screen that is not the referee's. If it is veiled, that is a bare die.
func (s *Session) forAnyone() *vm.Need {
	need := s.Game.Waiting()
	if !s.veiled() {
		return need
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
