package odds

import (
	"slices"

	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A meter measures the end of a game as a reading: a list of numbers, whose means make Figures.
type meter struct {
	setup   ruleset.Setup
	lineup  *vm.Lineup
	playing entry.Players
	slots   []int // each entrant's won; each entrant's reported fields; the game's
}

func newMeter(setup ruleset.Setup, seating Seating) (*meter, error) {
	var playing entry.Players
	if seating != nil {
		setup.Players, playing = seating(setup)
	}
	lineup, err := setup.Lineup()
	if err != nil {
		return nil, err
	}
	m, layout := &meter{setup: setup, lineup: lineup, playing: playing}, lineup.Layout
	add := func(p state.Piece, fields []string) {
		for _, field := range fields {
			slot, _ := layout.Slot(p, field) // checked when the ruleset was loaded
			m.slots = append(m.slots, slot)
		}
	}
	for i := range layout.Entrants {
		m.slots = append(m.slots, layout.At(state.Piece(i+1), state.Won))
	}
	for i := range layout.Entrants {
		add(state.Piece(i+1), m.setup.Mode.Report.Entrant)
	}
	add(state.Game, m.setup.Mode.Report.Game)
	return m, nil
}

// players returns who plays each entrant, as a result shows it.
func (m *meter) players() (all entry.Players) {
	for _, entrant := range m.setup.Entrants {
		all = append(all, entry.Player{Entrant: entrant.Name, Kind: entrant.Kind, Who: entry.WithoutFolders(m.playing.Find(entrant.Name).Who)})
	}
	return all
}

// size returns how many numbers a reading has.
func (m *meter) size() int { return 1 + len(m.slots) }

// chances returns how many of a reading's first numbers are 1 for a result and else 0: a draw, then each win.
func (m *meter) chances() int { return 1 + m.lineup.Layout.Entrants }

// read measures the state at the end of a game, into an empty reading. True counts as 1.
func (m *meter) read(values state.Values, reading []float64) []float64 {
	reading = append(reading, 1)
	for i, slot := range m.slots {
		x, _ := state.Float(values[slot])
		if values[slot] == true {
			if x = 1; i < m.lineup.Layout.Entrants {
				reading[0] = 0
			}
		}
		reading = append(reading, x)
	}
	return reading
}

// bounds returns, for each number of a reading, two values that it could have even if no game shows them:
// a chance's 0 and 1, or a field's min and max. Where a field has no such bound, its starting value stands in.
func (m *meter) bounds() [][2]float64 {
	bounds, start := [][2]float64{{0, 1}}, m.lineup.Values()
	for _, slot := range m.slots {
		_, field := m.lineup.Layout.Owner(slot)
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

// figures gives each number of a reading its name.
func (m *meter) figures(reading []float64) Figures {
	rest := reading[m.chances():]
	means := func(fields []string) map[string]float64 {
		named := map[string]float64{}
		for _, field := range fields {
			named[field], rest = rest[0], rest[1:]
		}
		return named
	}
	figures := Figures{Draw: reading[0], Entrants: []Entrant{}}
	for i, entrant := range m.lineup.Entrants {
		figures.Entrants = append(figures.Entrants, Entrant{entrant.Name, reading[1+i], means(m.setup.Mode.Report.Entrant)})
	}
	figures.Means = means(m.setup.Mode.Report.Game)
	return figures
}

// match returns, for each number of a reading, where another meter has the same thing, or -1.
func (m *meter) match(other *meter) []int {
	theirs := other.subjects()
	var matches []int
	for _, subject := range m.subjects() {
		matches = append(matches, slices.Index(theirs, subject))
	}
	return matches
}

type subject struct {
	who   state.Piece
	field string // "" for a draw or a win
}

func (m *meter) subjects() []subject {
	subjects := []subject{{}}
	for _, slot := range m.slots {
		who, field := m.lineup.Layout.Owner(slot)
		if subjects = append(subjects, subject{who, field.Name}); len(subjects) <= m.chances() {
			subjects[len(subjects)-1].field = ""
		}
	}
	return subjects
}
