package web

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

func fileOf(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	must.Do(t, os.WriteFile(path, []byte(text), 0o666))
	return path
}

func (b *tab) saved(selector, name string) string {
	return string(must.Get(os.ReadFile(b.save(selector, name))))
}

func TestAnEventIsRefereedFromItsFiles(t *testing.T) {
	b := visit(t, "")
	b.choose("#ruleset", "ludi-circenses")
	b.click("#to-referee")
	b.upload("#entries-file", fileOf(t, "form.csv", "Timestamp;Name;Faction\n10:02;Nix;Albatta\n10:05;Unda;veneta\n"))
	b.wait(".problems")
	b.expect(".problems", "form.csv:2")
	b.expect(".notice", "Timestamp")
	b.wait("#start:disabled")
	b.upload("#entries-file", b.save("#sample-sheet", "ludi-circenses-games-sample.xlsx"))
	b.upload("#roster-file", fileOf(t, "club.toml", "format = 1\nruleset = 'ludi-circenses'\n\n[game]\nludi = 6 # so far\n"))
	b.wait("#newcomers")
	b.expect("#entered", "(12): Nix, Smaragdus")
	b.shoot("referee-form")
	b.click("#start")
	b.expect(".prompt", "Round 1 has been played")
	report := b.saved("#report", "ludi-circenses-games.md")
	if !strings.Contains(report, "Nix") || strings.Contains(report+b.text("main"), "corvus@") || b.count("#secrets[open], #roster") > 0 {
		t.Errorf("a secret is in sight, or in this:\n%s", report)
	}
	b.shoot("referee-round")
	b.restart()
	b.elsewhere()
	b.click("#to-referee")
	b.click(".games .resume")
	for b.count("#over") == 0 {
		b.click("#next-round")
	}
	if roster := b.saved("#roster", "club.toml"); !strings.Contains(roster, "ludi = 7 # so far") {
		t.Error(roster)
	}
	b.click("#secrets summary")
	b.shoot("referee-over")
	if b.expect("#private-report", "has secrets"); !strings.Contains(b.saved("#private-report", "secret-referee-ludi-circenses-games.md"), "corvus@") {
		t.Error("the referee's report lacks the entries")
	}
}

func TestARefereeStartsARosterAndRollsRealDice(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-munera")
	b.click("#to-referee")
	b.choose("#mode", "munera")
	b.save("#blank-sheet", "ludi-munera-munera.xlsx")
	b.upload("#entries-file", fileOf(t, "pair.csv", "name,kind\nFlamma,secutor\nVerus,secutor\n"))
	b.wait("#entered")
	b.click("#new-roster")
	b.click("#real-dice")
	b.click("#start")
	for die := 0; b.count("#over") == 0; die++ {
		if b.count(".refused, .problems") > 0 || die > 20 {
			t.Fatal(b.text("main"))
		}
		b.fill("#typed", string(rune('1'+die%2))+"\r")
	}
	if roster := b.saved("#roster", "roster.toml"); !strings.Contains(roster, "Flamma") {
		t.Error(roster)
	}
}
