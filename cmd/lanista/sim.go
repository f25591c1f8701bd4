package main

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/fault"
)

// gamesFlags say which games a simulation plays.
type gamesFlags struct {
	games, jobs int
	seed        string
	command     *cobra.Command
}

func (f *gamesFlags) add(command *cobra.Command) {
	f.command = command
	command.Flags().IntVarP(&f.games, "games", "n", 0, "how many `GAMES` to play (default: some ten seconds' worth, up to 100000)")
	command.Flags().IntVar(&f.jobs, "jobs", 0, "play on `N` cores (default: all)")
	command.Flags().StringVar(&f.seed, "seed", "", "the same `N` gives the same games (default: at random)")
}

func (f *gamesFlags) options() (sim.Options, error) {
	options := sim.Options{Seed: rand.Uint64N(1_000_000), Games: f.games, Jobs: f.jobs}
	if f.seed != "" {
		options.Seed = transcript.ParseSeed(f.seed)
	}
	if f.games < 1 && f.command.Flag("games").Changed || f.games > sim.MaxGames {
		return options, fault.BadInput(fmt.Errorf("cannot play %d games; give -n a number from 1 to %d", f.games, sim.MaxGames))
	} else if f.jobs < 0 || f.jobs > sim.MaxJobs {
		return options, fault.BadInput(fmt.Errorf("cannot run %d jobs; give --jobs a number from 1 to %d", f.jobs, sim.MaxJobs))
	}
	return options, nil
}

type simFlags struct {
	weighFlags
	gamesFlags
	game          uint64
	save          string
	force, events bool
}

func init() { register(weighing, simCommand) }

func simCommand() *cobra.Command {
	var flags simFlags
	command := &cobra.Command{
		Use:   "sim RULESET [ENTRANT...]",
		Short: "Estimate the odds by playing many games",
		Long:  "Estimate the odds by playing many games, with bots unless --player says who.\nCtrl-C stops, and shows the figures so far.",
		Example: "  lanista sim ave-imperator retiarius murmillo -n 1000000\n  lanista sim ave-imperator --all --csv\n  lanista sim gladiatori --events\n" +
			"  lanista sim ave-imperator --seed 7 --game 42 --save game-42.golden",
		Args: takes(1, anyNumber, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error { return simulate(&flags, args) },
	}
	flags.weighFlags.add(command)
	flags.gamesFlags.add(command)
	command.Flags().BoolVar(&flags.events, "events", false, "count how often each event happens")
	command.Flags().Uint64Var(&flags.game, "game", 0, "play only the game with this `NUMBER`, counting from 1, and save it")
	command.Flags().StringVar(&flags.save, "save", "", "the `FILE` to save that game in")
	command.Flags().BoolVar(&flags.force, "force", false, "let --save replace whatever its file holds")
	command.MarkFlagsRequiredTogether("game", "save")
	for _, other := range []string{"all", "sweep", "strategy", "json", "csv", "chart", "events"} {
		command.MarkFlagsMutuallyExclusive("game", other)
	}
	command.MarkFlagsMutuallyExclusive("all", "sweep", "strategy", "events")
	return command
}

func simulate(flags *simFlags, args []string) error {
	options, err := flags.options()
	if err != nil {
		return err
	} else if flags.save != "" {
		return saveNumbered(flags, args, options.Seed)
	} else if flags.force {
		return fault.BadInput(errors.New("--force is for --save; leave it out"))
	} else if flags.csv && flags.events && flags.charts != nil {
		return fault.BadInput(errors.New("a CSV holds one table; ask for --chart and for --events in turn, or use --json"))
	}
	return saveFailure(flags.weigh(args, odds.Options{Method: odds.Simulated, Sim: options, Events: flags.events}))
}
