package api

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/internal/author/compare"
	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

// Each mode is started from its own form, with everyone a person, and its download passes as a golden.
func TestEveryBundledModeIsPlayed(t *testing.T) {
	t.Parallel()
	c, luck := serve(t, ""), rand.New(rand.NewPCG(1, 1))
	for _, name := range ruleset.Bundled() {
		for _, f := range ask[description](c, "rules", object{"rules": name}).Modes {
			for i := range f.Sample {
				f.Sample[i].Person = true
			}
			id, now := c.start(object{"rules": name, "mode": f.Name, "entrants": f.Sample, "referee": true, "seed": "1"})
			for moves := 0; moves < must.HowMany(4, 40) && !now.Over; moves++ {
				if now.Handover != nil {
					now = ask[playDisplay](c, "look", object{"id": id, "holder": now.Handover.Viewer})
				}
				q, move := now.Scene.Question, object{"id": id, "turn": now.Turn, "holder": now.Holder}
				if q == nil || now.Faults != nil || now.Refused != "" {
					t.Fatalf("%s %s is stuck: %v %s", name, f.Name, now.Faults, now.Refused)
				} else if q.Range != nil {
					move["typed"] = fmt.Sprint(q.Range.Min)
				} else {
					move["option"] = luck.IntN(len(q.Options))
				}
				now = ask[playDisplay](c, "answer", move)
			}
			checkGolden(t, ask[Download](c, "transcript", object{"id": id}))
			last := ask[replayDisplay](c, "step", object{"id": ask[ticket](c, "open", object{"game": id}).ID, "step": math.MaxInt32})
			if last.Parted || now.Handover == nil && now.Holder == "" && told(last.display) != told(now.display) {
				t.Errorf("%s %s is replayed otherwise: %v", name, f.Name, last.Faults)
			}
		}
	}
}

func checkGolden(t *testing.T, file Download) {
	saved, err := transcript.Parse(file.Name, file.Text)
	must.Do(t, err)
	home, err := saved.Home(disk.Files, file.Name)
	must.Do(t, err)
	rules, err := saved.Load(home)
	must.Do(t, err)
	must.Do(t, saved.Test(rules, transcript.Options{}))
}

func TestADownloadHasNoPathAndFindsItsRules(t *testing.T) {
	dir := pig(t)
	c := serve(t, dir)
	id, _ := c.start(object{"entrants": []row{person("", "name", "Ann"), person("", "name", "Ben")}})
	file := ask[Download](c, "transcript", object{"id": id})
	variant := ask[Download](c, "variant", object{"sets": []string{"goal=9"}})
	for _, text := range []string{file.Text, variant.Text, ask[Download](c, "book", object{}).Text} {
		if strings.Contains(text, t.Name()) { // which is in the folder's path
			t.Errorf("the path is in %s", text)
		}
	}
	for _, place := range []string{"..", ".", "testdata"} {
		t.Chdir(filepath.Join(dir, place))
		checkGolden(t, file)
	}
	ask[ticket](c, "open", object{"file": []byte(file.Text)})
}

func TestAFolderIsNamedWhereItsTitleDoesNotTell(t *testing.T) {
	for folder, want := range map[string]string{"pig": "Pig", "hog": "hog (Pig)"} {
		dir := filepath.Join(t.TempDir(), folder)
		must.Do(t, os.Rename(pig(t), dir))
		if got := serve(t, dir).service.sources.titles(reader{[]string{"en"}})[0].Label; got != want {
			t.Errorf("%s is offered as %s", folder, got)
		}
	}
}

func TestRefusalsComeWithTheirRows(t *testing.T) {
	c := serve(t, "")
	got := c.problems("start", object{"rules": "ave-imperator", "entrants": []row{person("retiarius"), person("murmillo", "experience", "lots")}})
	if len(got) != 1 || got[0].Entrant != 2 {
		t.Error(got)
	}
	pair := []row{person("retiarius"), person("gaul")}
	english := c.problems("start", object{"rules": "ave-imperator", "entrants": pair})
	spanish := c.problems("start", object{"rules": "ave-imperator", "entrants": pair, "lang": []string{"es"}})
	if english[0].Entrant == 0 || english[0].Text == spanish[0].Text {
		t.Error(english, spanish)
	}
}

