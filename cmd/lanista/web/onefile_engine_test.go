package web

import (
	"io/fs"
	"os"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/rulesets"
	"lanista/vm/rules/ruleset"
)

func TestTheBundledGoldensPassInThePage(t *testing.T) {
	onlyPage(t)
	onlyLong(t)
	b := visit(t, "")
	b.click("#to-test")
	for _, name := range ruleset.Bundled() {
		b.choose("#ruleset", name)
		b.wait(`#own[aria-busy="false"]`)
		want := len(must.Get(fs.Glob(rulesets.Files, name+"/testdata/*.golden")))
		if got := b.count("#own .goldens li"); got != want || want == 0 || b.count("#own .verdict.passes") == 0 {
			t.Errorf("%d of the %d goldens of %s pass: %s", got, want, name, b.text("#own .verdict, .failure"))
		}
	}
}

func TestASeedGivesThePageAndTheProgramOneTranscript(t *testing.T) {
	onlyPage(t)
	onlyLong(t)
	server := start(t, "")
	b := pageTab(t)
	play := func(url string) (transcripts []string) {
		b.load(url)
		for _, name := range ruleset.Bundled() {
			b.choose("#ruleset", name)
			b.script(`document.querySelectorAll("[name=person]:checked").forEach(box => box.click())`)
			b.fill("#seed", "20")
			b.click("#start")
			b.playOut()
			transcripts = append(transcripts, string(must.Get(os.ReadFile(b.save("#download", "*.golden")))))
		}
		return transcripts
	}
	program := play(server.url)
	b.script("localStorage.clear()") // a later server may get the same port
	must.Equal(t, play(b.url), program)
}
