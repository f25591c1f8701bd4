package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"slices"
	"strconv"

	"lanista/cmd/internal/odds"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/toml"
)

// A chart has at most so many bars, beside those of its tails.
const mostBars = 24

// A bar is some values of a distribution.
type bar struct {
	label  string
	chance float64
}

// barsOf gathers outcomes, which are in order, into few enough bars.
func barsOf(outcomes []odds.Outcome) (bars []bar) {
	var tail []bar
	if len(outcomes) > mostBars {
		first, last := 0, len(outcomes)-1
		for chanceOf(outcomes[:first+1]) < faintTail {
			first++
		}
		for chanceOf(outcomes[last:]) < faintTail {
			last--
		}
		if first > 0 {
			bars = []bar{{"<" + brief(outcomes[first].Value), chanceOf(outcomes[:first])}}
		}
		if last+1 < len(outcomes) {
			tail = []bar{{">" + brief(outcomes[last].Value), chanceOf(outcomes[last+1:])}}
		}
		outcomes = outcomes[first : last+1]
	}
	if len(outcomes) > mostBars {
		return slices.Concat(bars, binned(outcomes), tail)
	}
	for _, o := range outcomes {
		bars = append(bars, bar{brief(o.Value), o.Chance})
	}
	return append(bars, tail...)
}

func binned(outcomes []odds.Outcome) (bars []bar) {
	low, high := outcomes[0].Value, outcomes[len(outcomes)-1].Value
	whole := !slices.ContainsFunc(outcomes, func(o odds.Outcome) bool { return o.Value != math.Floor(o.Value) })
	width := (high - low) / mostBars
	if whole {
		width = math.Floor(width) + 1
	}
	for _, o := range outcomes {
		for float64(len(bars)) <= min((o.Value-low)/width, mostBars-1) {
			from := low + float64(len(bars))*width
			label := brief(from) + ".." + brief(from+width)
			if whole {
				label = toml.Span{Low: int(from), High: int(min(from+width-1, high))}.String()
			}
			bars = append(bars, bar{label: label})
		}
		bars[len(bars)-1].chance += o.Chance
	}
	return bars
}

func chanceOf(outcomes []odds.Outcome) (sum float64) {
	for _, o := range outcomes {
		sum += o.Chance
	}
	return sum
}

// brief writes a number with at most three decimals.
func brief(x float64) string { return strconv.FormatFloat(math.Round(1000*x)/1000+0, 'f', -1, 64) }

// distribution shows bars under a title, with margins if they come of so many games.
func (p oddsPage) distribution(title, label string, bars []bar, games int) {
	rows, likeliest, atLeast := [][]string{headings(label, p.word("chance"), p.word("at_least"))}, 0.0, make([]float64, len(bars)+1)
	for i, b := range slices.Backward(bars) {
		likeliest, atLeast[i] = max(likeliest, b.chance), atLeast[i+1]+b.chance
	}
	for i, b := range bars {
		chance := percentage(b.chance)
		if games > 0 {
			chance += plusMinus(100 * odds.ChanceMargin(b.chance, games))
		}
		rows = append(rows, []string{screen.Paint(screen.Plain, b.label), chance, percentage(atLeast[i]), chartBar(b.chance / likeliest)})
	}
	stdout.Gap()
	stdout.Line(screen.Heading, "%s", title)
	showFigures(rows, 0, 2)
}

// charts shows the distributions that were asked for, or with none, that of a simulation's lengths.
func (p oddsPage) charts(r *odds.Result) {
	if r.Charts == nil && len(r.Lengths) > 1 {
		var lengths []odds.Outcome
		for _, length := range r.Lengths {
			lengths = append(lengths, odds.Outcome{Value: float64(length.Rounds), Chance: float64(length.Games) / float64(r.Games)})
		}
		p.distribution(p.word("lengths"), p.field("round"), barsOf(lengths), r.Games)
	}
	for _, chart := range r.Charts {
		title, flags, bars := p.field(chart.Name), r.Flags.Game, barsOf(chart.Outcomes)
		if chart.Entrant != "" {
			title, flags = p.name(chart.Entrant)+": "+title, r.Flags.Entrant
		}
		for i := 0; i < len(bars) && slices.Contains(flags, chart.Name); i++ {
			bars[i].label = p.Words.Say("ui.value", "value", bars[i].label == "1")
		}
		p.distribution(title, "", bars, r.Games)
	}
}

// events shows a row for each message, and a column for each entrant that any of them names.
func (p oddsPage) events(r *odds.Result) {
	rows, named := [][]string{headings("", p.word("once"), p.word("a_game"))}, []string{}
	for _, entrant := range r.Entrants {
		if slices.ContainsFunc(r.Events, func(e odds.Event) bool { return e.Entrant == entrant.Name }) {
			rows[0], named = append(rows[0], headings(p.name(entrant.Name))...), append(named, entrant.Name)
		}
	}
	for _, e := range r.Events {
		mean := fmt.Sprintf("%.2f", e.Mean) + plusMinus(e.Margin)
		if e.Entrant == "" {
			row := []string{screen.Paint(screen.Strong, e.Message), percentage(e.Chance) + plusMinus(100*e.ChanceMargin), mean}
			rows = append(rows, append(row, make([]string, len(named))...))
		} else {
			rows[len(rows)-1][3+slices.Index(named, e.Entrant)] = mean
		}
	}
	stdout.Gap()
	stdout.Line(screen.Heading, "%s", p.word("events"))
	if showFigures(rows, 1, len(rows[0])-1); len(named) > 0 {
		stdout.Line(screen.Faint, "  %s", p.word("events_who"))
	}
}

func chartsCSV(r *odds.Result) error {
	rows := [][]string{{"name", "entrant", "value", "chance", "margin"}}
	for _, chart := range r.Charts {
		for _, o := range chart.Outcomes {
			rows = append(rows, append(csvTexts(chart.Name, chart.Entrant), csvNumber(o.Value), csvNumber(o.Chance), csvNumber(o.Margin)))
		}
	}
	return csv.NewWriter(stdout).WriteAll(rows)
}

func eventsCSV(r *odds.Result) error {
	rows := [][]string{{"event", "entrant", "mean", "margin", "chance", "chance_margin"}}
	for _, e := range r.Events {
		rows = append(rows, append(csvTexts(e.Message, e.Entrant), csvNumber(e.Mean), csvNumber(e.Margin), csvNumber(e.Chance), csvNumber(e.ChanceMargin)))
	}
	return csv.NewWriter(stdout).WriteAll(rows)
}
