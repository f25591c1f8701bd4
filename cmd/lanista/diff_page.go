package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"lanista/cmd/internal/author/compare"
	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/ruleset"
)

// comparing returns the page of game a, but reporting only the fields that b does too.
func (p oddsPage) comparing(a, b ruleset.Setup) oddsPage {
	both := func(mine, theirs []string) []string {
		return slices.DeleteFunc(slices.Clone(mine), func(field string) bool { return !slices.Contains(theirs, field) })
	}
	mode, theirs := *a.Mode, b.Mode.Report
	mode.Report = ruleset.Report{Entrant: both(mode.Report.Entrant, theirs.Entrant), Game: both(mode.Report.Game, theirs.Game)}
	a.Mode, a.Words = &mode, p.Words
	return oddsPage{a}
}

func (p oddsPage) edit(edit ruleEdit) {
	if stdout.Line(screen.Heading, "%s", p.word("rules")); len(edit.Cells)+len(edit.Scripts) == 0 {
		stdout.Line(screen.Plain, "  %s", p.word("same_rules"))
	}
	p.cells(edit.Cells)
	for _, script := range edit.Scripts {
		p.script(script)
	}
	if edit.Goldens.Total > 0 {
		p.goldens(edit.Goldens)
	}
}

func (p oddsPage) cells(cells []compare.Cell) {
	var rows [][]string
	for _, cell := range cells {
		change := screen.Paint(screen.Bad, cell.Before) + " → " + screen.Paint(screen.Good, cell.After)
		if cell.Before == "" {
			change = screen.Paint(screen.Good, p.word("added")+": "+cell.After)
		} else if cell.After == "" {
			change = screen.Paint(screen.Bad, p.word("removed")+": "+cell.Before)
		}
		rows = append(rows, []string{screen.Paint(screen.Strong, cell.Path), change, screen.Paint(screen.Faint, cell.Where+p.from(cell.From))})
		if cell.Kept != "" {
			rows = append(rows, []string{"", screen.Paint(screen.Plain, p.word("kept")+": "+cell.Kept), ""})
		}
	}
	stdout.Columns("  ", rows)
}

func (p oddsPage) from(variants string) string {
	if variants == "" {
		return ""
	}
	return " (" + ruletext.Say(p.Words, "from", "value", variants) + ")"
}

var diffStyles = map[string]lipgloss.Style{"+": screen.Good, "-": screen.Bad, " ": screen.Plain}

func (p oddsPage) script(script compare.Script) {
	name := script.Name
	if len(script.UsedBy) > 0 {
		name += " (" + strings.Join(script.UsedBy, ", ") + ")"
	}
	stdout.Painted("  " + screen.Paint(screen.Strong, name) + "  " + screen.Paint(screen.Plain, p.word(script.Change)+p.from(script.From)))
	for i, line := range strings.Split(strings.TrimSuffix(script.Diff, "\n"), "\n") {
		style, ok := diffStyles[line[:min(len(line), 1)]]
		if !ok || i < 2 { // the two files, and the heads of hunks
			style = screen.Faint
		}
		stdout.Line(style, "    %s", line)
	}
}

func (p oddsPage) goldens(goldens compare.Goldens) {
	stdout.Gap()
	stdout.Line(screen.Heading, "%s", p.word("goldens"))
	stdout.Line(screen.Plain, "  %s", p.word("goldens_differ", "differ", len(goldens.Changed), "count", goldens.Total))
	for _, golden := range goldens.Changed {
		var rows [][]string
		add := func(label string, style lipgloss.Style, text string) {
			rows = append(rows, append(headings(p.word(label)), screen.Paint(style, text)))
		}
		if golden.Expected != "" {
			add("was", screen.Bad, golden.Expected)
		}
		if add("now", screen.Good, golden.Actual); golden.Before != nil {
			add("result", screen.Plain, p.ending(golden.Before)+" → "+p.ending(golden.After))
		}
		stdout.Line(screen.Strong, "  %s", golden.Where)
		stdout.Columns("    ", rows)
	}
}

func (p oddsPage) ending(ending *compare.Ending) string {
	if ending == nil {
		return p.word("no_result")
	}
	result := p.word("draw")
	if len(ending.Winners) > 0 {
		result = strings.Join(ending.Winners, ", ")
	}
	return fmt.Sprintf("%s (%s: %d)", result, p.field("round"), ending.Rounds)
}

func (p oddsPage) shift(shift *compare.Shift) {
	stdout.Gap()
	p.heading(shift.Before, shift.Before.Partial)
	rows := [][]string{headings("", p.word("was"), p.word("now"), p.word("shift"))}
	for _, m := range p.measures(shift.Before) {
		rows = append(rows, m.shift(shift))
	}
	if showFigures(rows, 1, 3); shift.Margins != nil {
		stdout.Line(screen.Faint, "  %s", p.word("same_dice"))
	}
}

// shift returns the cells of a measure's label, its two figures, and their difference.
func (m measure) shift(shift *compare.Shift) []string {
	change := m.of(&shift.Change)
	if m.chance {
		change *= 100
	}
	change = math.Round(100*change)/100 + 0 // adding 0 makes -0 into 0
	return []string{
		screen.Paint(screen.Plain, m.label), m.number(m.of(&shift.Before.Figures)), m.number(m.of(&shift.After.Figures)),
		screen.Paint(screen.Plain.Bold(change != 0), fmt.Sprintf("%+.2f", change)) + m.margin(shift.Margins),
	}
}
