package api

import (
	"strings"
	"testing"
)

// veterans split their experience in secret each round.
var veterans = []row{person("retiarius", "name", "Flamma", "experience", "3"), person("murmillo", "name", "Verus", "experience", "2")}

func TestASecretQuestionWaitsForTheHandOver(t *testing.T) {
	c := serve(t, "")
	id, now := c.start(object{"rules": "ave-imperator", "entrants": veterans, "seed": "1"})
	for _, holder := range []string{"", "Verus", "referee"} {
		got := ask[playDisplay](c, "answer", object{"id": id, "holder": holder, "typed": "1"})
		if got.Handover == nil || got.Handover.Name != "Flamma" || got.Scene.Question != nil || got.Turn != now.Turn {
			t.Fatalf("%q got past the cover: %+v", holder, got)
		}
	}
	if got := ask[playDisplay](c, "look", object{"id": id, "holder": "Flamma"}); got.Scene.Question == nil || got.Scene.Question.Range.Max != 3 {
		t.Fatalf("Flamma is not asked: %+v", got)
	}
	// Whatever he answers, all that the next player is sent is the same.
	seen := map[string]bool{}
	for _, typed := range []string{"0", "3"} {
		id, _ := c.start(object{"rules": "ave-imperator", "entrants": veterans, "seed": "1"})
		covered := c.reply("answer", object{"id": id, "holder": "Flamma", "typed": typed})
		seen[covered+c.reply("look", object{"id": id, "holder": "Verus"})] = true
		if !strings.Contains(covered, `"cover":{"viewer":"Verus"`) || !strings.HasPrefix(ask[Download](c, "transcript", object{"id": id}).Name, "referee-") {
			t.Errorf("after his answer: %s", covered)
		}
	}
	if len(seen) != 1 {
		t.Errorf("his answer shows: %v", seen)
	}
}

func TestSecretsAreTheRefereesInPlayAndReplay(t *testing.T) {
	c := serve(t, "")
	const secret = "flamma@example.invalid"
	entrants := []row{person("retiarius", "email", secret, "tactic", "total_attack"), person("thraex")}
	id, now := c.start(object{"rules": "ludi-munera", "entrants": entrants, "seed": "987654321"})
	replay := ask[ticket](c, "open", object{"game": id}).ID
	public := c.reply("look", object{"id": id}) + c.reply("step", object{"id": replay, "step": 999})
	referee := c.reply("step", object{"id": replay, "step": 999, "referee": true})
	for at := range 300 {
		public += c.reply("why", object{"id": replay, "at": at})
		referee += c.reply("why", object{"id": replay, "at": at, "referee": true})
	}
	if !now.Secrets || strings.Contains(public, secret) {
		t.Error("the game is not kept secret")
	}
	for _, text := range []string{"987654321", `"field":"tactic"`, `"faces"`, `"label":"roll: `} {
		if strings.Contains(public, text) || !strings.Contains(referee, text) {
			t.Errorf("%s: in public %v, for the referee %v", text, strings.Contains(public, text), strings.Contains(referee, text))
		}
	}
}

func TestARefusalThatQuotesASecretIsTheReferees(t *testing.T) {
	c := serve(t, "")
	entries, _, _ := strings.Cut(readFile("../../../rulesets/ludi-circenses", "testdata/overspending.golden"), "expect refused")
	id := ask[ticket](c, "open", object{"file": []byte(entries)}).ID
	public, referee := ask[replayDisplay](c, "step", object{"id": id}), ask[replayDisplay](c, "step", object{"id": id, "referee": true})
	if !public.Parted || !public.Secrets || public.Faults != nil || referee.Faults == nil {
		t.Errorf("the public is told %v, and the referee %v", public.Faults, referee.Faults)
	}
}
