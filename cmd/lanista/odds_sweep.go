package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func (f *weighFlags) weighSweep(ctx context.Context, setup ruleset.Setup, args []string, options odds.Options, progress func(float64)) (findings, error) {
	axes, err := odds.ParseAxes(f.sweeps)
	if err != nil {
		return findings{}, err
	}
	sweep, err := weighRows(ctx, axes, func(values []string) (ruleset.Setup, error) { return f.swept(setup, args, axes, values) }, options, progress)
	return findings{sweep, func() { oddsPage{setup}.sweep(sweep, axes[len(axes)-1]) }, func() error {
		var games []csvGame
		for _, row := range sweep.Rows {
			games = append(games, csvGame{row.Values, row.Result})
		}
		return oddsCSV(setup, sweep.Paths, games)
	}}, err
}

// weighRows shares a simulation's work among the rows of a sweep, which it judges by the first and the last.
func weighRows(ctx context.Context, axes []odds.Axis, load func([]string) (ruleset.Setup, error), options odds.Options, progress func(float64)) (*odds.Sweep, error) {
	rows, first, last := int64(1), []string{}, []string{}
	for _, axis := range axes {
		rows, first, last = rows*int64(len(axis.Values)), append(first, axis.Values[0]), append(last, axis.Values[len(axis.Values)-1])
	}
	a, errFirst := load(first)
	b, errLast := load(last)
	if err := cmp.Or(errFirst, errLast); err != nil {
		return nil, err
	}
	return odds.WeighSweep(ctx, axes, load, options.Afford(2*sim.DefaultWork/rows, a, b).WeighOne, progress)
}

// swept returns the setup with a value for each axis: first those of the rules, and then those of the entrants.
func (f *weighFlags) swept(setup ruleset.Setup, args []string, axes []odds.Axis, values []string) (_ ruleset.Setup, err error) {
	flags, cells := f.gameFlags, make([]state.Record, len(setup.Entrants))
	for n, axis := range axes {
		if i, field := sweptEntrant(setup, axis.Path); i >= 0 {
			cells[i].Add(field, values[n])
		} else {
			flags.sets = append(slices.Clip(flags.sets), axis.Path+"="+values[n])
		}
	}
	if len(flags.sets) > len(f.sets) {
		setup, err = flags.setup(args)
	}
	setup.Entrants = slices.Clone(setup.Entrants)
	for i := 0; i < min(len(cells), len(setup.Entrants)) && err == nil; i++ {
		if cells[i].Names() != nil {
			setup.Entrants[i].Fields, err = sweptFields(setup, setup.Entrants[i], &cells[i])
		}
	}
	return setup, err
}

// sweptEntrant returns the entrant and the field of a path such as Flamma.experience, or -1 for any other path.
func sweptEntrant(setup ruleset.Setup, path string) (int, string) {
	dot := strings.LastIndex(path, ".")
	if dot < 0 || setup.Rules.Doc.Get(path[:dot]) != nil {
		return -1, ""
	}
	return slices.IndexFunc(setup.Entrants, func(e vm.Entrant) bool { return entry.Key(e.Name) == entry.Key(path[:dot]) }), path[dot+1:]
}

// sweptFields lays cells over an entrant's fields. They may replace what a file gave, but not what was typed beside them.
func sweptFields(setup ruleset.Setup, entrant vm.Entrant, cells *state.Record) (*state.Record, error) {
	parsed, err := entry.Setup(setup.Rules, setup.Mode.Name, []entry.Row{{Kind: entrant.Kind, Cells: cells}})
	if err != nil {
		return nil, err
	}
	fields := parsed.Entrants[0].Fields
	if len(fields.Names()) < len(cells.Names()) {
		return nil, fault.BadInput(fmt.Errorf("%s cannot be swept; choose a field that the rules declare", strings.Join(cells.Names(), " by ")))
	}
	for name, v := range entrant.Fields.All {
		if fields.Index(name) < 0 {
			fields.Add(name, v)
		} else if entrant.Place.File == "" {
			return nil, fault.BadInput(fmt.Errorf("%s.%s is given twice, with the entrant and by --sweep; keep one", entrant.Name, name))
		}
	}
	return fields, nil
}

func (p oddsPage) sweep(sweep *odds.Sweep, last odds.Axis) {
	p.heading(sweep.Rows[0].Result, sweep.Partial)
	rows := [][]string{headings(sweep.Paths...)}
	for _, row := range sweep.Rows {
		rows = append(rows, rowHeadings(row.Values))
	}
	for _, m := range p.measures(sweep.Rows[0].Result) {
		rows[0] = append(rows[0], headings(m.label)...)
		for i, row := range sweep.Rows {
			rows[i+1] = append(rows[i+1], m.cell(row.Result))
		}
	}
	if showFigures(rows, len(sweep.Paths), len(rows[0])-1); len(sweep.Paths) > 1 {
		p.grid(sweep, last)
	}
}

// grid shows the first entrant's chances, with a column for each value of the last axis.
func (p oddsPage) grid(sweep *odds.Sweep, across odds.Axis) {
	down := len(sweep.Paths) - 1
	rows := [][]string{headings(slices.Concat(sweep.Paths[:down], across.Values)...)}
	for line := range slices.Chunk(sweep.Rows, len(across.Values)) {
		row := rowHeadings(line[0].Values[:down])
		for _, cell := range line {
			row = append(row, leadCell(cell.Result))
		}
		rows = append(rows, row)
	}
	stdout.Gap()
	showFigures(rows, down, len(rows[0])-1)
	stdout.Gap()
	stdout.Line(screen.Faint, "%s", p.word("grid", "who", p.name(p.Entrants[0].Name), "path", across.Path))
}

func rowHeadings(texts []string) (cells []string) {
	for _, text := range texts {
		cells = append(cells, screen.Paint(screen.Strong, text))
	}
	return cells
}
