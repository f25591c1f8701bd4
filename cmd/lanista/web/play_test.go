package web

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"lanista/vm/rules/ruleset"
)

func entrant(n int, selector string) string {
	return fmt.Sprintf(".entrant:nth-child(%d) %s", n, selector)
}

// playOut answers until the game is over, on the board where it can. It returns how often it clicked there.
func (b *tab) playOut() (onBoard int) {
	luck := rand.New(rand.NewPCG(1, 2))
	for moves := 0; b.count("#over") == 0; moves++ {
		switch answers := b.count(".answers > .answer"); {
		case moves > 500 || b.count(".problems, .refused") > 0:
			b.Fatalf("the game is stuck: %s", b.text(".problems, .prompt"))
		case b.count("#skip") > 0:
			b.click("#skip")
		case b.count("#uncover") > 0:
			b.click("#uncover")
		case b.count(".target") > 0 && (onBoard < 4 || luck.IntN(3) == 0):
			b.click(".target:last-of-type")
			onBoard++
		case answers > 0:
			b.click(fmt.Sprintf(".answers > .answer:nth-child(%d)", 1+luck.IntN(answers)))
		default:
			b.click(".answer")
		}
	}
	return onBoard
}

func TestEachBundledRulesetIsPlayedByClicking(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	events := map[string]string{"ludi-munera": "munera", "ludi-circenses": "games"}
	for _, name := range ruleset.Bundled() {
		b.choose("#ruleset", name)
		if name == "ave-imperator" { // only a veteran has a choice to make
			b.click(entrant(1, "summary"))
			b.fill(entrant(1, "[name=experience]"), "2")
		} else if events[name] != "" {
			b.choose("#mode", events[name])
		}
		b.fill("#seed", "1")
		b.click("#start")
		if clicks := b.playOut(); b.count(".arena") > 0 && clicks == 0 {
			t.Errorf("%s was never played on its board", name)
		}
		if b.count(".lines .result") == 0 || b.count(".sheet") < 2 || events[name] != "" && b.count(".bracket .won") < 2 {
			t.Errorf("%s ends with %s", name, b.text(".stage"))
		}
	}
}

func TestPigIsPlayedAndAReloadLosesNothing(t *testing.T) {
	b := visit(t, pig(t))
	b.fill(`[data-path="options.goal"]`, "8")
	b.click("#add")
	b.fill(entrant(3, "[name=name]"), "Ann")
	b.click("#start")
	b.expect(entrant(3, ".problems"), "two entrants are called")
	b.click(entrant(3, ".remove"))
	b.click("#real-dice")
	b.reload()
	b.click("#start")
	b.fill("#typed", "9\r")
	b.expect(".refused", "cannot show that")
	b.press("5\r") // in place of what was refused
	b.expect(".die", "5")
	question := b.text("#question")
	b.reload()
	b.expect("#question", question)
	b.wait(".answer:focus")
	b.click("#undo")
	b.expect("#question", "Roll d6")
	b.fill("#typed", "6\r")
	b.click(".answer:nth-child(2)") // throw again
	b.fill("#typed", "2\r")
	b.press(kb.Enter) // one too many must not clear the result away
	b.expect("#over", "Ann")
	file := b.save("#download", "pig-game.golden")

	b.click("#to-replay")
	b.upload("#file", file)
	b.click("#last")
	b.expect(".lines .result", "Ann")
}

func TestAFighterCalledScriptStaysText(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "gladiatori")
	b.fill(entrant(1, "[name=name]"), "<script>")
	b.fill(entrant(2, "[name=name]"), "<img src=x>")
	b.fill("#seed", "1")
	b.click("#start")
	for _, place := range []string{".sheet h3", ".lines", ".piece title", "#question"} {
		b.expect(place, "<script>")
	}
	if b.expect(".lines", "<img src=x>"); b.count("main script, main img") > 0 {
		t.Error("a name became markup")
	}
}

func TestTheBoardIsPlayedByKeyboard(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "gladiatori")
	b.fill("#seed", "1")
	b.click("#start")
	for tabs := 0; b.count(".target:focus") == 0; tabs++ {
		if b.press(kb.Tab); tabs > 60 {
			t.Fatal("Tab never comes to the board")
		}
	}
	hex := b.text(".target:focus title")
	b.press(kb.Enter)
	b.expect(".sheet h3 small", hex)
}

func TestThoseWhoSitABoutOutAreFoldedAway(t *testing.T) {
	onlyLong(t)
	onlyServer(t)
	b := visit(t, "")
	drawn := `import("./dom.js").then(async ({ render }) => {
		const pieces = ["a", "b", "c"].map(id => ({ id, name: id, playing: id === "b" }));
		render(document.body.appendChild(document.createElement("aside")), (await import("./sheets.js")).sheetsView({ sheets: [{ name: "m", pieces }] }));
	})`
	b.script("%s", drawn)
	b.wait("aside .sheet")
	if open, folded := b.text(".sheet > .member[open] b"), b.text(".resting:not([open]) b"); open != "B" || folded != "A\nC" {
		t.Errorf("%q is open, and %q folded away", open, folded)
	}
}

func TestTheCoverComesBetweenPeople(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	for n, name := range []string{"Flamma", "Verus"} {
		b.fill(entrant(n+1, "[name=name]"), name)
		b.click(entrant(n+1, "summary"))
		b.fill(entrant(n+1, "[name=experience]"), "2")
	}
	b.click(entrant(2, "[name=person]"))
	b.click("#start")
	b.click("#uncover")
	b.expect("#question", "Flamma")
	b.reload()
	b.click("#uncover")
	b.press(kb.Enter + kb.Enter) // the second must not lift the next cover
	b.expect(".cover", "Verus")
	if b.expect("#download", "referee"); b.count("#question") > 0 {
		t.Error("the question lies under the cover")
	}
}
