package main

import (
	"lanista/cmd/lanista/prompt"
	"lanista/cmd/lanista/tui"
)

// playAt plays a game with the front end that suits the table.
func playAt(table *prompt.Table) error {
	if tui.Suits(table) {
		return tui.Play(table)
	}
	return table.Play()
}
