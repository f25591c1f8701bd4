package compare_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lanista/cmd/internal/author/compare"
	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/trial"
)

const mode = "[modes.m]\nentrants = 1\nround = [\"h\"]\nmax_rounds = 1\n"

func TestCells(t *testing.T) {
	const lua = "function hook.h() end"
	a := trial.Write(t, mode+"[records.r]\nx = { n = 1, m = 2 }\ny = { n = 1, m = 2 }", lua)
	b := trial.Write(t, mode+"[records.r]\nx = { m = 2, n = 3 }\n[formulas]\nf = '1'", lua)
	if diff := cmp.Diff([]compare.Cell{
		{Path: "records.r.x.n", Before: "1", After: "3", Where: "game/ruleset.toml:7"},
		{Path: "records.r.y", Before: "{ n = 1, m = 2 }", Where: "game/ruleset.toml:8"},
		{Path: "formulas.f", After: `"1"`, Where: "game/ruleset.toml:9"},
	}, compare.Cells(a.Rules, b.Rules)); diff != "" {
		t.Error(diff)
	}
}

func TestScriptsDifferByName(t *testing.T) {
	const rest = "local function outer() return inner end\nfunction hook.h() outer() end\n"
	a := trial.Write(t, mode, "local inner = 1\n"+rest+"function bot.gone() end\nfunction hook.still() end")
	b := trial.Write(t, mode, "function hook.still() end\n\n-- A new comment.\nlocal inner = 2\n"+rest+"function hook.new() end")
	scripts := compare.Scripts(a.Rules, b.Rules)
	for i := range scripts {
		scripts[i].Diff = ""
	}
	if diff := cmp.Diff([]compare.Script{
		{Name: "inner", Change: compare.Changed, UsedBy: []string{"hook.h"}},
		{Name: "bot.gone", Change: compare.Removed, UsedBy: []string{}},
		{Name: "hook.new", Change: compare.Added, UsedBy: []string{}},
	}, scripts); diff != "" {
		t.Error(diff)
	}
}

func TestALargeGameIsComparedOnTheSameDice(t *testing.T) {
	rules := func(needs string) string {
		return "function hook.h(me) for _ = 1, 6 do local _, faces = roll(me, 'noise', 'd20') end if roll(me, 'x', 'd100') <= " + needs + " then win(me) end end"
	}
	shift, err := compare.Odds(t.Context(), trial.Write(t, mode, rules("50")), trial.Write(t, mode, rules("51")),
		odds.Options{Exact: exact.Options{Work: 5_000_000}, Sim: sim.Options{Games: 5000}})
	if err != nil {
		t.Fatal(err)
	}
	// Only a 51 differs, so the deviation is the root of 0.01 x 0.99, a fifth of either game's own.
	change, margin := shift.Change.Entrants[0].Win, shift.Margins.Entrants[0].Win
	if shift.Method != odds.Simulated || math.Abs(change-0.01) > 2*margin || math.Abs(margin-0.0028) > 0.0006 {
		t.Errorf("%s: %v ± %v", shift.Method, change, margin)
	}
}
