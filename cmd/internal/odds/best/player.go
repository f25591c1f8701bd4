package best

import (
	"cmp"
	"hash/maphash"
	"slices"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// A player answers from a solution, which it does not change, so goroutines may share it.
type player struct{ *Solution }

func (s *Solution) player() vm.Player {
	s.sortMoments()
	return player{s}
}

var errUnknown = fault.Say("ui.best.unknown")

func (p player) Answer(world vm.World, q *vm.Question) (int, error) {
	timely, ok := world.(vm.Timely)
	if !ok {
		return 0, errUnknown
	}
	key, ok := timely.AppendMoment(make([]byte, 0, 512), q, p.rounds)
	if !ok {
		return 0, errUnknown // a simulation then plays this game plainly
	}
	at, ok := slices.BinarySearchFunc(p.moments, maphash.Bytes(p.seed, key), func(m moment, digest uint64) int { return cmp.Compare(m.digest, digest) })
	if !ok {
		return 0, errUnknown
	}
	var answers state.List
	var chances []float64
	for i, e := range p.edgesOf(p.moments[at].node) {
		if e.chance > 0 {
			answers, chances = append(answers, i), append(chances, e.chance)
		}
	}
	i, err := world.Lot(q.Who, q.Name, answers, chances)
	return answers[i].(int), err
}
