package main

import (
	"cmp"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/prompt"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// savedFlags are those of a command that opens a transcript.
type savedFlags struct {
	outputFlags
	rules string
}

func (f *savedFlags) add(command *cobra.Command) {
	f.outputFlags.add(command)
	command.Flags().StringVar(&f.rules, "rules", "", "use `RULESET` in place of the rules that the file names")
}

// load returns the transcript's rules. As with ruleset.Load, they are not nil even with an error.
func (f *savedFlags) load(t *transcript.Transcript, with func(ruleset.Home) (*ruleset.Ruleset, error)) (*ruleset.Ruleset, error) {
	home, err := t.Home(disk.Files, t.Name)
	if f.rules != "" {
		home, err = ruleset.Find(disk.Files, f.rules)
	}
	if err != nil {
		return &ruleset.Ruleset{Home: ruleset.Home{Name: t.Rules}, Language: "en"}, fault.BadInput(err)
	}
	return with(home)
}

type resumeFlags struct {
	savedFlags
	players playerFlags
}

func init() { register(playing, resumeCommand) }

func resumeCommand() *cobra.Command {
	var flags resumeFlags
	command := &cobra.Command{
		Use:   "resume FILE",
		Short: "Go on with a saved game",
		Long: "Go on with a saved game, with the same people and players at the table. It is saved back to its file, unless --save names another.\n" +
			"If its rules have changed, what was played stands, and the rest is played by today's.",
		Example: "  lanista resume bout.golden",
		Args:    takes(1, 1, "ui.cli.a_game"),
		RunE:    func(_ *cobra.Command, args []string) error { return resume(&flags, args[0]) },
	}
	flags.add(command)
	flags.players.add(command)
	command.Flags().BoolVar(&flags.players.roster.merge, "merge", false, "where the roster has changed since the event began, add the event's changes to it")
	return command
}

func resume(flags *resumeFlags, path string) error {
	t, err := transcript.Read(disk.Files, path)
	if err != nil {
		return fault.BadInput(err)
	}
	rules, err := flags.load(t, t.LoadToGoOn)
	if err != nil {
		return err
	}
	words, err := flags.words(rules)
	if err != nil {
		return err
	}
	game, err := session.GoOn(t, rules, words, transcript.Options{Explain: flags.players.explain})
	if err != nil {
		return flags.players.discreet(err, rules, t)
	}
	if flags.players.save == "" && !t.Typed() && (!game.Game.Done() || t.Paused) {
		flags.players.save = path
	}
	if err := flags.players.roster.resume(game, flags.players.save); err != nil {
		return err
	} else if err := flags.acceptChange(game); err != nil {
		return err
	}
	return flags.players.play(game, flags.json)
}

// acceptChange tells of rules that have changed. Before a part of the game is lost it asks, and keeps a copy.
func (f *resumeFlags) acceptChange(game *session.Session) error {
	viewer, err := game.Find(cmp.Or(f.players.view, string(game.Viewer())), vm.Public, vm.Referee)
	if err != nil {
		return err
	}
	for _, line := range game.Notice(viewer) {
		stderr.Line(screen.Warning, "%s", line)
	}
	if !game.Change.Loses() {
		return nil
	} else if !f.players.force && !prompt.Confirm(game, os.Stdin, stderr, "ui.changed_ask") {
		return fault.BadInput(errors.New(game.Words.Text("ui.changed_left", nil)))
	} else if saved := game.Saved(); disk.Files.Same(saved.Name, f.players.save) {
		// Its ending keeps it out of the tests.
		kept, err := textfile.Create(disk.Files, saved.Name, ".old", saved.Text())
		if err != nil {
			return fault.BadInput(err)
		}
		stderr.Line(screen.Plain, "%s", game.Words.Say("ui.changed_kept", "file", quoted(kept)))
	}
	return nil
}
