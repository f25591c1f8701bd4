package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/lanista/prompt"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/report"
	"lanista/vm/session"
	"lanista/vm/state"
	"lanista/vm/textfile"
	"lanista/vm/transcript"
)

// tableFlags say who is at the table. play and resume share them.
type tableFlags struct {
	viewFlags
	humans     []string
	dice, save string
	rounds     int
	roster     rosterFlags
}

func (f *tableFlags) add(command *cobra.Command) {
	f.viewFlags.add(command)
	f.roster.add(command)
	command.Flags().StringArrayVar(&f.humans, "human", nil, "a person answers for the entrant `NAME`, or for the referee")
	command.Flags().StringVar(&f.dice, "dice", "", "`ask` to type in real dice, or seed to have them rolled")
	command.Flags().StringVar(&f.save, "save", "", "keep the game's transcript in `FILE`, to resume, replay or test")
	command.Flags().IntVar(&f.rounds, "rounds", 0, "stop after round `N`, to resume another day")
}

func (f *tableFlags) seat(game *session.Session) error {
	seats := game.Seats
	if f.humans != nil {
		seats.Humans = f.humans
	}
	if dice := strings.ToLower(f.dice); dice == "ask" || dice == "seed" {
		seats.AskDice = dice == "ask"
	} else if dice != "" {
		return fault.BadInput(fmt.Errorf("--dice cannot be %q; use ask or seed", f.dice))
	}
	if err := game.Seat(seats); err != nil {
		return err
	}
	if err := f.stopAfter(game); err != nil || f.save == "" {
		return err
	}
	return f.checkSave(game, f.save)
}

func (f *tableFlags) stopAfter(game *session.Session) error {
	round, _ := game.Game.State().Read(state.Game, "round")
	switch next, _ := round.(int); {
	case f.rounds == 0 || game.Game.Done():
		return nil
	case f.rounds < 0 || f.save == "":
		return fault.BadInput(errors.New("--rounds takes a round's number, and needs --save FILE to keep the game in"))
	case game.Game.Paused() && f.rounds < next:
		return fault.BadInput(fmt.Errorf("round %d has been played already; to play the next, give --rounds %d", f.rounds, next))
	}
	game.Game.Rounds = f.rounds
	return nil
}

// checkSave refuses a file whose loss could not be made good: above all, another event that is half played.
func (f *tableFlags) checkSave(game *session.Session, path string) error {
	if err := f.roster.apartFrom(path); err != nil || game.Earlier != nil && textfile.Same(game.Earlier.Name, path) {
		return err
	}
	if t, err := transcript.Read(path); err == nil && t.Paused && t.Seed != game.Game.Seed && (game.Game.Rounds > 0 || t.Roster.File != "" || t.Humans == nil && !t.AskDice) {
		return fault.BadInput(fault.Place{File: path}.Errorf("this holds an unfinished event; choose another name, or go on with it: lanista resume %s", quoted(path)))
	}
	return session.CheckSave(path)
}

// play runs a game as far as it will go, saves it at every stop, and reports it.
func (f *tableFlags) play(game *session.Session, asJSON bool) error {
	if err := f.seat(game); err != nil {
		return err
	}
	viewer, err := f.viewer(game, game.Viewer())
	if err != nil {
		return err
	}
	told := false
	if game.Humans == nil && !game.AskDice {
		err = errors.Join(game.Game.Run(), f.keep(game))
	} else {
		f.roster.release() // people may take days
		told = !asJSON && !f.reportsApart(game, viewer)
		err = playAt(f.table(game, viewer, told))
	}
	if errors.Is(err, prompt.ErrInputEnded) && f.save != "" {
		err = nil
	}
	if err == nil {
		err = f.roster.finish(game, f.savedIn(game))
	}
	if f.markdown && f.view == "" {
		viewer = vm.Public
	}
	if err == nil || !asJSON {
		f.conclude(game, viewer, asJSON, told)
	}
	return f.discreet(f.farewell(game, err), game.Game.Rules, nil)
}

// reportsApart says that the table's talk is no report, or could give secrets away to the file that the report goes to.
func (f *tableFlags) reportsApart(game *session.Session, viewer vm.Viewer) bool {
	refereeAsked := game.AskDice || slices.Contains(game.Humans, string(vm.Referee))
	return f.markdown || f.stage != 0 || viewer == vm.Referee || game.Game.Mode.Secrets && refereeAsked && !stdout.Terminal()
}

func (f *tableFlags) table(game *session.Session, viewer vm.Viewer, isReport bool) *prompt.Table {
	table := &prompt.Table{Session: game, Viewer: viewer, In: os.Stdin, Out: stderr}
	if isReport {
		table.Out = stdout
	}
	table.Changed = func() error { return f.keep(game) }
	table.SaveAs = func(path string) (string, error) { return f.saveAs(game, path) }
	return table
}

// conclude prints the report, or what the table has not told of it. A game once played is never left untold.
func (f *tableFlags) conclude(game *session.Session, viewer vm.Viewer, asJSON, told bool) {
	if told {
		r, _ := report.Of(game, viewer, 0) // only a stage can be wrong
		if printBracket(r); f.view != "" {
			stdout.Story(r.Sheets)
		}
	} else if err := f.report(game, viewer, asJSON); err != nil {
		stderr.Line(screen.Warning, "%v", err)
		f.stage = 0
		_ = f.report(game, viewer, asJSON)
	}
}

// savedIn returns the file that holds the game as it stands, or "".
func (f *tableFlags) savedIn(game *session.Session) string {
	if f.save == "" && game.Earlier != nil && !game.Earlier.Typed() {
		return game.Earlier.Name
	}
	return f.save
}

func (f *tableFlags) keep(game *session.Session) error {
	if f.save == "" {
		return nil
	}
	return game.Save(f.save)
}

func (f *tableFlags) saveAs(game *session.Session, path string) (string, error) {
	if path = cmp.Or(path, f.save); path == "" {
		return "", errors.New(game.Words.Text("ui.save_where", nil))
	}
	if err := f.checkSave(game, path); err != nil && path != f.save {
		return "", err
	}
	err := game.Save(path)
	if err == nil {
		f.save = path
	}
	return path, err
}

// farewell says how to go on with a game that has stopped early.
func (f *tableFlags) farewell(game *session.Session, err error) error {
	if errors.Is(err, prompt.ErrInputEnded) {
		return fault.BadInput(err)
	}
	if err == nil && f.save != "" && !game.Game.Done() {
		stderr.Line(screen.Plain, "%s", game.Words.Say("ui.resume", "file", quoted(f.save)))
	}
	return err
}

// quoted returns an argument as it must be typed.
func quoted(arg string) string {
	if strings.ContainsAny(arg, " \t&()';") {
		return `"` + arg + `"`
	}
	return arg
}
