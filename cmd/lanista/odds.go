package main

import (
	"context"
	"errors"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/internal/odds/sim"
	"lanista/vm/rules/ruleset"
)

// weighFlags are those that odds and sim share.
type weighFlags struct {
	gameFlags
	who      seating
	all, csv bool
	strategy string
	sweeps   []string
	charts   []string
}

func (f *weighFlags) add(command *cobra.Command) {
	f.gameFlags.add(command)
	f.who.add(command)
	command.Flags().BoolVar(&f.all, "all", false, "weigh every legal pairing of the kinds, or of the entrants given")
	command.Flags().StringArrayVar(&f.sweeps, "sweep", nil, "one row for each value of an option, a cell or ENTRANT.FIELD: `PATH=1..5`; two make a grid")
	command.Flags().StringVar(&f.strategy, "strategy", "", "weigh each value of a `FIELD` that is chosen at entry against each, and find the best mix")
	command.Flags().StringArrayVar(&f.charts, "chart", nil, "chart the whole distribution of a `VALUE` at the end: a field or a formula")
	command.Flags().BoolVar(&f.csv, "csv", false, "print CSV")
	command.MarkFlagsMutuallyExclusive("all", "sweep", "strategy", "chart")
	command.MarkFlagsMutuallyExclusive("json", "csv")
}

func init() { register(weighing, oddsCommand) }

func oddsCommand() *cobra.Command {
	var flags weighFlags
	command := &cobra.Command{
		Use:   "odds RULESET [ENTRANT...]",
		Short: "Work out the exact chance of each result",
		Long:  "Work out the exact chance of each result, with bots making the choices unless --player says who.\nFor a game too large for that, use sim.",
		Example: "  lanista odds ave-imperator retiarius murmillo\n  lanista odds ave-imperator --all\n  lanista odds ave-imperator --chart rounds\n" +
			"  lanista odds ave-imperator --sweep records.styles.retiarius.attack=3..6\n" +
			"  lanista odds ave-imperator retiarius,experience=2 murmillo --player best\n  lanista odds ludi-munera --strategy tactic",
		Args: takes(1, anyNumber, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error {
			options := odds.Options{Method: odds.Exact, Exact: onProcessorTime}
			options.Exact.Shared = new(exact.Shared)
			return flags.weigh(args, options)
		},
	}
	flags.add(command)
	return command
}

var onProcessorTime = exact.Options{Clock: disk.ProcessorTime}

var errStopped = errors.New("stopped before there was any result")

// interruptibly runs long work with a progress bar. The first Ctrl-C ends its context, and a second the program.
func interruptibly(work func(ctx context.Context, progress func(float64)) error) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop)
	bar := newProgressBar()
	err := work(ctx, bar.show)
	if bar.clear(); errors.Is(err, context.Canceled) {
		return errStopped
	}
	return err
}

func (f *weighFlags) weigh(args []string, options odds.Options) error {
	setup, err := f.field(args)
	if err != nil {
		return err
	}
	options.Seating, options.Charts = f.who.seat, f.charts
	var weighed findings
	err = interruptibly(func(ctx context.Context, progress func(float64)) (err error) {
		switch {
		case f.all:
			weighed, err = weighAll(ctx, setup, options, progress)
		case f.sweeps != nil:
			weighed, err = f.weighSweep(ctx, setup, args, options, progress)
		case f.strategy != "":
			weighed, err = f.weighStrategy(ctx, setup, options, progress)
		default:
			weighed, err = weighOne(ctx, setup, options, progress)
		}
		return err
	})
	switch {
	case err != nil:
		return err
	case f.json:
		return stdout.JSON(weighed.data)
	case f.csv:
		return weighed.csv()
	}
	weighed.show()
	f.who.tell()
	return nil
}

// field returns the setup with all those who are to play, and reads who chooses for them.
func (f *weighFlags) field(args []string) (ruleset.Setup, error) {
	setup, err := f.setup(args)
	if err != nil {
		return setup, err
	} else if f.all && f.noEntrants(setup, args[1:]) {
		setup.Entrants = odds.Kinds(setup)
	}
	return setup, f.who.choose(setup)
}

// Findings are what odds or sim found, in each form that it can be printed.
type findings struct {
	data any
	show func()
	csv  func() error
}

func weighOne(ctx context.Context, setup ruleset.Setup, options odds.Options, progress func(float64)) (findings, error) {
	result, err := options.WeighOne(ctx, setup, progress)
	return findings{result, func() { oddsPage{setup}.result(result) }, func() error {
		if options.Events {
			return eventsCSV(result)
		} else if options.Charts != nil {
			return chartsCSV(result)
		}
		return oddsCSV(setup, nil, []csvGame{{nil, result}})
	}}, err
}

func weighAll(ctx context.Context, setup ruleset.Setup, options odds.Options, progress func(float64)) (findings, error) {
	matrix, err := odds.NewMatrix(setup, setup.Entrants)
	if err == nil {
		err = matrix.WeighEach(ctx, options.Afford(sim.DefaultWork, matrix.Setups()...).WeighOne, progress)
	}
	return findings{matrix, func() { oddsPage{setup}.matrix(matrix) }, func() error {
		var games []csvGame
		for _, pairing := range matrix.Pairings {
			games = append(games, csvGame{[]string{pairing.First, pairing.Second}, pairing.Result})
		}
		return oddsCSV(setup, []string{"first", "second"}, games)
	}}, err
}
