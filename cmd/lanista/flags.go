package main

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/jeandeaual/go-locale"
	"github.com/spf13/cobra"

	"lanista/cmd/internal/disk"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// outputFlags are those of any command that prints for people or for programs.
type outputFlags struct {
	lang string
	json bool
}

func (f *outputFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.lang, "lang", "", "language: a `TAG` such as es, or a translation's file (default: your system's)")
	command.Flags().BoolVar(&f.json, "json", false, "print JSON")
}

// wanted returns the languages that the user reads, best first.
func (f *outputFlags) wanted() []string {
	if f.lang != "" {
		return []string{f.lang}
	}
	tags, _ := locale.GetLocales() // with none, a ruleset speaks its own language
	return tags
}

// words returns a ruleset's messages in the user's language.
func (f *outputFlags) words(rules *ruleset.Ruleset) (*lang.Catalog, error) {
	if strings.EqualFold(filepath.Ext(f.lang), ".toml") || strings.ContainsAny(f.lang, `/\`) {
		file, err := readTranslation(f.lang)
		if err != nil {
			return nil, err
		}
		reader.want, reader.layers = []string{file.Tag}, append(rules.Lang(), lang.Layer{file})
		return rules.Words(reader.want, file)
	}
	words, err := rules.Words(f.wanted())
	reader.layers, reader.own = rules.Lang(), words.Tag()
	if file := looseFile(rules.Home, f.lang); file != "" {
		warn(fault.Say("ui.cli.loose_language", "file", file))
	} else if f.lang != "" && lang.Base(lang.Canonical(f.lang)) != lang.Base(words.Tag()) {
		warn(fault.Say("ui.cli.no_language", "rules", rules.Home.Name, "wanted", f.lang, "used", words.Tag()))
	}
	return words, err
}

// looseFile returns the file that translate has written for a tag in the working folder, or "".
func looseFile(home ruleset.Home, tag string) string {
	file := home.Base() + "." + lang.Canonical(tag) + ".toml"
	if _, err := os.Stat(file); err != nil {
		return ""
	}
	return file
}

// readTranslation reads a language file. Its tag ends its name: fr.toml, or my-game.fr.toml.
func readTranslation(path string) (*lang.File, error) {
	text, err := textfile.Read(disk.Files, path)
	if err != nil {
		return nil, fault.BadInput(cmp.Or(ruleset.AddedTxt(disk.Files, path), err))
	}
	stem := strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	return lang.ParseFile(path, stem[strings.LastIndex(stem, ".")+1:], text)
}

// ruleFlags are those of any command that reads a ruleset.
type ruleFlags struct {
	outputFlags
	sets []string
}

func (f *ruleFlags) add(command *cobra.Command) {
	f.outputFlags.add(command)
	command.Flags().StringArrayVar(&f.sets, "set", nil, "change an option or a cell: `OPTION=VALUE` or records.TABLE.ROW.FIELD=VALUE")
}

func (f *ruleFlags) open(ref string) (*ruleset.Ruleset, *lang.Catalog, error) {
	rules, err := ruleset.Open(disk.Files, ref, f.sets...)
	if err != nil {
		return nil, nil, err
	}
	words, err := f.words(rules)
	return rules, words, err
}

// gameFlags are those of any command that takes RULESET [ENTRANT...].
type gameFlags struct {
	ruleFlags
	mode, entrants string
}

func (f *gameFlags) add(command *cobra.Command) {
	f.ruleFlags.add(command)
	command.Flags().StringVar(&f.mode, "mode", "", "the `MODE` to play (default: the first)")
	command.Flags().StringVar(&f.entrants, "entrants", "", "read the entrants from a `FILE`: .xlsx, .csv or .toml")
}

// setup reads RULESET [ENTRANT...]. Its Words are in the user's language.
func (f *gameFlags) setup(args []string) (ruleset.Setup, error) {
	rules, words, err := f.open(args[0])
	if err != nil {
		return ruleset.Setup{}, err
	}
	return f.enter(rules, words, args[1:], nil)
}

// enter reads the entrants of the file and of the arguments. complete, if not nil, may add to their fields.
func (f *gameFlags) enter(rules *ruleset.Ruleset, words *lang.Catalog, args []string, complete func(*ruleset.Setup) error) (ruleset.Setup, error) {
	rows, err := entry.ParseArgs(args)
	if err != nil {
		return ruleset.Setup{}, err
	}
	file, err := f.entriesFile(rules)
	if err != nil {
		return ruleset.Setup{}, err
	}
	file.Rows = append(file.Rows, rows...)
	return file.Enter(rules, words, f.mode, complete)
}

// noEntrants reports whether a setup's ENTRANT arguments gave at most the game's own fields.
func (f *gameFlags) noEntrants(setup ruleset.Setup, args []string) bool {
	return f.entrants == "" && (len(args) == 0 || len(args) == 1 && setup.Fields != nil)
}

func (f *gameFlags) entriesFile(rules *ruleset.Ruleset) (entry.File, error) {
	if f.entrants == "" {
		return entry.File{}, nil
	}
	file, err := entry.ReadFile(disk.Files, rules, f.mode, f.entrants)
	for _, note := range file.Notes {
		warn(note)
	}
	return file, err
}

// takes checks how many arguments a command has. what names the first, in words or by a message, for when it is missing.
func takes(fewest, most int, what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) < fewest {
			return fault.Say("ui.cli.needs", "what", fault.Words(what))
		} else if most >= 0 && len(args) > most {
			return fault.Say("ui.cli.arguments")
		}
		return nil
	}
}

const (
	anyNumber = -1
	aRuleset  = "ui.cli.a_ruleset"
)
