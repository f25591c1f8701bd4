package ruletext_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

var files = map[string]string{
	"base/ruleset.toml": `format = 1
credits = "First."
[options]
goal = { default = 10, min = 1 }
[state.entrant]
shield = false
[modes.duel]
entrants = 2
kinds = "men"
round = ["strike", "rest"]
[records.men]
tall = { reach = 2 }
short = { reach = 1, tricks = ["duck"] }
"a.b" = { reach = 0 }
[ranges.blow]
roll = "2d6"
"<=4" = "miss"
5-9 = { harm = 1 }
">=10" = { harm = 2 }
[matrix.edge]
tall = { short = 1, tall = 0 }
short = { tall = -1, short = 0 }
[modifiers.guard]
shield = { add = 1, when = "me.shield && !foe.shield" }
reach = "tables.men.tall.reach"
[formulas]
twice = "2 * options.goal"
late = "(game.round ?? 0) + 1"
[rulings]
ties = {}
`,
	"base/scripts/a.lua": "-- Hit him.\nfunction hook.strike(a) roll(a, 'aim', 'd6') end\nfunction hook.rest() end\n",
	"base/lang/en.toml":  "tall = 'giant'\n'ruling.ties' = 'Ties miss.'\n'hook.strike' = 'Hit him hard.'\n",
	"kid/ruleset.toml": `format = 1
extends = "../base"
credits = "Second."
remove = ["records.men.short.tricks"]
[options]
goal = 20
[modes.duel]
round = { insert = "taunt", after = "strike" }
[records.men]
tall = { reach = 3 }
short = { reach = 1 }
wide = { reach = 1, house_rule = true }
[ranges.blow]
9 = { harm = 2 }
[modifiers.guard]
shield = 2
`,
	"kid/scripts/a.lua": "-- Miss him.\nfunction hook.strike() end\nfunction hook.taunt() end\n",
	"kid/lang/en.toml":  "'ruling.ties' = 'Ties hit.'\n",
	"kid/lang/es.toml":  "'ruling.ties' = 'El empate acierta.'\n",
}

