package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/internal/play/worded"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

type replayFlags struct {
	savedFlags
	view viewFlags
}

func init() { register(playing, replayCommand) }

func replayCommand() *cobra.Command {
	var flags replayFlags
	command := &cobra.Command{
		Use:     "replay FILE",
		Short:   "Tell a recorded game again, in any language",
		Long:    "Tell a recorded game again. If its rules have changed, it is told as it was recorded.",
		Example: "  lanista replay bout.golden --lang it\n  lanista replay bout.golden --explain\n  lanista replay event.golden --markdown --stage 2",
		Args:    takes(1, 1, "ui.cli.a_transcript"),
		RunE:    func(_ *cobra.Command, args []string) error { return replay(&flags, args[0]) },
	}
	flags.add(command)
	flags.view.add(command)
	return command
}

func replay(flags *replayFlags, path string) error {
	t, err := transcript.Read(disk.Files, path)
	if err != nil {
		return fault.BadInput(err)
	}
	rules, parted := flags.load(t, t.Load)
	words, err := flags.words(rules)
	if err != nil {
		return err
	}
	var game *session.Session
	if parted == nil {
		game, parted = session.Resume(t, rules, words, transcript.Options{Explain: flags.view.explain})
	}
	if errors.As(parted, new(*ruleset.Refused)) {
		var refusal []story.Line
		if refusal, parted = t.Refusal(rules, words); parted == nil {
			return tellRefusal(flags, refusal)
		}
	}
	// A game that was saved at a fault has not parted from its rules by meeting it again.
	faithful := parted != nil && game != nil && t.Paused && t.Holds(game.Game)
	parted = flags.view.discreet(parted, rules, t)
	switch {
	case parted != nil && !faithful && t.Recording() && !flags.view.explain:
		return tellRecorded(flags, t, worded.Game{Rules: rules, Words: words}, parted)
	case game == nil:
		return parted
	}
	return errors.Join(tellPlayed(flags, game), parted)
}

func tellRefusal(flags *replayFlags, refusal []story.Line) error {
	if flags.json {
		return stdout.JSON(map[string][]story.Line{"refused": refusal[1:]})
	}
	stdout.Story(refusal)
	return nil
}

func tellPlayed(flags *replayFlags, game *session.Session) error {
	viewer, err := flags.view.viewer(game, vm.Public)
	if err != nil {
		return err
	}
	return flags.view.report(game, viewer, flags.json)
}

// tellRecorded tells a game from its file alone.
func tellRecorded(flags *replayFlags, t *transcript.Transcript, game worded.Game, parted error) error {
	viewer, err := recordedViewer(t, cmp.Or(flags.view.view, string(vm.Public)))
	if err != nil {
		return err
	}
	game.View = t.View(viewer)
	game.Players = t.Playing(game.View)
	r, err := game.Report(vm.View{}, flags.view.stage)
	if err != nil {
		return err
	}
	defer warn(fault.Say("ui.saved.as_recorded", "reason", parted))
	if flags.json {
		return stdout.JSON(r.Data())
	}
	flags.view.print(r)
	return nil
}

func recordedViewer(t *transcript.Transcript, typed string) (vm.Viewer, error) {
	names := []string{string(vm.Public), string(vm.Referee)}
	for _, entrant := range t.View(vm.Public).Pieces {
		names = append(names, entrant.ID)
	}
	if i := slices.IndexFunc(names, func(name string) bool { return entry.Key(name) == entry.Key(typed) }); i >= 0 {
		return vm.Viewer(names[i]), nil
	}
	return "", fault.BadInput(fault.Say("ui.fault.nobody", "name", typed, "hint", fault.Typed(names...).Hint(typed)))
}
