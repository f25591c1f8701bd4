package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"lanista/vm/fault"
	"lanista/vm/ruleset"
	"lanista/vm/session"
	"lanista/vm/transcript"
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
func (f *savedFlags) load(t *transcript.Transcript) (*ruleset.Ruleset, error) {
	home, err := t.Home(t.Name)
	if f.rules != "" {
		home, err = ruleset.Find(f.rules)
	}
	if err != nil {
		return &ruleset.Ruleset{Home: ruleset.Home{Name: t.Rules}, Language: "en"}, fault.BadInput(err)
	}
	return t.Load(home)
}

type resumeFlags struct {
	savedFlags
	table tableFlags
}

func init() { register(playing, resumeCommand) }

func resumeCommand() *cobra.Command {
	var flags resumeFlags
	command := &cobra.Command{
		Use:     "resume FILE",
		Short:   "Go on with a saved game",
		Long:    "Go on with a saved game, with the same people at the table. It is saved back to its file, unless --save names another.",
		Example: "  lanista resume bout.golden",
		Args:    takes(1, 1, "the file of a saved game"),
		RunE:    func(_ *cobra.Command, args []string) error { return resume(&flags, args[0]) },
	}
	flags.add(command)
	flags.table.add(command)
	command.Flags().BoolVar(&flags.table.roster.merge, "merge", false, "where the roster has changed since the event began, add the event's changes to it")
	return command
}

func resume(flags *resumeFlags, path string) error {
	t, err := transcript.Read(path)
	if err != nil {
		return fault.BadInput(err)
	}
	rules, err := flags.load(t)
	if err != nil {
		return err
	}
	words, err := flags.words(rules)
	if err != nil {
		return err
	}
	game, err := session.Resume(t, rules, words, transcript.Options{Explain: flags.table.explain})
	if errors.As(err, new(*transcript.Difference)) {
		return fmt.Errorf("%w\nThe rules have changed since this game was saved, and part from it here. "+
			"Give the old ones with --rules, or play it again under the new ones with: lanista test --update %s", flags.table.discreet(err, rules, t), quoted(path))
	} else if err != nil {
		return flags.table.discreet(err, rules, t)
	}
	if flags.table.save == "" && !t.Typed() && !game.Game.Done() {
		flags.table.save = path
	}
	if err := flags.table.roster.resume(game, flags.table.save); err != nil {
		return err
	}
	return flags.table.play(game, flags.json)
}
