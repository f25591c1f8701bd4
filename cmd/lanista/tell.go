package main

import (
	"github.com/spf13/cobra"

	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/lang"
)

// reader is what is known so far of the words that the user reads.
var reader struct {
	command *cobra.Command
	want    []string     // if a translation's file has said
	layers  []lang.Layer // once the rules are open
	own     string
}

// tell returns an error in the user's language or, in a rule writer's command, in English.
func tell(err error) string {
	if reader.command.GroupID == writing {
		return err.Error()
	}
	want := reader.want
	if want == nil {
		tag, _ := reader.command.Flags().GetString("lang") // "" if the command has no such flag
		want = (&outputFlags{lang: tag}).wanted()
	}
	return lang.ForFaults(reader.layers, want, reader.own).Tell(err)
}

// warn tells of something that does not stop the command.
func warn(note error) { stderr.Line(screen.Warning, "%s", tell(note)) }
