package outline_test

import (
	"slices"
	"strings"
	"testing"

	"lanista/cmd/trial"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/rules/script/outline"
)

func same(t *testing.T, what string, got []string, want string) {
	t.Helper()
	if !slices.Equal(got, strings.Fields(want)) {
		t.Errorf("%s: got %v, want %s", what, got, want)
	}
}

func TestOutlineFollowsHelpersAndAliases(t *testing.T) {
	rules, err := ruleset.Open(trial.Files, "ave-imperator")
	if err != nil {
		t.Fatal(err)
	}
	o := outline.Of(rules.Program)
	blows := o.Hooks["exchange_blows"]
	same(t, "rolls", outline.Names(blows.Rolls), "attack defence")
	same(t, "messages", outline.Names(blows.Messages), "swings lands hit checked parry")
	same(t, "formulas", outline.Names(blows.Formulas), "rolls_first attack defence damage")
	same(t, "keys", blows.Messages[0].Keys, "who attack attack_die defence defence_die")
	same(t, "questions", outline.Names(o.Hooks["split_experience"].Questions), "split")
	same(t, "globals", outline.Names(o.All.Globals), "")
	if blows.Rolls[0].Dice != "d6" || !strings.HasPrefix(blows.Comment, "Both roll;") || blows.Messages[0].Open {
		t.Errorf("got %+v, %q and %+v", blows.Rolls[0], blows.Comment, blows.Messages[0])
	}
	if !strings.HasPrefix(blows.Source, "function hook.exchange_blows(a, b)") || !strings.HasSuffix(blows.Source, "\nend") {
		t.Errorf("source: %s", blows.Source)
	}
}

func TestOutlineFollowsBaseAndHooks(t *testing.T) {
	program, err := script.Compile([][]script.Source{
		{{Name: "parent.lua", Text: `function hook.a(me) say("old"); hook.b(me) end function hook.b() say("replaced") end`}},
		{{Name: "child.lua", Text: `function hook.a(me) base.a(me); say("new_" .. me.kind) end function hook.b() say("b") end`}},
	}, emptyData(t))
	if err != nil {
		t.Fatal(err)
	}
	messages := outline.Of(program).Hooks["a"].Messages
	same(t, "messages", outline.Names(messages), "old b")
	if last := messages[len(messages)-1]; !last.Matches("new_lion") || last.Matches("old") || last.Certain {
		t.Errorf("got %+v", last)
	}
}

func emptyData(t *testing.T) script.Data {
	rules, err := ruleset.Open(trial.Files, "../../../../testdata/pig")
	if err != nil {
		t.Fatal(err)
	}
	return rules.Data
}
