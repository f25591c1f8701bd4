package api

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
)

// mine makes a request about the ruleset of that name, as its files now stand.
func (c *client) mine(request object) object {
	request["rules"] = "mine"
	request["version"], _ = c.service.sources.now()
	return request
}

func (c *client) reviseAndSave(request object) {
	c.Helper()
	c.reply("save", c.mine(object{"files": ask[revised](c, "revise", c.mine(request)).Files}))
}

func TestSavingChangesJustThoseLines(t *testing.T) {
	const light = "[ranges.light]\n1-2 = 1 # weak\n\n[options]\nretire_after = 4\n"
	crlf := strings.NewReplacer("\n", "\r\n")
	for _, test := range []struct {
		request     object
		main, table string
	}{
		{object{"sets": []string{"records.styles.retiarius.attack=7"}}, strings.Replace(sharp, "6", "7", 1), light},
		{object{"sets": []string{`records.styles.retiarius.opponents=["gaul"]`}}, strings.Replace(sharp, "6", `6, opponents = ["gaul"]`, 1), light},
		{object{"sets": []string{"records.styles.gaul.secutor=true"}}, sharp + "gaul.secutor = true\n", light},
		{object{"sets": []string{"options.retire_after.default=5", "ranges.light.1-2=4"}}, sharp, strings.NewReplacer("= 4", "= 5", "= 1", "= 4").Replace(light)},
		{object{"sets": []string{"ranges.light.3-5=1"}}, sharp, strings.Replace(light, "weak\n", "weak\n3-5 = 1\n", 1)},
		{object{"add": []string{"ranges", "light", "5"}, "like": []string{"ranges", "light", "6"}}, sharp, strings.Replace(light, "weak\n", "weak\n5 = 2\n", 1)},
		{object{"add": []string{"ranges", "light", "2"}, "like": []string{"ranges", "light", "6"}}, sharp, strings.Replace(light, "1-2 = 1 ", "1 = 1\n2 = 1\n", 1)},
		{object{"add": []string{"records", "bodies", "Tall man"}, "like": []string{"records", "bodies", "man"}}, sharp + "\n[records.bodies]\ntall_man = { attack = 0, defence = 0, wound_die = 0 }\n", light},
		{object{"add": []string{"records", "bodies", "man", "move"}, "like": []string{"records", "bodies", "dwarf", "move"}}, sharp + "\n[records.bodies]\nman.move = 1\n", light},
		{object{"remove": []string{"ranges", "light", "1-2"}}, sharp, strings.Replace(light, "1-2 = 1 ", "", 1)},
		{object{"remove": []string{"records", "styles", "dimachaerus"}}, strings.Replace(sharp, "\n", "\nremove = [\"records.styles.dimachaerus\"]\n", 1), light},
	} {
		c := serve(t, "")
		c.shelve("mine/ruleset.toml", byteOrderMark+crlf.Replace(sharp), "mine/Tables/light.toml", light)
		c.reviseAndSave(test.request)
		must.Equal(t, c.shelved("mine/ruleset.toml"), byteOrderMark+crlf.Replace(test.main))
		must.Equal(t, c.shelved("mine/Tables/light.toml"), test.table)
	}
}

func TestAChangeWithFaultsIsNotMade(t *testing.T) {
	c := serve(t, "")
	c.shelve("mine.toml", sharp)
	c.refuses("revise", c.mine(object{"sets": []string{"retire_after=lots"}}), "retire_after")
	c.refuses("revise", c.mine(object{"add": []string{"records", "styles", "Gaul"}, "like": []string{"records", "styles", "gaul"}}), "already")
	c.refuses("revise", c.mine(object{"remove": []string{"ranges", "light", "6"}}), "no row covers")
	c.refuses("revise", c.mine(object{"override": "hook.tire"}), "one file")
	c.refuses("save", object{"rules": "mine", "version": -1, "sets": []string{"retire_after=3"}}, "have changed")
	c.reply("save", c.mine(object{"sets": []string{"records.styles.retiarius.attack=7"}}))
	must.Equal(t, c.shelved("mine.toml"), strings.Replace(sharp, "6", "7", 1))
}

