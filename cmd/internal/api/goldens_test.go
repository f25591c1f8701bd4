package api

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
)

// job returns a job's news, and then its reply.
func job[T any](c *client, name string, request object) (all []T) {
	c.Helper()
	hear := func(data []byte) {
		all = append(all, *new(T))
		must.Do(c, json.Unmarshal(data, &all[len(all)-1]))
	}
	reply, err := c.call(name, request, hear)
	must.Do(c, err)
	hear(reply)
	return all
}

func (c *client) tested() testRun {
	all := job[testRun](c, "test", object{})
	return all[len(all)-1]
}

const doubling = `lanista 1
# A five, banked.
rules pig mode=one_turn
enter Ann
round 1
roll Ann throw 5 dice=d6
set game.pot = 5
event scores who=Ann face=5 pot=5
answer Ann go_on hold of=[hold, throw]
set Ann.score = 5
event banks who=Ann count=5
set game.pot = 0
set game.turn_over = true
result draw
`

// doubled is a variant of Pig in which a five scores ten. Its parent has the same tests as it has.
func doubled(t *testing.T) (variant, parent string) {
	parent = pig(t)
	variant = filepath.Join(filepath.Dir(parent), "doubled")
	files := map[string]string{
		"ruleset.toml":      "format = 1\nextends = \"../" + filepath.Base(parent) + "\"\n",
		"scripts/house.lua": strings.Replace(readFile(parent, "scripts/turn.lua"), "game.pot + face", "game.pot + (face == 5 and 10 or face)", 1),
	}
	for name, text := range map[string]string{"five": doubling, "mixed": doubling + "expect Ann.score = 5\n", "bust": readFile(parent, "testdata/bust.golden")} {
		files["testdata/"+name+suite.Ending] = text
		must.Do(t, os.WriteFile(filepath.Join(parent, "testdata", name+suite.Ending), []byte(text), 0o666))
	}
	must.Do(t, disk.Files.Fill(variant, files, "ruleset.toml"))
	return variant, parent
}

func readFile(dir, file string) string {
	return string(must.Get(os.ReadFile(filepath.Join(dir, file))))
}

func TestOwnGoldensAreToldOfBeforeTheParentsAreRun(t *testing.T) {
	variant, _ := doubled(t)
	all := job[testRun](serve(t, variant), "test", object{})
	if own, last := all[3], all[len(all)-1]; own.Own == nil || own.Own.Failed != 3 || own.Inherited != nil || last.Inherited.Failed != 3 {
		t.Errorf("%+v", all)
	}
}

func TestAcceptingAllIsAnUpdate(t *testing.T) {
	variant, parent := doubled(t)
	twin, _ := doubled(t)
	c, runner := serve(t, variant), suite.Runner{Update: true}
	for _, golden := range must.Get(suite.Find(disk.Files, twin)) {
		runner.Run(golden)
	}
	c.reply("accept", object{"stamps": c.tested().Stamps})
	for _, name := range []string{"five", "mixed", "bust"} {
		must.Equal(t, readFile(variant, "testdata/"+name+".golden"), readFile(twin, "testdata/"+name+".golden"))
	}
	must.Equal(t, readFile(parent, "testdata/five.golden"), doubling)
	mixed, run := readFile(variant, "testdata/mixed.golden"), c.tested()
	if !strings.Contains(mixed, "# A five, banked.") || !strings.Contains(mixed, "set Ann.score = 10") || !strings.Contains(mixed, "expect Ann.score = 5") {
		t.Error(mixed)
	}
	if run.Own.Passed != 1 || run.Own.Failed != 2 || len(run.Stamps) > 0 || run.Inherited.Failed != 3 {
		t.Errorf("what was typed must fail still, and have nothing to accept: %+v %v", run.Own, run.Stamps)
	}
}

func TestOnlyWhatWasSeenIsAccepted(t *testing.T) {
	variant, parent := doubled(t)
	c := serve(t, variant)
	run := c.tested()
	name, inherited := run.Own.Tests[1].Name, run.Inherited.Tests[1].Name
	refused := func(name, want string) {
		t.Helper()
		if got := c.problems("accept", object{"stamps": object{name: run.Stamps[run.Own.Tests[1].Name]}}); !strings.Contains(got[0].Text, want) {
			t.Error(got)
		}
	}
	refused(inherited, "Only a ruleset's own")
	c.edit(filepath.Join(variant, "scripts/house.lua"), "and 10", "and 11")
	refused(name, "changed since you looked")
	c.edit(filepath.Join(variant, "scripts/house.lua"), "and 11", "and 10")
	c.edit(filepath.Join(variant, "testdata/five.golden"), "A five", "One five")
	refused(name, "changed since you looked")
	must.Equal(t, readFile(variant, "testdata/five.golden"), strings.Replace(doubling, "A five", "One five", 1))
	must.Equal(t, readFile(parent, "testdata/five.golden"), doubling)
}

