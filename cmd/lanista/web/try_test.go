package web

import (
	"runtime/debug"
	"slices"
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
	b.expect("#goldens", "style-retiarius-murmillo")
	variant, err := ruleset.Open(disk.Files, b.save("#save-variant", "ave-imperator-variant.toml"))
	if must.Do(t, err); variant.Doc.At("records", "styles", "retiarius", "attack").Value != 6 {
		t.Error("the variant lacks the change")
	}
}

func TestLongWorkIsLabelledAndCancelled(t *testing.T) {
	onlyLong(t)
	b := visit(t, "")
	b.choose("#ruleset", "gladiatori")
	b.click("#to-try")
	b.wait("#method")
	b.expect("#method", "95% margin")
	b.expect("#odds td.after", "±")
	b.click(".findings .tick:has(> input:not([name]))")
	b.wait("progress")
	b.click("#cancel")
	b.wait("#again")
	eventually(t, "the work to stop", func() bool { return len(b.server.jobs) == 0 })
}
