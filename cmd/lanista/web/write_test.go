package web

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

// enter types at the end of the file in the editor.
func (b *tab) enter(text string) {
	b.wait("#text")
	b.script(`(e => (e.focus(), e.setSelectionRange(e.value.length, e.value.length)))(document.querySelector("#text"))`)
	b.press(strings.ReplaceAll(text, "\n", "\r"))
}

func TestCellsAreSavedInTheirLines(t *testing.T) {
	const retiarius = `[data-path="records.styles.retiarius.`
	asSaved := func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	b := visit(t, "")
	main := b.open("sharp", asSaved(sharp))
	b.click("#to-write")
	b.fill(retiarius+`attack"]`, "7")
	b.choose(retiarius+`build"]`, "heavy")
	b.choose(retiarius+`opponents"] select`, "gaul")
	b.click(retiarius + `opponents"] .chip`)
	b.shoot("write-tables")
	b.choose("#row-like", "murmillo")
	b.fill("#row-name", "Provocator\r")
	b.wait(`[data-path="records.styles.provocator.attack"]`)
	must.Equal(t, b.read(main), asSaved(sharp))
	b.click("#save")
	must.Equal(t, b.read(main), asSaved(strings.Replace(sharp, "6", `7, build = "heavy", opponents = ["gaul"]`, 1)+
		`provocator = { attack = 3, defence = 3, move = 1, build = "heavy", secutor = false, opponents = ["retiarius"] }`+"\n"))
	b.expect("#saved", "Saved")
}

func TestFaultsAreMarkedAsTheyAreTyped(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	main := b.open("sharp", sharp)
	b.click("#to-write")
	b.click("#write-files")
	b.enter("gaul.atack = 1")
	b.wait(".numbered .faulty:nth-child(5)")
	// The mark must lie under the fifth line of the text area.
	must.Equal(t, evaluate[int](b, `(e => e.offsetTop)(document.querySelector(".numbered .faulty"))`), 6+4*20)
	b.expect("#findings", `did you mean "attack"?`)
	b.shoot("write-files")
	b.click("#to-play")
	b.reload()
	b.click("#to-write")
	b.expect("#text", "gaul.atack")
	must.Equal(t, b.read(main), sharp)
	b.click("#save")
	b.click("#to-play")
	b.click("#mend")
	must.Equal(t, evaluate[int](b, "document.activeElement.selectionStart"), len(sharp))
}

func TestARuleIsChangedFromABundledGame(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.click("#to-write")
	b.shoot("write-bundled")
	b.click("#start-variant")
	b.click("#write-hooks")
	b.shoot("write-hooks")
	b.click(`[data-hook="hook.exchange_blows"] .override`)
	b.expect("#text:focus", "local function swing")
	b.click("#save")
	if script := b.read(filepath.Join(b.shelf, "my-ave-imperator", "scripts", "exchange_blows.lua")); !strings.Contains(script, "function hook.exchange_blows(a, b)") {
		t.Error(script)
	}
	b.expect("#findings", "None found")
	b.agree()
	b.click("#delete-file")
	b.expect("#file", "ruleset.toml")
	must.Equal(t, b.glob(filepath.Join(b.shelf, "my-ave-imperator", "scripts", "exchange*")), nil)
}

func TestAFileSavedElsewhereLosesNeitherText(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	main := b.open("sharp", sharp)
	b.click("#to-write")
	b.click("#write-files")
	b.enter("# mine")
	b.edit(main, "was 5", "theirs")
	theirs := b.read(main)
	b.wait(".clash")
	b.shoot("write-clash")
	must.Equal(t, b.count("#save:disabled"), 1)
	b.click("#keep-mine")
	b.click("#save")
	must.Equal(t, []string{b.read(main), b.read(main + ".bak")}, []string{sharp + "# mine", theirs})
	b.enter(" again")
	b.edit(main, "was 5", "theirs")
	b.click("#keep-theirs")
	must.Equal(t, []string{b.text("#text"), b.read(main + "-2.bak")}, []string{theirs + "# mine", sharp + "# mine again"})
}

