package web

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

func TestAChangedCellMovesTheOdds(t *testing.T) {
	const cell, firstRow = `[data-path="records.styles.retiarius.attack"]`, "#odds:not(.stale) > .chart tbody tr:first-child "
	b := visit(t, "")
	b.click("#to-try")
	b.fill(cell, "lots")
	b.wait(".editor .problems")
	b.fill(cell, "6")
	b.reload()
	b.expect(cell, "6")
	b.wait("#heat-after .up")
	// The race detector slows the solver past its time limit, and the odds are then simulated.
	if build, _ := debug.ReadBuildInfo(); !slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		b.expect(firstRow+"td.before", "43.1%")
		b.expect(firstRow+"td.after", "65.5%")
		b.expect("#method", "Exact")
	}
	b.shoot("try")
	b.expect("#goldens", "style-retiarius-murmillo")
	variant, err := ruleset.Open(disk.Files, b.save("#save-variant", "ave-imperator-variant.toml"))
	if must.Do(t, err); variant.Doc.At("records", "styles", "retiarius", "attack").Value != 6 {
		t.Error("the variant lacks the change")
	}
}

func TestMarginsNarrowUntilCancelled(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "gladiatori")
	b.click("#to-try")
	b.wait("#method")
	b.expect("#method", "95% margin")
	b.expect("#odds td.after", "±")
	first := b.text("#method")
	eventually(t, "more games", func() bool { return b.text("#method") != first })
	b.click("#cancel")
	b.wait("#again")
	b.shoot("try-narrowed")
	b.chartsItsCell("gaul hoplomachus")
}

// chartsItsCell checks that the chart's first figure is that of a matchup.
func (b *tab) chartsItsCell(pair string) {
	b.Helper()
	b.wait("#odds:not(.stale) .chart")
	cell := fmt.Sprintf("#heat-after [data-pair=%q]", pair)
	b.wait(cell)
	figure, _, _ := strings.Cut(b.text("#odds > .chart tbody tr:first-child td.after"), "%")
	if about := evaluate[string](b, "document.querySelector(%q).title", cell); !strings.Contains(about, ": "+figure+"%") {
		b.Errorf("the chart has %s, and its cell %s", figure, about)
	}
}

func TestAMatchupIsChartedAndTheEntrantsKept(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-munera")
	b.click("#to-try")
	b.chartsItsCell("retiarius thraex")
	b.choose("#mode", "venationes")
	b.wait("#weighed")
	b.click(`#heat-after [data-pair="lion bear"]`)
	b.chartsItsCell("lion bear")
	b.expect("#odds > .chart tbody th", "Lion\nBear\nDraw")
	b.shoot("try-pair")
	b.click("#unpair")
	b.wait("#odds:not(.stale) > .chart tbody tr:nth-child(9)") // eight entrants, and the draw
}

func TestAnUnplayableChangeIsNeitherSavedNorPrinted(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "ludi-munera")
	b.click("#to-try")
	b.choose("#part", "records.dice")
	b.fill(`[data-path="records.dice.combat.roll"]`, "d12")
	b.wait("#save-variant:enabled")
	b.fill(`[data-path="records.dice.combat.roll"]`, "banana") // it loads, and fails only when it is rolled
	b.wait(".editor .problems")
	b.wait("#save-variant:disabled")
	b.wait("#start-variant:disabled")
	b.shoot("try-unplayable")
	b.follow("#to-book")
	b.expect("body", "d12")
}

func TestTuningOnAPhone(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.resize(390, 700)
	b.choose("#ruleset", "ludi-munera")
	b.click("#to-try")
	b.wait("#weighed")
	b.click(`#heat-after [data-pair="lion bear"]`)
	b.click("#tune:enabled")
	b.wait("#tuned li")
	b.expect("#tuned li:first-child", "Lion 45.0% · Bear 45.0%")
	b.script(`document.querySelector("#tuned").scrollIntoView()`)
	b.shoot("try-tuned")
	b.click("#tuned li button")
	b.choose("#part", "records.tactics")
	b.fill(`[data-path="records.tactics.defensive.points"]`, "2")
	b.fill(`[data-path="records.tactics.defensive.survival"]`, "30")
	b.wait(".glance:not(.stale)")
	b.expect(".glance", "Lion 45.0% · Bear 45.0%")
	b.shoot("try-phone")
	if hidden := evaluate[int](b, `(e => e.scrollHeight - e.clientHeight)(document.querySelector(".part"))`); hidden > 0 {
		t.Errorf("%d px of a short table are out of sight", hidden)
	}
}
