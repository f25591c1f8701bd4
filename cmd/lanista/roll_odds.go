package main

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"

	"lanista/cmd/lanista/screen"
	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// A chart gathers the totals at either end whose chances come to less than this, if it would be longer than longChart.
const (
	faintTail = 0.00005
	longChart = 40
)

type diceOdds struct {
	Dice       string        `json:"dice"`
	Mean       float64       `json:"mean"`
	Unresolved float64       `json:"unresolved"`
	Outcomes   []diceOutcome `json:"outcomes"`
}

type diceOutcome struct {
	Value   int     `json:"value"`
	Chance  float64 `json:"chance"`
	AtLeast float64 `json:"at_least"`
	AtMost  float64 `json:"at_most"`
}

func rollOdds(flags *rollFlags, expr *dice.Expr) error {
	odds, err := expr.Odds()
	if err != nil {
		return fault.BadInput(err)
	}
	found := diceOdds{expr.String(), odds.Mean(), odds.Unresolved, make([]diceOutcome, len(odds.Outcomes))}
	var below, above float64 // each summed from its own end, so that a small tail keeps its digits
	for i, outcome := range odds.Outcomes {
		below += outcome.Chance
		found.Outcomes[i] = diceOutcome{Value: outcome.Value, Chance: outcome.Chance, AtMost: min(below, 1)}
	}
	for i, outcome := range slices.Backward(odds.Outcomes) {
		above += outcome.Chance
		found.Outcomes[i].AtLeast = min(above, 1)
	}
	switch {
	case flags.json:
		return stdout.JSON(found)
	case flags.csv:
		return found.csv()
	}
	found.show(oddsPage{ruleset.Setup{Words: lang.New(nil, flags.wanted(), "")}})
	return nil
}

func (d diceOdds) csv() error {
	rows := [][]string{{"value", "chance", "at_least", "at_most"}}
	for _, o := range d.Outcomes {
		rows = append(rows, []string{strconv.Itoa(o.Value), csvNumber(o.Chance), csvNumber(o.AtLeast), csvNumber(o.AtMost)})
	}
	return csv.NewWriter(stdout).WriteAll(rows)
}

func (d diceOdds) show(page oddsPage) {
	stdout.Line(screen.Heading, "%s", page.word("dice", "dice", d.Dice, "mean", fmt.Sprintf("%.2f", d.Mean)))
	rows := [][]string{headings(page.word("total"), page.word("chance"), page.word("at_least"), page.word("at_most"))}
	first, last, likeliest := 0, len(d.Outcomes)-1, 0.0
	for long := last >= longChart; long && d.Outcomes[first].AtMost < faintTail; {
		first++
	}
	for long := len(d.Outcomes) > longChart; long && d.Outcomes[last].AtLeast < faintTail; {
		last--
	}
	if first > 0 {
		rows = append(rows, headings(fmt.Sprint("<", d.Outcomes[first].Value), percentage(d.Outcomes[first-1].AtMost)))
	}
	for _, o := range d.Outcomes {
		likeliest = max(likeliest, o.Chance)
	}
	for _, o := range d.Outcomes[first : last+1] {
		rows = append(rows, []string{strconv.Itoa(o.Value), percentage(o.Chance), percentage(o.AtLeast), percentage(o.AtMost), chartBar(o.Chance / likeliest)})
	}
	if last+1 < len(d.Outcomes) {
		rows = append(rows, headings(fmt.Sprint(">", d.Outcomes[last].Value), percentage(d.Outcomes[last+1].AtLeast)))
	}
	showFigures(rows, 0, 3)
}
