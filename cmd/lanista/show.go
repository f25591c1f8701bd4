package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/ruleset"
	"lanista/vm/state"
	"lanista/vm/story"
)

func init() { register(writing, showCommand) }

func showCommand() *cobra.Command {
	var flags ruleFlags
	command := &cobra.Command{
		Use:     "show RULESET [TABLE]",
		Short:   "Show a ruleset's tables",
		Example: "  lanista show ave-imperator\n  lanista show ave-imperator styles",
		Args:    takes(1, 2, aRuleset),
		RunE:    func(_ *cobra.Command, args []string) error { return show(&flags, args) },
	}
	flags.add(command)
	return command
}

func show(flags *ruleFlags, args []string) error {
	rules, words, err := flags.open(args[0])
	if err != nil {
		return err
	}
	names := rules.Tables.Keys
	if len(args) > 1 {
		if !slices.Contains(names, args[1]) {
			return fault.BadInput(fmt.Errorf("there is no table %q; %s", args[1], fault.Hint(args[1], names)))
		}
		names = args[1:]
	}
	for _, name := range names {
		stdout.Gap()
		stdout.Line(screen.Heading, "%s", story.Label(words, "table."+name, name))
		showTable(rules, name)
	}
	return nil
}

func showTable(rules *ruleset.Ruleset, name string) {
	var rows [][]string
	for key, v := range rules.Tables.Get(name).(*state.Record).All {
		rows = append(rows, []string{screen.Paint(screen.Strong, key), screen.Paint(screen.Plain, strings.Trim(state.Format(v), "{ }"))})
	}
	stdout.Columns("  ", rows)
}
