package web

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// anew loads the page as a new tab would: with what all tabs share, and nothing of its own.
func (b *tab) anew() {
	evaluate[chromedp.Void](b, "sessionStorage.clear()")
	b.reload()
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
