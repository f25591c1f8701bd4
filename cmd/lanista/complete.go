package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// A completer lists what may be typed, given the ruleset on the command line and its mode.
type completer func(*ruleset.Ruleset, *ruleset.Mode) []string

var flagCompleters = map[string]completer{
	"mode": func(rules *ruleset.Ruleset, _ *ruleset.Mode) (names []string) {
		for _, mode := range rules.Modes {
			if !mode.Inner {
				names = append(names, mode.Name)
			}
		}
		return names
	},
	"lang": func(rules *ruleset.Ruleset, _ *ruleset.Mode) []string { return rules.Languages() },
	"set": func(rules *ruleset.Ruleset, _ *ruleset.Mode) (sets []string) {
		for _, option := range rules.OptionFields {
			values := option.ChoiceNames()
			if _, isSwitch := option.Default.(bool); isSwitch {
				values = []string{"true", "false"}
			} else if len(values) == 0 {
				values = []string{""}
			}
			for _, value := range values {
				sets = append(sets, option.Name+"="+value)
			}
		}
		return sets
	},
}

var argumentCompleters = map[string]completer{
	"[ENTRANT...]": func(_ *ruleset.Ruleset, mode *ruleset.Mode) []string { return mode.Entrant.Kinds.Names() },
	"[TABLE]":      func(rules *ruleset.Ruleset, _ *ruleset.Mode) []string { return rules.Tables.Keys },
}

// addCompletion teaches the shell a command's arguments, going by its usage line.
func addCompletion(command *cobra.Command) {
	for _, flag := range []string{"from", "rules"} {
		if command.Flag(flag) != nil && strings.Contains(command.Flag(flag).Usage, "`RULESET`") {
			_ = command.RegisterFlagCompletionFunc(flag, completeRuleset)
		}
	}
	places := strings.Fields(command.Use)[1:]
	if len(places) == 0 || !strings.Contains(places[0], "RULESET") && places[0] != "[PATH...]" {
		return
	}
	for flag, list := range flagCompleters {
		_ = command.RegisterFlagCompletionFunc(flag, list.complete) // it refuses only a flag that the command lacks
	}
	command.ValidArgsFunction = func(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		place := places[min(len(args), len(places)-1)]
		if list := argumentCompleters[place]; list != nil {
			return list.complete(command, args, typed)
		} else if place == "[PATH...]" || strings.Contains(place, "RULESET") && len(args) < len(places) {
			return completeRuleset(command, args, typed)
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

func (list completer) complete(command *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names []string
	if rules, err := ruleset.Open(disk.Files, append(args, "")[0]); err == nil {
		name, _ := command.Flags().GetString("mode")
		mode, err := rules.Mode(name)
		if err != nil {
			mode = rules.Modes[0]
		}
		names = list(rules, mode)
	}
	return startingWith(typed, names), cobra.ShellCompDirectiveNoFileComp
}

// completeRuleset offers the bundled names and the rulesets in this folder. With no match, the shell offers files.
func completeRuleset(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
	names := ruleset.Bundled()
	mains, _ := filepath.Glob(filepath.Join("*", ruleset.MainFile))
	for _, main := range mains {
		names = append(names, filepath.Dir(main))
	}
	files, _ := filepath.Glob("*.toml")
	return startingWith(typed, append(names, files...)), cobra.ShellCompDirectiveDefault
}

func startingWith(typed string, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.HasPrefix(name, typed) || textfile.Plain(name) != name
	})
}
