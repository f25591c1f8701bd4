package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"lanista/cmd/internal/author/coverage"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// measure reports on the tests of each ruleset that was named or tested, after recording games for it if that was asked.
func (t *testTally) measure(flags *testFlags, paths []string, results []suite.Result) error {
	for _, home := range testedHomes(paths, results) {
		rules, err := ruleset.Load(home)
		if err != nil && t.Failed > 0 {
			continue // its faults have been shown
		} else if err == nil && flags.record {
			err = canKeepTests(home)
		}
		own := suite.Under(home, results)
		if err == nil && (flags.cover || !flags.mutate) {
			err = t.cover(flags, rules, own)
		}
		if err == nil && flags.mutate {
			err = t.mutate(flags, rules, own)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *testTally) cover(flags *testFlags, rules *ruleset.Ruleset, results []suite.Result) (err error) {
	reach := coverage.Of(rules, results)
	var recorded []string
	if flags.record {
		if recorded, err = saveFound(rules.Home, reach.Search()); err != nil {
			return err
		}
	}
	report := reach.Report()
	report.Recorded, t.Passed = recorded, t.Passed+len(recorded)
	if t.Coverage = append(t.Coverage, report); !flags.json {
		showCoverage(report, flags.record)
	}
	return nil
}

func testedHomes(paths []string, results []suite.Result) []ruleset.Home {
	var homes []ruleset.Home
	add := func(home ruleset.Home) {
		if !slices.ContainsFunc(homes, home.Same) {
			homes = append(homes, home)
		}
	}
	for _, path := range paths {
		if home, err := ruleset.Find(disk.Files, path); err == nil {
			add(home)
		}
	}
	for _, result := range results {
		if result.Rules != nil {
			add(result.Rules.Home)
		}
	}
	return homes
}

func canKeepTests(home ruleset.Home) error {
	if !home.Writable() {
		return fault.BadInput(fmt.Errorf("%s has no folder to keep tests in; make one with: lanista new DIR --from %[1]s", home.Name))
	}
	return fault.BadInput(home.Guard("testdata"))
}

// saveFound saves the games that a search found, under names that no file has.
func saveFound(home ruleset.Home, games []coverage.Found) ([]string, error) {
	var files []string
	for _, found := range games {
		file, err := textfile.Create(disk.Files, filepath.Join(home.Path, "testdata", "found-"+filepath.Base(found.Mode)), suite.Ending, found.Text)
		if err != nil {
			return nil, fault.BadInput(err)
		}
		files = append(files, filepath.ToSlash(file))
	}
	return files, nil
}

func showCoverage(c coverage.Report, searched bool) {
	showRecorded(c.Recorded)
	var counts []string
	for _, sort := range coverage.Sorts {
		var rows [][]string
		for _, item := range c.Missed {
			if item.Sort == sort {
				rows = append(rows, placedRow(item.Where, item.Name))
			}
		}
		showList(fmt.Sprintf("No test reaches these %s:", sort), rows)
		counts = append(counts, fmt.Sprintf("%d of %d %s", c.Items[sort]-len(rows), c.Items[sort], sort))
	}
	stdout.Line(screen.Strong, "%s: the tests reach %s", c.Ruleset, strings.Join(counts, ", "))
	if len(c.Missed) > 0 && searched {
		stdout.Line(screen.Plain, "The search found no game that reaches the rest; write typed tests for those, or delete them.")
	} else if len(c.Missed) > 0 {
		stdout.Line(screen.Plain, "To search for games that reach the rest, add --record.")
	}
}

func showRecorded(files []string) {
	for _, file := range files {
		stdout.Line(screen.Good, "recorded %s", file)
	}
}

func placedRow(where, what string) []string {
	return []string{screen.Paint(screen.Faint, where+":"), screen.Paint(screen.Plain, what)}
}

func showList(heading string, rows [][]string) {
	if rows != nil {
		stdout.Line(screen.Warning, "%s", heading)
		stdout.Columns("  ", rows)
	}
}
