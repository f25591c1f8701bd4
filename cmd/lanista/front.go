package main

import "lanista/cmd/lanista/prompt"

// playAt plays a game with the front end that suits the table.
func playAt(table *prompt.Table) error { return table.Play() }
