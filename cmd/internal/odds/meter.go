package odds

import (
	"math"
	"slices"
	"strings"
	"sync"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A meter measures the end of a game as a reading: a list of numbers, whose means make Figures.
type meter struct {
	setup   ruleset.Setup
	lineup  *vm.Lineup
	playing entry.Players
	columns []column // a draw; each entrant's win; the values that are reported
	charted []int    // those whose distributions are wanted

	mu    sync.Mutex // for formulas, which count their work on the lineup
	fault error      // the first that a formula met
}

// A column is one number of a reading.
type column struct {
	who     state.Piece
	name    string // "" for a draw or a win
	slot    int
	formula *formula.Formula // in place of the slot
	flag    bool             // it is true or false
}

// Subject reads a value that a person asks about: one that the mode reports, a field, or a formula for each entrant.
// It returns the name that Figures have it by, and whether it is the game's.
func Subject(setup ruleset.Setup, text string) (name string, ofGame bool) {
	mode, text := setup.Mode, strings.TrimSpace(text)
	field, dotted := strings.CutPrefix(text, "game.")
	switch {
	case slices.Contains(mode.Report.Entrant, text) || mode.Entrant.Field(text) != nil:
		return text, false
	case slices.Contains(mode.Report.Game, text) || mode.Game.Field(text) != nil:
		return text, true
	case dotted && (slices.Contains(mode.Report.Game, field) || mode.Game.Field(field) != nil):
		return field, true
	case text == "rounds" && setup.Rules.Formulas.Get(text) == nil: // as results show it
		return "round", true
	}
	return text, false
}

func newMeter(setup ruleset.Setup, options Options) (*meter, error) {
	var playing entry.Players
	if options.Seating != nil {
		setup.Players, playing = options.Seating(setup)
	}
	lineup, err := setup.Lineup()
	if err != nil {
		return nil, err
	}
	m, report := &meter{setup: setup, lineup: lineup, playing: playing, columns: []column{{flag: true}}}, setup.Mode.Report
	for _, p := range m.pieces(false) {
		m.columns = append(m.columns, column{who: p, slot: lineup.Layout.At(p, state.Won), flag: true})
	}
	for _, name := range report.Entrant {
		m.add(name, false, report.Formulas[name])
	}
	for _, name := range report.Game {
		m.add(name, true, report.Formulas[name])
	}
	for i, text := range slices.Concat(options.Charts, options.Also) {
		name, ofGame := Subject(setup, text)
		f, err := setup.Rules.Reportable(lineup.Layout.Sort(m.pieces(ofGame)[0]), formula.Source{Text: name}, text)
		if err != nil {
			return nil, fault.BadInput(err)
		} else if added := m.add(name, ofGame, f); i < len(options.Charts) && !slices.Contains(m.charted, added[0]) {
			m.charted = append(m.charted, added...)
		}
	}
	return m, nil
}

// pieces returns the game, or else the entrants.
func (m *meter) pieces(game bool) (pieces []state.Piece) {
	if game {
		return []state.Piece{state.Game}
	}
	for i := range m.lineup.Entrants {
		pieces = append(pieces, state.Piece(i+1))
	}
	return pieces
}

// add returns the columns of a value, which it makes if they are new. The formula is for one that is no field.
func (m *meter) add(name string, ofGame bool, f *formula.Formula) (at []int) {
	for _, p := range m.pieces(ofGame) {
		c := column{who: p, name: name, formula: f}
		if m.find(c) < 0 {
			if slot, err := m.lineup.Layout.Slot(p, name); err == nil {
				_, field := m.lineup.Layout.Owner(slot)
				c.slot, c.formula, c.flag = slot, nil, field.Type == state.BooleanType
			}
			m.columns = append(m.columns, c)
		}
		at = append(at, m.find(c))
	}
	return at
}

// find returns where the meter has the same thing as a column, or -1.
func (m *meter) find(c column) int {
	return slices.IndexFunc(m.columns, func(own column) bool { return own.who == c.who && own.name == c.name })
}

// players returns who plays each entrant, as a result shows it.
func (m *meter) players() (all entry.Players) {
	for _, entrant := range m.setup.Entrants {
		all = append(all, entry.Player{Entrant: entrant.Name, Kind: entrant.Kind, Who: entry.WithoutFolders(m.playing.Find(entrant.Name).Who)})
	}
	return all
}

// size returns how many numbers a reading has.
func (m *meter) size() int { return len(m.columns) }

// read measures the state at the end of a game, into an empty reading. True counts as 1. Goroutines share it.
func (m *meter) read(values state.Values, reading []float64) []float64 {
	reading = append(reading, 1)
	for j := 1; j < len(m.columns); j++ {
		c := &m.columns[j]
		v := values[c.slot]
		if c.formula != nil {
			v = m.reckon(c, values)
		}
		x, _ := state.Float(v)
		if v == true {
			if x = 1; c.name == "" {
				reading[0] = 0
			}
		}
		reading = append(reading, x)
	}
	return reading
}

func (m *meter) reckon(c *column, values state.Values) state.Value {
	if values[state.Over] != true {
		return nil // a solver reads the start too, only for the size of a reading
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	call := vm.Call{State: state.Access{Layout: m.lineup.Layout, Store: values}}
	if m.lineup.Layout.Work.Spent = 0; c.who != state.Game {
		call.Me = c.who
	}
	if m.fault != nil {
		return nil
	}
	v, err := c.formula.Eval(call)
	if _, isFlag := v.(bool); isFlag {
		c.flag = true
	} else if _, isNumber := state.Float(v); !isNumber && err == nil {
		err = c.formula.Place.Errorf("%s gave %s, which cannot be averaged; it must give a number, or true or false", c.name, state.Describe(v))
	}
	m.fault = err
	return v
}

// needsRounds reports whether the mean of the round counter is not enough for all that is measured.
func (m *meter) needsRounds() bool {
	seen := map[*formula.Formula]bool{nil: true}
	var reads func(*formula.Formula) bool
	reads = func(f *formula.Formula) bool {
		if seen[f] {
			return false
		}
		seen[f] = true
		return slices.Contains(f.Mentions().Fields, "round") ||
			slices.ContainsFunc(f.Mentions().Formulas, func(name string) bool { return reads(m.setup.Rules.Formulas.Get(name)) })
	}
	return slices.Contains(m.charted, m.find(column{name: "round"})) || slices.ContainsFunc(m.columns, func(c column) bool { return reads(c.formula) })
}

// bounds returns, for each number of a reading, two values that it could have even if no game shows them:
// a chance's 0 and 1, or a field's min and max. Where a field has no such bound, its starting value stands in.
func (m *meter) bounds() (bounds [][2]float64) {
	start := m.lineup.Values()
	for _, c := range m.columns {
		switch _, field := m.lineup.Layout.Owner(c.slot); {
		case c.flag:
			bounds = append(bounds, [2]float64{0, 1})
		case c.formula != nil:
			bounds = append(bounds, [2]float64{math.Inf(1), math.Inf(-1)}) // so that only what is seen counts
		default:
			bounds = append(bounds, boundsOf(field, start[c.slot]))
		}
	}
	return bounds
}

func boundsOf(field *state.Field, start state.Value) [2]float64 {
	first, _ := state.Float(start)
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
	}
	return [2]float64{low, high}
}

// figures gives each number of a reading its name.
func (m *meter) figures(reading []float64) Figures {
	figures := Figures{Draw: reading[0], Means: map[string]float64{}, Entrants: []Entrant{}}
	for j, c := range m.columns {
		switch {
		case j == 0:
		case c.name == "":
			figures.Entrants = append(figures.Entrants, Entrant{m.entrant(c.who), reading[j], map[string]float64{}})
		case c.who == state.Game:
			figures.Means[c.name] = reading[j]
		default:
			figures.Entrants[c.who-1].Means[c.name] = reading[j]
		}
	}
	return figures
}

// flags returns the values that have turned out to be true or false.
func (m *meter) flags() (flags ruleset.Report) {
	for _, c := range m.columns {
		if c.flag && c.name != "" && c.who == state.Game {
			flags.Game = append(flags.Game, c.name)
		} else if c.flag && c.name != "" && !slices.Contains(flags.Entrant, c.name) {
			flags.Entrant = append(flags.Entrant, c.name)
		}
	}
	return flags
}

// match returns, for each number of a reading, where another meter has the same thing, or -1.
func (m *meter) match(other *meter) (matches []int) {
	for _, c := range m.columns {
		matches = append(matches, other.find(c))
	}
	return matches
}
