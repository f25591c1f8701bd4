package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/story"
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
		Short:   "Print a blank entry sheet, for a spreadsheet",
		Long:    "Print a blank entry sheet as CSV. Fill it in, and give it to play with --entrants.",
		Example: "  lanista sheet ludi-munera --mode munera -o entries.csv\n  lanista sheet ludi-circenses --mode games --sample",
		Args:    takes(1, 1, aRuleset),
		RunE:    func(_ *cobra.Command, args []string) error { return entrySheet(&flags, args[0]) },
	}
	flags.add(command)
	_ = command.Flags().MarkHidden("json") // the flag has just been added
	command.Flags().StringVar(&flags.mode, "mode", "", "the `MODE` to be played (default: the first)")
	command.Flags().StringVarP(&flags.output, "output", "o", "", "write the sheet to a new `FILE`")
	command.Flags().BoolVar(&flags.sample, "sample", false, "give the ruleset's filled-in sample")
	command.Flags().BoolVar(&flags.force, "force", false, "replace whatever the file holds")
	return command
}

func entrySheet(flags *entrySheetFlags, ref string) error {
	rules, words, err := flags.open(ref)
	if err != nil {
		return err
	}
	text, err := flags.text(rules, words)
	switch {
	case err != nil:
		return fault.BadInput(err)
	case flags.output == "":
		fmt.Fprint(stdout, textfile.Plain(text))
		return nil
	}
	unfilled := textfile.Rule(func(old string) error {
		if old != text {
			return fault.Say("ui.sheet.exists")
		}
		return nil
	})
	// Without the byte order mark, Excel garbles accents.
	if err := disk.Files.Replace(flags.output, "\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n"), unfilled.Unless(flags.force)); err != nil {
		return fault.BadInput(err)
	}
	mode, _ := rules.Mode(flags.mode) // text has found it
	command := fmt.Sprintf("lanista play %s --mode %s --entrants %s", quoted(ref), mode.Name, quoted(flags.output))
	stderr.Line(screen.Plain, "%s", words.Say("ui.entries_next", "command", command))
	return nil
}

func (f *entrySheetFlags) text(rules *ruleset.Ruleset, words *lang.Catalog) (string, error) {
	mode, err := rules.Mode(f.mode)
	switch {
	case err != nil:
		return "", err
	case f.json:
		return "", fault.Say("ui.sheet.json")
	case f.sample:
		return entry.SampleFile(rules, mode)
	}
	title := story.GameTitle(rules, words) + " · " + story.Label(words, "mode."+mode.Name, mode.Name)
	return entry.Blank(rules, mode, words, title), nil
}
