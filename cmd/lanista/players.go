package main

import (
	"bufio"
	"cmp"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/lanista/prompt"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// playerFlags say who plays. play and resume share them.
type playerFlags struct {
	viewFlags
	who        whoFlags
	humans     []string
	dice, save string
	rounds     int
	force      bool
	roster     rosterFlags
	keeper     *keeper // of the file in save
}

func (f *playerFlags) add(command *cobra.Command) {
	f.viewFlags.add(command)
	f.roster.add(command)
	f.who.add(command)
	command.Flags().StringArrayVar(&f.humans, "human", nil, "a person answers for the entrant `NAME`, or for the referee")
	command.Flags().StringVar(&f.dice, "dice", "", "`ask` to type in real dice, or seed to have them rolled")
	command.Flags().StringVar(&f.save, "save", "", "keep the game's transcript in `FILE`, to resume, replay or test")
	command.Flags().BoolVar(&f.force, "force", false, "let --save replace whatever its file holds")
	command.Flags().IntVar(&f.rounds, "rounds", 0, "stop after round `N`, to resume another day")
}

func (f *playerFlags) seat(game *session.Session) error {
	seats := game.Seats
	if dice := strings.ToLower(f.dice); dice == "ask" || dice == "seed" {
		seats.AskDice = dice == "ask"
	} else if dice != "" {
		return fault.BadInput(fault.Say("ui.cli.dice", "value", f.dice))
	}
	files, err := f.seatPlayers(game, seats)
	if err == nil {
		err = f.stopAfter(game)
	}
	if err == nil && f.save != "" {
		f.keeper, err = newKeeper(game, f.save, f.force), f.roster.apartFrom(f.save)
	}
	if err != nil {
		return err
	}
	return readyPlayers(game, files)
}

func (f *playerFlags) stopAfter(game *session.Session) error {
	round, _ := game.Game.State().Read(state.Game, "round")
	switch next, _ := round.(int); {
	case f.rounds == 0 || game.Game.Done():
		return nil
	case f.rounds < 0 || f.save == "":
		return fault.BadInput(fault.Say("ui.cli.rounds"))
	case game.Game.Paused() && f.rounds < next:
		return fault.BadInput(fault.Say("ui.cli.round_played", "round", f.rounds, "next", next))
	}
	game.Game.Rounds = f.rounds
	return nil
}

// play runs a game as far as it will go, saves it at every stop, and reports it.
func (f *playerFlags) play(game *session.Session, asJSON bool) error {
	if err := f.seat(game); err != nil {
		return err
	}
	viewer, err := f.viewer(game, game.Viewer())
	if err != nil {
		return err
	}
	byBots := game.Humans == nil && !game.AskDice
	if byBots {
		err = game.Game.Run() // unseen and unsaved, to learn whether the file holds this very game
	}
	if f.keeper != nil {
		if refusal := f.keeper.check(); refusal != nil {
			return fault.BadInput(refusal)
		}
	}
	told := !byBots && !asJSON && !f.reportsApart(game, viewer)
	if !byBots {
		f.roster.release() // people may take days
		err = playAt(f.players(game, viewer, told))
	}
	if errors.Is(err, prompt.ErrInputEnded) && f.save != "" {
		err = nil
	}
	unkept := f.keepAtLast(game, byBots)
	if err == nil && unkept == nil {
		err = f.roster.finish(game, f.savedIn(game))
	}
	if f.markdown && f.view == "" {
		viewer = vm.Public
	}
	if err == nil || !asJSON {
		f.conclude(game, viewer, asJSON, told)
	}
	if unkept != nil {
		return errors.Join(f.discreet(err, game.Rules, nil), fault.BadInput(unkept))
	}
	return f.discreet(f.farewell(game, err), game.Rules, nil)
}

// reportsApart says that what the players are told is no report, or could give secrets away to the file that the report goes to.
func (f *playerFlags) reportsApart(game *session.Session, viewer vm.Viewer) bool {
	refereeAsked := game.AskDice || slices.Contains(game.Humans, string(vm.Referee))
	return f.markdown || f.stage != 0 || stdout.File() == nil || viewer == vm.Referee || game.Game.Mode.Secrets && refereeAsked && !stdout.Terminal()
}

func (f *playerFlags) players(game *session.Session, viewer vm.Viewer, isReport bool) *prompt.Players {
	players := &prompt.Players{Session: game, Viewer: viewer, In: os.Stdin, Out: stderr}
	if isReport {
		players.Out = stdout
	}
	players.Changed = f.keep
	players.SaveAs = func(path string) (string, error) { return f.saveAs(game, path) }
	return players
}

// conclude prints the report, or what the players have not been told of it. A game once played is never left untold.
func (f *playerFlags) conclude(game *session.Session, viewer vm.Viewer, asJSON, told bool) {
	if told {
		r, _ := game.Report(viewer, 0) // only a stage can be wrong
		if printBracket(r); f.view != "" {
			stdout.Story(r.Sheets)
		}
	} else if err := f.report(game, viewer, asJSON); err != nil {
		warn(err)
		f.stage = 0
		_ = f.report(game, viewer, asJSON)
	}
}

// savedIn returns the file that holds the game as it stands, or "".
func (f *playerFlags) savedIn(game *session.Session) string {
	if f.save == "" && game.Earlier != nil && !game.Earlier.Typed() {
		return game.Earlier.Name
	}
	return f.save
}

func (f *playerFlags) keep() error {
	if f.keeper == nil {
		return nil
	}
	return f.keeper.keep()
}

// keepAtLast saves a game that has stopped. If no folder will take it, people at a keyboard are asked for one.
func (f *playerFlags) keepAtLast(game *session.Session, byBots bool) error {
	err := f.keep()
	if errors.As(err, new(prompt.KeptAside)) && game.RosterPath != "" && game.Game.Done() {
		return errors.Join(err, errors.New(game.Words.Text("ui.roster_waits", nil)))
	} else if byBots || errors.As(err, new(prompt.KeptAside)) || !term.IsTerminal(int(os.Stdin.Fd())) {
		return err
	}
	for keyboard := bufio.NewScanner(os.Stdin); err != nil; {
		stderr.Line(screen.Warning, "%s\n%s", tell(err), game.Words.Text("ui.save_elsewhere", nil))
		if !keyboard.Scan() || strings.TrimSpace(keyboard.Text()) == "" {
			break
		}
		_, err = f.saveAs(game, strings.Trim(keyboard.Text(), ` "`))
	}
	return err
}

func (f *playerFlags) saveAs(game *session.Session, path string) (string, error) {
	if path = cmp.Or(path, f.save); path == "" {
		return "", errors.New(game.Words.Text("ui.save_where", nil))
	} else if disk.Files.Same(path, f.save) {
		return path, f.keep()
	} else if err := f.roster.apartFrom(path); err != nil {
		return "", err
	}
	next := newKeeper(game, path, false)
	if err := next.write(); err != nil {
		return "", err
	} else if f.keeper != nil {
		f.keeper.dropSpare()
	}
	f.save, f.keeper = path, next
	return path, nil
}

// farewell says how to go on with a game that has stopped early.
func (f *playerFlags) farewell(game *session.Session, err error) error {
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
