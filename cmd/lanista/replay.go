package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/session"
	"lanista/vm/story"
	"lanista/vm/transcript"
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
		Example: "  lanista replay bout.golden --lang it\n  lanista replay bout.golden --explain",
		Args:    takes(1, 1, "the file of a transcript"),
		RunE:    func(_ *cobra.Command, args []string) error { return replay(&flags, args[0]) },
	}
	flags.add(command)
	flags.view.add(command)
	return command
}

func replay(flags *replayFlags, path string) error {
	t, err := transcript.Read(path)
	if err != nil {
		return fault.BadInput(err)
	}
	rules, parted := flags.load(t)
	words, err := flags.words(rules)
	if err != nil {
		return err
	}
	var game *session.Session
	if parted == nil {
		game, parted = session.Resume(t, rules, words, transcript.Options{Explain: flags.view.explain})
	}
	if game != nil {
		parted = withoutSecrets(parted, game, flags.view.view)
	}
	switch {
	case parted != nil && t.Recording() && !flags.view.explain:
		return tellRecorded(flags, t, &story.Teller{Rules: rules, Words: words}, parted)
	case game == nil:
		return parted
	}
	return errors.Join(tell(flags, game), parted)
}

func tell(flags *replayFlags, game *session.Session) error {
	viewer, err := flags.view.viewer(game, vm.Public)
	if err != nil {
		return err
	}
	if flags.json {
		return stdout.JSON(gameJSON(game, viewer))
	}
	stdout.Story(append(game.Opening(viewer), game.Teller().Tell(game.Game.Entries(viewer, 0))...))
	if game.Game.Waiting() != nil {
		stdout.Story([]story.Line{{Style: story.Aside, Text: game.Words.Text("ui.unfinished", nil)}})
	}
	return nil
}

// tellRecorded tells a game from its file alone.
func tellRecorded(flags *replayFlags, t *transcript.Transcript, teller *story.Teller, parted error) error {
	viewer := vm.Viewer(cmp.Or(flags.view.view, string(vm.Public)))
	if strings.EqualFold(string(viewer), string(vm.Referee)) {
		viewer = vm.Referee
	}
	entrants, entries := t.Recorded(viewer)
	defer stderr.Line(screen.Warning, "This is the game as it was recorded. Its rules no longer play it so:\n%v", parted)
	if flags.json {
		told := toldEntries(teller, t.Mode, entries)
		for _, entrant := range entrants {
			told.Entrants = append(told.Entrants, map[string]any{"name": story.Data(entrant)})
		}
		return stdout.JSON(told)
	}
	stdout.Story(append(teller.Opening(t.Mode, entrants), teller.Tell(entries)...))
	return nil
}