var pigs = []row{person("", "name", "Ann"), person("", "name", "Ben")}

// bank has Ann throw a real 5 and hold.
func bank(c *client) (string, playDisplay) {
	id, now := c.start(object{"entrants": pigs, "dice": true})
	now = ask[playDisplay](c, "answer", object{"id": id, "turn": now.Turn, "typed": "5"})
	return id, ask[playDisplay](c, "answer", object{"id": id, "turn": now.Turn, "typed": "hold"})
}

func TestRealDiceAndUndo(t *testing.T) {
	c := serve(t, pig(t))
	id, now := bank(c)
	if shown(now.display, 0, "score") != "5" || now.Scene.Question.Dice != "d6" {
		t.Fatalf("%+v", now.Scene)
	}
	slip := ask[playDisplay](c, "answer", object{"id": id, "turn": now.Turn, "typed": "7"})
	late := ask[playDisplay](c, "answer", object{"id": id, "turn": now.Turn - 1, "typed": "2"})
	if slip.Refused == "" || late.Turn != now.Turn {
		t.Errorf("a 7 was met with %q, and a late answer made it turn %d", slip.Refused, late.Turn)
	}
	if now = ask[playDisplay](c, "undo", object{"id": id, "turn": now.Turn}); shown(now.display, 0, "score") != "0" || now.Scene.Question.Who != "Ann" {
		t.Errorf("%+v", now.Scene)
	}
}

func TestAGameGoesOnUnderSavedRulesIfTheyFit(t *testing.T) {
	dir := pig(t)
	c, main := serve(t, dir), filepath.Join(dir, "ruleset.toml")
	id, _ := bank(c)
	c.edit(main, "1 = \"bust\"\n2-6", "1-5 = \"bust\"\n6") // Ann's 5 would be a bust
	now := ask[playDisplay](c, "look", object{"id": id})
	if !now.Unfit || now.Faults == nil || shown(now.display, 0, "score") != "5" || now.Scene.Question == nil {
		t.Fatalf("the game was not kept: %+v", now)
	}
	c.edit(main, "1-5 = \"bust\"\n6", "1-2 = \"bust\"\n3-6")
	now = ask[playDisplay](c, "look", object{"id": id})
	now = ask[playDisplay](c, "answer", object{"id": id, "turn": now.Turn, "typed": "2"})
	if now.Unfit || now.Scene.Question.Who != "Ann" || !now.CanUndo {
		t.Errorf("Ben's 2 is no bust: %s", told(now.display))
	}
}

func TestAReplayHasTheSheetsOfEachStep(t *testing.T) {
	dir := pig(t)
	c := serve(t, dir)
	game, _ := bank(c)
	file := ask[Download](c, "transcript", object{"id": game})
	id := ask[ticket](c, "open", object{"rules": "gladiatori", "name": file.Name, "file": []byte("\ufeff" + strings.ReplaceAll(file.Text, "\n", "\r\n"))}).ID
	for _, step := range []int{99, 0, 1, 0} {
		at := ask[replayDisplay](c, "step", object{"id": id, "step": step})
		if want := map[bool]string{true: "0", false: "5"}[step == 0]; shown(at.display, 0, "score") != want || !at.Open {
			t.Errorf("at step %d Ann has %s", step, shown(at.display, 0, "score"))
		}
	}
	if now := ask[playDisplay](c, "look", object{"id": ask[ticket](c, "resume", object{"id": id}).ID}); now.Scene.Question.Who != "Ben" {
		t.Errorf("it goes on with %+v", now.Scene.Question)
	}
	before := told(ask[replayDisplay](c, "step", object{"id": id, "step": 99}).display)
	c.edit(filepath.Join(dir, "ruleset.toml"), "1 = \"bust\"\n2-6", "1-5 = \"bust\"\n6")
	if at := ask[replayDisplay](c, "step", object{"id": id, "step": 99}); !at.Recorded || at.Faults == nil || !strings.Contains(before, strings.Split(told(at.display), "\n")[3]) {
		t.Errorf("it is not shown as recorded: %+v", at)
	}
}