func TestAFailureIsTwoStories(t *testing.T) {
	variant, _ := doubled(t)
	c := serve(t, variant)
	type line struct{ Text string }
	type shown struct {
		Rows          []struct{ Then, Now *line }
		Typed         []string
		Line          int
		Stamp, Actual string
	}
	run := c.tested()
	f := ask[shown](c, "failure", object{"name": run.Own.Tests[1].Name})
	must.Equal(t, []string{f.Actual, f.Rows[0].Then.Text, f.Rows[0].Now.Text, f.Stamp},
		[]string{"set game.pot = 10", "Ann throws a 5; the pot is 5.", "Ann throws a 5; the pot is 10.", run.Stamps[run.Own.Tests[1].Name]})
	if f = ask[shown](c, "failure", object{"name": run.Inherited.Tests[1].Name, "inherited": true}); f.Stamp != "" || f.Rows == nil {
		t.Errorf("inherited: %+v", f)
	}
	f = ask[shown](c, "failure", object{"name": run.Own.Tests[0].Name})
	must.Equal(t, []string{f.Typed[f.Line-1], f.Rows[2].Now.Text, f.Stamp}, []string{"expect banks who=Ann count=5", "Ann banks 10 points.", ""})
}

func TestAGameIsKeptAsAGolden(t *testing.T) {
	dir := pig(t)
	c := serve(t, dir)
	id, _ := c.start(object{"entrants": []row{{Cells: map[string]string{"name": "Ann"}}}, "mode": "one_turn", "seed": "4"})
	for _, want := range []string{"testdata/_._a_b.golden", "testdata/_._a_b-2.golden"} {
		must.Equal(t, ask[string](c, "keep_golden", object{"game": id, "name": "../a:b"}), want)
	}
	must.Equal(t, c.tested().Own.Passed, 3)
	c.edit(filepath.Join(dir, "ruleset.toml"), `roll = "d6"`, `roll = "d4"`)
	if got := c.problems("keep_golden", object{"game": id}); !strings.Contains(got[0].Text, "would fail") {
		t.Error(got)
	}
}

func TestAMomentIsKeptAsATypedTest(t *testing.T) {
	dir := pig(t)
	c := serve(t, dir)
	golden := c.tested().Own.Tests[0].Name
	request := object{"replay": ask[ticket](c, "open", object{"golden": golden}).ID, "step": 1}
	if got := c.problems("keep_golden", request); !strings.Contains(got[0].Text, "Tick") {
		t.Error(got)
	}
	request["expects"] = []string{"expect banks who=Ann count=5", "expect Ann.score = 45", "expect anything else"}
	must.Equal(t, readFile(dir, ask[string](c, "keep_golden", request)), "lanista 1\nrules "+filepath.Base(dir)+` mode=game
enter Ann
enter Ben
given Ann.score = 40
roll Ann throw 5
answer Ann go_on hold
expect banks who=Ann count=5
expect Ann.score = 45
`)
}

// Whatever is offered at any step of a game of each bundled ruleset must hold as a test.
func TestEveryClaimHolds(t *testing.T) {
	c := serve(t, "")
	for _, src := range bundled() {
		id, _ := c.start(object{"rules": src.id, "seed": "1"})
		replay := ask[ticket](c, "open", object{"game": id}).ID
		steps := ask[replayDisplay](c, "step", object{"id": replay, "referee": true}).Steps
		for step := steps; step > 0; step -= max(1, steps/must.HowMany(3, 40)) {
			request := keepRequest{rulesRequest: rulesRequest{Rules: src.id}, Replay: replay, Step: step, Referee: true}
			draft, err := c.service.draftGolden(request)
			if err != nil {
				continue // only dice fell
			}
			for _, claim := range draft.(goldenDraft).Claims {
				request.Expects = append(request.Expects, claim.Line)
			}
			text := must.Get(c.service.draftGolden(request)).(goldenDraft).text
			if _, err := suite.Admit(src.home, "moment", text); err != nil {
				t.Errorf("%s, step %d: %v", src.id, step, err)
			}
		}
	}
}

func TestReachIsCoverageAndThenMutants(t *testing.T) {
	dir := pig(t)
	c := serve(t, dir)
	all := job[reach](c, "reach", object{})
	covered, mutants := all[0].Coverage, all[len(all)-1].Mutants
	must.Equal(t, []string{covered.Missed[0].Name, mutants.Survivors[0].Path}, []string{"win(me)", "options.goal"})
	c.edit(filepath.Join(dir, "testdata/bust.golden"), "= 45", "= 46")
	if _, err := c.call("reach", object{}, func([]byte) {}); err == nil || !strings.Contains(err.Error(), "Mend") {
		t.Error(err)
	}
}

func TestAGoldenSavedByNotepadIsAcceptedAndReplayedAnew(t *testing.T) {
	variant, _ := doubled(t)
	const file = "testdata/five.golden"
	must.Do(t, os.WriteFile(filepath.Join(variant, file), []byte("\uFEFF"+strings.ReplaceAll(doubling, "\n", "\r\n")), 0o666))
	c := serve(t, variant)
	run := c.tested()
	step := object{"id": ask[ticket](c, "open", object{"golden": run.Own.Tests[1].Name}).ID, "step": 9}
	before := ask[replayDisplay](c, "step", step)
	c.reply("accept", object{"stamps": run.Stamps})
	after := ask[replayDisplay](c, "step", step)
	if !before.Recorded || after.Parted || !strings.Contains(readFile(variant, file), "set Ann.score = 10\r\n") {
		t.Errorf("%+v\n%q", after, readFile(variant, file))
	}
}

func TestBrokenRulesFailEveryGolden(t *testing.T) {
	variant, _ := doubled(t)
	c := serve(t, variant)
	c.edit(filepath.Join(variant, "ruleset.toml"), "format = 1", "[format")
	run := c.tested()
	if f := ask[struct{ Faults []problem }](c, "failure", object{"name": run.Own.Tests[1].Name}); run.Own.Failed != 3 || len(run.Stamps) > 0 || f.Faults == nil {
		t.Errorf("%+v %+v", run, f)
	}
}
