package api

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

func TestAPageCannotNameAPath(t *testing.T) {
	c, dir := serve(t, ""), filepath.ToSlash(pig(t))
	for _, name := range []string{"rules", "tried", "start", "variant", "open", "book"} {
		must.Equal(t, c.refusal(name, object{"rules": dir}), Missing)
	}
	if got := c.problems("open", object{"golden": dir + "/testdata/bust.golden"}); !strings.Contains(got[0].Text, "has no golden") {
		t.Error(got)
	}
	upload := object{"file": []byte("lanista 1\nrules \"" + dir + "\"\nenter Ann\nenter Ben\n")}
	if got := c.problems("open", upload); !strings.Contains(got[0].Text, "not on offer") {
		t.Error(got)
	}
	c.problems("tried", object{"sets": []string{"extends=" + dir}})
}

func TestATranscriptsRulesLineIsOnlyMatched(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "gladiatori")
	must.Do(t, os.Rename(pig(t), dir))
	all := serve(t, dir).service.sources
	for line, want := range map[string]string{"gladiatori": "gladiatori", `..\games\Gladiatori`: "./gladiatori", "Ave-Imperator": "ave-imperator"} {
		if o := all.named(line); o == nil || o.id != want {
			t.Errorf("%s means %+v, not %s", line, o, want)
		}
	}
}

func TestAGameInPlayIsNeverClosedForAnother(t *testing.T) {
	c := serve(t, pig(t))
	replay := ask[ticket](c, "open", object{"golden": ask[description](c, "rules", object{}).Goldens[0].Value}).ID
	ids := map[string]bool{}
	for range maxGames {
		ids[ask[ticket](c, "start", object{"dice": true}).ID] = true
	}
	must.Equal(t, c.refusal("start", object{"dice": true}), Busy)
	must.Equal(t, c.refusal("step", object{"id": replay}), Missing)
	for id := range ids {
		if ask[playDisplay](c, "look", object{"id": id}); len(id) < 26 {
			t.Errorf("%s is short enough to guess", id)
		}
		ask[object](c, "close", object{"id": id})
	}
	c.start(object{"dice": true})
}

func TestAPanicIsAnErrorOnThePage(t *testing.T) {
	c := serve(t, "")
	const id = "broken"
	err := c.service.games.put(id, &game{}) // it has no rules, so any look at it panics
	must.Do(t, err)
	for range 2 { // the first must not leave it locked
		if got := c.problems("look", object{"id": id}); !strings.Contains(got[0].Text, "a fault of its own") {
			t.Fatal(got)
		}
	}
	c.start(object{})
}

func TestABrokenRulesetIsAnErrorOnThePage(t *testing.T) {
	dir := pig(t)
	main := filepath.Join(dir, "ruleset.toml")
	c := serve(t, dir)
	c.edit(main, "score = 0", "score = = 0")
	d := ask[description](c, "rules", object{})
	if d.RuleText != nil || len(d.Faults) == 0 || !strings.HasSuffix(d.Faults[0].Where, "ruleset.toml:10") || d.Words["ui.web.play"] != "Play" {
		t.Errorf("the faults are %v", d.Faults)
	}
	c.problems("start", object{})
	c.start(object{"rules": "ave-imperator"})
	c.edit(main, "= = 0", "= 0")
	c.start(object{})
}

func TestNoFileIsWritten(t *testing.T) {
	dir := pig(t)
	t.Chdir(filepath.Dir(dir))
	files := func() (all string) {
		must.Do(t, filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
			text, _ := os.ReadFile(path)
			all += path + string(text)
			return err
		}))
		return all
	}
	before, c := files(), serve(t, "pig")
	id, _ := c.start(object{})
	file := ask[Download](c, "transcript", object{"id": id})
	ask[ticket](c, "open", object{"name": file.Name, "file": []byte(file.Text)})
	ask[Download](c, "variant", object{"sets": []string{"goal=5"}})
	c.weigh(object{"mode": "one_turn", "sets": []string{"goal=5"}})
	if files() != before {
		t.Error("the folder has changed")
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	c := serve(t, "")
	must.Equal(t, c.refusal("tried", object{"sets": make([]string, maxSets+1)}), TooLarge)
	must.Equal(t, c.refusal("start", object{"entrants": "words"}), Unreadable)
	must.Equal(t, c.refusal("dance", object{}), Missing)
}

func TestNoImportKeepsTheCallsFromWebAssembly(t *testing.T) {
	if must.HowMany(true, false) {
		t.Skip("it compiles the engine again; set LANISTA_LONG=1")
	}
	build := exec.CommandContext(t.Context(), "go", "build", ".")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
