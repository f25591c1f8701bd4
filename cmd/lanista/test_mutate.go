package main

import (
	"context"
	"fmt"
	"runtime/debug"

	"lanista/cmd/internal/author/coverage"
	"lanista/cmd/internal/author/mutate"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

// Mutants make much garbage and keep little, so the collector would take most of the time.
const mutantsGCPercent = 800

// mutate tries small changes to a ruleset against its tests.
func (t *testTally) mutate(flags *testFlags, rules *ruleset.Ruleset, results []suite.Result) error {
	if t.Failed > 0 {
		stderr.Line(screen.Plain, "%s: no changes were tried, since tests fail without any; mend those first", rules.Home.Name)
		return nil
	}
	var run *mutate.Run
	err := interruptibly(func(ctx context.Context, progress func(float64)) (err error) {
		defer debug.SetGCPercent(debug.SetGCPercent(mutantsGCPercent))
		run, err = mutate.Try(ctx, rules, results, progress)
		return err
	})
	if err != nil {
		return err
	}
	var recorded []string
	if flags.record {
		if recorded, err = recordCatches(rules.Home, run); err != nil {
			return err
		}
	}
	m := run.Report()
	m.Recorded = recorded
	t.Passed += len(m.Recorded)
	if t.Mutants = append(t.Mutants, m); !flags.json {
		showMutants(m, flags.record)
	}
	return nil
}

func recordCatches(home ruleset.Home, run *mutate.Run) ([]string, error) {
	var found []coverage.Found
	err := interruptibly(func(ctx context.Context, progress func(float64)) (err error) {
		found, err = run.Search(ctx, progress)
		return err
	})
	if err != nil {
		return nil, err
	}
	return saveFound(home, found)
}

func showMutants(m mutate.Report, searched bool) {
	showRecorded(m.Recorded)
	var survivors, stale [][]string
	for _, s := range m.Survivors {
		survivors = append(survivors, placedRow(fault.Place{File: s.File, Line: s.Line}.String(), s.Path+": "+s.Change))
	}
	for _, entry := range m.Stale {
		stale = append(stale, placedRow(entry.Where, entry.Name))
	}
	showList("No test notices these changes:", survivors)
	showList("These are listed as harmless, but a test notices them or the rule has changed; delete the lines:", stale)
	stdout.Line(screen.Strong, "%s: the tests notice %d of %d changes%s", m.Ruleset, m.Noticed, m.Changes, asides(m))
	if survivors != nil && searched {
		stdout.Line(screen.Plain, "The search found no game that notices the rest. Write typed tests, or list those that cannot alter a game in %s.", mutate.HarmlessFile)
	} else if survivors != nil {
		stdout.Line(screen.Plain, "To search for games that notice the rest, add --record.")
	}
}

func asides(m mutate.Report) (text string) {
	if len(m.Harmless) > 0 {
		text = fmt.Sprintf("; listed as harmless: %d", len(m.Harmless))
	}
	if m.OfBots > 0 {
		text += fmt.Sprintf("; not tried, as only bots would differ: %d", m.OfBots)
	}
	return text
}
