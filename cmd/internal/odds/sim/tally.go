package sim

import (
	"maps"
	"slices"

	"lanista/cmd/internal/odds/odds"
)

// A tally sums the readings of some games: one for each setup and, for a pair, their difference.
type tally struct {
	games   int
	samples [][]sample
	lengths []map[int]int
	cut     bool // it ended early
	failure *Failure
}

func (s *simulation) newTally() *tally {
	t := &tally{}
	for i := range 2*len(s.gauges) - 1 {
		t.samples = append(t.samples, make([]sample, s.gauges[i%2].Size()))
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
	for i := range t.samples {
		clear(t.samples[i])
		clear(t.lengths[i])
	}
	return t
}

func (t *tally) add(readings [][]float64, rounds []int) {
	t.games++
	for i, reading := range readings {
		samples := t.samples[i]
		for j, x := range reading {
			samples[j].add(x)
		}
	}
	for i, n := range rounds {
		t.lengths[i][n]++
	}
}

func (t *tally) merge(more *tally) {
	t.games, t.failure = t.games+more.games, more.failure
	for i := range t.samples {
		for j := range t.samples[i] {
			t.samples[i][j].merge(more.samples[i][j])
		}
		for rounds, games := range more.lengths[i] {
			t.lengths[i][rounds] += games
		}
	}
}

func (s *simulation) result(i int) *odds.Result {
	t, gauge := s.total, s.gauges[i]
	var means, margins []float64
	for j, span := range s.spans(i) {
		means, margins = append(means, t.samples[i][j].mean()), append(margins, t.samples[i][j].margin(span[0], span[1]))
	}
	result := &odds.Result{
		Method: odds.Simulated, Figures: gauge.Figures(means), Margins: new(gauge.Figures(margins)),
		Games: t.games, Seed: new(s.Seed), Partial: t.games < s.Games,
	}
	for _, rounds := range slices.Sorted(maps.Keys(t.lengths[i])) {
		result.Lengths = append(result.Lengths, odds.Length{Rounds: rounds, Games: t.lengths[i][rounds]})
	}
	return result
}

// spans returns the least and the most that each number of a setup is known to be able to be.
func (s *simulation) spans(i int) [][2]float64 {
	spans := s.gauges[i].Bounds()
	for j, seen := range s.total.samples[i] {
		spans[j] = [2]float64{min(spans[j][0], seen.low), max(spans[j][1], seen.high)}
	}
	return spans
}

// paired allows that a game not yet played could go from either end of a number's span to the other.
func (s *simulation) paired() *Paired {
	p := &Paired{Before: s.result(0), After: s.result(1)}
	before, after, margins := s.spans(0), s.spans(1), make([]float64, len(s.matches))
	for j, change := range s.total.samples[2] {
		if match := s.matches[j]; match >= 0 {
			margins[j] = change.margin(after[match][0]-before[j][1], after[match][1]-before[j][0])
			p.Differ = p.Differ || change.low != change.high || change.low != 0
		}
	}
	p.Margins = s.gauges[0].Figures(margins)
	return p
}
