package main

import (
	"errors"
	"fmt"
	"strings"

	"lanista/cmd/lanista/screen"
	"lanista/vm/story"
	"lanista/vm/suite"
	"lanista/vm/transcript"
)

type testTally struct {
	Passed   int           `json:"passed"`
	Failed   int           `json:"failed"`
	Updated  int           `json:"updated"`
	Tests    []testOutcome `json:"tests"`
	Coverage []covered     `json:"coverage,omitempty"`
	shown    map[string]bool
	parted   bool // a recording differs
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

func (t *testTally) summary(canUpdate bool) {
	if t.parted && canUpdate {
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
