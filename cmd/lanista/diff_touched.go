package main

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/author/compare"
	"lanista/cmd/lanista/screen"
)

// The list of pairings has at most so many shifts.
const mostShifts = 30

// touched lists the pairings that an edit touches, gives the first in full, and says what is left out.
func (p oddsPage) touched(t *compare.Touched) {
	if t.Main == nil && len(t.Pairings) == 0 && !t.Partial {
		return
	}
	if stdout.Gap(); t.Partial {
		stdout.Line(screen.Warning, "%s", p.word("partial"))
	}
	shown := 0
	if len(t.Pairings) == 0 {
		stdout.Line(screen.Plain, "%s", p.word("untouched"))
	} else {
		shown = p.pairings(t.Pairings)
	}
	if shown > 0 && t.Pairings[0] == t.Main {
		stdout.Gap()
		stdout.Line(screen.Heading, "%s", p.word("largest", "entrants", p.lineup(t.Main)))
		p.comparing(t.Main.A, t.Main.B).shift(t.Main.Shift)
	}
	p.leftOut(t.LeftOut, len(t.Pairings)-shown)
}

// pairings returns how many it shows. One that only one side allows is always shown.
func (p oddsPage) pairings(pairings []*compare.Pairing) int {
	rows := [][]string{headings("", "", p.word("was"), p.word("now"), p.word("shift"))}
	for i, pairing := range pairings {
		if i < mostShifts || pairing.Only != "" {
			cells := p.comparing(pairing.A, pairing.B).mostMoved(pairing)
			rows = append(rows, append(rowHeadings([]string{p.lineup(pairing)}), cells...))
		}
	}
	stdout.Line(screen.Heading, "%s", p.word("touched", "mode", pairings[0].Mode))
	showFigures(rows, 2, 4)
	return len(rows) - 1
}

func (p oddsPage) lineup(pairing *compare.Pairing) string {
	var names []string
	for _, entrant := range pairing.Entrants {
		names = append(names, p.comparing(pairing.B, pairing.B).name(entrant))
	}
	return strings.Join(names, " "+p.word("versus")+" ")
}

// mostMoved returns the cells of the result that shifts most or, if none does, of the mean that does.
func (p oddsPage) mostMoved(pairing *compare.Pairing) []string {
	measures := p.measures(cmp.Or(pairing.Before, pairing.After))
	switch label := screen.Paint(screen.Plain, measures[0].label); pairing.Only {
	case compare.OnlyBefore:
		return []string{label, measures[0].cell(pairing.Before), "", screen.Paint(screen.Bad, p.word("removed"))}
	case compare.OnlyAfter:
		return []string{label, "", measures[0].cell(pairing.After), screen.Paint(screen.Good, p.word("added"))}
	}
	size := func(m measure) float64 { return math.Round(math.Abs(m.of(&pairing.Change)) / compare.Noise) }
	bySize := func(a, b measure) int { return cmp.Compare(size(a), size(b)) }
	most := slices.MaxFunc(measures[:len(p.Entrants)+1], bySize)
	if size(most) == 0 {
		most = slices.MaxFunc(measures, bySize)
	}
	return most.shift(pairing.Shift)
}

func (p oddsPage) leftOut(left compare.LeftOut, smaller int) {
	var lines []string
	add := func(reason string, count int) {
		if count > 0 {
			lines = append(lines, p.word("left_"+reason, "count", count, "games", strconv.Itoa(left.Games), "modes", strings.Join(left.Modes, ", ")))
		}
	}
	add("smaller", smaller)
	add("same", left.Same)
	add("unseen", left.Unseen)
	add("reversed", left.Reversed)
	add("untried", left.Untried)
	if add("modes", len(left.Modes)); lines != nil {
		stdout.Gap()
		stdout.Line(screen.Heading, "%s", p.word("left_out"))
		stdout.Line(screen.Plain, "  %s", strings.Join(lines, "\n  "))
	}
}
