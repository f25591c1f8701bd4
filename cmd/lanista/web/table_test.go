package web

import (
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

func TestStartShowsWhoIsYoursAndOneRoundAtATime(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.fill(entrant(1, "[name=name]"), "Flamma")
	b.fill("#seed", "3")
	b.click("#start")
	b.expect(".yours", "Flamma")
	must.Equal(t, b.count("#over, .lines .heading"), 0)
	b.click("#next-round")
	b.reload()
	must.Equal(t, b.text(".lines .heading"), "Round 1")
	b.shoot("watch")
	b.click("#skip")
	b.wait("#over")
	if report := b.saved("#report", "ave-imperator-bout.md"); !strings.Contains(report, "## Round 2") {
		t.Error(report)
	}
}

func TestTheSamplesOrdersGoOnceItIsTypedOver(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-circenses")
	b.choose("#mode", "games")
	must.Equal(t, b.count(".secret > summary .filled"), 8)
	b.click(entrant(1, ".secret summary"))
	b.expect(entrant(1, "[name=tactic] option"), "2 - tight turns")
	b.shoot("sample")
	b.fill(entrant(2, "[name=name]"), "Mine")
	must.Equal(t, b.count(".filled"), 0)
	b.click("#start")
	for colour, want := range map[string]string{"white": "rgb(255, 255, 255)", "red": "rgb(200, 32, 28)"} {
		must.Equal(t, evaluate[string](b, `getComputedStyle(document.querySelector(".sheet.paint-%s .badge")).backgroundColor`, colour), want)
	}
	b.playOut()
	b.shoot("circus")
	if text := b.saved("#download", "referee-ludi-circenses-games.golden"); strings.Contains(text, "_action") || !strings.Contains(text, "Mine") {
		t.Error(text)
	}
	b.click("#new-game")
	b.click("#clear")
	must.Equal(t, b.text(".entrant [name=name]"), "\n")
	b.click("#use-sample")
	must.Equal(t, b.count(".entrant"), 8)
}

func TestADieIsReplacedAfterUndoAndADoubleClickAnswersOnce(t *testing.T) {
	onlyLong(t)
	b := visit(t, pig(t))
	b.click("#real-dice")
	b.click("#start")
	b.press("5\r")
	b.click("#undo")
	b.press("4\r")
	must.Equal(t, b.text(".die"), "4")
	b.click("#undo")
	b.click("#redo")
	must.Equal(t, b.text(".die"), "4")

	b.choose("#ruleset", "gladiatori")
	b.fill("#seed", "1")
	b.click("#start")
	b.reach("#question")
	// A person's two clicks are far enough apart for the first to have been answered.
	b.click(".answer")
	turn := evaluate[string](b, `document.querySelector(".prompt").dataset.turn`)
	b.script(`document.querySelector(".answer").dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 2 }))`)
	b.idle()
	must.Equal(t, evaluate[string](b, `document.querySelector(".prompt").dataset.turn`), turn)
}

func TestASlipInANumberIsRefusedAndANoughtIsTen(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-munera")
	b.fill(entrant(1, "[name=votes]"), "2-")
	b.click("#real-dice")
	b.click("#start")
	b.expect(entrant(1, ".problems"), "2-")
	b.fill(entrant(1, "[name=votes]"), "2")
	b.click("#start")
	b.expect("#question", "d10")
	b.press("0\r")
	if text := b.saved("#download", "referee-ludi-munera-bout.golden"); !strings.Contains(text, " 10 dice=d10") {
		t.Error(text)
	}
}

// reach watches a game until something is on the page.
func (b *tab) reach(selector string) {
	b.Helper()
	for b.count(selector) == 0 {
		b.click("#skip")
	}
}

func TestAShopShowsEachPriceOnItsChoice(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "gladiadores")
	b.fill("#seed", "1")
	b.click("#start")
	b.reach("#question")
	b.shoot("shop")
	if b.expect(".answer", "Gladius 3 (d6+2)"); strings.Contains(b.text("#question"), "d6") {
		t.Error(b.text("#question"))
	}
}

func TestAClickOnAFoeAttacksAndTheBoardFitsAPhone(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.resize(375, 667)
	b.choose("#ruleset", "gladiatori")
	b.fill("#seed", "1")
	b.click("#start")
	must.Equal(t, evaluate[int](b, `document.querySelector("main").scrollTop`), 0)
	const foe = `.target[aria-label^="Attack"]`
	for b.reach("#question"); b.count(foe) == 0; b.reach("#question") {
		b.click(".answer:not(.place):has(+ .place), .answer:last-child") // stop, and let him come
	}
	for name, size := range map[string][2]int64{"phone": {375, 667}, "half": {683, 650}} {
		b.resize(size[0], size[1])
		b.shoot(name)
		if !evaluate[bool](b, `document.querySelector(".arena").clientHeight > 300 && document.querySelector("main").scrollWidth <= innerWidth`) {
			t.Errorf("the board does not fit a %s", name)
		}
	}
	b.click(foe)
	if text := b.saved("#download", "gladiatori-duel.golden"); !strings.Contains(text, "answer gaul move attack") {
		t.Error(text)
	}
}