func TestATriedFormulaIsSavedOnlyIfItsBaseStaysTheSame(t *testing.T) {
	c := serve(t, "")
	c.shelve("mine.toml", sharp)
	c.reply("save", c.mine(object{"sets": []string{"formulas.damage=base * 1"}}))
	c.refuses("save", c.mine(object{"sets": []string{"formulas.damage=base + 1"}}), "builds on the very formula")
	c.reviseAndSave(object{"sets": []string{"formulas.damage=base + 1"}})
	must.Equal(t, strings.Count(c.shelved("mine.toml"), "base + 1"), 1)
}

func TestFaultsAreFoundInWhatIsNotSaved(t *testing.T) {
	c := serve(t, "")
	c.shelve("mine/ruleset.toml", sharp)
	slip := c.mine(object{"files": map[string]unsaved{"ruleset.toml": {sharp, strings.Replace(sharp, "attack", "atack", 1)}}})
	if got := ask[preview](c, "draft", slip).Findings; len(got) == 0 || got[0].File != "Lanista/mine/ruleset.toml" || got[0].Line != 4 {
		t.Error(got)
	}
	inPlay := c.mine(object{"files": map[string]unsaved{"scripts/new.lua": {Text: "function hook.roll_wound_limit(me)\n  me.wound_limit = ({})[1] + 1\nend\n"}}})
	if got := ask[preview](c, "check", inPlay).Findings; len(got) == 0 || got[0].File != "Lanista/mine/scripts/new.lua" || got[0].Line != 2 {
		t.Error(got)
	}
	must.Equal(t, len(must.Get(os.ReadDir(c.onShelf("mine")))), 1)
	must.Equal(t, c.shelved("mine/ruleset.toml"), sharp)
}

func TestAnOverridePlaysAsItsParentDoes(t *testing.T) {
	for _, game := range ruleset.Bundled()[:must.HowMany(1, len(ruleset.Bundled()))] {
		c := serve(t, "")
		c.shelve("mine/ruleset.toml", "extends = '"+game+"'")
		src, rules, _ := c.service.load(rulesRequest{Rules: "mine"})
		d := draft{src, map[string]unsaved{}}
		for _, hook := range slices.Sorted(maps.Keys(rules.Program.Hooks)) {
			must.Get(d.override(rules, "hook."+hook))
		}
		must.Do(t, c.service.writeAll(d))
		rules, err := src.load()
		must.Do(t, err)
		var runner suite.Runner
		for _, golden := range must.Get(suite.Inherited(rules)) {
			must.Do(t, runner.Run(golden).Err)
		}
	}
}

func TestAnOverrideOfAnOverrideCallsIt(t *testing.T) {
	c := serve(t, "")
	c.shelve("twice/ruleset.toml", sharp, "twice/scripts/a.lua", "function hook.roll_wound_limit(me)\n  base.roll_wound_limit(me)\nend\n", "mine/ruleset.toml", `extends = "../twice"`)
	c.reviseAndSave(object{"override": "hook.roll_wound_limit"})
	must.Equal(t, c.shelved("mine/scripts/roll_wound_limit.lua"), "---- This replaces hook.roll_wound_limit of twice/scripts/a.lua, which it calls as base.roll_wound_limit.\n\n"+
		"function hook.roll_wound_limit(me)\n  return base.roll_wound_limit(me)\nend\n")
}

