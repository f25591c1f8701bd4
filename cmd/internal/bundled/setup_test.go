package bundled_test

import (
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

func load(t testing.TB, name string, sets ...string) *ruleset.Ruleset {
	t.Helper()
	home, err := ruleset.FindFrom(disk.Files, name, ".")
	must.Do(t, err)
	rules, err := ruleset.Load(home, sets...)
	must.Do(t, err)
	return rules
}

func lineUp(t testing.TB, rules *ruleset.Ruleset, mode string, entrants ...string) *vm.Lineup {
	t.Helper()
	lineup, err := entry.Lineup(rules, mode, entrants...)
	must.Do(t, err)
	return lineup
}

func eachRuleset(t *testing.T, test func(*testing.T, *ruleset.Ruleset)) {
	t.Parallel()
	for _, name := range ruleset.Bundled() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, load(t, name))
		})
	}
}
