package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/worded"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

type entrySheetFlags struct {
	ruleFlags
	mode, output  string
	sample, force bool
}

func init() { register(playing, entrySheetCommand) }

func entrySheetCommand() *cobra.Command {
	var flags entrySheetFlags
	command := &cobra.Command{
		Use:     "sheet RULESET",
		Short:   "Make a blank entry sheet, for a spreadsheet",
		Long:    "Make a blank entry sheet: a workbook with -o FILE.xlsx, or else CSV. Fill it in, and give it to play with --entrants.",
		Example: "  lanista sheet ludi-munera --mode munera -o entries.xlsx\n  lanista sheet ludi-circenses --mode games --sample",
		Args:    takes(1, 1, aRuleset),
		RunE:    func(_ *cobra.Command, args []string) error { return entrySheet(&flags, args[0]) },
	}
	flags.add(command)
	_ = command.Flags().MarkHidden("json") // the flag has just been added
	command.Flags().StringVar(&flags.mode, "mode", "", "the `MODE` to be played (default: the first)")
	command.Flags().StringVarP(&flags.output, "output", "o", "", "write the sheet to a new `FILE`, .xlsx or .csv")
	command.Flags().BoolVar(&flags.sample, "sample", false, "give the ruleset's filled-in sample")
	command.Flags().BoolVar(&flags.force, "force", false, "replace whatever the file holds")
	return command
}

func entrySheet(flags *entrySheetFlags, ref string) error {
	rules, words, err := flags.open(ref)
	if err != nil {
		return err
	}
	mode, err := rules.Mode(flags.mode)
	if err != nil {
		return fault.BadInput(err)
	} else if flags.json {
		return fault.BadInput(fault.Say("ui.sheet.json"))
	}
	text, err := worded.EntrySheet(rules, mode, words, flags.sample)
	switch {
	case err != nil:
		return fault.BadInput(err)
	case flags.output == "":
		fmt.Fprint(stdout, textfile.Plain(text))
		return nil
	}
	if err := flags.write(rules, mode, words, text); err != nil {
		return fault.BadInput(err)
	}
	command := fmt.Sprintf("lanista play %s --mode %s --entrants %s", quoted(ref), mode.Name, quoted(flags.output))
	stderr.Line(screen.Plain, "%s", words.Say("ui.entries_next", "command", command))
	return nil
}

func (f *entrySheetFlags) write(rules *ruleset.Ruleset, mode *ruleset.Mode, words *lang.Catalog, sheet string) error {
	file := forSpreadsheets(sheet)
	if entry.IsOtherWorkbook(f.output) {
		return fault.Place{File: f.output}.Say("ui.sheet.ending")
	} else if entry.IsWorkbook(f.output) {
		data, err := entry.Workbook(rules, mode, words, sheet)
		if err != nil {
			return err
		}
		file, sheet = string(data), string(data)
	}
	unfilled := textfile.Rule(func(old string) error {
		if old != sheet {
			return fault.Say("ui.sheet.exists")
		}
		return nil
	})
	return disk.Files.Replace(f.output, file, unfilled.Unless(f.force))
}
