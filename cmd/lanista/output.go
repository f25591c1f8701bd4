package main

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"lanista/cmd/internal/disk"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/textfile"
)

// addOutput gives -o to a command that prints a report, since PowerShell 5 garbles what goes through ">".
func addOutput(command *cobra.Command) {
	flags := command.Flags()
	if flags.Lookup("output") != nil || slices.Contains([]string{"serve", "new"}, command.Name()) {
		return
	}
	path := flags.StringP("output", "o", "", "write the report to `FILE`, in UTF-8")
	if force := flags.Lookup("force"); force != nil {
		force.Usage = "let --save and -o replace whatever their files hold"
	} else {
		flags.Bool("force", false, "let -o replace whatever its file holds")
	}
	if flags.Lookup("watch") != nil {
		command.MarkFlagsMutuallyExclusive("output", "watch")
	}
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		if *path == "" || *path == "-" {
			return run(command, args)
		}
		return reportTo(*path, flags, func() error { return run(command, args) })
	}
}

// reportTo refuses a file before the work, which may play a game that cannot be played twice.
func reportTo(path string, flags *pflag.FlagSet, work func() error) error {
	rule := onlyNew(isOn(flags, "force"))
	if usedOtherwise(path, flags) {
		return fault.BadInput(fault.Place{File: path}.Say("ui.cli.output_used"))
	} else if err := textfile.Check(disk.Files, path, rule); err != nil {
		return fault.BadInput(err)
	}
	var report strings.Builder
	shown := stdout
	stdout = screen.Draft(&report)
	err := work()
	if stdout = shown; err != nil && report.Len() == 0 {
		return err
	}
	text := report.String()
	if isOn(flags, "csv") {
		text = forSpreadsheets(text)
	}
	if unwritten := disk.Files.Replace(path, text, rule); unwritten != nil {
		_, _ = io.WriteString(stdout, report.String()) // so that it is not lost
		return errors.Join(err, fault.BadInput(unwritten))
	}
	stderr.Line(screen.Faint, "%s", tell(fault.Say("ui.cli.wrote", "file", path)))
	return err
}

// onlyNew lets no file be replaced without --force.
func onlyNew(force bool) textfile.Rule {
	return textfile.Rule(func(string) error { return fault.Say("ui.cli.output_exists") }).Unless(force)
}

func isOn(flags *pflag.FlagSet, name string) bool {
	on, _ := flags.GetBool(name) // off, if the command has no such flag
	return on
}

// usedOtherwise reports whether a file is named twice on the command line, as a transcript or a roster might be.
func usedOtherwise(path string, flags *pflag.FlagSet) bool {
	named := slices.Clone(flags.Args())
	flags.Visit(func(flag *pflag.Flag) {
		if flag.Name != "output" && flag.Value.Type() == "string" {
			named = append(named, flag.Value.String())
		}
	})
	return slices.ContainsFunc(named, func(other string) bool { return disk.Files.Same(path, other) })
}

// forSpreadsheets returns CSV as it is saved. Without the byte order mark, Excel garbles accents.
func forSpreadsheets(csv string) string { return "\uFEFF" + strings.ReplaceAll(csv, "\n", "\r\n") }
