package main

import (
	"errors"
	"fmt"
	"strings"

	"lanista/cmd/internal/author/coverage"
	"lanista/cmd/internal/author/mutate"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/ruleset"
)

// How many failures are explained without --verbose.
const mostExplained = 3

type testTally struct {
	suite.Tally
	Coverage    []coverage.Report `json:"coverage,omitempty"`
	Mutants     []mutate.Report   `json:"mutants,omitempty"`
	shown       map[string]bool
	parted      bool // a recording differs
	differences int
	abridged    bool // some were only named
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
		if t.differences++; verbose || t.differences <= mostExplained {
			showDifference(difference, result.Rules, verbose)
		} else {
			stdout.Line(screen.Bad.Bold(true), "FAIL %s: %s", difference.Place, difference.What)
			t.abridged = true
		}
	default:
		stdout.Line(screen.Bad.Bold(true), "FAIL %s", result.Name)
		stderr.Line(screen.Plain, "%v", result.Err)
	}
}

func showDifference(d *transcript.Difference, rules *ruleset.Ruleset, verbose bool) {
	stdout.Line(screen.Bad.Bold(true), "FAIL %s: %s", d.Place, d.What)
	stdout.Line(screen.Good, "  expected: %s", d.Expected)
	stdout.Line(screen.Bad, "  actual:   %s", d.Actual)
	if d.Behind != nil {
		stdout.Line(screen.Plain, "  behind it:")
		if verbose {
			stdout.Story(story.Brief(d.Behind, d.Game.Layout))
		} else {
			stdout.Story(suite.Likeliest(d, rules))
		}
	}
	stdout.Gap()
}

func (t *testTally) summary(canUpdate bool) {
	if t.abridged {
		stdout.Line(screen.Plain, "To see what is behind each failure, add -v.")
	}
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
