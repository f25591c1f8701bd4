package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/author/scaffold"
	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/tune"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

type tuneFlags struct {
	weighFlags
	gamesFlags
	request tune.Request
	file    string
	force   bool
}

func init() { register(weighing, tuneCommand) }

func tuneCommand() *cobra.Command {
	var flags tuneFlags
	command := &cobra.Command{
		Use:   "tune RULESET [ENTRANT...] [-o FILE]",
		Short: "Find the smallest changes that make a match even",
		Long: "Find the smallest changes that make a match even, or that reach another goal. It lists the best few,\n" +
			"with what they do to other pairings, and saves the first as a variant. Ctrl-C stops, and shows the best so far.",
		Example: "  lanista tune ave-imperator retiarius murmillo -o even.toml\n  lanista tune ave-imperator --goal rounds=6\n" +
			"  lanista tune ave-imperator --goal retiarius.wins=60% --vary records.styles.retiarius.attack=3..8",
		Args: takes(1, anyNumber, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error { return saveFailure(flags.tune(args)) },
	}
	flags.gameFlags.add(command)
	flags.who.add(command)
	flags.gamesFlags.add(command)
	command.Flag("games").Usage = "how many `GAMES` confirm a change, in a game too large for exact odds (default: a few seconds' worth)"
	command.Flags().BoolVar(&flags.all, "all", false, "tune every legal pairing of the kinds, or of the entrants given")
	command.Flags().StringArrayVar(&flags.request.Vary, "vary", nil, "change only this cell: `PATH=1..5`, or a PATH alone for small steps in all below it")
	command.Flags().StringArrayVar(&flags.request.Goals, "goal", nil, "aim for a `FIGURE` such as NAME.wins=60%, dead=10% or rounds=6 (default: even)")
	command.Flags().Float64Var(&flags.request.Within, "within", 0, "how many `POINTS` off the goal are near enough (default: 1 for an exact chance)")
	command.Flags().StringVarP(&flags.file, "output", "o", "", "save the best change as a variant in this `FILE`, such as even.toml")
	command.Flags().BoolVar(&flags.force, "force", false, "replace whatever that file holds")
	return command
}

func (f *tuneFlags) tune(args []string) error {
	games, err := f.options()
	if err != nil {
		return err
	} else if within := f.request.Within; f.command.Flag("within").Changed && !(0 < within && within <= 100) {
		return fault.BadInput(fmt.Errorf("cannot come within %v points; give --within a number over 0, up to 100", within))
	}
	setup, err := f.field(args)
	if err != nil {
		return err
	} else if err := f.checkFile(setup.Rules); err != nil {
		return fault.BadInput(err)
	}
	page := tunePage{oddsPage: oddsPage{setup}}
	err = interruptibly(func(ctx context.Context, progress func(float64)) (err error) {
		f.request.Setup, f.request.All = setup, f.all
		f.request.Options = odds.Options{Seating: f.who.seat, Exact: onProcessorTime, Sim: games, Progress: progress}
		page.Report, err = tune.Search(ctx, f.request)
		return err
	})
	if err != nil {
		return err
	}
	if f.file != "" && page.Reached() && !page.Partial {
		if err = fault.BadInput(f.save(setup.Rules, page.Findings[0].Rules)); err == nil {
			page.File = f.file
		}
	} else if !page.Now.Reached && !page.Reached() {
		err = errReported
	}
	if f.json {
		return cmp.Or(stdout.JSON(page), err)
	}
	page.show()
	f.who.tell()
	return err
}

// checkFile refuses before the work what would be refused after it.
func (f *tuneFlags) checkFile(rules *ruleset.Ruleset) error {
	isPart := func(layer *ruleset.Layer) bool {
		inside, err := filepath.Rel(disk.Files.Full(layer.Home.Dir()), disk.Files.Full(f.file))
		return layer.Home.Path != "" && (disk.Files.Same(layer.Home.Path, f.file) ||
			err == nil && !layer.Home.Single && layer.Home.Holds(layer.Home.FileName(filepath.ToSlash(inside))))
	}
	switch _, err := os.Stat(filepath.Dir(f.file) + string(filepath.Separator)); {
	case f.file == "" && f.force:
		return errors.New("--force is for -o; leave it out")
	case f.file == "":
		return nil
	case !strings.EqualFold(filepath.Ext(f.file), ".toml"):
		return fault.Place{File: f.file}.Say("ui.tune.ending")
	case slices.ContainsFunc(rules.Layers, isPart):
		return fault.Place{File: f.file}.Say("ui.tune.own")
	case err != nil:
		return textfile.Failed(f.file, "write", err)
	}
	return textfile.Check(disk.Files, f.file, onlyNew(f.force))
}

// save keeps what --set changed too, since the odds were found with it.
func (f *tuneFlags) save(rules, tuned *ruleset.Ruleset) error {
	saved, _ := ruleset.Load(rules.Home) // only its TOML is wanted
	text, err := scaffold.Changes(filepath.Dir(f.file), saved, tuned)
	if err != nil {
		return err
	}
	return disk.Files.Replace(f.file, text, onlyNew(f.force))
}
