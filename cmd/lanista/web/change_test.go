package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

// bank types a die, and banks it.
func (b *tab) bank(face string) {
	b.fill("#typed", face+"\r")
	b.click(".answer")
}

func (b *tab) playOn(file string) {
	b.click("#to-replay")
	b.upload("#file", file)
	b.agree()
	b.click("#play-on")
}

// twoPeople starts a game of Pig with real dice, in which Ann banks a 2 and Ben a 3.
func twoPeople(t *testing.T) (b *tab, main string) {
	dir := pig(t)
	b = visit(t, dir)
	b.click(entrant(2, "[name=person]"))
	b.click("#real-dice")
	b.click("#start")
	b.bank("2")
	b.bank("3")
	return b, filepath.Join(dir, "ruleset.toml")
}

const bustOnOne, bustToThree = "1 = \"bust\"\n2-6", "1-3 = \"bust\"\n4-6"

func TestASavedGameGoesOnUnderChangedRules(t *testing.T) {
	onlyLong(t)
	b, main := twoPeople(t)
	file := b.save("#download", "pig-game.golden")
	b.edit(main, bustOnOne, bustToThree)
	b.playOn(file)
	b.expect(".notice", "The rules have changed")
	b.fill("#typed", "3\r") // a bust, as it was not for Ben
	b.expect("#question", "Ben")
	b.restart()
	if b.reload(); b.count(".notice") > 0 {
		t.Error("the change is told twice")
	}
	text, err := os.ReadFile(b.save("#download", "pig-game.golden"))
	must.Do(t, err)
	for _, want := range []string{"banks who=Ann count=2", "banks who=Ben count=3", "\nchanged", "bust who=Ann"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

func TestThePageAsksBeforePartOfARoundIsLost(t *testing.T) {
	onlyLong(t)
	b, main := twoPeople(t)
	b.bank("3")
	b.edit(main, bustOnOne, bustToThree)
	for range 2 { // no restart stands in for the answer
		b.restart()
		b.reload()
		if b.expect(".notice", "Round 2 was not finished"); b.count("#question") > 0 {
			t.Fatal("it has gone on unasked")
		}
	}
	b.click("#agree")
	b.wait("#question")
	before := b.games("*-before.golden")
	if len(before) != 1 || b.count(".notice") > 0 {
		t.Errorf("it kept %v, and says %q", before, b.text(".notice"))
	}
}
