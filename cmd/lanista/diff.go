package main

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/author/compare"
	"lanista/cmd/internal/odds"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
)

type diffFlags struct {
	gameFlags
	gamesFlags
	who seating
	csv bool
}

// A ruleEdit is all that diff finds.
type ruleEdit struct {
	Cells            []compare.Cell   `json:"cells"`
	Scripts          []compare.Script `json:"scripts"`
	Goldens          compare.Goldens  `json:"goldens"`
	Odds             *compare.Shift   `json:"odds"` // of the entrants given, or else of Touched's Main
	*compare.Touched                  // if no entrants are given
}

func init() { register(weighing, diffCommand) }

func diffCommand() *cobra.Command {
	var flags diffFlags
	command := &cobra.Command{
		Use:   "diff RULESET RULESET [ENTRANT...]",
		Short: "Show what a rule edit changes, and what it does to the odds",
		Long: "Show the cells, formulas and hooks that differ, which goldens of the first ruleset go differently under\n" +
			"the second, and the shift in the odds: exact where that is possible, and otherwise simulated on the same dice.\n" +
			"With no entrants, it looks for the pairings that the edit touches, and shows the largest shift first.",
		Example: "  lanista diff ave-imperator sharp-trident.toml\n  lanista diff ave-imperator my-variant gaul samnite",
		Args:    takes(2, anyNumber, "two rulesets: the one before the edit, and the one after"),
		RunE:    func(_ *cobra.Command, args []string) error { return diff(&flags, args) },
	}
	flags.gameFlags.add(command)
	flags.gamesFlags.add(command)
	flags.who.add(command)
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
	if err := flags.choose(a, b, args[2:]); err != nil {
		return err
	}
	edit := ruleEdit{Cells: compare.Cells(a.Rules, b.Rules), Scripts: compare.Scripts(a.Rules, b.Rules)}
	err = interruptibly(func(ctx context.Context, progress func(float64)) (err error) {
		if edit.Goldens, err = compare.Replay(ctx, a.Rules.Home, b.Rules.Home, progress); err != nil {
			return err
		}
		options := odds.Options{Seating: flags.who.seat, Exact: onProcessorTime, Sim: options, Progress: progress}
		if flags.noEntrants(a, args[2:]) {
			// If nothing can be played, the sample goes on to show why.
			if err = flags.search(ctx, &edit, a, b, args[2:], options); err != nil || edit.Playable() || edit.Partial {
				return err
			}
		}
		if errEntry == nil {
			edit.Odds, err = compare.Odds(ctx, a, b, options)
		}
		return cmp.Or(errEntry, err)
	})
	// What differs is worth showing even where the odds cannot be had.
	return errors.Join(flags.print(edit, a, b), saveFailure(err))
}

// choose reads who plays. With no entrants, any kind of either ruleset may.
func (f *diffFlags) choose(a, b ruleset.Setup, entrants []string) error {
	field := a
	if f.noEntrants(a, entrants) {
		field.Entrants = slices.Concat(a.Entrants, odds.Kinds(a))
		if b.Mode != nil {
			field.Mode, field.Entrants = b.Mode, append(field.Entrants, odds.Kinds(b)...)
		}
		slices.SortStableFunc(field.Entrants, func(x, y vm.Entrant) int { return cmp.Compare(x.Name, y.Name) })
		field.Entrants = slices.CompactFunc(field.Entrants, func(x, y vm.Entrant) bool { return x.Name == y.Name })
	}
	err := f.who.choose(field)
	if other := field; err == nil && f.who.choice.Notes(field) == nil {
		other.Rules = b.Rules
		warnOf(f.who.choice, other)
	}
	return err
}

// search weighs the pairings that the edit touches.
func (f *diffFlags) search(ctx context.Context, edit *ruleEdit, a, b ruleset.Setup, game []string, options odds.Options) (err error) {
	var only *ruleset.Mode
	if f.mode != "" {
		only = a.Mode
	}
	if edit.Touched, err = compare.Search(ctx, a.Rules, b.Rules, only, game, options); edit.Main != nil {
		edit.Odds = edit.Main.Shift
	}
	return err
}

// rival sets up a's game under other rules. After a refused entry, the setup still has those rules.
func (f *diffFlags) rival(a ruleset.Setup, ref string, entrants []string) (ruleset.Setup, error) {
	rules, words, err := f.open(ref)
	if err != nil {
		return ruleset.Setup{}, err
	}
	if f.noEntrants(a, entrants) {
		entrants = slices.Concat(a.Mode.Sample, entrants)
	}
	same := f.gameFlags
	same.mode = a.Mode.Name
	b, err := same.enter(rules, words, entrants, nil)
	b.Rules = rules
	return b, err
}

func (f *diffFlags) print(edit ruleEdit, a, b ruleset.Setup) error {
	switch {
	case f.json:
		return stdout.JSON(edit)
	case f.csv:
		return editCSV(edit, a, b)
	}
	page := oddsPage{a}
	if page.edit(edit); edit.Touched != nil {
		page.touched(edit.Touched)
	} else if edit.Odds != nil {
		page.comparing(a, b).shift(edit.Odds)
	}
	if edit.Odds != nil {
		f.who.tell()
	}
	return nil
}

// editCSV prints the results before and after. Pairings that were searched for have a column to tell them apart.
func editCSV(edit ruleEdit, a, b ruleset.Setup) error {
	keys, pairings := []string{"rules"}, []*compare.Pairing{{Shift: edit.Odds, A: a, B: b}}
	if edit.Touched != nil && len(edit.Pairings) > 0 {
		keys, pairings = append(keys, "pairing"), edit.Pairings
	} else if edit.Odds == nil {
		return nil
	} else if edit.Touched != nil {
		keys, pairings = append(keys, "pairing"), []*compare.Pairing{edit.Main}
	}
	var games []csvGame
	for _, p := range pairings {
		name := strings.Join(p.Entrants, " ")
		games = append(games, csvGame{[]string{a.Rules.Home.Name, name}[:len(keys)], p.Before}, csvGame{[]string{b.Rules.Home.Name, name}[:len(keys)], p.After})
	}
	return oddsCSV(oddsPage{a}.comparing(pairings[0].A, pairings[0].B).Setup, keys, games)
}
