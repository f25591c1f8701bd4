package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/lanista/screen"
	"lanista/vm/book"
	"lanista/vm/digest"
	"lanista/vm/fault"
	"lanista/vm/textfile"
)

func init() { register(writing, bookCommand) }

func bookCommand() *cobra.Command {
	var flags ruleFlags
	var output string
	var formulas bool
	command := &cobra.Command{
		Use:     "book RULESET",
		Short:   "Write the rulebook, as one HTML page to print",
		Example: "  lanista book ave-imperator\n  lanista book ave-imperator --lang it --set position=true -o regole.html",
		Args:    takes(1, 1, aRuleset),
		RunE:    func(_ *cobra.Command, args []string) error { return writeBook(&flags, args[0], output, formulas) },
	}
	flags.add(command)
	command.Flags().Lookup("json").Hidden = true
	command.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write (default: NAME.TAG.html, or the pipe if there is one)")
	command.Flags().BoolVar(&formulas, "formulas", false, "print every formula too, beside the rules in words")
	return command
}

func writeBook(flags *ruleFlags, ref, path string, formulas bool) error {
	if flags.json {
		return fault.BadInput(errors.New("a book is HTML; for the rules as JSON, run: lanista show RULESET --json"))
	}
	rules, words, err := flags.open(ref)
	if err != nil {
		return err
	}
	var page strings.Builder
	var extras []book.Extra
	if formulas {
		extras = append(extras, book.Formulas)
	}
	warnings, err := book.Write(&page, rules, words, extras...)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		stderr.Line(screen.Warning, "%v (the book marks this)", warning)
	}
	if path == "-" || path == "" && !stdout.Terminal() {
		_, err := os.Stdout.WriteString(page.String())
		return err
	}
	path = cmp.Or(path, rules.Home.Base()+"."+words.Tag()+".html")
	if err := replaceBook(path, page.String()); err != nil {
		return fault.BadInput(err)
	}
	stdout.Line(screen.Plain, "%s", digest.Say(words, "wrote", "file", path))
	return nil
}

// replaceBook writes over nothing but an earlier book or an empty file.
func replaceBook(path, page string) error {
	if info, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) && (err != nil || info.Size() > 0) {
		if old, _ := textfile.Read(path); !book.Is(old) {
			return fault.Place{File: path}.Errorf("this is not a rulebook, so it is left as it is; give another name with -o")
		}
	}
	return textfile.Write(path, page)
}
