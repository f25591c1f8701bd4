package main

import (
	"github.com/spf13/cobra"

	"lanista/vm"
	"lanista/vm/session"
	"lanista/vm/transcript"
)

type playFlags struct {
	gameFlags
	table tableFlags
	seed  string
}

func init() { register(playing, playCommand) }

func playCommand() *cobra.Command {
	var flags playFlags
	command := &cobra.Command{
		Use:   "play RULESET [ENTRANT...]",
		Short: "Play a game, with bots or people",
		Long: "Play a game. Bots play unless --human names an entrant.\n" +
			"An ENTRANT is KIND[,field=value]...; with none, the mode's sample line-up plays.",
		Example: "  lanista play ave-imperator\n" +
			"  lanista play ave-imperator retiarius,name=Flamma,experience=2 murmillo --human Flamma --save bout.golden",
		Args: takes(1, anyNumber, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error { return play(&flags, args) },
	}
	flags.add(command)
	flags.table.add(command)
	command.Flags().StringVar(&flags.seed, "seed", "", "the same `N` gives the same dice (default: at random)")
	return command
}

func play(flags *playFlags, args []string) error {
	setup, err := flags.setup(args)
	if err != nil {
		return err
	}
	setup.Explain = flags.table.explain
	lineup, err := vm.NewLineup(setup)
	if err != nil {
		return err
	}
	seed := session.NewSeed(setup.Mode)
	if flags.seed != "" {
		seed = transcript.ParseSeed(flags.seed)
	}
	game, err := session.New(lineup.Start(seed, 0), transcript.Seats{}, setup.Words)
	if err != nil {
		return err
	}
	return flags.table.play(game, flags.json)
}
