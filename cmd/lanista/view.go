package main

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/internal/play/worded"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// viewFlags say what is shown of a game.
type viewFlags struct {
	view              string
	explain, markdown bool
	stage             int
}

func (f *viewFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.view, "view", "", "show what `WHO` may know: public, referee or an entrant's name")
	command.Flags().BoolVar(&f.explain, "explain", false, "show each die, formula and table row, with its file and line")
	command.Flags().BoolVar(&f.markdown, "markdown", false, "print the report as Markdown, for a forum")
	command.Flags().IntVar(&f.stage, "stage", 0, "report round `N` alone")
}

func (f *viewFlags) viewer(game *session.Session, otherwise vm.Viewer) (vm.Viewer, error) {
	viewer, err := game.Find(cmp.Or(f.view, string(otherwise)), vm.Public, vm.Referee)
	if err == nil && f.explain && game.Game.Mode.Secrets && viewer != vm.Referee {
		warn(fault.Say("ui.cli.secret_dice"))
	}
	return viewer, err
}

// report prints a game so far, in the format asked for.
func (f *viewFlags) report(game *session.Session, viewer vm.Viewer, asJSON bool) error {
	tell := game.Written
	if asJSON {
		tell = game.Report
	}
	r, err := tell(viewer, f.stage)
	if err != nil {
		return err
	} else if asJSON {
		return stdout.JSON(r.Data())
	}
	f.print(r)
	return nil
}

func (f *viewFlags) print(r *worded.Report) {
	if f.markdown {
		fmt.Fprint(stdout, r.Markdown())
		return
	}
	stdout.Story(r.Lines())
	printBracket(r)
	stdout.Story(r.Sheets)
}

func printBracket(r *worded.Report) {
	heading, lines := r.Drawing()
	if lines != nil {
		stdout.Story([]story.Line{heading})
	}
	for _, line := range lines {
		stdout.Line(screen.Plain, "%s", strings.TrimRight("  "+line, " "))
	}
}

// discreet keeps a game's secrets out of an error, for all but the referee. t is nil for a new game.
func (f *viewFlags) discreet(err error, rules *ruleset.Ruleset, t *transcript.Transcript) error {
	secret := secretFields(rules)
	var faults fault.List
	var difference *transcript.Difference
	switch {
	case err == nil || secret == nil || strings.EqualFold(f.view, string(vm.Referee)):
		return err
	case errors.As(err, &difference):
		return difference.Place.Say("ui.cli.secret_difference", "what", difference.What)
	case !errors.As(err, new(*fault.Fault)):
		return err
	}
	faults.Add(err)
	hidden := false
	for i, one := range faults {
		if t != nil && one.Place.File == t.Name && one.Place != t.RulesPlace {
			faults[i], hidden = one.Place.Say("ui.cli.secret_line"), true
		} else if name := secret.FindString(one.Text); name != "" && (strings.Contains(one.Text, name+" must be") || strings.Contains(one.Text, name+" cannot be")) {
			faults[i], hidden = one.Place.Say("ui.cli.secret_value", "field", fault.Fields(name)), true
		}
	}
	if !hidden {
		return err
	} else if errors.As(err, new(fault.Input)) {
		return fault.BadInput(faults.Err())
	}
	return faults.Err()
}

// secretFields matches the names of a ruleset's secret fields. It is nil if there are none.
func secretFields(rules *ruleset.Ruleset) *regexp.Regexp {
	var names []string
	for _, mode := range rules.Modes {
		for _, sort := range append([]*state.Sort{mode.Game, mode.Entrant}, mode.Sorts...) {
			for i := 0; sort != nil && i < len(sort.Fields); i++ {
				if name := regexp.QuoteMeta(sort.Fields[i].Name); sort.Fields[i].Secret && !slices.Contains(names, name) {
					names = append(names, name)
				}
			}
		}
	}
	if names == nil {
		return nil
	}
	return regexp.MustCompile(`\b(` + strings.Join(names, "|") + `)\b`)
}
