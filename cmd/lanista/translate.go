package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/author/translate"
	"lanista/cmd/internal/disk"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/ruleset"
)

func init() { register(writing, translateCommand) }

type translateFlags struct {
	translate.Options
	preview, json bool
}

func translateCommand() *cobra.Command {
	var flags translateFlags
	command := &cobra.Command{
		Use:   "translate RULESET TAG",
		Short: "Write a translation to fill in, or bring one up to date",
		Long: "Write a translation to fill in, or bring one up to date. Every translation and comment in the file is kept.\n\n" +
			"For a folder the file is lang/TAG.toml. For a bundled ruleset or a single file it is NAME.TAG.toml, here.",
		Example: "  lanista translate ave-imperator fr\n  lanista translate ave-imperator fr --from es\n  lanista translate ave-imperator it --preview",
		Args:    takes(2, 2, "a ruleset, and a language tag such as fr"),
		RunE:    func(_ *cobra.Command, args []string) error { return runTranslate(&flags, args[0], args[1]) },
	}
	command.Flags().StringVarP(&flags.Path, "output", "o", "", "the translation's `FILE`")
	command.Flags().StringVar(&flags.From, "from", "", "the language to translate from, and to show empty messages in: a `TAG` (default: as last time, or the ruleset's own)")
	command.Flags().BoolVar(&flags.All, "all", false, "also offer the words of Lanista's own pages, screens and errors")
	command.Flags().BoolVar(&flags.preview, "preview", false, "write nothing, and show each message in each gender and plural form")
	command.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	return command
}

func runTranslate(flags *translateFlags, ref, tag string) error {
	rules, err := ruleset.Open(disk.Files, ref)
	if err != nil {
		return err
	}
	flags.Tag = tag
	t, err := translate.Open(disk.Files, rules, flags.Options)
	if err != nil {
		return err
	}
	if flags.preview {
		return showPreviews(t, flags.json)
	}
	progress, err := t.Update()
	if err != nil {
		return err
	} else if flags.json {
		return stdout.JSON(progress)
	}
	showProgress(progress)
	showHowToPlay(t, ref)
	return nil
}

func showPreviews(t *translate.Translation, json bool) error {
	previews := t.Previews()
	if json {
		return stdout.JSON(previews)
	} else if len(previews) == 0 {
		stdout.Line(screen.Plain, "Nothing in %s is translated yet. Without --preview, this writes the file to fill in.", t.Path)
	}
	for _, preview := range previews {
		stdout.Line(screen.Strong, "%s", preview.ID)
		for _, text := range preview.Texts {
			stdout.Line(screen.Plain, "  %s", strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n  "))
		}
	}
	return nil
}

func tallied(t translate.Tally) string {
	percent := 100
	if t.Total > 0 {
		percent = 100 * t.Done / t.Total
	}
	return fmt.Sprintf("%d of %d (%d%%)", t.Done, t.Total, percent)
}

func showProgress(p translate.Progress) {
	stdout.Line(screen.Strong, "%s: %s of the ruleset's messages are done.", p.File, tallied(p.Rules))
	if p.Engine.Total > 0 {
		stdout.Line(screen.Plain, "  Lanista's own words: %s", tallied(p.Engine))
	}
	const mostNamed = 6
	list := func(what string, ids []string) {
		if len(ids) > mostNamed {
			stdout.Line(screen.Plain, "  %s (%d): %s, ...", what, len(ids), strings.Join(ids[:mostNamed], ", "))
		} else if len(ids) > 0 {
			stdout.Line(screen.Plain, "  %s (%d): %s", what, len(ids), strings.Join(ids, ", "))
		}
	}
	list("Still empty", p.Missing)
	list("Names that no language has yet", p.Unnamed)
	list("Marked CHANGED, since the source is new", p.Changed)
	list("Marked UNUSED, and kept", p.Unused)
	for _, slip := range p.Slips {
		stdout.Line(screen.Warning, "%s", slip)
	}
}

func showHowToPlay(t *translate.Translation, ref string) {
	switch {
	case t.Inside != "":
		stdout.Line(screen.Plain, "To try it: lanista play %s --lang %s", quoted(ref), t.Tag)
	case t.NamedTag() == t.Tag:
		stdout.Line(screen.Plain, "To try it: lanista play %s --lang %s", quoted(ref), quoted(t.Path))
	default:
		stdout.Line(screen.Warning, "To play with it, rename it to end in .%s.toml: --lang tells a file's language by its name.", t.Tag)
	}
}
