package main

import (
	"github.com/spf13/cobra"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/lanista/listing"
)

func init() { register(writing, showCommand) }

func showCommand() *cobra.Command {
	var flags ruleFlags
	var mode string
	command := &cobra.Command{
		Use:   "show RULESET [TABLE]",
		Short: "Show the merged rules, each value with the file that set it",
		Long: "Show the merged rules, each value with the file that set it.\n\n" +
			"TABLE is a table, a formula, a mode, a hook, an option or a section, by its id or by its name in any language.",
		Example: "  lanista show ave-imperator\n  lanista show ave-imperator heavy\n  lanista show ave-imperator rulings --lang it",
		Args:    takes(1, 2, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error {
			if mode != "" && len(args) == 1 {
				args = append(args, mode)
			}
			return show(&flags, args)
		},
	}
	flags.add(command)
	command.Flags().StringVar(&mode, "mode", "", "show only this `MODE`")
	return command
}

func show(flags *ruleFlags, args []string) error {
	rules, words, err := flags.open(args[0])
	if err != nil {
		return err
	}
	d := ruletext.New(rules, words)
	if len(args) > 1 {
		if d, err = d.Only(args[1], append(rules.Lang(), words.Layer())); err != nil {
			return err
		}
	}
	if flags.json {
		return stdout.JSON(d)
	}
	listing.Print(stdout, d, words, len(args) == 1)
	return nil
}
