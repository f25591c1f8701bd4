package sim

import (
	"maps"
	"math"
	"slices"

	"lanista/vm/odds"
)

// A normal variable is within this many deviations of its mean 95 times in 100.
const z95 = 1.959963984540054

// A tally sums the readings of some games: one for each setup and, for a pair, their difference.
type tally struct {
	games         int
	sums, squares [][]float64
	lengths       []map[int]int
	cut           bool // it ended early
	failure       *Failure
}

func (s *simulation) newTally() *tally {
	t := &tally{}
	for i := range 2*len(s.gauges) - 1 {
		size := s.gauges[i%2].Size()
		t.sums, t.squares = append(t.sums, make([]float64, size)), append(t.squares, make([]float64, size))
		t.lengths = append(t.lengths, map[int]int{})
	}
	return t
}

// emptyTally reuses a tally if it can, so that a long simulation takes no more memory than a short one.
func (s *simulation) emptyTally() *tally {
	t, ok := s.spare.Get().(*tally)
	if !ok {
		return s.newTally()
	}
	t.games, t.cut, t.failure = 0, false, nil
	for i := range t.sums {
		clear(t.sums[i])
		clear(t.squares[i])
		clear(t.lengths[i])
	}
	return t
}

func (t *tally) add(readings [][]float64, rounds []int) {
	t.games++
	for i, reading := range readings {
		sums, squares := t.sums[i], t.squares[i]
		for j, x := range reading {
			sums[j] += x
			squares[j] += float64(x * x) // the conversion forbids a fused multiply-add
		}
	}
	for i, n := range rounds {
		t.lengths[i][n]++
	}
}

func (t *tally) merge(more *tally) {
	t.games, t.failure = t.games+more.games, more.failure
	for i := range t.sums {
		for j := range t.sums[i] {
			t.sums[i][j] += more.sums[i][j]
			t.squares[i][j] += more.squares[i][j]
		}
		for rounds, games := range more.lengths[i] {
			t.lengths[i][rounds] += games
		}
	}
}

func (s *simulation) result(i int) *odds.Result {
	t, gauge := s.total, s.gauges[i]
	means := make([]float64, gauge.Size())
	for j, sum := range t.sums[i] {
		means[j] = sum / float64(t.games)
	}
	result := &odds.Result{
		Method: odds.Simulated, Figures: gauge.Figures(means), Margins: new(gauge.Figures(s.margins(i))),
		Games: t.games, Seed: new(s.Seed), Partial: t.games < s.Games,
	}
	for _, rounds := range slices.Sorted(maps.Keys(t.lengths[i])) {
		result.Lengths = append(result.Lengths, odds.Length{Rounds: rounds, Games: t.lengths[i][rounds]})
	}
	return result
}

// margins returns the 95% margin of each mean. A chance is given two more games of each outcome
// (Agresti and Coull), so that what was never seen does not pass for impossible.
func (s *simulation) margins(i int) []float64 {
	t, gauge := s.total, s.gauges[i%2]
	margins := make([]float64, gauge.Size())
	for j := range margins {
		n, sum, squares := float64(t.games), t.sums[i][j], t.squares[i][j]
		if j < gauge.Chances() {
			if n, squares = n+4, squares+2; i < 2 {
				sum += 2 // for a difference, one is a gain and the other a loss
			}
		}
		variance := max(squares-float64(sum*sum)/n, 0) / max(n-1, 1)
		margins[j] = z95 * math.Sqrt(variance/n)
	}
	return margins
}