func TestNothingIsWrittenOverAChangedFile(t *testing.T) {
	c := serve(t, "")
	c.shelve("mine/ruleset.toml", stout)
	request := object{"files": map[string]unsaved{"ruleset.toml": {sharp, sharp + "# more"}, "lang/en.toml": {Text: "# new"}}}
	must.Equal(t, ask[preview](c, "draft", c.mine(request)).Changed, map[string]string{"ruleset.toml": stout})
	c.refuses("save", c.mine(request), "Something else has saved ruleset.toml")
	c.shelve("mine/README.md", "newer")
	c.refuses("delete", c.mine(object{"name": "README.md", "text": "older"}), "has changed")
	for _, last := range []string{"", sharp} {
		if err := c.service.write(must.Get(c.service.sources.find("mine")), "ruleset.toml", last, "#"); !errors.Is(err, textfile.ErrChanged) {
			t.Error(err)
		}
	}
	must.Equal(t, []string{c.shelved("mine/ruleset.toml"), c.shelved("mine/lang/en.toml")}, []string{stout, ""})
}

func TestNothingIsWrittenOutsideTheRuleset(t *testing.T) {
	c, outside := serve(t, ""), t.TempDir()
	c.shelve("mine/ruleset.toml", sharp)
	must.Do(t, os.WriteFile(filepath.Join(outside, "ruleset.toml"), []byte(stout), 0o666))
	files := []string{"../out.toml", "lang/../../out.toml", `lang\..\..\out.toml`, filepath.Join(outside, "x.toml"), ".git/config", "lang/.x.toml", "run.bat", "lang/nul.toml", "lang/a?.toml", "lang/es.toml:x.toml", ""}
	if errors.Join(os.Symlink(outside, c.onShelf("mine/tables")), os.Symlink(filepath.Join(outside, "ruleset.toml"), c.onShelf("mine/README.md")), os.Symlink(outside, c.onShelf("linked"))) == nil {
		files = append(files, "tables/new.toml", "tables/ruleset.toml", "README.md")
	}
	for _, file := range files {
		c.problems("save", object{"rules": "mine", "files": map[string]unsaved{file: {stout, "# in"}}})
		c.problems("aside", object{"rules": "mine", "name": file, "text": "# in"})
		c.problems("delete", object{"rules": "mine", "name": file, "text": stout})
	}
	save := map[string]unsaved{"ruleset.toml": {stout, "# in"}}
	c.refuses("save", object{"rules": "linked", "files": save}, "on offer")
	c.refuses("save", object{"rules": "ave-imperator", "files": save}, "can only be read")
	must.Equal(t, len(must.Get(os.ReadDir(outside))), 1)
	must.Equal(t, string(must.Get(os.ReadFile(filepath.Join(outside, "ruleset.toml")))), stout)
}

func TestEachTableOfEachGameCanBeWritten(t *testing.T) {
	for _, game := range ruleset.Bundled()[:must.HowMany(0, len(ruleset.Bundled()))] {
		for _, copied := range []bool{false, true} {
			c := serve(t, "")
			if c.shelve("variant.toml", "extends = '"+game+"'"); copied {
				c.reply("new", object{"rules": game, "name": "copy", "copy": true})
			}
			src, rules, _ := c.service.load(rulesRequest{Rules: map[bool]string{false: "variant", true: "copy"}[copied]})
			var sets []string
			text := ruletext.New(rules, reader{}.words(rules))
			for _, table := range slices.Concat(text.Tables, text.Modifiers) {
				for _, cell := range table.Rows[len(table.Rows)-1].Cells {
					if cell != nil && cell.Path != "" && reflect.TypeOf(cell.Value).Kind() == reflect.Int {
						sets = append(sets, fmt.Sprint(cell.Path, "=", cell.Value.(int)+1))
					}
				}
			}
			for _, formula := range text.Formulas {
				sets = append(sets, formula.Path+"="+toml.Literal(fmt.Sprintf("(%v)", formula.Value)))
			}
			if _, err := (draft{src, map[string]unsaved{}}).set(sets); err != nil || len(sets) == 0 {
				t.Errorf("%s, copied %v: %v", game, copied, err)
			}
		}
	}
}
