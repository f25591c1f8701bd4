package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/sim"
	"lanista/vm/suite"
	"lanista/vm/survey"
	"lanista/vm/textfile"
	"lanista/vm/transcript"
)

// gamesFlags say which games a simulation plays.
type gamesFlags struct {
	games, jobs int
	seed        string
}

func (f *gamesFlags) add(command *cobra.Command) {
	command.Flags().IntVarP(&f.games, "games", "n", sim.DefaultGames, "how many `GAMES` to play")
	command.Flags().IntVar(&f.jobs, "jobs", 0, "play on `N` cores (default: all)")
	command.Flags().StringVar(&f.seed, "seed", "", "the same `N` gives the same games (default: at random)")
}

func (f *gamesFlags) options() (sim.Options, error) {
	options := sim.Options{Seed: rand.Uint64N(1_000_000), Games: f.games, Jobs: f.jobs}
	if f.seed != "" {
		options.Seed = transcript.ParseSeed(f.seed)
	}
	if f.games < 1 || f.games > sim.MaxGames {
		return options, fault.BadInput(fmt.Errorf("cannot play %d games; give -n a number from 1 to %d", f.games, sim.MaxGames))
	} else if f.jobs < 0 || f.jobs > sim.MaxJobs {
		return options, fault.BadInput(fmt.Errorf("cannot run %d jobs; give --jobs a number from 1 to %d", f.jobs, sim.MaxJobs))
	}
	return options, nil
}

type simFlags struct {
	weighFlags
	gamesFlags
	game uint64
	save string
}

func init() { register(weighing, simCommand) }

func simCommand() *cobra.Command {
	var flags simFlags
	command := &cobra.Command{
		Use:   "sim RULESET [ENTRANT...]",
		Short: "Estimate the odds by playing many games",
		Long:  "Estimate the odds by playing many games with bots. Ctrl-C stops, and shows the figures so far.",
		Example: "  lanista sim ave-imperator retiarius murmillo -n 1000000\n  lanista sim ave-imperator --all --csv\n" +
			"  lanista sim ave-imperator --seed 7 --game 42 --save game-42.golden",
		Args: takes(1, anyNumber, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error { return simulate(&flags, args) },
	}
	flags.weighFlags.add(command)
	flags.gamesFlags.add(command)
	command.Flags().Uint64Var(&flags.game, "game", 0, "play only the game with this `NUMBER`, counting from 1, and save it")
	command.Flags().StringVar(&flags.save, "save", "", "the `FILE` to save that game in")
	command.MarkFlagsRequiredTogether("game", "save")
	for _, other := range []string{"all", "sweep", "json", "csv"} {
		command.MarkFlagsMutuallyExclusive("game", other)
	}
	return command
}

func simulate(flags *simFlags, args []string) error {
	options, err := flags.options()
	if err != nil {
		return err
	} else if flags.save != "" {
		return saveNumbered(flags, args, options.Seed)
	}
	return saveFailure(flags.weigh(args, survey.Simulating(options)))
}

func saveNumbered(flags *simFlags, args []string, seed uint64) error {
	if flags.seed == "" || flags.game == 0 {
		return fault.BadInput(errors.New("--game needs a number from 1 up, and the --seed that the simulation showed"))
	}
	setup, err := flags.setup(args)
	if err != nil {
		return err
	}
	game, failed := sim.Replay(setup, seed, flags.game)
	if game == nil {
		return failed
	}
	if err := writeGame(game, flags.save); err != nil {
		return fault.BadInput(err)
	}
	stdout.Line(screen.Plain, "Game %d of seed %d is saved. To see it: lanista replay %s", flags.game, seed, quoted(flags.save))
	return failed
}

func writeGame(game *vm.Game, path string) error {
	return textfile.Write(path, transcript.Record(game, transcript.Reference(game.Rules.Home, path), transcript.Seats{}, nil))
}

// saveFailure saves the game behind a simulation's error, if there is one, and says how to see it.
func saveFailure(err error) error {
	var failure *sim.Failure
	if !errors.As(err, &failure) {
		return err
	}
	which := fmt.Sprintf("That was game %d of seed %d", failure.Number, failure.Seed)
	if failure.Runaway() {
		return fmt.Errorf("%w\n%s. It is very long; to save it even so, add: --seed %d --game %d --save FILE", err, which, failure.Seed, failure.Number)
	}
	game, _ := sim.Replay(failure.Setup, failure.Seed, failure.Number)
	path, errSave := claimFile(fmt.Sprintf("failed-%d-%d", failure.Seed, failure.Number), suite.Ending)
	if errSave == nil {
		errSave = writeGame(game, path)
	}
	if errSave != nil {
		return fmt.Errorf("%w\n%s, which could not be saved here: %w", err, which, errSave)
	}
	return fmt.Errorf("%w\n%s. To see it: lanista %s %s", err, which, commandThatFails(game, path), quoted(path))
}

// commandThatFails returns a command that meets a saved game's fault again. A replay runs no bot, so a bot's fault needs resume.
func commandThatFails(game *vm.Game, path string) string {
	if t, err := transcript.Read(path); err == nil {
		if replay, err := t.Start(game.Rules, transcript.Options{}); err == nil && replay.Game.Run() == nil {
			return "resume"
		}
	}
	return "replay --explain"
}

// claimFile makes an empty file under a name that nothing had.
func claimFile(stem, ending string) (string, error) {
	for n, path := 2, stem+ending; ; n++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return path, file.Close()
		} else if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, ending)
	}
}
