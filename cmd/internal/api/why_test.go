package api

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/script"
	"lanista/vm/state"
)

// explained returns the explanation of each number in a transcript's story, to some depth.
func explained(c *client, text, tag string, depth int) (all []string) {
	id := ask[ticket](c, "open", object{"file": []byte(text)}).ID
	for _, line := range ask[replayDisplay](c, "step", object{"id": id, "step": 999, "lang": []string{tag}}).Story {
		for _, part := range line.Parts {
			if part.Number != nil {
				reason := ask[explanation](c, "why", object{"id": id, "at": line.At, "number": part.Number, "lang": []string{tag}}).Reason
				must.Equal(c, reason.Value, part.Text)
				all = append(all, outlined(reason, depth))
			}
		}
	}
	return all
}

func outlined(r *ruletext.Reason, depth int) string {
	text := strings.Join(strings.Fields(fmt.Sprint(r.Sign, " ", r.Value, " ", r.Label, " ", r.Who)), " ")
	if depth == 0 || r.Terms == nil {
		return text
	}
	var terms []string
	for _, term := range r.Terms {
		terms = append(terms, outlined(term, depth-1))
	}
	return text + " (" + strings.Join(terms, "; ") + ")"
}

func TestEqualDiceAreToldApartInTheReadersLanguage(t *testing.T) {
	const fours = `lanista 1
rules ave-imperator mode=bout
enter retiarius wound_limit=3
enter murmillo wound_limit=3
roll retiarius attack 4
roll retiarius defence 4
roll murmillo attack 4
roll murmillo defence 4
`
	c := serve(t, "")
	must.Equal(t, explained(c, fours, "es", 1)[:6], []string{
		"9 suma (5 ataque reciario; + 4 tirada: ataque reciario)", "4 tirada: ataque reciario",
		"5 suma (1 defensa reciario; + 4 tirada: defensa reciario)", "4 tirada: defensa reciario",
		"7 suma (3 ataque mirmillón; + 4 tirada: ataque mirmillón)", "4 tirada: ataque mirmillón",
	})
}

// Every die is a 3, so that nothing can be told by its value.
func TestANumberIsFollowedThroughLua(t *testing.T) {
	dir := pig(t)
	must.Do(t, os.WriteFile(filepath.Join(dir, "scripts", "turn.lua"), []byte(`
local goal = options.goal
local function second(...) return select(2, ...) end
function hook.begin_turn() end
function hook.throw(me)
  local function tell(n) say("banks", { who = me, count = n }) end
  local a, b = roll(me, "a", "d6"), roll(me, "b", "d6")
  a, b = b, a
  tell(a)
  local list = { a, b, 3 }
  table.remove(list, 1)
  tell(list[1])
  tell(list[2])
  tell(second(a, b))
  tell(math.max(a, 1) + b - 3)
  tell(goal)
  local _, faces = roll(me, "pair", "2d6")
  for _, face in ipairs(faces) do tell(face) end
  me.score = b
  tell(me.score)
  tell(#list)
  tell(lookup("extra", a).n)
  local first, other = lookup("extra", a), lookup("extra", b)
  tell(first.n)
  say("scores", { who = me, face = { a, b }, pot = rule.twice({ die = a }) })
  game.turn_over = true
end`), 0o666))
	c := serve(t, dir)
	c.edit(filepath.Join(dir, "ruleset.toml"), "[formulas]", "[ranges.extra]\n1-6 = { n = 3 }\n[formulas]\ntwice = { takes = ['die'], is = 'die + me.score' }")
	c.edit(filepath.Join(dir, "scripts", "turn.lua"), "twice(", "twice(me, ")
	must.Equal(t, explained(c, "lanista 1\nrules "+filepath.Base(dir)+" mode=one_turn\nenter Ann\nroll Ann a 3\nroll Ann b 3\nroll Ann pair 3 3\n", "en", 3), []string{
		"3 roll: b Ann",
		"3 roll: a Ann",
		"3 written in the script",
		"3 roll: a Ann",
		"3 sum (3 the greatest (3 roll: b Ann; 1 written in the script); + 3 roll: a Ann; − 3 written in the script)",
		"100 option goal",
		"3 item 1 (6 roll: pair Ann)",
		"3 item 2 (6 roll: pair Ann)",
		"3 “score” Ann (3 roll: a Ann)",
		"2 how many there are",
		"3 extra › 1–6 › “n” (extra › 1–6 (3 roll: b Ann))",
		"3 extra › 1–6 › “n”", // the row has come by two dice, and neither is guessed at
		"3 roll: b Ann",
		"3 roll: a Ann",
		"6 “twice” Ann (3 “die” (3 roll: b Ann); 3 “score” Ann (3 roll: a Ann))",
	})
}

