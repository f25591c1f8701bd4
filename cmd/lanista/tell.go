package main

import (
	"errors"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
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

// flagError words the slips that the flags' library knows. It stops reading at one, so a later --lang is not heard.
func flagError(_ *cobra.Command, err error) error {
	var unknown *pflag.NotExistError
	var bare *pflag.ValueRequiredError
	var wrong *pflag.InvalidValueError
	switch {
	case errors.As(err, &unknown) && unknown.GetSpecifiedShortnames() == "":
		return fault.Say("ui.cli.flag", "flag", "--"+unknown.GetSpecifiedName())
	case errors.As(err, &unknown):
		return fault.Say("ui.cli.flag", "flag", "-"+unknown.GetSpecifiedShortnames())
	case errors.As(err, &bare):
		return fault.Say("ui.cli.flag_bare", "flag", bare.GetFlag().Name)
	case errors.As(err, &wrong) && wrong.GetFlag().Value.Type() == "int":
		return fault.Say("ui.value.type", "field", "--"+wrong.GetFlag().Name, "wanted", fault.Say("ui.value.number"), "value", strconv.Quote(wrong.GetValue()))
	}
	return err
}

// warn tells of something that does not stop the command.
func warn(note error) { stderr.Line(screen.Warning, "%s", tell(note)) }
