package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lanista/cmd/lanista/screen"
	"lanista/vm/cover"
	"lanista/vm/fault"
	"lanista/vm/ruleset"
	"lanista/vm/suite"
	"lanista/vm/textfile"
	"lanista/vm/transcript"
)

// covered is one ruleset's coverage.
type covered struct {
	Ruleset  string             `json:"ruleset"`
	Items    map[cover.Sort]int `json:"items"`
	Missed   []missedItem       `json:"missed"`
	Recorded []string           `json:"recorded,omitempty"`
}

type missedItem struct {
	Sort  cover.Sort `json:"sort"`
	Name  string     `json:"name"`
	Where string     `json:"where"`
}

// cover reports on each ruleset that was named or tested, after recording games for it if that was asked.
func (t *testTally) cover(flags *testFlags, paths []string, results []suite.Result) error {
	for _, home := range testedHomes(paths, results) {
		rules, err := ruleset.Load(home)
		if err != nil && t.Failed > 0 {
			continue // its faults have been shown
		} else if err != nil {
			return err
		}
		coverage := cover.New(rules)
		var known []*transcript.Transcript
		for _, result := range results {
			if result.Rules != nil && !result.Broken && result.Rules.Home.Same(home) {
				coverage.Add(result.Transcript, result.Rules)
				known = append(known, result.Transcript)
			}
		}
		var recorded []string
		if flags.record {
			if recorded, err = record(home, coverage, known); err != nil {
				return err
			}
		}
		t.Passed += len(recorded)
		if t.Coverage = append(t.Coverage, coveredOf(home, coverage, recorded)); !flags.json {
			t.Coverage[len(t.Coverage)-1].show(flags.record)
		}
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
		if home, err := ruleset.Find(path); err == nil {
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

// record saves the games that a search finds, under names that no file has.
func record(home ruleset.Home, coverage *cover.Coverage, known []*transcript.Transcript) ([]string, error) {
	if home.Path == "" || home.Single {
		return nil, fault.BadInput(fmt.Errorf("%s has no folder to keep tests in; make one with: lanista new DIR --from %[1]s", home.Name))
	}
	if err := home.Guard("testdata"); err != nil {
		return nil, fault.BadInput(err)
	}
	var files []string
	for _, found := range coverage.Search(known) {
		var file string
		for n, taken := 1, true; taken; n++ {
			file = filepath.Join(home.Path, "testdata", fmt.Sprintf("found-%s-%d%s", filepath.Base(found.Mode), n, suite.Ending))
			_, err := os.Lstat(file)
			taken = err == nil
		}
		if err := textfile.Write(file, found.Text); err != nil {
			return nil, fault.BadInput(err)
		}
		files = append(files, filepath.ToSlash(file))
	}
	return files, nil
}

func coveredOf(home ruleset.Home, coverage *cover.Coverage, recorded []string) covered {
	c := covered{Ruleset: home.Name, Items: map[cover.Sort]int{}, Missed: []missedItem{}, Recorded: recorded}
	for _, item := range coverage.Items {
		c.Items[item.Sort]++
	}
	for _, item := range coverage.Missed() {
		c.Missed = append(c.Missed, missedItem{item.Sort, item.Name, item.Place.String()})
	}
	return c
}

func (c covered) show(searched bool) {
	for _, file := range c.Recorded {
		stdout.Line(screen.Good, "recorded %s", file)
	}
	var counts []string
	for _, sort := range cover.Sorts {
		var rows [][]string
		for _, item := range c.Missed {
			if item.Sort == sort {
				rows = append(rows, []string{screen.Paint(screen.Faint, item.Where+":"), screen.Paint(screen.Plain, item.Name)})
			}
		}
		if rows != nil {
			stdout.Line(screen.Warning, "No test reaches these %s:", sort)
			stdout.Columns("  ", rows)
		}
		counts = append(counts, fmt.Sprintf("%d of %d %s", c.Items[sort]-len(rows), c.Items[sort], sort))
	}
	stdout.Line(screen.Strong, "%s: the tests reach %s", c.Ruleset, strings.Join(counts, ", "))
	if len(c.Missed) > 0 && searched {
		stdout.Line(screen.Plain, "The search found no game that reaches the rest; write typed tests for those, or delete them.")
	} else if len(c.Missed) > 0 {
		stdout.Line(screen.Plain, "To search for games that reach the rest, add --record.")
	}
}
