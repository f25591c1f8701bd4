package main

import (
	"encoding/csv"
	"slices"
	"strconv"

	"lanista/cmd/internal/odds"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// A csvGame is one result, after the cells that say which game it is.
type csvGame struct {
	keys   []string
	result *odds.Result
}

// oddsCSV prints a row for each entrant of each game. Headings are the rules' own names, in any language.
func oddsCSV(setup ruleset.Setup, keys []string, games []csvGame) error {
	report := setup.Mode.Report
	names := slices.Concat([]string{"win", "draw"}, report.Entrant)
	for _, field := range report.Game {
		names = append(names, "game."+field)
	}
	header := slices.Concat(keys, []string{"entrant"}, names)
	simulated := slices.ContainsFunc(games, func(g csvGame) bool { return g.result != nil && g.result.Margins != nil })
	if simulated {
		for _, name := range names {
			header = append(header, name+"_margin")
		}
		header = append(header, "games", "seed")
	}
	rows := [][]string{csvTexts(append(header, "method", "player")...)}
	for _, game := range games {
		for i := 0; game.result != nil && i < len(game.result.Entrants); i++ {
			r := game.result
			row := slices.Concat(csvTexts(game.keys...), csvTexts(r.Entrants[i].Name), csvFigures(setup, &r.Figures, i))
			if r.Margins != nil {
				row = append(append(row, csvFigures(setup, r.Margins, i)...), strconv.Itoa(r.Games), strconv.FormatUint(*r.Seed, 10))
			} else if simulated {
				row = append(row, make([]string, len(header)-len(row))...)
			}
			rows = append(rows, append(row, r.Method, csvTexts(r.Players[i].Who)[0]))
		}
	}
	return csv.NewWriter(stdout).WriteAll(rows)
}

func csvFigures(setup ruleset.Setup, figures *odds.Figures, entrant int) []string {
	own := figures.Entrants[entrant]
	cells := []string{csvNumber(own.Win), csvNumber(figures.Draw)}
	for _, field := range setup.Mode.Report.Entrant {
		cells = append(cells, csvNumber(own.Means[field]))
	}
	for _, field := range setup.Mode.Report.Game {
		cells = append(cells, csvNumber(figures.Means[field]))
	}
	return cells
}

func csvNumber(x float64) string { return strconv.FormatFloat(x, 'g', -1, 64) }

// csvTexts keeps texts as text in a spreadsheet. A whole number is left as one.
func csvTexts(texts ...string) []string {
	cells := make([]string, len(texts))
	for i, text := range texts {
		cells[i] = textfile.Plain(text)
		if _, err := strconv.Atoi(text); err != nil {
			cells[i] = entry.GuardCell(cells[i])
		}
	}
	return cells
}
