package main

import (
	"context"
	"errors"
	"fmt"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/odds/best"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

func saveNumbered(flags *simFlags, args []string, seed uint64) error {
	if flags.seed == "" || flags.game == 0 {
		return fault.BadInput(errors.New("--game needs a number from 1 up, and the --seed that the simulation showed"))
	}
	setup, err := flags.field(args)
	if err != nil {
		return err
	}
	var playing entry.Players
	setup.Players, playing = flags.who.seat(setup)
	if setup, err = best.Seated(context.Background(), setup); err != nil {
		return err
	}
	game, failed := sim.Replay(setup, seed, flags.game)
	if game == nil {
		return failed
	}
	text := recorded(game, playing, flags.save)
	if err := disk.Files.Replace(flags.save, text, continuedBy(text, flags.save, setup.Words).Unless(flags.force)); err != nil {
		return fault.BadInput(err)
	}
	stdout.Line(screen.Plain, "Game %d of seed %d is saved. To see it: lanista replay %s", flags.game, seed, quoted(flags.save))
	return failed
}

func recorded(game *vm.Game, playing entry.Players, path string) string {
	return transcript.Record(game, transcript.Reference(ruleset.Of(game.Lineup).Rules.Home, path), transcript.Seats{Players: playing}, nil)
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
	stem := fmt.Sprintf("failed-%d-%d", failure.Seed, failure.Number)
	path, errSave := textfile.Create(disk.Files, stem, suite.Ending, recorded(game, failure.Playing, stem))
	if errSave != nil {
		return fmt.Errorf("%w\n%s, which could not be saved here: %w", err, which, errSave)
	}
	return fmt.Errorf("%w\n%s. To see it: lanista %s %s", err, which, commandThatFails(game, path), quoted(path))
}

// commandThatFails returns a command that meets a saved game's fault again. A replay runs no bot, so a bot's fault needs resume.
func commandThatFails(game *vm.Game, path string) string {
	if t, err := transcript.Read(disk.Files, path); err == nil {
		if replay, err := t.Start(ruleset.Of(game.Lineup).Rules, transcript.Options{}); err == nil && replay.Game.Run() == nil {
			return "resume"
		}
	}
	return "replay --explain"
}
