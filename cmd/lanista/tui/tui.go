// Package tui plays a game on the whole of a terminal: the board, the sheets, the story and the question at once.
// It draws from a scene, and so serves any ruleset.
package tui

import (
	"errors"
	"os"

	tea "charm.land/bubbletea/v2"
	"golang.org/x/term"

	"lanista/cmd/lanista/prompt"
	"lanista/vm/rules/ruleset"
)

// Suits reports whether a person plays on a board, at a terminal that can show it.
func Suits(players *prompt.Players) bool {
	return (len(players.Humans) > 0 || players.AskDice) &&
		term.IsTerminal(int(players.In.Fd())) && players.Out.Terminal() && os.Getenv("TERM") != "dumb" &&
		ruleset.Of(players.Game.Lineup).Mode.UsesBoard()
}

// Play does what the players' own Play does. It leaves the story in the terminal's scrollback.
func Play(players *prompt.Players) error {
	err := players.Game.Run()
	if err == nil && players.Game.Waiting() != nil {
		m := newModel(players)
		m.keep()
		_, err = tea.NewProgram(m, tea.WithInput(players.In), tea.WithOutput(players.Out.File())).Run()
		err = errors.Join(err, m.fault)
	}
	players.Out.Story(players.Seen(players.Viewer).Opening())
	players.Out.Story(players.Narrator(players.Viewer).News())
	return err
}
