package web

import (
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/internal/author/scaffold"
	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

// houseRules makes a variant of Ave Imperator as lanista new does, with some lines added, and returns its folder.
func houseRules(t *testing.T, lines string) string {
	dir := filepath.Join(t.TempDir(), "house")
	draft := must.Get(scaffold.Variant(disk.Files, dir, must.Get(ruleset.Open(disk.Files, "ave-imperator"))))
	draft[ruleset.MainFile] += lines
	must.Do(t, disk.Files.Fill(dir, draft, ruleset.MainFile))
	return dir
}

const ownVerdict = `#own[aria-busy="false"] .verdict`

func TestFailuresAreShownAtEachSaveAndAccepted(t *testing.T) {
	dir := houseRules(t, "\n[records.styles]\nretiarius = { attack = 5 }\n")
	b := visit(t, dir)
	b.click("#to-write")
	b.await("#verdict", "Failed: none")
	b.edit(filepath.Join(dir, ruleset.MainFile), "{ attack = 5 }", "{ attack = 6 }")
	b.await("#verdict", "Failed: 4")
	b.click("#verdict")
	b.wait(".stories .differs")
	if then, now := b.text(".differs .then"), b.text(".differs .now"); then == now || !strings.Contains(now, "retiarius") {
		t.Errorf("then: %s\nnow: %s", then, now)
	}
	b.shoot("failure")
	first, second := filepath.Join(dir, "testdata", "bout-1.golden"), filepath.Join(dir, "testdata", "bout-2.golden")
	was, other := b.read(first), b.read(second)
	b.click("#accept")
	if b.await(ownVerdict, "Failed: 3"); b.read(first) == was || b.read(second) != other {
		t.Error("accepting must record that golden again, and no other")
	}
	b.click("#accept-all")
	b.await(ownVerdict, "Failed: none")
}

func TestTypedAndInheritedGoldensCannotBeAccepted(t *testing.T) {
	onlyLong(t)
	dir := houseRules(t, "\n[records.styles]\nretiarius = { attack = 6 }\n")
	b := visit(t, dir)
	b.write(filepath.Join(dir, "testdata", "a-typed.golden"), "lanista 1\nrules house mode=bout\nenter retiarius wound_limit=3\nenter murmillo wound_limit=3\n"+
		"roll retiarius attack 1\nroll retiarius defence 1\nroll murmillo attack 1\nroll murmillo defence 1\nexpect swings who=retiarius attack=6\n")
	b.click("#to-test")
	b.await(".stories .differs", "expect swings who=retiarius attack=6")
	b.expect(".told", "never rewritten")
	must.Equal(t, b.count("#accept"), 0)
	b.shoot("typed")
	b.click("#accept-all")
	b.await(ownVerdict, "Failed: 1")
	b.click(`#inherited[aria-busy="false"] [data-golden="recorded-tyros"] > button`)
	b.await("#inherited .stories", "Under the parent's rules")
	must.Equal(t, b.count("#accept"), 0)
	b.resize(390, 800)
	b.shoot("inherited")
}

func TestAGameOfABundledRulesetIsKeptInANewVariant(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.click("#start")
	b.playOut()
	b.click("#keep-game")
	b.click("#start-variant")
	b.fill("#golden-name", "my first")
	b.click("#keep")
	b.expect(".tests .notice", "testdata/my first.golden")
	b.await("#own details", "my first")
	b.await(ownVerdict, "Failed: none")
	must.Equal(t, len(b.glob(filepath.Join(b.shelf, "*", "testdata", "my first.golden"))), 1)
}

func TestAMomentIsKeptAsAnExpect(t *testing.T) {
	onlyLong(t)
	dir := pig(t)
	b := visit(t, dir)
	b.click("#to-replay")
	b.click(`[data-golden="bust"]`)
	b.click("#next")
	b.click("#keep-moment")
	b.expect(".keep", "Ann banks 5 points.")
	b.click(".keep .tick input") // the throw
	b.shoot("moment")
	b.click("#keep")
	b.await(ownVerdict, "Passed: 2")
	if text := b.read(filepath.Join(dir, "testdata", "banks.golden")); !strings.HasSuffix(text, "answer Ann go_on hold\nexpect banks who=Ann count=5\n") {
		t.Error(text)
	}
}

func TestGapsAreMarkedOnTheTables(t *testing.T) {
	onlyLong(t)
	b := visit(t, houseRules(t, "\n[records.styles]\nthracian = { attack = 4 }\nretiarius = { move = 9 }\n[formulas]\nwound_roll = { takes = ['die'], is = 'max(1, die)' }\n"))
	b.click("#to-test")
	b.wait(`.tests[data-done]`)
	b.click("#measure")
	b.wait("#reach[data-done]")
	b.expect("#reach td .unnoticed", "{4 → 5}")
	b.expect("#reach .formulas .unnoticed", "max({1 → 0}, die)")
	b.script(`document.querySelector("#reach").scrollIntoView()`)
	b.shoot("gaps")
	b.expect("#reach th:has(.unreached)", "hracian")
}
