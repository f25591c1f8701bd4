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
)

// weighFlags are those that odds and sim share.
type weighFlags struct {
	gameFlags
	all, csv bool
	sweeps   []string
}

func (f *weighFlags) add(command *cobra.Command) {
	f.gameFlags.add(command)
	command.Flags().BoolVar(&f.all, "all", false, "weigh every legal pairing of the kinds, or of the entrants given")
	command.Flags().StringArrayVar(&f.sweeps, "sweep", nil, "one row for each value of an option, a cell or ENTRANT.FIELD: `PATH=1..5`; two make a grid")
	command.Flags().BoolVar(&f.csv, "csv", false, "print CSV")
	command.MarkFlagsMutuallyExclusive("all", "sweep")
	command.MarkFlagsMutuallyExclusive("json", "csv")
}

func init() { register(weighing, oddsCommand) }

func oddsCommand() *cobra.Command {
	var flags weighFlags
	command := &cobra.Command{
		Use:   "odds RULESET [ENTRANT...]",
		Short: "Work out the exact chance of each result",
		Long:  "Work out the exact chance of each result, with bots making the choices. For a game too large for that, use sim.",
		Example: "  lanista odds ave-imperator retiarius murmillo\n  lanista odds ave-imperator --all\n" +
			"  lanista odds ave-imperator --sweep records.styles.retiarius.attack=3..6",
		Args: takes(1, anyNumber, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error {
			return flags.weigh(args, odds.Options{Method: odds.Exact, Exact: onProcessorTime})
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
	var weighed findings
	err := interruptibly(func(ctx context.Context, progress func(float64)) (err error) {
		switch {
		case f.all:
			weighed, err = f.weighAll(ctx, args, options.WeighOne, progress)
		case f.sweeps != nil:
			weighed, err = f.weighSweep(ctx, args, options.WeighOne, progress)
		default:
			weighed, err = f.weighOne(ctx, args, options.WeighOne, progress)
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
	return nil
}

// Findings are what odds or sim found, in each form that it can be printed.
type findings struct {
	data any
	show func()
	csv  func() error
}

func (f *weighFlags) weighOne(ctx context.Context, args []string, weigh odds.Weigher, progress func(float64)) (findings, error) {
	setup, err := f.setup(args)
	if err != nil {
		return findings{}, err
	}
	result, err := weigh(ctx, setup, progress)
	return findings{
		result, func() { oddsPage{setup}.result(result) },
		func() error { return oddsCSV(setup, nil, []csvGame{{nil, result}}) },
	}, err
}

func (f *weighFlags) weighAll(ctx context.Context, args []string, weigh odds.Weigher, progress func(float64)) (findings, error) {
	setup, err := f.setup(args)
	if err != nil {
		return findings{}, err
	}
	contenders := setup.Entrants
	if f.noEntrants(setup, args[1:]) {
		contenders = odds.Kinds(setup)
	}
	matrix, err := odds.NewMatrix(setup, contenders)
	if err == nil {
		err = matrix.WeighEach(ctx, weigh, progress)
	}
	return findings{matrix, func() { oddsPage{setup}.matrix(matrix) }, func() error {
		var games []csvGame
		for _, pairing := range matrix.Pairings {
			games = append(games, csvGame{[]string{pairing.First, pairing.Second}, pairing.Result})
		}
		return oddsCSV(setup, []string{"first", "second"}, games)
	}}, err
}
