package main

import (
	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/odds/players"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/ruleset"
)

// whoFlags say who chooses in place of the ruleset's bots.
type whoFlags struct{ args []string }

func (f *whoFlags) add(command *cobra.Command) {
	command.Flags().StringArrayVar(&f.args, "player", nil, "who chooses: `[NAME=]WHO` is bot, random, best or a file from train, for all or for one entrant or kind")
}

func (f *whoFlags) read() (players.Choice, error) { return players.Read(disk.Files, f.args) }

// warnOf tells of the trained players that were taught on other rules than a setup's.
func warnOf(choice players.Choice, setup ruleset.Setup) {
	for _, note := range choice.Notes(setup) {
		stderr.Line(screen.Warning, "%s", note)
	}
}
