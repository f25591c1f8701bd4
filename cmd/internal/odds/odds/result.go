package odds

import (
	"slices"

	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// The methods by which a Result is reached.
const (
	Exact     = "exact"
	Simulated = "simulated"
)

// A Result is the chance of each end of a game, and the means of the fields that its mode reports.
type Result struct {
	Method string `json:"method"`
	Figures
	Unresolved float64 `json:"unresolved"` // the chance that an exact result did not follow to the end

	// The rest is for a simulated result.
	Margins *Figures `json:"margins,omitempty"` // each figure is within its margin, 95 times in 100
	Games   int      `json:"games,omitempty"`
	Seed    *uint64  `json:"seed,omitempty"`
	Lengths []Length `json:"lengths,omitempty"`
	Partial bool     `json:"partial,omitempty"` // it was stopped before all its games were played
}

// Figures are one number for each thing that is measured.
type Figures struct {
	Draw     float64            `json:"draw"`
	Means    map[string]float64 `json:"means"`
	Entrants []Entrant          `json:"entrants"` // in entry order
}

// An Entrant is one entrant's share of Figures.
type Entrant struct {
	Name  string             `json:"name"`
	Win   float64            `json:"win"`
	Means map[string]float64 `json:"means"`
}

// A Length is how many games lasted so many rounds.
type Length struct {
	Rounds int `json:"rounds"`
	Games  int `json:"games"`
}

// A Gauge measures the end of a game as a list of numbers, whose means make Figures.
type Gauge struct {
	lineup *vm.Lineup
	slots  []int // each entrant's won; each entrant's reported fields; the game's
}

// NewGauge returns the gauge of a lineup.
func NewGauge(lineup *vm.Lineup) *Gauge {
	g, layout := &Gauge{lineup: lineup}, lineup.Layout
	add := func(p state.Piece, fields []string) {
		for _, field := range fields {
			slot, _ := layout.Slot(p, field) // checked when the ruleset was loaded
			g.slots = append(g.slots, slot)
		}
	}
	for i := range layout.Entrants {
		g.slots = append(g.slots, layout.At(state.Piece(i+1), state.Won))
	}
	for i := range layout.Entrants {
		add(state.Piece(i+1), ruleset.Of(lineup).Mode.Report.Entrant)
	}
	add(state.Game, ruleset.Of(lineup).Mode.Report.Game)
	return g
}

// Size returns how many numbers a reading has.
func (g *Gauge) Size() int { return 1 + len(g.slots) }

// Chances returns how many of a reading's first numbers are 1 for a result and else 0: a draw, then each win.
func (g *Gauge) Chances() int { return 1 + g.lineup.Layout.Entrants }

// Read measures the state at the end of a game, into an empty reading. True counts as 1.
func (g *Gauge) Read(values state.Values, reading []float64) []float64 {
	reading = append(reading, 1)
	for i, slot := range g.slots {
		x, _ := state.Float(values[slot])
		if values[slot] == true {
			if x = 1; i < g.lineup.Layout.Entrants {
				reading[0] = 0
			}
		}
		reading = append(reading, x)
	}
	return reading
}

// Bounds returns, for each number of a reading, two values that it could have even if no game shows them:
// a chance's 0 and 1, or a field's min and max. Where a field has no such bound, its starting value stands in.
func (g *Gauge) Bounds() [][2]float64 {
	bounds, start := [][2]float64{{0, 1}}, g.lineup.Values()
	for _, slot := range g.slots {
		_, field := g.lineup.Layout.Owner(slot)
		first, _ := state.Float(start[slot])
		low, high := first, first
		for _, choice := range field.Choices {
			x, _ := state.Float(choice)
			low, high = min(low, x), max(high, x)
		}
		if field.Min != nil {
			low = float64(*field.Min)
		}
		if field.Max != nil {
			high = float64(*field.Max)
		} else if field.Type == state.BooleanType {
			high = 1
		}
		bounds = append(bounds, [2]float64{low, high})
	}
	return bounds
}

// Figures gives each number of a reading its name.
func (g *Gauge) Figures(reading []float64) Figures {
	rest := reading[g.Chances():]
	means := func(fields []string) map[string]float64 {
		named := map[string]float64{}
		for _, field := range fields {
			named[field], rest = rest[0], rest[1:]
		}
		return named
	}
	figures := Figures{Draw: reading[0], Entrants: []Entrant{}}
	for i, entrant := range g.lineup.Entrants {
		figures.Entrants = append(figures.Entrants, Entrant{entrant.Name, reading[1+i], means(ruleset.Of(g.lineup).Mode.Report.Entrant)})
	}
	figures.Means = means(ruleset.Of(g.lineup).Mode.Report.Game)
	return figures
}

// Match returns, for each number of a reading, where another gauge has the same thing, or -1.
func (g *Gauge) Match(other *Gauge) []int {
	theirs := other.subjects()
	var matches []int
	for _, subject := range g.subjects() {
		matches = append(matches, slices.Index(theirs, subject))
	}
	return matches
}

type subject struct {
	who   state.Piece
	field string // "" for a draw or a win
}

func (g *Gauge) subjects() []subject {
	subjects := []subject{{}}
	for _, slot := range g.slots {
		who, field := g.lineup.Layout.Owner(slot)
		if subjects = append(subjects, subject{who, field.Name}); len(subjects) <= g.Chances() {
			subjects[len(subjects)-1].field = ""
		}
	}
	return subjects
}
