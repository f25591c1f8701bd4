package web

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func message(id string) string { return `[data-id="` + id + `"] ` }

func (b *tab) await(selector, text string) {
	b.Helper()
	eventually(b.T, text+" in "+selector, func() bool { return strings.Contains(b.text(selector), text) })
}

func TestABundledGameIsTranslatedAndPlayed(t *testing.T) {
	opening := message("mode.bout.entrants")
	b := visit(t, "")
	b.click("#to-translate")
	b.click("#start-variant")
	b.choose("#into", "fr")
	b.expect(message("retiarius.the")+".sentence", "the retiarius")
	b.fill(message("title")+"textarea", "Salut"+kb.Enter)
	b.fill(opening+"textarea", "Voici {entrants")
	b.await(opening+".problems", "is not closed")
	b.reload()
	b.await(opening+".problems", "is not closed")
	b.fill(opening+"textarea", "Voici {entrant}.")
	b.await(opening+".problems", "did you mean {entrants}?")
	b.fill(opening+"textarea", "Voici {entrants:the}.")
	b.await(opening+".examples", "Voici Livia and Rosa.")
	b.shoot("translate")
	b.click("#play-it")
	b.await("main", "Voici the retiarius and the murmillo.")
	if file := b.read(filepath.Join(b.shelf, "my-ave-imperator", "lang", "fr.toml")); !strings.Contains(file, "\ntitle = \"Salut\"\n") {
		t.Errorf("the title is not saved:\n%.900s", file)
	}
}

func TestChangedMessagesAreFoundAndNoTextIsLost(t *testing.T) {
	onlyLong(t)
	dir := pig(t)
	file, bust := filepath.Join(dir, "lang", "de.toml"), message("bust")
	b := visit(t, dir)
	b.write(file, "# Meins.\n#| en: Piglet\ntitle = 'Ferkel'\n")
	b.click("#to-translate")
	b.fill("#into-tag", "DE"+kb.Enter)
	b.click("#only-changed")
	b.expect(".outdated", "Piglet")
	b.shoot("translate-changed")
	b.click(".fits")
	b.await("#only-changed", "(0)")

	b.click("#only-empty")
	if b.count(message("title")) != 0 {
		t.Error("a translated message is among the empty ones")
	}
	b.fill(bust+"textarea", "{who} hat Pech.")
	b.edit(file, `bust = ""`, `bust = "{who} verliert."`)
	b.click("#to-play")
	b.click("#to-translate")
	b.click("#only-faults")
	b.await(bust+".problems", "{who} verliert.")
	b.resize(390, 800)
	b.shoot("translate-phone")
	b.resize(1280, 800)
	b.click(".mine")
	b.await("#tally", "saved in lang/de.toml")
	for _, want := range []string{"# Meins.\n", `bust = "{who} hat Pech."`, `title = "Ferkel"`} {
		if !strings.Contains(b.read(file), want) {
			t.Errorf("the file lacks %q", want)
		}
	}

	// A new form brings a box above the one that is being typed in.
	b.click("#only-all")
	b.fill(bust+"textarea", "Pech {who:von}."+kb.Enter)
	typing := evaluate[string](b, "document.activeElement.id")
	b.wait(message("ui.named.von"))
	if now := evaluate[string](b, "document.activeElement.id"); now != typing || now == "" {
		t.Errorf("the focus went from %q to %q", typing, now)
	}
	b.fill(message("ui.named.von")+"textarea", "von {who}"+kb.Enter)
	b.await(bust+".examples", "Pech von Marco.")
	b.shoot("translate-forms")

	// The link must be followed only once the last words are saved. The test then follows it in its own tab.
	b.script(`document.onclick = (e) => {
		if (e.target.id !== 'print-it' || e.defaultPrevented) return;
		e.preventDefault();
		document.body.id = 'printed';
		document.onclick = null;
	}`)
	b.fill(message("title")+"textarea", "Schwein")
	b.click("#print-it")
	b.wait("#printed")
	b.follow("#print-it")
	b.expect("h1", "Schwein")
}
