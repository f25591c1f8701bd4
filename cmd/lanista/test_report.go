package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/ruleset"
)

// How much is explained without --verbose.
const (
	mostExplained = 3 // failures
	mostBehind    = 8 // lines for each, where it is known what changed
)

type testTally struct {
	Passed      int           `json:"passed"`
	Failed      int           `json:"failed"`
	Updated     int           `json:"updated"`
	Tests       []testOutcome `json:"tests"`
	Coverage    []covered     `json:"coverage,omitempty"`
	Mutants     []mutated     `json:"mutants,omitempty"`
	shown       map[string]bool
	parted      bool // a recording differs
	differences int
	abridged    bool // some were only named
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
		lines := story.Brief(d.Behind, d.Game.Layout)
		if !verbose {
			lines = likeliest(lines, rules)
		}
		stdout.Story(lines)
	}
	stdout.Gap()
}

// likeliest keeps the values that a variant or --set gave, each below the sums that it is part of; or else all.
func likeliest(lines []story.Line, rules *ruleset.Ruleset) []story.Line {
	var kept []story.Line
	within := 0 // the indent of the line last kept
	for _, line := range slices.Backward(lines) {
		file := strings.TrimSuffix(strings.TrimRight(line.Where, "0123456789"), ":")
		indent := len(line.Text) - len(strings.TrimLeft(line.Text, " "))
		if indent < within || file == ruleset.SetPlace.File || slices.ContainsFunc(rules.Variants(), func(l *ruleset.Layer) bool { return l.Home.Holds(file) }) {
			kept, within = append(kept, line), indent
		}
	}
	if slices.Reverse(kept); kept == nil {
		return lines
	}
	// A sum that is cut short starts at its own line, and not among its terms.
	start := max(len(kept)-mostBehind, 0)
	for start > 0 && strings.HasPrefix(kept[start].Text, " ") {
		start--
	}
	return kept[start:]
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
