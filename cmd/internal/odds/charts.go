package odds

import (
	"cmp"
	"maps"
	"slices"

	"lanista/cmd/internal/odds/sim"
	"lanista/vm/state"
)

// A Chart is the whole distribution of one value at the end of a game. True counts as 1.
type Chart struct {
	Name     string    `json:"name"`
	Entrant  string    `json:"entrant,omitempty"` // "" if the value is the game's
	Outcomes []Outcome `json:"outcomes"`          // lowest first
}

// An Outcome is one value of a Chart.
type Outcome struct {
	Value  float64 `json:"value"`
	Chance float64 `json:"chance"`
	Margin float64 `json:"margin,omitempty"`
}

// An Event is how often a message is said in a simulated game.
type Event struct {
	Message      string  `json:"event"`
	Entrant      string  `json:"entrant,omitempty"` // that it names as who; "" to count them all
	Mean         float64 `json:"mean"`
	Margin       float64 `json:"margin"`
	Chance       float64 `json:"chance"` // of once or more
	ChanceMargin float64 `json:"chance_margin"`
}

// hearing returns what adds each ending's chance to those of its charted values, or nil if there are none.
func (m *meter) hearing(chances map[sim.Value]float64) func([]float64, float64) {
	if m.charted == nil {
		return nil
	}
	return func(reading []float64, chance float64) {
		for _, j := range m.charted {
			chances[sim.Value{Number: j, Is: reading[j]}] += chance
		}
	}
}

// charts takes the weight of each value: its chance, or else its count in so many games.
func (m *meter) charts(weights map[sim.Value]float64, games int) (charts []Chart) {
	values := slices.SortedFunc(maps.Keys(weights), func(a, b sim.Value) int { return cmp.Compare(a.Is, b.Is) })
	for _, j := range m.charted {
		own := slices.DeleteFunc(slices.Clone(values), func(v sim.Value) bool { return v.Number != j || weights[v] == 0 })
		chart, total := Chart{Name: m.columns[j].name, Entrant: m.entrant(m.columns[j].who)}, 0.0
		for _, v := range own {
			total += weights[v]
		}
		for _, v := range own {
			outcome := Outcome{Value: v.Is, Chance: weights[v] / total}
			if games > 0 {
				outcome.Margin = ChanceMargin(outcome.Chance, games)
			}
			chart.Outcomes = append(chart.Outcomes, outcome)
		}
		charts = append(charts, chart)
	}
	return charts
}

// ChanceMargin returns the 95% margin of a chance that was seen in so many games.
func ChanceMargin(chance float64, games int) float64 {
	var sample sim.Sample
	hits := int(float64(chance*float64(games)) + 0.5)
	sample.AddMany(1, hits)
	sample.AddMany(0, games-hits)
	return sample.Margin(0, 1)
}

// entrant returns a piece's name, or "" if it is no entrant.
func (m *meter) entrant(p state.Piece) string {
	if p == state.Game || int(p) > len(m.lineup.Entrants) {
		return ""
	}
	return m.lineup.Entrants[p-1].Name
}

// events returns each message in all, and then for each entrant that it names.
func (m *meter) events(counts map[sim.Event]int, games int) (events []Event) {
	sorted := slices.SortedFunc(maps.Keys(counts), func(a, b sim.Event) int {
		return cmp.Or(cmp.Compare(a.Message, b.Message), cmp.Compare(a.Who, b.Who), cmp.Compare(a.Times, b.Times))
	})
	for len(sorted) > 0 {
		var sample sim.Sample
		first, seen := sorted[0], 0
		for ; len(sorted) > 0 && sorted[0].Message == first.Message && sorted[0].Who == first.Who; sorted = sorted[1:] {
			sample.AddMany(float64(sorted[0].Times), counts[sorted[0]])
			seen += counts[sorted[0]]
		}
		sample.AddMany(0, games-seen)
		if who, chance := m.entrant(first.Who), float64(seen)/float64(games); who != "" || first.Who == state.Game {
			events = append(events, Event{first.Message, who, sample.Mean(), sample.Margin(0, sample.High), chance, ChanceMargin(chance, games)})
		}
	}
	return events
}
