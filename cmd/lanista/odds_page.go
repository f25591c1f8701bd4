package main

import (
	"fmt"
	"slices"
	"strconv"

	"charm.land/lipgloss/v2"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// In a matrix, a lead in the chance to win shows in colour from the first of these, and in bold from the second.
const clearLead, largeLead = 0.05, 0.25

// An oddsPage shows results to a person.
type oddsPage struct{ ruleset.Setup }

func (p oddsPage) word(id string, pairs ...state.Value) string {
	return p.Words.Say("ui.odds."+id, pairs...)
}

// name translates an entrant who goes by its kind.
func (p oddsPage) name(name string) string {
	if p.Mode.Entrant.Kinds.Index(name) >= 0 {
		return p.Words.Name(name)
	}
	return name
}

func (p oddsPage) field(name string) string {
	if name == "round" {
		return story.Label(p.Words, "field.round", p.word("rounds"))
	}
	return story.Label(p.Words, "field."+name, name)
}

func (p oddsPage) heading(r *odds.Result, partial bool) {
	method := p.word("exact")
	if r.Method == odds.Simulated {
		method = p.word("simulated", "count", r.Games, "games", strconv.Itoa(r.Games), "seed", strconv.FormatUint(*r.Seed, 10))
	}
	if stdout.Line(screen.Heading, "%s", method); partial {
		stdout.Line(screen.Warning, "%s", p.word("partial"))
	}
}

// A measure is one figure of a result, and how it is written.
type measure struct {
	label  string
	of     func(*odds.Figures) float64
	chance bool
}

func (m measure) number(x float64) string {
	if m.chance {
		return percentage(x)
	}
	return fmt.Sprintf("%.2f", x)
}

func (m measure) margin(margins *odds.Figures) string {
	if margins == nil {
		return ""
	}
	x := m.of(margins)
	if m.chance {
		x *= 100
	}
	return plusMinus(x)
}

// plusMinus rounds a margin up, so that it never claims too much.
func plusMinus(x float64) string {
	if x > 0 {
		x += 0.005
	}
	return screen.Paint(screen.Faint, fmt.Sprintf(" ±%.2f", x))
}

func (m measure) cell(r *odds.Result) string { return m.number(m.of(&r.Figures)) + m.margin(r.Margins) }

func (p oddsPage) draw() measure {
	return measure{p.word("draw"), func(f *odds.Figures) float64 { return f.Draw }, true}
}

// ofEntrant returns an entrant's chance to win, and then the means of its values.
func (p oddsPage) ofEntrant(r *odds.Result, i int) []measure {
	measures := []measure{{p.word("wins"), func(f *odds.Figures) float64 { return f.Entrants[i].Win }, true}}
	for _, name := range p.Mode.Report.Entrant {
		mean := func(f *odds.Figures) float64 { return f.Entrants[i].Means[name] }
		measures = append(measures, measure{p.field(name), mean, slices.Contains(r.Flags.Entrant, name)})
	}
	return measures
}

func (p oddsPage) ofGame(r *odds.Result) (measures []measure) {
	for _, name := range p.Mode.Report.Game {
		mean := func(f *odds.Figures) float64 { return f.Means[name] }
		measures = append(measures, measure{p.field(name), mean, slices.Contains(r.Flags.Game, name)})
	}
	return measures
}

// measures returns them all, each labelled in full: first the wins and the draw, and then the means.
func (p oddsPage) measures(r *odds.Result) []measure {
	var wins, means []measure
	for i, entrant := range p.Entrants {
		own := p.ofEntrant(r, i)
		for j := range own {
			own[j].label = p.name(entrant.Name) + " " + own[j].label
		}
		wins, means = append(wins, own[0]), append(means, own[1:]...)
	}
	return slices.Concat(wins, []measure{p.draw()}, means, p.ofGame(r))
}

func (p oddsPage) result(r *odds.Result) {
	p.heading(r, r.Partial)
	rows := [][]string{{""}}
	for i, entrant := range r.Entrants {
		row := []string{screen.Paint(screen.Strong, p.name(entrant.Name))}
		for _, m := range p.ofEntrant(r, i) {
			if row = append(row, m.cell(r)); i == 0 {
				rows[0] = append(rows[0], headings(m.label)...)
			}
		}
		rows = append(rows, append(row, chartBar(entrant.Win)))
	}
	draw := make([]string, len(rows[0])+1)
	draw[0], draw[1], draw[len(draw)-1] = screen.Paint(screen.Plain, p.draw().label), p.draw().cell(r), chartBar(r.Draw)
	showFigures(append(rows, draw), 1, len(draw)-2)
	for i, m := range p.ofGame(r) {
		if i == 0 {
			stdout.Gap()
		}
		if !m.chance {
			m.label = p.word("mean", "field", m.label)
		}
		stdout.Painted("  " + screen.Paint(screen.Plain, m.label) + ": " + m.cell(r))
	}
	if p.charts(r); r.Events != nil {
		p.events(r)
	}
	if r.Best != nil {
		p.play(r.Best)
	}
}

func (p oddsPage) matrix(matrix *odds.Matrix) {
	p.heading(matrix.Pairings[0].Result, matrix.Partial)
	rows := [][]string{{""}}
	for _, first := range matrix.Contenders {
		rows[0] = append(rows[0], headings(p.name(first))...)
		row := []string{screen.Paint(screen.Strong, p.name(first))}
		for _, second := range matrix.Contenders {
			row = append(row, pairingCell(matrix.Find(first, second)))
		}
		rows = append(rows, row)
	}
	showFigures(rows, 1, len(matrix.Contenders))
	stdout.Gap()
	stdout.Line(screen.Faint, "%s", p.word("matrix"))
	widest := 0.0
	for _, pairing := range matrix.Pairings {
		if pairing.Result != nil && pairing.Margins != nil {
			widest = max(widest, pairing.Margins.Entrants[0].Win)
		}
	}
	if widest > 0 {
		stdout.Line(screen.Faint, "%s", p.word("widest", "margin", fmt.Sprintf("±%.2f", 100*widest+0.005)))
	}
}

func pairingCell(pairing *odds.Pairing) string {
	if pairing == nil {
		return screen.Paint(screen.Faint, "·")
	} else if pairing.Result == nil {
		return screen.Paint(screen.Faint, "?")
	}
	return leadCell(pairing.Result)
}

// leadCell is the first entrant's chance to win, coloured by its lead over the best of the others.
func leadCell(r *odds.Result) string {
	win, rival := r.Entrants[0].Win, 0.0
	for _, other := range r.Entrants[1:] {
		rival = max(rival, other.Win)
	}
	return screen.Paint(leadStyle(win-rival), percentage(win))
}

func leadStyle(lead float64) lipgloss.Style {
	switch {
	case lead > clearLead:
		return screen.Good.Bold(lead > largeLead)
	case lead < -clearLead:
		return screen.Bad.Bold(lead < -largeLead)
	}
	return screen.Plain
}
