package best

import (
	"slices"

	"lanista/vm/state"
)

const nobody = 2 // as a side

var errEndless = refuse("ui.best.endless")

// flow returns how often a game passes each node, with one side's Seats left to the bot.
func (s *Solution) flow(botSide uint8) (visits []float64, err error) {
	visits, waiting := make([]float64, len(s.nodes)), make([]float64, len(s.nodes))
	waiting[0], s.settled = 1, 0
	for i := range slices.Backward(s.loops) {
		ids, _ := s.loop(i)
		came := sum(waiting, ids)
		for left, sweeps := came, 1; left > came*still/10; sweeps++ {
			if err := s.spend(s.pass(ids, botSide, waiting, visits)); err != nil {
				return nil, err
			} else if left = sum(waiting, ids); sweeps%1024 == 0 && s.trapped(ids, botSide, waiting) {
				return nil, errEndless
			}
		}
	}
	return visits, nil
}

func sum(of []float64, ids []int32) (total float64) {
	for _, id := range ids {
		total += of[id]
	}
	return total
}

func (n *node) chance(e edge, botSide uint8) float64 {
	if n.kind == choice && n.side == botSide {
		return float64(e.bot)
	}
	return e.chance
}

// pass moves the chance that waits at some nodes on along their edges.
func (s *Solution) pass(ids []int32, botSide uint8, waiting, visits []float64) (edges int) {
	for _, id := range slices.Backward(ids) {
		if here, n := waiting[id], &s.nodes[id]; here > 0 {
			waiting[id], visits[id], edges = 0, visits[id]+here, edges+int(n.count)
			for _, e := range s.edgesOf(id) {
				waiting[e.to] += float64(here * n.chance(e, botSide))
			}
		}
	}
	return edges + len(ids)
}

// trapped reports whether the chance that waits in a loop has no way out of it.
func (s *Solution) trapped(ids []int32, botSide uint8, waiting []float64) bool {
	stuck := map[int32]bool{}
	for _, id := range ids {
		stuck[id] = true
	}
	for freed := true; freed; {
		freed = false
		for _, id := range ids {
			if stuck[id] && slices.ContainsFunc(s.edgesOf(id), func(e edge) bool { return !stuck[e.to] && s.nodes[id].chance(e, botSide) > 0 }) {
				stuck[id], freed = false, true
			}
		}
	}
	return slices.ContainsFunc(ids, func(id int32) bool { return stuck[id] && waiting[id] > 0 })
}

// means returns the mean of each number that is measured at the end of a game.
func (s *Solution) means(visits []float64) []float64 {
	if s.Measure == nil {
		return nil
	}
	values := s.lineup.Values()
	start := s.Measure(values, nil)
	values[state.Round] = 1
	afterRound := s.Measure(values, nil)
	means, ended, rounds := make([]float64, len(start)), 0.0, 0.0
	for id, n := range s.nodes {
		switch n.kind {
		case tick:
			rounds += visits[id]
		case end:
			if ended += visits[id]; s.Ended != nil && visits[id] > 0 {
				s.Ended(s.readings[n.about], visits[id])
			}
			for i, x := range s.readings[n.about] {
				means[i] += float64(visits[id] * x)
			}
		}
	}
	for i := range means {
		means[i] = means[i]/ended + float64(rounds*(afterRound[i]-start[i]))
	}
	return means
}

// Outcome returns the means of Measure under best play, and what that play does.
func (s *Solution) Outcome() ([]float64, *Play, error) {
	play, err := s.describe()
	return s.means(s.visits), play, err
}
