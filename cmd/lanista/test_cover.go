package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"lanista/cmd/internal/author/coverage"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/screen"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// covered is one ruleset's coverage.
type covered struct {
	Ruleset  string                `json:"ruleset"`
	Items    map[coverage.Sort]int `json:"items"`
	Missed   []missedItem          `json:"missed"`
	Recorded []string              `json:"recorded,omitempty"`
}

type missedItem struct {
	Sort  coverage.Sort `json:"sort"`
	Name  string        `json:"name"`
	Where string        `json:"where"`
}

// measure reports on the tests of each ruleset that was named or tested, after recording games for it if that was asked.
func (t *testTally) measure(flags *testFlags, paths []string, results []suite.Result) error {
	for _, home := range testedHomes(paths, results) {
		rules, err := ruleset.Load(home)
		if err != nil && t.Failed > 0 {
			continue // its faults have been shown
		} else if err == nil && flags.record {
			err = canKeepTests(home)
		}
		own := slices.DeleteFunc(slices.Clone(results), func(r suite.Result) bool { return r.Rules == nil || r.Broken || !r.Rules.Home.Same(home) })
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
	reach := coverage.New(rules)
	var known []*transcript.Transcript
	for _, result := range results {
		reach.Add(result.Transcript, result.Rules)
		known = append(known, result.Transcript)
	}
	var recorded []string
	if flags.record {
		if recorded, err = saveFound(rules.Home, reach.Search(known)); err != nil {
			return err
		}
	}
	t.Passed += len(recorded)
	if t.Coverage = append(t.Coverage, coveredOf(rules.Home, reach, recorded)); !flags.json {
		t.Coverage[len(t.Coverage)-1].show(flags.record)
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

func coveredOf(home ruleset.Home, reach *coverage.Coverage, recorded []string) covered {
	c := covered{Ruleset: home.Name, Items: map[coverage.Sort]int{}, Missed: []missedItem{}, Recorded: recorded}
	for _, item := range reach.Items {
		c.Items[item.Sort]++
	}
	for _, item := range reach.Missed() {
		c.Missed = append(c.Missed, missedItem{item.Sort, item.Name, item.Place.String()})
	}
	return c
}

func (c covered) show(searched bool) {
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
