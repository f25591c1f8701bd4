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
func Suits(table *prompt.Table) bool {
	return (len(table.Humans) > 0 || table.AskDice) &&
		term.IsTerminal(int(table.In.Fd())) && table.Out.Terminal() && os.Getenv("TERM") != "dumb" &&
		ruleset.Of(table.Game.Lineup).Mode.UsesBoard()
}

// Play does what the table's own Play does. It leaves the story in the terminal's scrollback.
func Play(table *prompt.Table) error {
	err := table.Game.Run()
	if err == nil && table.Game.Waiting() != nil {
		m := newModel(table)
		m.keep()
		_, err = tea.NewProgram(m, tea.WithInput(table.In), tea.WithOutput(table.Out.File())).Run()
		err = errors.Join(err, m.fault)
	}
	table.Out.Story(table.Opening(table.Viewer))
	table.Out.Story(prompt.NewNarrator(table.Session, table.Viewer).News())
	return err
}