// Tracing must not change a game, and must find the origin of every number that the bundled games tell.
func TestEveryNumberOfTheBundledGoldensIsTraced(t *testing.T) {
	for _, src := range bundled() {
		cases, runner := must.Get(suite.Of(src.home)), suite.Runner{}
		for i := 0; i < len(cases); i += must.HowMany(25, 1) {
			result := runner.Run(cases[i])
			trace, watch := script.NewTrace()
			replay, err := result.Transcript.Start(result.Rules, transcript.Options{Watch: watch})
			if result.Transcript.ExpectsRefusal() {
				continue
			}
			must.Do(t, err)
			trace.Follow(replay.Game)
			must.Do(t, replay.Run())
			for _, act := range replay.Game.Log {
				var told, traced []state.Value
				state.Map(act.Values, func(v state.Value) state.Value {
					if _, whole := v.(int); whole && act.Kind == vm.Said {
						told = append(told, v)
					}
					return v
				})
				for _, origin := range trace.Said[act.Index] {
					traced = append(traced, origin.Value)
				}
				must.Equal(t, traced, told)
			}
		}
	}
}

func TestAnExpectedRefusalIsTheResult(t *testing.T) {
	c, count := serve(t, ""), 0
	for _, src := range bundled() {
		for _, golden := range must.Get(suite.Of(src.home)) {
			if !must.Get(golden.Read()).ExpectsRefusal() {
				continue
			}
			id, texts := ask[ticket](c, "open", object{"rules": src.id, "golden": golden.Name}).ID, map[string]bool{}
			for _, tag := range []string{"en", "es", "it"} {
				shown := ask[replayDisplay](c, "step", object{"id": id, "lang": []string{tag}})
				if last := shown.Story[len(shown.Story)-1]; !shown.Refused || shown.Parted || shown.Faults != nil || last.Style != "result" {
					t.Fatalf("%s: %+v", golden.Name, shown)
				}
				texts[shown.Story[1].Parts[0].Text] = true
			}
			if count++; len(texts) != 3 {
				t.Errorf("%s: %v", golden.Name, texts)
			}
		}
	}
	if count == 0 {
		t.Error("no golden expects a refusal")
	}
}

func TestARefusalThatDoesNotComeIsAFault(t *testing.T) {
	c := serve(t, "")
	for text, want := range map[string]string{
		"enter retiarius\nenter murmillo\nexpect refused pairing":         "the entrants are accepted",
		"enter retiarius\nenter retiarius name=B\nexpect refused is_dead": "refused pairing",
		"enter retiarius\nenter retiarius name=B\nexpect result draw":     "reciario",
	} {
		id := ask[ticket](c, "open", object{"file": []byte("lanista 1\nrules ave-imperator mode=bout\n" + text)}).ID
		if shown := ask[replayDisplay](c, "step", object{"id": id, "lang": []string{"es"}}); shown.Refused || !strings.Contains(fmt.Sprint(shown.Faults), want) {
			t.Errorf("%s: %+v", text, shown)
		}
	}
}
