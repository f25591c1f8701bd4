package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

const sharp = "extends = \"ave-imperator\"\n\n[records.styles] # ours\nretiarius = { attack = 6 } # was 5\n"

// open puts a one-file variant on the shelf, where it becomes a folder.
func (b *tab) open(name, text string) (main string) {
	file := filepath.Join(b.TempDir(), name+".toml")
	must.Do(b, os.WriteFile(file, []byte(text), 0o666))
	b.click("#to-shelf")
	b.upload("#open-zip", file)
	b.wait(`[data-rules="` + name + `"][aria-current]`)
	return filepath.Join(b.shelf, name, "ruleset.toml")
}

func TestAVariantIsStartedOnTheShelf(t *testing.T) {
	b := visit(t, "")
	b.click("#to-shelf")
	b.expect(".shelf .lead", "Your work")
	b.shoot("shelf-empty")
	b.click(`[data-rules="ave-imperator"] .start`)
	b.fill("#variant-name", "what?\r")
	b.expect(".alerts", "cannot be a name")
	b.fill("#variant-name", "arena\r")
	b.wait(".write")
	b.expect("#ruleset", "arena")
	if main := b.read(filepath.Join(b.shelf, "arena", "ruleset.toml")); !strings.Contains(main, `extends = "ave-imperator"`) {
		t.Error(main)
	}
}

func TestVariantsGoInAndOutOfTheShelf(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.open("sharp", sharp)
	b.open("stout", "extends = 'ave-imperator'\nrecords.styles.gaul.defence = 5\n")
	b.click(`[data-rules="sharp"] .tick`)
	b.click(`[data-rules="stout"] .tick`)
	b.shoot("shelf")
	b.click("#combine button")
	b.wait(".write")
	b.click("#to-shelf")
	zip := b.save(`[data-rules="sharp-stout"] .zip`, "sharp-stout.zip")
	styles := must.Get(ruleset.Open(disk.Files, zip)).Doc.At("records", "styles")
	must.Equal(t, []any{styles.At("retiarius", "attack").Value, styles.At("gaul", "defence").Value}, []any{6, 5})
	b.upload("#open-zip", zip)
	b.wait(".shelf .notice")
	must.Equal(t, b.count("[data-rules]"), len(ruleset.Bundled())+3)
	b.upload("#open-folder", pig(t))
	b.wait(`[data-rules="pig"][aria-current]`)
	b.click(`[data-rules="pig"] .copy`)
	b.click("#start-variant")
	b.wait(".write")
	must.Equal(t, len(b.glob(filepath.Join(b.shelf, "my-pig", "testdata", "bust.golden"))), 1)
}

func TestVariantsOfTwoGamesAreRefusedInTheReadersLanguage(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.open("sharp", sharp)
	b.open("wet", "extends = 'ludi-circenses'\n")
	b.choose("#language", "it")
	b.click(`[data-rules="sharp"] .tick`)
	b.click(`[data-rules="wet"] .tick`)
	b.click("#combine button")
	b.expect(".alerts", "wet parte da ludi-circenses, e sharp da ave-imperator")
	b.shoot("shelf-two-games")
	must.Equal(t, b.count(`[data-rules="sharp-wet"]`), 0)
}

func TestEachTabIsInReachOnAPhone(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.open("sharp", sharp)
	b.resize(360, 640)
	for _, id := range evaluate[[]string](b, `[...document.querySelectorAll("nav button")].map(e => e.id)`) {
		b.script("document.getElementById(%q).scrollIntoView({ inline: 'center' })", id)
		b.click("#" + id)
		b.shoot("phone-" + id)
		if size := evaluate[[]int](b, `[document.documentElement.scrollWidth, document.querySelector("header").offsetHeight]`); size[0] > 360 || size[1] > 110 {
			t.Errorf("%s: the page's width and the header's height are %v", id, size)
		}
	}
}

func TestTriedChangesAreSavedOnTheShelf(t *testing.T) {
	onlyLong(t)
	const cell = `[data-path="records.styles.gaul.attack"]`
	b := visit(t, "")
	main := filepath.Join(b.shelf, "my-ave-imperator", "ruleset.toml")
	b.click("#to-try")
	b.fill(cell, "7")
	b.click("#start-variant:enabled")
	b.expect("#ruleset", "my-ave-imperator")
	first := b.read(main)
	b.fill(cell, "8")
	b.wait("#save-changes:enabled")
	b.shoot("try-save")
	b.click("#save-changes")
	if b.read(main) != strings.Replace(first, "gaul.attack = 7", "gaul.attack = 8", 1) || b.read(main) == first || b.count(".edited") > 0 {
		t.Error(b.read(main))
	}
}
