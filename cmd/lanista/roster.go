package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/roster"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// rosterFlags tie an event to a roster. While only bots play, the roster stays open, so that two runs take turns.
type rosterFlags struct {
	path         string
	merge, fresh bool
	newcomers    []string
	mayStart     bool // the event began with no roster in the file, so there may be none still
	held         *roster.Roster
}

func (f *rosterFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.path, "roster", "", "carry lasting fields from one event to the next in `FILE`")
	command.Flags().BoolVar(&f.fresh, "new-roster", false, "start the roster that --roster names; it never replaces one")
}

// apartFrom refuses a roster that is one of the command's other files.
func (f *rosterFlags) apartFrom(paths ...string) error {
	for _, path := range paths {
		if disk.Files.Same(f.path, path) {
			return fault.BadInput(fault.Place{File: f.path}.Say("ui.roster.shared_file"))
		}
	}
	return nil
}

func (f *rosterFlags) open(rules *ruleset.Ruleset) (err error) {
	if f.path == "" && (f.fresh || f.newcomers != nil) {
		return fault.BadInput(fault.Say("ui.roster.needed"))
	} else if f.path == "" || f.held != nil {
		return nil
	}
	if f.held, err = roster.Open(disk.Files, f.path, rules, f.fresh || f.mayStart); err != nil {
		return err
	} else if f.fresh && !f.held.New {
		return fault.BadInput(fault.Place{File: f.path}.Say("ui.roster.exists"))
	}
	f.fresh, f.mayStart = false, f.held.New // another event may start it before this one ends
	return nil
}

func (f *rosterFlags) release() {
	if f.held != nil {
		f.held.Close()
		f.held = nil
	}
}

func (f *rosterFlags) give(setup *ruleset.Setup) error {
	if f.held == nil {
		return nil
	}
	f.held.Newcomers = f.newcomers
	err := f.held.Give(setup)
	for _, note := range f.held.Notes {
		warn(note)
	}
	return err
}

// begin makes a game a new event of the roster.
func (f *rosterFlags) begin(game *session.Session) {
	if f.held != nil {
		game.Store, game.RosterPath, game.Roster = disk.Files, f.path, transcript.Roster{Event: roster.NewEvent(), New: f.held.New}
	}
}

// resume takes up a saved event's roster, and finds any fault in it before play goes on.
func (f *rosterFlags) resume(game *session.Session, save string) error {
	if err := f.follow(game.Earlier); err != nil {
		return err
	}
	if err := f.apartFrom(game.Earlier.Name, save); err != nil {
		return err
	}
	defer f.release()
	began := game.Earlier.Roster
	f.mayStart = began.New && !game.Game.Done() && disk.Files.Same(f.path, began.Path(disk.Files, filepath.Dir(game.Earlier.Name)))
	game.Store, game.RosterPath = disk.Files, f.path
	return f.open(game.Rules)
}

// follow finds the roster that a saved event began with.
func (f *rosterFlags) follow(t *transcript.Transcript) error {
	at := fault.Place{File: t.Name}
	switch {
	case t.Roster.File == "" && (f.path != "" || f.merge || f.fresh):
		return fault.BadInput(at.Say("ui.roster.began_without"))
	case t.Roster.File == "" || f.path != "":
		return nil
	}
	beside := t.Roster.Path(disk.Files, filepath.Dir(t.Name))
	for _, f.path = range []string{beside, t.Roster.Path(disk.Files, ".")} {
		if _, err := os.Stat(f.path); err == nil {
			return nil
		}
	}
	// A transcript may be a stranger's, so its word alone creates no file but a nearby .toml.
	fromHere, _ := filepath.Rel(filepath.Dir(disk.Files.Full("file")), disk.Files.Full(beside))
	near := filepath.IsLocal(t.Roster.Path(disk.Files, ".")) || filepath.IsLocal(fromHere)
	if f.path = beside; t.Roster.New && near && strings.EqualFold(filepath.Ext(beside), ".toml") {
		return nil
	}
	return fault.BadInput(at.Say("ui.roster.moved", "file", beside))
}

// finish writes an event that has ended into the roster, and sees to it that the event is saved.
func (f *rosterFlags) finish(game *session.Session, saved string) error {
	defer f.release()
	if f.path == "" || !game.Game.Done() {
		return nil
	}
	message, err := f.apply(game)
	if err == nil {
		stderr.Line(screen.Plain, "%s", game.Words.Say(message, "file", f.path))
	}
	if saved == "" && message != hasEvent {
		stem := strings.TrimSuffix(f.path, filepath.Ext(f.path)) + "-" + game.Roster.Event
		var failed error
		if saved, failed = textfile.Create(disk.Files, stem, suite.Ending, game.Text(stem)); failed != nil {
			return errors.Join(err, fault.BadInput(failed))
		} else if err == nil {
			stderr.Line(screen.Plain, "%s", game.Words.Say("ui.roster_event_kept", "file", saved))
		}
	}
	return unapplied(saved, err)
}

const hasEvent = "ui.roster_has_it"

// apply returns the message that says what it did.
func (f *rosterFlags) apply(game *session.Session) (string, error) {
	if err := f.open(game.Rules); err != nil {
		return "", err
	} else if f.held.Has(game.Roster.Event) {
		return hasEvent, nil
	}
	return "ui.roster_updated", f.held.Apply(game.Game, game.Roster.Event, f.merge)
}

func unapplied(saved string, err error) error {
	if err == nil {
		return nil
	}
	advice := "ui.roster.mend"
	if errors.Is(err, roster.ErrChanged) {
		advice = "ui.roster.merge"
	}
	return errors.Join(err, fault.Say("ui.roster.unapplied", "file", saved, "advice", fault.Say(advice, "file", quoted(saved))))
}
