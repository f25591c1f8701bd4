package main

import (
	"lanista/cmd/lanista/prompt"
	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/tui"
)

// playAt plays a game with the front end that suits the table. A save that fails is told, and ends no game.
func playAt(table *prompt.Table) error {
	if tui.Suits(table) {
		return tui.Play(table)
	}
	save, told := table.Changed, ""
	table.Changed = func() error {
		if err := save(); err == nil {
			told = ""
		} else if err.Error() != told && table.Game.Waiting() != nil { // the last save is told on leaving
			told = err.Error()
			stderr.Line(screen.Warning, "%s", told)
		}
		return nil
	}
	return table.Play()
}
