package main

import (
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/ruleset"
)

type listed struct {
	Name      string   `json:"name"`
	Title     string   `json:"title"`
	Summary   string   `json:"summary"`
	Modes     []string `json:"modes"`
	Languages []string `json:"languages"`
	Credits   string   `json:"credits"`
}

func init() { register(playing, listCommand) }

func listCommand() *cobra.Command {
	var flags outputFlags
	command := &cobra.Command{
		Use:     "list",
		Short:   "List the bundled rulesets",
		Example: "  lanista list --lang es",
		Args:    takes(0, 0, ""),
		RunE:    func(*cobra.Command, []string) error { return list(&flags) },
	}
	flags.add(command)
	return command
}

func list(flags *outputFlags) error {
	var all []listed
	for _, name := range ruleset.Bundled() {
		home, _ := ruleset.FindFrom(disk.Files, name, ".")
		rules, err := ruleset.Load(home)
		if err != nil {
			return err
		}
		words, _ := rules.Words(flags.wanted())
		one := listed{name, story.GameTitle(rules, words), story.Label(words, "summary", ""), nil, rules.Languages(), rules.Credits}
		for _, mode := range rules.Modes {
			if !mode.Inner {
				one.Modes = append(one.Modes, mode.Name)
			}
		}
		all = append(all, one)
	}
	if flags.json {
		return stdout.JSON(all)
	}
	for _, one := range all {
		stdout.Gap()
		stdout.Painted(screen.Paint(screen.Heading, one.Name) + "  " + screen.Paint(screen.Strong, one.Title))
		stdout.Story([]story.Line{
			{Style: story.Event, Text: one.Summary},
			{Style: story.Aside, Text: "--mode " + strings.Join(one.Modes, ", ")},
			{Style: story.Aside, Text: "--lang " + strings.Join(one.Languages, ", ")},
		})
	}
	return nil
}
