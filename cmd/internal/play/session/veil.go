package session

import (
	"math"
	"slices"
	"strconv"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/state"
)

// veil returns a roll or a lot as a bare die, since who rolls, and why, could give a secret away.
// A referee at the table is handed the screen for it. With none, anyone may throw it.
func (s *Session) veil(p *Prompt) *Prompt {
	need := &vm.Need{Kind: vm.Rolled, Dice: p.Dice}
	if p.Kind == vm.Drew {
		need.Dice, _ = dice.Parse("d" + strconv.Itoa(sidesFor(p.Weights))) // there are never too many
	}
	if p.Viewer = vm.Public; slices.Contains(s.Humans, string(vm.Referee)) {
		p.Viewer = vm.Referee
	}
	text := s.Words.Say("ui.ask_veiled", "dice", need.Dice.String())
	return &Prompt{Need: need, Viewer: p.Viewer, Name: s.label(state.Game), Text: text, Secret: true, unveiled: p}
}

// For returns the prompt, which may be nil, as a screen shows it to a viewer. Only the referee sees through a veil.
func (p *Prompt) For(viewer vm.Viewer) *Prompt {
	if p != nil && p.unveiled != nil && viewer == vm.Referee {
		return p.unveiled
	}
	return p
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
