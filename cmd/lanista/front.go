package main

import (
	"lanista/cmd/lanista/prompt"
	"lanista/cmd/lanista/screen"
	"lanista/cmd/lanista/tui"
)

// playAt plays a game with the front end that suits the players. A save that fails is told, and ends no game.
func playAt(players *prompt.Players) error {
	if tui.Suits(players) {
		return tui.Play(players)
	}
	save, told := players.Changed, ""
	players.Changed = func() error {
		if err := save(); err == nil {
			told = ""
		} else if err.Error() != told && players.Game.Waiting() != nil { // the last save is told on leaving
			told = err.Error()
			stderr.Line(screen.Warning, "%s", told)
		}
		return nil
	}
	return players.Play()
}
