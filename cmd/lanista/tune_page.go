package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lanista/cmd/internal/author/compare"
	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/tune"
	"lanista/cmd/lanista/screen"
	"lanista/vm/state"
)

// A tunePage shows what a tuning found.
type tunePage struct {
	oddsPage `json:"-"`
	*tune.Report
	File string `json:"file,omitempty"` // that the first finding is saved in
}

func (p tunePage) say(id string, pairs ...state.Value) string {
	return p.Words.Say("ui.tune."+id, pairs...)
}

func (p tunePage) show() {
	all := append([]*tune.Finding{p.Now}, p.Findings...)
	p.heading(all[len(all)-1].Lineups[0], p.Partial)
	for _, goal := range p.Goals {
		stdout.Line(screen.Plain, "%s", p.goal(goal))
	}
	if len(p.Findings) > 0 {
		p.changes()
	}
	p.pairings(p.say("odds"), all, func(f *tune.Finding) []*odds.Result { return f.Lineups }, true)
	if len(p.Now.Others) > 0 {
		p.pairings(p.say("others"), all, func(f *tune.Finding) []*odds.Result { return f.Others }, false)
	}
	if stdout.Gap(); !p.Now.Reached {
		stdout.Line(screen.Faint, "%s", p.say("tried", "count", p.Tried, "unplayable", p.Unplayable, "untried", p.Untried))
	}
	stdout.Line(screen.Plain, "%s", p.verdict())
}

func (p tunePage) verdict() string {
	switch {
	case p.Now.Reached:
		return p.say("already")
	case p.File != "":
		return p.say("saved", "file", quoted(p.File))
	case p.Partial:
		return p.say("stopped")
	case p.Reached():
		return p.say("unsaved")
	case len(p.Findings) == 0:
		return p.say("no_effect")
	}
	return p.say("missed", "points", brief(math.Ceil(10*p.Findings[0].Miss)/10))
}

// label names a goal's figure.
func (p tunePage) label(goal *tune.Goal) string {
	label := p.field(goal.Value)
	if goal.Value == tune.Wins || goal.Value == tune.Draw {
		label = p.word(goal.Value)
	}
	if goal.Value == tune.Wins && goal.Entrant == "" && len(p.Now.Lineups) == 1 {
		return p.name(p.Entrants[0].Name) + " " + label
	}
	return strings.TrimSpace(p.name(goal.Entrant) + " " + label)
}

func (p tunePage) goal(goal *tune.Goal) string {
	switch within := brief(goal.Within); {
	case goal.Value == tune.Even:
		return p.say("goal", "goal", p.say("even"), "within", within+"%")
	case goal.Chance:
		return p.say("goal", "goal", p.label(goal)+" "+brief(100*goal.Target)+"%", "within", within+"%")
	}
	return p.say("goal", "goal", p.label(goal)+" "+brief(goal.Target), "within", brief(goal.Within/100*cmp.Or(math.Abs(goal.Target), 1)))
}

func (p tunePage) changes() {
	var rows [][]string
	for i, f := range p.Findings {
		for j, c := range f.Changes {
			row := []string{"", screen.Paint(screen.Plain, c.Path), screen.Paint(screen.Bad, c.Was) + " → " + screen.Paint(screen.Good, c.Now)}
			if j == 0 {
				row[0] = screen.Paint(screen.Strong, strconv.Itoa(i+1))
			}
			rows = append(rows, row)
		}
	}
	title := p.say("nearest")
	if p.Reached() {
		title = p.say("smallest")
	}
	stdout.Gap()
	stdout.Line(screen.Heading, "%s", title)
	stdout.Columns("  ", rows)
}

// pairings shows a column for each finding. Of the line-ups that were not tuned, it only counts those that none moves.
func (p tunePage) pairings(title string, all []*tune.Finding, of func(*tune.Finding) []*odds.Result, tuned bool) {
	rows, same := [][]string{headings("", p.say("now"))}, 0
	for i := range all[1:] {
		rows[0] = append(rows[0], headings(strconv.Itoa(i+1))...)
	}
	for n, now := range of(all[0]) {
		var results []*odds.Result
		for _, f := range all {
			results = append(results, of(f)[n])
		}
		if now == nil || !tuned && !slices.ContainsFunc(results, func(r *odds.Result) bool { return moved(now, r) }) {
			same++
			continue
		} else if len(rows) > 1 {
			rows = append(rows, []string{""})
		}
		for _, m := range p.tuned(now, tuned) {
			rows = append(rows, figureRow(m, results, tuned))
		}
	}
	stdout.Gap()
	if stdout.Line(screen.Heading, "%s", title); len(rows) > 1 {
		showFigures(rows, 1, len(all))
	}
	if same > 0 {
		stdout.Line(screen.Faint, "  %s", p.say("unmoved", "count", same))
	}
	if !tuned && p.LeftOut > 0 {
		stdout.Line(screen.Faint, "  %s", p.say("left_out", "count", p.LeftOut))
	}
}

func moved(now, r *odds.Result) bool {
	return r == nil || !slices.EqualFunc(now.Entrants, r.Entrants, func(a, b odds.Entrant) bool { return math.Abs(a.Win-b.Win) < compare.Noise })
}

// tuned returns each entrant's wins, and for a line-up that was tuned, the figures of the other goals.
func (p tunePage) tuned(now *odds.Result, withGoals bool) (measures []measure) {
	for i, e := range now.Entrants {
		measures = append(measures, measure{p.name(e.Name) + " " + p.word("wins"), func(f *odds.Figures) float64 { return f.Entrants[i].Win }, true})
	}
	for _, goal := range p.Goals {
		if _, concerned := goal.Of(now, &now.Figures); concerned && withGoals && goal.Value != tune.Even && goal.Value != tune.Wins {
			measures = append(measures, measure{p.label(goal), func(f *odds.Figures) float64 { x, _ := goal.Of(now, f); return x }, goal.Chance})
		}
	}
	return measures
}

func figureRow(m measure, results []*odds.Result, tuned bool) []string {
	row := []string{screen.Paint(screen.Plain, m.label)}
	for i, r := range results {
		switch {
		case r == nil:
			row = append(row, screen.Paint(screen.Bad, "·"))
		case i > 0 && !tuned && !moved(results[0], r):
			row = append(row, screen.Paint(screen.Faint, "="))
		case r.Margins != nil && m.chance: // shorter, so that all the columns fit
			row = append(row, fmt.Sprintf("%.1f%%", 100*m.of(&r.Figures))+screen.Paint(screen.Faint, fmt.Sprintf(" ±%.1f", 100*m.of(r.Margins)+0.05)))
		default:
			row = append(row, m.cell(r))
		}
	}
	return row
}
