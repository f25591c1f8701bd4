package main

import (
	"github.com/spf13/cobra"

	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/rules/ruleset"
)

type playFlags struct {
	gameFlags
	players playerFlags
	seed    string
}

func init() { register(playing, playCommand) }

func playCommand() *cobra.Command {
	var flags playFlags
	command := &cobra.Command{
		Use:   "play RULESET [ENTRANT...]",
		Short: "Play a game, with bots or people",
		Long: "Play a game. The ruleset's bots play, but where --human names a person or --player another player.\n" +
			"An ENTRANT is KIND[,field=value]...; with none, the mode's sample line-up plays.",
		Example: "  lanista play ave-imperator\n" +
			"  lanista play ave-imperator retiarius,name=Flamma,experience=2 murmillo --human Flamma --save bout.golden\n" +
			"  lanista play gladiatori retiarius murmillo --player murmillo=random\n" +
			"  lanista play ludi-munera --mode munera --entrants entries.csv --save event.golden --markdown",
		Args: takes(1, anyNumber, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error { return play(&flags, args) },
	}
	flags.add(command)
	flags.players.add(command)
	command.Flags().StringVar(&flags.seed, "seed", "", "the same `N` gives the same dice (default: at random)")
	command.Flags().StringArrayVar(&flags.players.roster.newcomers, "newcomer", nil, "`NAME` is new to the roster, though it is much like a name there")
	return command
}

func play(flags *playFlags, args []string) error {
	roster := &flags.players.roster
	defer roster.release()
	setup, err := flags.setupWith(roster, args)
	if err != nil {
		return err
	}
	setup.Explain = flags.players.explain
	lineup, err := setup.Lineup()
	if err != nil {
		return err
	}
	seed := session.NewSeed(lineup.Mode)
	if flags.seed != "" {
		seed = transcript.ParseSeed(flags.seed)
	}
	game, err := session.New(lineup.Start(seed, 0), transcript.Seats{}, setup.Words)
	if err != nil {
		return err
	}
	roster.begin(game)
	return flags.players.play(game, flags.json)
}

// setupWith is setup, with the lasting fields of a roster.
func (f *playFlags) setupWith(roster *rosterFlags, args []string) (ruleset.Setup, error) {
	rules, words, err := f.open(args[0])
	if err == nil {
		err = roster.apartFrom(f.entrants, f.players.save)
	}
	if err == nil {
		err = roster.open(rules)
	}
	if err != nil {
		return ruleset.Setup{}, err
	}
	return f.enter(rules, words, args[1:], roster.give)
}
