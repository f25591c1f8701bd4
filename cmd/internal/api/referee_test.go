package api

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

const club = "\uFEFFformat = 1\r\nruleset = \"ludi-circenses\"\r\n\r\n[entrants.\"Marcus Valerius Corvus\"]\r\nsesterces = 300  # last year's prize\r\n"

func circus(roster string) object {
	entries := must.Get(os.ReadFile("../../../rulesets/ludi-circenses/entries/games.csv"))
	return object{"rules": "ludi-circenses", "mode": "games", "entries": binary{"e.csv", entries}, "roster": binary{"club.toml", []byte(roster)}}
}

// finish plays an event to its end, with a restart before each round, and returns how many that took.
func (c *client) finish(id string) (rounds int) {
	for rounds = 1; ; rounds++ {
		c.restart()
		now := ask[playDisplay](c, "look", object{"id": id})
		if must.Equal(c, now.Rounds, rounds); now.Over {
			return rounds
		}
		ask[playDisplay](c, "next", object{"id": id, "turn": now.Turn})
		ask[playDisplay](c, "next", object{"id": id, "turn": now.Turn}) // as from another tab
	}
}

func TestAnEventGoesARoundAtATimeAndItsReportIsPublic(t *testing.T) {
	c := serve(t, "")
	must.Equal(t, len(ask[entryList](c, "entries", circus(club)).Entrants), 12)
	id := ask[ticket](c, "event", circus(club)).ID
	report := func(request object) Download {
		request["id"] = id
		return ask[Download](c, "report", request)
	}
	first, audit := report(object{}), report(object{"view": "referee"})
	for _, secret := range []string{"corvus@example.org", "tight turns", "Seed", "holds secrets"} {
		if strings.Contains(first.Text, secret) || !strings.Contains(audit.Text, secret) {
			t.Errorf("%q is in the public report, or not in the referee's", secret)
		}
	}
	must.Equal(t, first.Name+" "+audit.Name, "ludi-circenses-games.md secret-referee-ludi-circenses-games.md")
	if own := report(object{"view": "Nix"}).Text; !strings.Contains(own, "corvus@") || strings.Contains(own, "serena@") {
		t.Error(own)
	}
	if c.problems("roster", object{"id": id}); c.finish(id) < 2 {
		t.Error("it had one round")
	}
	if second := report(object{"stage": 2}).Text; strings.Contains(second, "runs for") || !strings.Contains(report(object{}).Text, "runs for") {
		t.Errorf("the parade belongs to the first round:\n%s", second)
	}
}

func TestAnEventCountsOnceInItsRoster(t *testing.T) {
	c := serve(t, "")
	id := ask[ticket](c, "event", circus(club)).ID
	c.finish(id)
	with := func(text string, merge bool) object {
		return object{"id": id, "roster": binary{"club.toml", []byte(text)}, "merge": merge}
	}
	updated := ask[Download](c, "roster", object{"id": id})
	if updated.Name != "club.toml" || !strings.HasPrefix(updated.Text, club[:40]) || !strings.Contains(updated.Text, "# last year's prize\r\n") || !strings.Contains(updated.Text, "ludi = 1\r\n") {
		t.Fatal(updated)
	}
	must.Equal(t, ask[Download](c, "roster", with(updated.Text, false)), updated)
	since := club + "\r\n[game]\r\nludi = 4\r\n"
	if c.problems("roster", with(since, false)); !strings.Contains(ask[Download](c, "roster", with(since, true)).Text, "ludi = 5") {
		t.Error("the event was not added to the roster as it is today")
	}
}

func TestASlipInTheRefereesFilesIsToldBeforePlay(t *testing.T) {
	c, request := serve(t, ""), circus(strings.Replace(club, "Valerius", "Valerus", 1))
	faults := ask[entryList](c, "entries", request).Faults
	if len(faults) != 1 || faults[0].Where != "e.csv:2" || strings.Contains(faults[0].Text, "--") {
		t.Errorf("%+v", faults)
	}
	c.problems("event", request)
	request["newcomers"] = []string{" marcus valerius corvus"}
	ask[ticket](c, "event", request)
}

func TestAnEventWithRealDiceStopsAtItsRoundAndComesBackFromItsTranscript(t *testing.T) {
	c := serve(t, "")
	entries := binary{"e.csv", []byte("name,kind\nA,secutor\nB,secutor\nC,secutor\nD,secutor\n")}
	id := ask[ticket](c, "event", object{"rules": "ludi-munera", "mode": "munera", "entries": entries, "dice": true, "new_roster": true}).ID
	now := ask[playDisplay](c, "look", object{"id": id})
	move := func(name string) {
		now = ask[playDisplay](c, name, object{"id": id, "turn": now.Turn, "typed": fmt.Sprint(1 + now.Turn%2)})
		must.Equal(t, now.Refused, "")
	}
	for !now.More && !now.Over {
		c.restart()
		move("answer")
	}
	for _, name := range []string{"next", "undo", "redo"} { // back over the round's end, and up to it again
		move(name)
	}
	if now.Rounds != 1 || !now.More {
		t.Fatalf("%+v", now)
	}
	text := ask[Download](c, "transcript", object{"id": id}).Text
	again := ask[ticket](c, "resume", object{"id": ask[ticket](c, "open", object{"file": []byte(text)}).ID})
	if now = ask[playDisplay](c, "look", object{"id": again.ID}); !again.Event || now.Rounds != 1 || now.Roster != "roster.toml" {
		t.Errorf("%+v", now)
	}
}
