package scaffold_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/internal/author/check"
	"lanista/cmd/internal/author/scaffold"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

// try writes a draft, wants no errors from check, and returns how many of its tests fail and how many notes it has.
func try(t *testing.T, dir string, draft scaffold.Draft) (failed, notes int) {
	t.Helper()
	if err := draft.Write(disk.Files, dir); err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	home := must.Get(ruleset.Find(disk.Files, dir))
	// A variant that sets nothing would only play its parent's games, which package check plays already.
	rules := must.Get(ruleset.Load(home))
	own := rules.Layers[len(rules.Layers)-1].Doc.Names()
	report := must.Get(check.Ruleset(home, check.Extras{Unplayed: slices.Equal(own, []string{"format", "extends"})}))
	if report.Errors() > 0 {
		t.Errorf("%v\n%s", report.Findings, draft[ruleset.MainFile])
	}
	cases, runner := must.Get(suite.Of(home)), suite.Runner{}
	for _, c := range cases {
		if runner.Run(c).Err != nil {
			failed++
		}
	}
	if len(cases) == 0 {
		t.Error("there are no tests")
	}
	return failed, len(report.Findings)
}

var commentMark = regexp.MustCompile(`(?m)^(#|--) `)

func uncommented(draft scaffold.Draft) scaffold.Draft {
	draft = maps.Clone(draft)
	for file, text := range draft {
		if !strings.HasPrefix(file, ".") && !strings.HasPrefix(file, "testdata") {
			draft[file] = commentMark.ReplaceAllString(text, "")
		}
	}
	return draft
}

func TestVariantOfEachRuleset(t *testing.T) {
	t.Parallel()
	for _, parent := range append(must.HowMany([]string{"ave-imperator"}, ruleset.Bundled()), "../../../../testdata/pig", "../../../../testdata/sharp-trident.toml") {
		t.Run(filepath.Base(parent), func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(t.TempDir(), "mine")
			draft := must.Get(scaffold.Variant(disk.Files, dir, must.Get(ruleset.Open(disk.Files, parent))))
			if failed, notes := try(t, dir, draft); failed+notes > 0 {
				t.Errorf("as it is made, %d tests fail and there are %d notes", failed, notes)
			}
			if examples := strings.Count(draft[ruleset.MainFile], "\n# ["); examples < 3 {
				t.Errorf("there are only %d examples", examples)
			}
			if failed, _ := try(t, dir, uncommented(draft)); failed == 0 {
				t.Error("no test notices the examples")
			}
		})
	}
}

func TestVariantOfAVariantThatUsesItsExamples(t *testing.T) {
	t.Parallel()
	first, second := filepath.Join(t.TempDir(), "first"), filepath.Join(t.TempDir(), "deep", "second")
	if err := uncommented(must.Get(scaffold.Variant(disk.Files, first, must.Get(ruleset.Open(disk.Files, "ave-imperator"))))).Write(disk.Files, first); err != nil {
		t.Fatal(err)
	}
	draft := must.Get(scaffold.Variant(disk.Files, second, must.Get(ruleset.Open(disk.Files, first))))
	if failed, _ := try(t, second, uncommented(draft)); failed == 0 || !strings.Contains(draft["scripts/house.lua"], "hook.cheer_2") {
		t.Errorf("%d tests notice the examples\n%s", failed, draft["scripts/house.lua"])
	}
}

func TestGame(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "mine")
	if failed, notes := try(t, dir, must.Get(scaffold.Game(disk.Files, dir))); failed+notes > 0 {
		t.Errorf("%d tests fail and there are %d notes", failed, notes)
	}
}

func TestAFailedWriteLeavesNothing(t *testing.T) {
	top := t.TempDir()
	clash := scaffold.Draft{"a": "a file", "a/b": "and so no folder", ruleset.MainFile: ""}
	if err := clash.Write(disk.Files, filepath.Join(top, "one", "two")); err == nil {
		t.Fatal("it was written")
	}
	if left := must.Get(os.ReadDir(top)); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestTheFolderAppearsWhole(t *testing.T) {
	dir, draft := filepath.Join(t.TempDir(), "mine"), must.Get(scaffold.Game(disk.Files, "mine"))
	done := make(chan error, 1)
	go func() { done <- draft.Write(disk.Files, dir) }()
	for _, err := os.Stat(dir); err != nil && len(done) == 0; _, err = os.Stat(dir) {
		runtime.Gosched()
	}
	for file := range draft {
		if _, err := os.Stat(filepath.Join(dir, file)); err != nil {
			t.Error(err)
		}
	}
	if err := <-done; err != nil || len(must.Get(os.ReadDir(filepath.Dir(dir)))) != 1 {
		t.Errorf("something is left beside it, or it failed: %v", err)
	}
}
