package odds

import (
	"context"
	"maps"
	"slices"

	"lanista/cmd/internal/odds/best"
	"lanista/cmd/internal/odds/sim"
)

func simulate(ctx context.Context, options Options, meters []*meter) (results []*Result, err error) {
	var games []sim.Game
	for _, m := range meters {
		setup, err := best.Seated(ctx, m.setup)
		if err != nil {
			return nil, err
		}
		games = append(games, sim.Game{Setup: setup, Playing: m.playing, Measure: m.read, Size: m.size(), Matches: meters[0].match(m), Charted: m.charted, Events: options.Events})
	}
	tally, err := sim.Play(ctx, games, options.Sim, options.Progress)
	if err != nil {
		return nil, err
	}
	for i, m := range meters {
		if m.fault != nil {
			return nil, m.fault
		}
		result := estimate(m, tally.Sums[i], tally.Games)
		result.Games, result.Seed, result.Partial = tally.Games, new(options.Sim.Seed), tally.Partial
		if i > 0 {
			result.Paired = pair(meters[0], m, tally.Sums[0], tally.Sums[i])
		}
		results = append(results, result)
	}
	return results, nil
}

func estimate(m *meter, sums sim.Sums, games int) *Result {
	var means, margins []float64
	for j, span := range spans(m, sums) {
		means, margins = append(means, sums.Readings[j].Mean()), append(margins, sums.Readings[j].Margin(span[0], span[1]))
	}
	result := &Result{Method: Simulated, Players: m.players(), Figures: m.figures(means), Margins: new(m.figures(margins))}
	counts := map[sim.Value]float64{}
	for value, n := range sums.Values {
		counts[value] = float64(n)
	}
	result.Flags, result.Charts, result.Events = m.flags(), m.charts(counts, games), m.events(sums.Events, games)
	for _, rounds := range slices.Sorted(maps.Keys(sums.Lengths)) {
		result.Lengths = append(result.Lengths, Length{Rounds: rounds, Games: sums.Lengths[rounds]})
	}
	return result
}

// spans returns the least and the most that each number of a reading is known to be able to be.
func spans(m *meter, sums sim.Sums) [][2]float64 {
	known := m.bounds()
	for j, seen := range sums.Readings {
		known[j] = [2]float64{min(known[j][0], seen.Low), max(known[j][1], seen.High)}
	}
	return known
}

// pair allows that a game not yet played could go from either end of a number's span to the other.
func pair(first, other *meter, firstSums, otherSums sim.Sums) *Paired {
	p, margins := &Paired{}, make([]float64, first.size())
	before, after := spans(first, firstSums), spans(other, otherSums)
	for j, match := range first.match(other) {
		if change := otherSums.Changes[j]; match >= 0 {
			margins[j] = change.Margin(after[match][0]-before[j][1], after[match][1]-before[j][0])
			p.Differ = p.Differ || change.Low != 0 || change.High != 0
		}
	}
	p.Margins = first.figures(margins)
	return p
}
