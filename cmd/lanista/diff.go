package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"lanista/vm"
	"lanista/vm/compare"
)

type diffFlags struct {
	gameFlags
	gamesFlags
	csv bool
}

// A ruleEdit is all that diff finds.
type ruleEdit struct {
	Cells   []compare.Cell   `json:"cells"`
	Scripts []compare.Script `json:"scripts"`
	Goldens compare.Goldens  `json:"goldens"`
	Odds    *compare.Shift   `json:"odds"`
}

func init() { register(weighing, diffCommand) }

func diffCommand() *cobra.Command {
	var flags diffFlags
	command := &cobra.Command{
		Use:   "diff RULESET RULESET [ENTRANT...]",
		Short: "Show what a rule edit changes, and what it does to the odds",
		Long: "Show the cells, formulas and hooks that differ, which goldens of the first ruleset go differently under\n" +
			"the second, and the shift in the odds: exact where that is possible, and otherwise simulated on the same dice.",
		Example: "  lanista diff ave-imperator sharp-trident.toml\n  lanista diff ave-imperator my-variant gaul samnite",
		Args:    takes(2, anyNumber, "two rulesets: the one before the edit, and the one after"),
		RunE:    func(_ *cobra.Command, args []string) error { return diff(&flags, args) },
	}
	flags.gameFlags.add(command)
	flags.gamesFlags.add(command)
	command.Flags().BoolVar(&flags.csv, "csv", false, "print the odds before and after as CSV")
	command.MarkFlagsMutuallyExclusive("json", "csv")
	return command
}

func diff(flags *diffFlags, args []string) error {
	options, err := flags.options()
	if err != nil {
		return err
	}
	a, err := flags.setup(append([]string{args[0]}, args[2:]...))
	if err != nil {
		return err
	}
	b, errEntry := flags.rival(a, args[1], args[2:])
	if b.Rules == nil {
		return errEntry
	}
	edit := ruleEdit{Cells: compare.Cells(a.Rules, b.Rules), Scripts: compare.Scripts(a.Rules, b.Rules)}
	err = interruptibly(func(ctx context.Context, progress func(float64)) (err error) {
		if edit.Goldens, err = compare.Replay(ctx, a.Rules.Home, b.Rules.Home, progress); err == nil && errEntry == nil {
			edit.Odds, err = compare.Odds(ctx, a, b, compare.Options{Sim: options, Progress: progress})
		}
		return err
	})
	// What differs is worth showing even where the odds cannot be had.
	return errors.Join(flags.print(edit, a, b), errEntry, saveFailure(err))
}

// rival sets up a's game under other rules. After a refused entry, the setup still has those rules.
func (f *diffFlags) rival(a vm.Setup, ref string, entrants []string) (vm.Setup, error) {
	rules, words, err := f.open(ref)
	if err != nil {
		return vm.Setup{}, err
	}
	if len(entrants) == 0 && f.entrants == "" {
		entrants = a.Mode.Sample
	}
	same := f.gameFlags
	same.mode = a.Mode.Name
	b, err := same.enter(rules, words, entrants, nil)
	b.Rules = rules
	return b, err
}

func (f *diffFlags) print(edit ruleEdit, a, b vm.Setup) error {
	if edit.Odds != nil {
		a.Mode = reportingBoth(a.Mode, b.Mode)
	}
	switch {
	case f.json:
		return stdout.JSON(edit)
	case !f.csv:
		oddsPage{a}.edit(edit)
	case edit.Odds != nil:
		return oddsCSV(a, []string{"rules"}, []csvGame{{[]string{a.Rules.Home.Name}, edit.Odds.Before}, {[]string{b.Rules.Home.Name}, edit.Odds.After}})
	}
	return nil
}