func folder(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range files {
		if err := textfile.Write(disk.Files, filepath.Join(dir, name), text); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func open(t *testing.T, ref string, sets ...string) *ruletext.Rules {
	t.Helper()
	rules, err := ruleset.Open(disk.Files, ref, sets...)
	if err != nil {
		t.Fatal(err)
	}
	words, _ := rules.Words([]string{"en"})
	return ruletext.New(rules, words)
}

// grid spells a table a row to a line, with the parent's values in brackets.
func grid(table ruletext.Table) (lines []string) {
	for _, row := range table.Rows {
		line := row.Label + ":"
		for _, cell := range row.Cells {
			if line += " |"; cell != nil {
				line += cell.Text
			}
			if cell != nil && cell.Was != nil {
				line += "(" + cell.Was.Text + ")"
			}
		}
		lines = append(lines, line)
	}
	return lines
}

func TestGrids(t *testing.T) {
	d := open(t, filepath.Join(folder(t), "base"))
	must.Equal(t, grid(d.Tables[0]), []string{"giant: |2 |", "short: |1 |duck", "a.b: |0 |"})
	must.Equal(t, grid(d.Tables[1]), []string{"≤4: |miss |", "5–9: | |1", "≥10: | |2"})
	must.Equal(t, grid(d.Tables[2]), []string{"giant: |0 |1", "short: |-1 |0"})
	must.Equal(t, grid(d.Modifiers[0]), []string{"shield: |+1 |shield and not shield (foe)", "reach: |+2 |"})
	for i, ways := range []float64{6, 24, 6} {
		if chance := *d.Tables[1].Rows[i].Chance; chance*36 < ways-1e-9 || chance*36 > ways+1e-9 {
			t.Errorf("row %d has the chance %v, not %v in 36", i, chance, ways)
		}
	}
	must.Equal(t, []string{d.Formulas[0].Comes, d.Formulas[1].Comes}, []string{"20", ""})
	must.Equal(t, d.Modes[0].Phases[0].Steps[0].Rolls, []ruletext.Roll{{Label: "aim", Text: "aim", Dice: "d6"}})
	must.Equal(t, len(d.Changes), 0)
}

func TestAVariant(t *testing.T) {
	d := open(t, filepath.Join(folder(t), "kid"))
	must.Equal(t, grid(d.Tables[0]), []string{"giant: |3(2)", "short: |1", "a.b: |0", "wide: |1"})
	must.Equal(t, grid(d.Tables[1]), []string{"≤4: |miss |", "5–8: | |1", "9: | |2(1)", "≥10: | |2"})
	must.Equal(t, grid(d.Modifiers[0]), []string{"shield: |+2(+1) |shield and not shield (foe)", "reach: |+3(+2) |"})
	var changes []string
	for _, c := range d.Changes {
		changes = append(changes, strings.Join([]string{string(c.Change), c.Path, c.Was, c.Now}, "|"))
	}
	must.Equal(t, changes, []string{
		"changed|options.goal.default|10|20", "changed|modes.duel.round||taunt", "changed|records.men.tall.reach|2|3",
		"removed|records.men.short.tricks|duck|", "added|records.men.wide||reach 1", "changed|ranges.blow.9.harm|1|2",
		"changed|modifiers.guard.shield.add|1|2", "changed|hook.strike||Miss him.", "added|hook.taunt||", "changed|ruling.ties|Ties miss.|Ties hit.",
	})
	steps := d.Modes[0].Phases[0].Steps
	must.Equal(t, []ruletext.How{steps[0].Change, steps[1].Change, steps[2].Change}, []ruletext.How{ruletext.Changed, ruletext.Added, ""})
	must.Equal(t, d.HouseRules[0].Path, "records.men.wide")
	must.Equal(t, d.Credits, []string{"First.", "Second."})
	cell := d.Tables[0].Rows[0].Cells[0]
	must.Equal(t, []any{strings.HasSuffix(cell.File, "kid/ruleset.toml"), cell.Line, cell.Value}, []any{true, 10, 3})
}

func cells(d *ruletext.Rules) (all []*ruletext.Cell) {
	for _, table := range slices.Concat(d.Tables, d.Modifiers) {
		all = append(all, table.Roll)
		for _, row := range table.Rows {
			all = append(all, row.Cells...)
		}
	}
	for _, option := range d.Options {
		all = append(all, option.Cell)
	}
	for _, formula := range d.Formulas {
		all = append(all, formula.Cell)
	}
	return slices.DeleteFunc(all, func(cell *ruletext.Cell) bool { return cell == nil || cell.Path == "" })
}

// Whoever edits a cell hands its path and its TOML to --set.
func TestEveryCellCanBeSetByItsPath(t *testing.T) {
	dir := folder(t)
	for _, ref := range []string{"gladiatori", filepath.Join(dir, "base"), filepath.Join(dir, "kid")} {
		var sets []string
		before := cells(open(t, ref))
		for _, cell := range before {
			sets = append(sets, cell.Path+"="+cell.TOML)
		}
		for i, cell := range cells(open(t, ref, sets...)) {
			if cell.File != ruleset.SetPlace.File || cell.TOML != before[i].TOML {
				t.Errorf("%s: after --set %s it is %s, from %s", ref, sets[i], cell.TOML, cell.File)
			}
		}
	}
}

func TestPercent(t *testing.T) {
	for chance, want := range map[float64]string{0: "0%", 1e-9: "<0,1%", 0.5: "50%", 1.0 / 6: "16,7%", 0.99999: ">99,9%", 1: "100%"} {
		must.Equal(t, ruletext.Percent(lang.New(nil, []string{"it"}, ""), chance), want)
	}
}
