package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/lanista/prompt"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/session"
	"lanista/vm/state"
)

// viewFlags say what is shown of a game.
type viewFlags struct {
	view    string
	explain bool
}

func (f *viewFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.view, "view", "", "show what `WHO` may know: public, referee or an entrant's name")
	command.Flags().BoolVar(&f.explain, "explain", false, "show each die, formula and table row, with its file and line")
}

func (f *viewFlags) viewer(game *session.Session, otherwise vm.Viewer) (vm.Viewer, error) {
	viewer, err := game.Find(cmp.Or(f.view, string(otherwise)), vm.Public, vm.Referee)
	if err == nil && f.explain && game.Game.Mode.Secrets && viewer != vm.Referee {
		stderr.Line(screen.Warning, "this game has secrets, which its dice and formulas would give away; to see them, add --view referee")
	}
	return viewer, err
}

// tableFlags say who is at the table. play and resume share them.
type tableFlags struct {
	viewFlags
	humans     []string
	dice, save string
	rounds     int
}

func (f *tableFlags) add(command *cobra.Command) {
	f.viewFlags.add(command)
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
	if f.rounds < 0 || f.rounds > 0 && f.save == "" {
		return fault.BadInput(errors.New("--rounds takes a round's number, and needs --save FILE to keep the game in"))
	}
	game.Game.Rounds = f.rounds
	if f.save != "" && (game.Earlier == nil || game.Earlier.Name != f.save) {
		if err := session.CheckSave(f.save); err != nil {
			return err
		}
	}
	return game.Seat(seats)
}

// play runs a game as far as it will go, and saves it at every stop.
func (f *tableFlags) play(game *session.Session, asJSON bool) error {
	if err := f.seat(game); err != nil {
		return err
	}
	viewer, err := f.viewer(game, game.Viewer())
	if err != nil {
		return err
	}
	table := &prompt.Table{Session: game, Viewer: viewer, In: os.Stdin, Out: stdout}
	table.Changed = func() error { return f.keep(game) }
	table.SaveAs = func(path string) (string, error) { return f.saveAs(game, path) }
	if asJSON && (game.Humans != nil || game.AskDice) {
		table.Out = stderr
	}
	if asJSON && table.Out == stdout {
		err = errors.Join(game.Game.Run(), f.keep(game))
	} else {
		err = playAt(table)
	}
	if err = f.farewell(game, err); err == nil && asJSON {
		return stdout.JSON(gameJSON(game, viewer))
	}
	return err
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
	if err := session.CheckSave(path); err != nil && path != f.save {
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
		if f.save == "" {
			return fault.BadInput(err)
		}
		err = nil
	}
	if err == nil && f.save != "" && !game.Game.Done() {
		stderr.Line(screen.Plain, "%s", game.Words.Text("ui.resume", new(state.Record).Add("file", quoted(f.save))))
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
