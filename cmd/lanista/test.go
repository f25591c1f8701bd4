package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"lanista/cmd/lanista/screen"
	"lanista/vm/story"
	"lanista/vm/suite"
	"lanista/vm/transcript"
)

type testFlags struct {
	update, json, verbose bool
	sets                  []string
}

func init() { register(writing, testCommand) }

func testCommand() *cobra.Command {
	var flags testFlags
	command := &cobra.Command{
		Use:     "test [PATH...]",
		Short:   "Replay golden transcripts, and show what a rule edit changed",
		Long:    "Replay golden transcripts. A PATH is a ruleset, a folder or one transcript; with none, this folder.",
		Example: "  lanista test ave-imperator\n  lanista test my-variant --update",
		RunE:    func(_ *cobra.Command, args []string) error { return test(&flags, args) },
	}
	command.Flags().BoolVar(&flags.update, "update", false, "record again each recording that fails; expect lines and comments stay")
	command.Flags().StringArrayVar(&flags.sets, "set", nil, "try a change: `OPTION=VALUE` or records.TABLE.ROW.FIELD=VALUE")
	command.Flags().BoolVarP(&flags.verbose, "verbose", "v", false, "name the tests that pass too")
	command.Flags().BoolVar(&flags.json, "json", false, "print JSON")
	command.MarkFlagsMutuallyExclusive("update", "set")
	return command
}

func findTests(paths []string) ([]suite.Case, error) {
	if len(paths) == 0 {
		paths = []string{"."}
	}
	var cases []suite.Case
	for _, path := range paths {
		found, err := suite.Find(path)
		if err != nil {
			return nil, err
		} else if len(found) == 0 {
			return nil, fmt.Errorf("%s: found no tests; record one with: lanista play RULESET --save RULESET/testdata/first%s", path, suite.Ending)
		}
		cases = append(cases, found...)
	}
	return cases, nil
}

func test(flags *testFlags, paths []string) error {
	cases, err := findTests(paths)
	if err != nil {
		return err
	}
	runner := suite.Runner{Update: flags.update, Sets: flags.sets}
	tally := testTally{Tests: []testOutcome{}, shown: map[string]bool{}}
	for _, c := range cases {
		result := runner.Run(c)
		if tally.count(result); !flags.json {
			tally.show(result, flags.verbose)
		}
	}
	if flags.json {
		err = stdout.JSON(tally)
	} else {
		tally.summary()
	}
	if tally.Failed > 0 {
		return errReported
	}
	return err
}

type testTally struct {
	Passed  int           `json:"passed"`
	Failed  int           `json:"failed"`
	Updated int           `json:"updated"`
	Tests   []testOutcome `json:"tests"`
	shown   map[string]bool
	parted  bool // a recording differs
}

type testOutcome struct {
	Name  string `json:"name"`
	Error string `json:"error,omitempty"`
}

func (t *testTally) count(result suite.Result) {
	outcome := testOutcome{Name: result.Name}
	if result.Updated {
		t.Updated++
	}
	if result.Err == nil {
		t.Passed++
	} else {
		t.Failed++
		outcome.Error = result.Err.Error()
	}
	t.Tests = append(t.Tests, outcome)
}

func (t *testTally) show(result suite.Result, verbose bool) {
	var difference *transcript.Difference
	if result.Updated {
		stdout.Line(screen.Warning, "updated %s", result.Name)
	}
	switch {
	case result.Err == nil && verbose:
		stdout.Line(screen.Good, "ok   %s", result.Name)
	case result.Err == nil:
	case result.Broken:
		if !t.shown[result.Err.Error()] {
			stderr.Line(screen.Plain, "%v", result.Err)
		}
		t.shown[result.Err.Error()] = true
	case errors.As(result.Err, &difference):
		t.parted = t.parted || difference.Recorded
		showDifference(difference)
	default:
		stdout.Line(screen.Bad.Bold(true), "FAIL %s", result.Name)
		stderr.Line(screen.Plain, "%v", result.Err)
	}
}

func showDifference(d *transcript.Difference) {
	stdout.Line(screen.Bad.Bold(true), "FAIL %s: %s", d.Place, d.What)
	stdout.Line(screen.Good, "  expected: %s", d.Expected)
	stdout.Line(screen.Bad, "  actual:   %s", d.Actual)
	if d.Behind != nil {
		stdout.Line(screen.Plain, "  behind it:")
		stdout.Story(story.Brief(d.Behind, d.Game.Layout))
	}
	stdout.Gap()
}

func (t *testTally) summary() {
	if t.parted {
		stdout.Line(screen.Plain, "If you meant these changes, record them by adding --update.")
	}
	parts, style := []string{fmt.Sprintf("%d passed", t.Passed), fmt.Sprintf("%d failed", t.Failed)}, screen.Good
	if t.Updated > 0 {
		parts = append(parts, fmt.Sprintf("%d updated", t.Updated))
	}
	if t.Failed > 0 {
		style = screen.Bad
	}
	stdout.Line(style, "%s", strings.Join(parts, ", "))
}
