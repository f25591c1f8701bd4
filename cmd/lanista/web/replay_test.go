package web

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/trial/must"

	"github.com/chromedp/chromedp/kb"
)

func TestAGoldenIsReplayed(t *testing.T) {
	b := visit(t, "")
	b.click("#to-replay")
	b.click(`[data-golden="recorded-tyros"]`)
	b.click("#next")
	first := b.text(".lines, .sheets")
	b.click("#next")
	b.press(kb.ArrowRight)
	b.reload()
	b.expect(".transport", "Step 3 of")
	b.expect(".lines .tied", ")") // a bracket stays with its number
	b.click(".fresh .number")
	b.expect(".why", "Roll: attack (retiarius) d6")
	b.click(".why details details > summary")
	b.expect(".why", "styles.toml:")
	if strings.Contains(b.text(".why"), "murmillo") {
		t.Errorf("the retiarius's attack is put down to the other man: %s", b.text(".why"))
	}
	b.shoot("why")
	b.choose("#language", "it")
	b.expect(".transport", "Passo 3 di")
	b.expect(".lines", "reziario")
	b.expect(".why", "Tiro: attacco (reziario) d6")
	b.choose("#language", "en")
	b.press(kb.ArrowLeft) // the focus is still in the explanation
	if b.click("#previous"); b.text(".lines, .sheets") != first {
		t.Errorf("two steps on and two back give %s", b.text(".lines, .sheets"))
	}
	b.click("#last")
	b.resize(820, 600)
	if !evaluate[bool](b, `document.querySelector(".lines p:last-child").getBoundingClientRect().bottom <= document.querySelector(".lines").getBoundingClientRect().bottom`) {
		t.Error("the story loses its end when the screen is turned")
	}
}

func TestAnExpectedRefusalIsAReplaysResult(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-circenses")
	b.choose("#language", "it")
	b.click("#to-replay")
	b.click(`[data-golden="overspending"]`)
	b.expect(".lines .result", "riduci gli ordini")
	b.expect(".notice", "respinti")
	must.Equal(t, b.count(".problems"), 0)
	b.shoot("refusal")
}

func TestTheRulebookOfAGameHasItsChanges(t *testing.T) {
	onlyLong(t)
	b := visit(t, pig(t))
	b.fill(`[data-path="options.goal"]`, "13")
	b.click("#start")
	b.playOut()
	b.click("#new-game")
	b.fill(`[data-path="options.goal"]`, "77")
	b.click("#back")
	played := evaluate[string](b, `document.querySelector("#to-book").href`)
	b.click("#replay-game")
	must.Equal(t, evaluate[string](b, `document.querySelector("#to-book").href`), played)
	b.follow("#to-book")
	b.expect("body", "13")
}

func TestNoModuleImportsItselfAtAnyRemove(t *testing.T) {
	imports, sound := regexp.MustCompile(`(?m)^(?:import|export) .*'\./(.+)';$`), map[string]bool{}
	var follow func(way ...string)
	follow = func(way ...string) {
		last := way[len(way)-1]
		if slices.Index(way, last) < len(way)-1 {
			t.Fatal(strings.Join(way, " imports "))
		} else if sound[last] {
			return
		}
		for _, match := range imports.FindAllStringSubmatch(string(must.Get(os.ReadFile("pages/"+last))), -1) {
			follow(append(way, match[1])...)
		}
		sound[last] = true
	}
	if follow("main.js"); !sound["replay.js"] || !sound["play.js"] {
		t.Error(sound)
	}
}