func TestAReplayMovesThePieces(t *testing.T) {
	c := serve(t, "")
	game, _ := c.start(object{"rules": "gladiatori", "seed": "1"})
	id := ask[ticket](c, "open", object{"game": game}).ID
	board := func(step int) string {
		var places []string
		for _, piece := range ask[replayDisplay](c, "step", object{"id": id, "step": step}).Scene.Board.Pieces {
			places = append(places, piece.Hex.Label)
		}
		return strings.Join(places, " ")
	}
	if early, late := board(10), board(20); early == late || early != board(10) || early == "" || late == "" {
		t.Errorf("the pieces are at %q, and later at %q", early, late)
	}
}

func TestAVariantIsWhatWasTried(t *testing.T) {
	dir := pig(t)
	for path, sets := range map[string][]string{
		"ave-imperator": {"records.styles.retiarius.attack=6", "position=true", "records.styles.gaul.move=1"},
		dir:             {"goal=30", "ranges.die.1-2=bust", "formulas.has_won=me.score >= options.goal"},
	} {
		file := ask[Download](serve(t, path), "variant", object{"sets": sets})
		saved := filepath.Join(dir, "..", file.Name)
		must.Do(t, os.WriteFile(saved, []byte(file.Text), 0o666))
		variant, err := ruleset.Open(disk.Files, saved)
		must.Do(t, err)
		tried, err := ruleset.Open(disk.Files, path, sets...)
		must.Do(t, err)
		if lost := compare.Cells(tried, variant); len(lost) > 0 || strings.Contains(file.Text, "gaul") || strings.Contains(file.Text, "hold_at") {
			t.Errorf("it differs in %v:\n%s", lost, file.Text)
		}
	}
}

func TestAWeighingHoldsAVariantAgainstItsParent(t *testing.T) {
	t.Parallel()
	// With one turn each nobody reaches 100. With a goal of 1, the first player wins on any face but a one.
	dir := pig(t)
	main := filepath.Join(dir, "ruleset.toml")
	text, err := os.ReadFile(main)
	must.Do(t, err)
	text = append(text, `
[records.pigs]
boar = { luck = 1 }
sow = { luck = 2 }
[modes.sprint]
like = "game"
kinds = "pigs"
sample = ["boar", "sow"]
max_rounds = 1
`...)
	must.Do(t, os.WriteFile(main, text, 0o666))
	const variant = "format = 1\nextends = \"./pig\"\n[options]\ngoal = { default = 1 }\n"
	path := filepath.Join(dir, "..", "short.toml")
	must.Do(t, os.WriteFile(path, []byte(variant), 0o666))
	cells := map[string]float64{}
	var found news
	for _, one := range serve(t, path).weigh(object{"mode": "sprint"}) {
		found.Odds, found.Goldens = cmp.Or(one.Odds, found.Odds), cmp.Or(one.Goldens, found.Goldens)
		if c := one.Cell; c != nil {
			cells[c.Side+" "+c.First+" "+c.Second] = c.Win
		}
	}
	if found.Odds.Parent != "pig" || found.Odds.Method != "exact" || math.Abs(found.Odds.Change.Entrants[0].Win-5.0/6) > 1e-9 {
		t.Errorf("the shift is %+v", found.Odds.Shift)
	}
	if len(found.Goldens.Changed) != 1 || len(cells) != 8 || cells["before sow boar"] != 0 || math.Abs(cells["after sow boar"]-5.0/6) > 1e-9 {
		t.Errorf("%+v, with heat maps of %v", found.Goldens, cells)
	}
}

func TestABundledTitleIsThatOfTheLoadedGame(t *testing.T) {
	for _, src := range bundled() {
		rules := must.Get(src.load())
		for _, want := range [][]string{{"en"}, {"es-MX"}, {"it"}, {"fr", "en"}} {
			must.Equal(t, bundledTitle(src.home, want), story.GameTitle(rules, reader{want}.words(rules)))
		}
	}
}
