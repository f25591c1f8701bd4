package web

import (
	"strings"
	"testing"
)

// anew loads the page as a new tab would: with what all tabs share, and nothing of its own.
func (b *tab) anew() {
	b.script("sessionStorage.clear()")
	b.reload()
}

// elsewhere loads the page as another browser would.
func (b *tab) elsewhere() {
	b.script(`localStorage.removeItem("lanista")`)
	b.anew()
	b.choose("#language", "en")
}

func TestKeptGamesAreThereInAnotherBrowser(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-munera")
	b.click("#start")
	b.playOut()
	b.click("#new-game")
	b.fill(entrant(1, "[name=name]"), "Flamma")
	b.click("#real-dice")
	b.click("#start")
	b.restart()
	b.elsewhere()
	b.expect(".games li:first-child", "Flamma")
	b.shoot("games")
	b.click(".games li:first-child .resume")
	b.wait("#typed")
	b.click("#new-game")
	b.click(".games summary")
	b.click(".games li:last-child .replay")
	b.click("#last")
	b.wait(".lines .result")
	b.click("#to-play")
	b.click(".games summary")
	b.agree()
	b.click(".games li:first-child .delete")
	if b.count(".games li") != 1 || b.count("#back") > 0 || len(b.games("*.golden")) != 1 {
		t.Errorf("it still has %s", b.text(".games li"))
	}
}

func TestAnOpenTabPlaysOnAfterARestart(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.click("#real-dice")
	b.click("#start")
	b.fill("#typed", "5\r")
	b.restart()
	b.fill("#typed", "3\r")
	b.restart()
	b.anew()
	b.expect(".die", "5\n3")
}

func TestTheRefereesViewIsNotLeftOpen(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-munera")
	b.click("#start")
	b.playOut()
	b.click("#replay-game")
	b.click("#last")
	public := b.text(".lines, .sheets, .transport")
	for _, leave := range []func(){b.anew, b.reload, func() { b.click("#to-play"); b.click("#to-replay") }} {
		if b.click("#referee-view"); b.text(".lines, .sheets, .transport") == public {
			t.Fatal("the referee sees nothing more")
		}
		if leave(); b.count("#referee-view:checked") > 0 || b.text(".lines, .sheets, .transport") != public {
			t.Fatal("the referee's view is still open")
		}
	}
}

func TestANewTabLacksTheSecretsOfTheForm(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-munera")
	b.fill(entrant(1, "[name=name]"), "Flamma")
	b.choose(entrant(1, "[name=tactic]"), "defensive")
	b.fill("#seed", "987654")
	b.choose("#ruleset", "gladiatori")
	own, shared := evaluate[string](b, "sessionStorage.lanista"), evaluate[string](b, "localStorage.lanista")
	for _, secret := range []string{"987654", `"tactic":`} {
		if !strings.Contains(own, secret) || strings.Contains(shared, secret) || !strings.Contains(shared, "Flamma") {
			t.Errorf("%s is in the wrong place: this tab has %s, and all have %s", secret, own, shared)
		}
	}
}

func TestARealDieIsNamedOnlyToTheReferee(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-circenses")
	b.click("#real-dice")
	b.click("#start")
	veiled := b.text(".prompt")
	b.click("#new-game")
	b.click("#referee")
	b.click(entrant(1, "[name=person]"))
	b.click("#start")
	b.click("#uncover")
	if named := b.text(".prompt"); strings.Contains(veiled, "accident") || !strings.Contains(named, "accident") {
		t.Errorf("the table is asked %q, and the referee %q", veiled, named)
	}
}
