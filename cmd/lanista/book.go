package main

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/author/book"
	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/disk"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/textfile"
)

func init() { register(writing, bookCommand) }

func bookCommand() *cobra.Command {
	var flags ruleFlags
	var output string
	var formulas, force bool
	command := &cobra.Command{
		Use:     "book RULESET",
		Short:   "Write the rulebook, as one HTML page to print",
		Example: "  lanista book ave-imperator\n  lanista book ave-imperator --lang it --set position=true -o regole.html",
		Args:    takes(1, 1, aRuleset),
		RunE: func(_ *cobra.Command, args []string) error {
			return writeBook(&flags, args[0], output, formulas, force)
		},
	}
	flags.add(command)
	command.Flags().Lookup("json").Hidden = true
	command.Flags().StringVarP(&output, "output", "o", "", "the `FILE` to write (default: NAME.TAG.html, or the pipe if there is one)")
	command.Flags().BoolVar(&formulas, "formulas", false, "print every formula too, beside the rules in words")
	command.Flags().BoolVar(&force, "force", false, "replace whatever the file holds")
	return command
}

func writeBook(flags *ruleFlags, ref, path string, formulas, force bool) error {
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
		_, err := os.Stdout.WriteString(sealed(page.String()))
		return err
	}
	path = cmp.Or(path, rules.Home.Base()+"."+words.Tag()+".html")
	if err := disk.Files.Replace(path, sealed(page.String()), textfile.Rule(untouchedBook).Unless(force)); err != nil {
		return fault.BadInput(err)
	}
	stdout.Line(screen.Plain, "%s", ruletext.Say(words, "wrote", "file", path))
	return nil
}

const seal = "<!-- as written: "

// sealed ends a page with its checksum, by which a later run knows that nobody has edited it.
func sealed(page string) string {
	return fmt.Sprintf("%s%s%08x -->\n", page, seal, crc32.ChecksumIEEE([]byte(page)))
}

func untouchedBook(old string) error {
	if !book.Is(old) {
		return errors.New("this is not a rulebook, so it is left as it is; give another name with -o, or add --force to replace it")
	} else if page, _, found := strings.Cut(old, seal); found && sealed(page) != old {
		return errors.New("this rulebook has been edited, so it is left as it is; give another name with -o, or add --force to replace it")
	}
	return nil
}
