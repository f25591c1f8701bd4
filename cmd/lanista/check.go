package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/author/check"
	"lanista/cmd/internal/disk"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

func init() { register(writing, checkCommand) }

func checkCommand() *cobra.Command {
	var flags ruleFlags
	command := &cobra.Command{
		Use:   "check [RULESET]",
		Short: "Find slips in a ruleset and its translations",
		Long: "Find slips in a ruleset's tables, formulas, scripts and translations, and then play a few games of each mode.\n" +
			"An error fails the check. A note is only worth a look. With no RULESET, it checks the folder that you are in.",
		Example: "  lanista check my-variant\n  lanista check ave-imperator --lang ave-imperator.fr.toml",
		Args: func(command *cobra.Command, args []string) error {
			if here, _ := filepath.Glob(ruleset.MainFile + "*"); here != nil {
				return takes(0, 1, aRuleset)(command, args)
			}
			return takes(1, 1, aRuleset)(command, args)
		},
		RunE: func(_ *cobra.Command, args []string) error { return checkRules(&flags, append(args, ".")[0]) },
	}
	flags.add(command)
	command.Flags().Lookup("lang").Usage = "a translation's `FILE` to check too, from outside the ruleset"
	return command
}

func checkRules(flags *ruleFlags, ref string) error {
	home, err := ruleset.Find(disk.Files, ref)
	if err != nil {
		return err
	}
	var extras check.Extras
	if strings.ContainsAny(flags.lang, `./\`) { // a mere tag adds nothing: every language is checked
		if extras.Loose, extras.LooseFault = readTranslation(flags.lang); extras.Loose == nil {
			return fault.BadInput(extras.LooseFault)
		}
	} else if file := looseFile(home, flags.lang); file != "" {
		stderr.Line(screen.Warning, "%s is not checked; to check it, write --lang %[1]s", file)
	}
	report, err := check.Ruleset(home, extras, flags.sets...)
	if err != nil {
		return err
	}
	if flags.json {
		err = stdout.JSON(checkJSON(report))
	} else {
		showFindings(home, report)
	}
	if report.Errors() > 0 {
		return errReported
	}
	return err
}

func showFindings(home ruleset.Home, report *check.Report) {
	for _, finding := range report.Findings {
		if finding.Note {
			stdout.Line(screen.Warning, "%s", finding)
		} else {
			stderr.Line(screen.Plain, "%s", finding)
		}
	}
	style, errors := screen.Good, report.Errors()
	if errors > 0 {
		style = screen.Bad
	}
	if home.Name == "." {
		home.Name = home.Base()
	}
	stdout.Line(style, "%s: %s, %s, %s played", home.Name,
		howMany(errors, "error"), howMany(len(report.Findings)-errors, "note"), howMany(report.Games, "game"))
}

func howMany(n int, thing string) string {
	switch n {
	case 0:
		return "no " + thing + "s"
	case 1:
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

type toldFinding struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

func checkJSON(report *check.Report) any {
	all := []toldFinding{}
	for _, f := range report.Findings {
		all = append(all, toldFinding{f.Place.File, f.Place.Line, f.Text})
	}
	return struct {
		Errors []toldFinding `json:"errors"`
		Notes  []toldFinding `json:"notes"`
		Games  int           `json:"games"`
	}{all[:report.Errors()], all[report.Errors():], report.Games}
}