func TestTheOtherPagesOfferToSaveADraft(t *testing.T) {
	onlyLong(t)
	const attack = `[data-path="records.styles.retiarius.attack"]`
	b := visit(t, "")
	main := b.open("sharp", sharp)
	b.resize(390, 780)
	b.click("#to-write")
	must.Equal(t, evaluate[bool](b, `document.querySelector("#undo-all").getBoundingClientRect().right <= innerWidth`), true)
	b.fill(attack, "6,5")
	b.expect(".comma", "1.5")
	b.fill(attack, "7")
	b.click("#to-test")
	b.click("#save-draft")
	must.Equal(t, b.read(main), strings.Replace(sharp, "6", "7", 1))
	must.Equal(t, b.count("#save-draft"), 0)
}

func TestADraftOutlastsItsTabButNotItsRuleset(t *testing.T) {
	onlyLong(t)
	const attack = `[data-path="records.styles.retiarius.attack"]`
	b := visit(t, "")
	b.click("#to-write")
	b.click("#start-variant")
	other := evaluate[string](b, "sessionStorage.lanista")
	b.fill(attack, "9")
	b.script("sessionStorage.lanista = %s, Storage.prototype.setItem = () => {}", literal(other)) // as a tab that was open before
	b.reload()
	b.click("#to-shelf")
	b.anew()
	b.click("#to-write")
	must.Equal(t, b.text(attack), "9")
	b.click("#to-shelf")
	if onPage {
		b.agree()
		b.click(`[data-rules="my-ave-imperator"] .delete`)
	} else {
		must.Do(t, os.RemoveAll(filepath.Join(b.shelf, "my-ave-imperator")))
		b.reload()
	}
	b.click(`[data-rules="ave-imperator"] .start`)
	b.press("my-ave-imperator\r")
	b.wait(attack)
	must.Equal(t, b.text(attack), "5")
}

func TestTheFirstVariantIsMadeAsItsTutorialSays(t *testing.T) {
	onlyLong(t)
	const cell = `[data-path="records.styles.`
	b := visit(t, "")
	saveAndAccept := func() {
		b.click("#save")
		b.click("#verdict.fails")
		b.click("#accept-all")
		b.click("#to-write")
		b.wait("#verdict.passes")
	}
	b.click("#to-shelf")
	b.click(`[data-rules="ave-imperator"] .start`)
	b.press("my-arena\r")
	b.wait("#verdict.passes")
	b.fill(cell+`retiarius.attack"]`, "6")
	saveAndAccept()
	b.choose("#row-like", "murmillo")
	b.fill("#row-name", "provocator\r")
	b.fill(cell+`provocator.defence"]`, "4")
	b.choose(cell+`provocator.opponents"] select`, "murmillo")
	b.click("#write-files")
	b.expect("#text", `provocator = { attack = 3, defence = 4, move = 1, build = "heavy", secutor = false, opponents = ["retiarius", "murmillo"] }`)
	tutorial := string(must.Get(os.ReadFile("../../../docs/first-variant.md")))
	// Each block goes in the file that was named last.
	for _, block := range regexp.MustCompile("`([\\w/]+\\.\\w+)`[^`]*```\\w+\n([^`]*)```").FindAllStringSubmatch(tutorial, -1) {
		if strings.HasPrefix(block[1], "testdata/") {
			b.fill("#new-file", block[1]+"\r")
			b.wait("#text:focus")
		} else {
			b.choose("#file", block[1])
		}
		b.script(`(e => (e.value += %q, e.dispatchEvent(new Event("input"))))(document.querySelector("#text"))`, block[2])
		if block[1] == "ruleset.toml" {
			b.wait(".numbered .faulty")
			b.shoot("tutorial-fault")
		}
	}
	saveAndAccept()
	b.shoot("tutorial-end")
	must.Equal(t, []int{b.count("#findings .noted"), b.count("#findings .faulty")}, []int{2, 0})
	b.expect("#text", "expect retiarius.experience = 1")
}
