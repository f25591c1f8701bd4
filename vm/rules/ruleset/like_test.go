package ruleset_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"lanista/cmd/trial"
	"lanista/vm/rules/ruleset"
	"lanista/vm/turn"
)

const likeParent = `
[modes.one]
entrants = 1
round = ["a", { each = ["b", "c"] }]
[modes.two]
like = "one"
[modes.cup]
entrants = 1
round = { play = "one", after = ["a", "b"] }
`

func TestEditsOfSteps(t *testing.T) {
	t.Chdir(t.TempDir())
	err := os.CopyFS("parent", fstest.MapFS{
		ruleset.MainFile: {Data: []byte(likeParent)},
		"scripts/a.lua":  {Data: []byte(`for _, name in ipairs { "a", "b", "c", "x", "y" } do hook[name] = function() end end`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	for edit, want := range map[string]string{
		`modes.one.round = { insert = "x", after = "b" }`:                        "abxc abxc ab",
		`modes.two.round = { append = "x" }`:                                     "abc abcx ab",
		`modes.two.setup = { append = "x" }`:                                     "abc xabc ab",
		`modes = { two.round = { drop = "a" }, one.round = { append = "y" } }`:   "abcy bcy ab",
		`modes.three = { like = "two", round = { insert = "x", before = "c" } }`: "abc abc ab abxc",
		`modes.cup.round = { insert = "x", before = "b" }`:                       "abc abc axb",
	} {
		if err := os.WriteFile("variant.toml", []byte("extends = 'parent'\n"+edit), 0o666); err != nil {
			t.Fatal(err)
		}
		rules, err := ruleset.Open(trial.Files, "variant.toml")
		got := ""
		for _, mode := range rules.Modes {
			mode.Walk(func(step *turn.Step) { got += step.Name })
			got += " "
		}
		if err != nil || strings.TrimSpace(got) != want {
			t.Errorf("%s: got %s, want %s; %v", edit, got, want, err)
		}
	}
}
