package rulesets_test

import (
	"os"
	"testing"

	"lanista/vm"
	"lanista/vm/entry"
	"lanista/vm/ruleset"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// howMany returns how many games to play: usual, or long where LANISTA_LONG is set.
func howMany[N int | uint64](usual, long N) N {
	if os.Getenv("LANISTA_LONG") != "" {
		return long
	}
	return usual
}

func load(t testing.TB, name string, sets ...string) *ruleset.Ruleset {
	t.Helper()
	home, err := ruleset.FindFrom(name, ".")
	must(t, err)
	rules, err := ruleset.Load(home, sets...)
	must(t, err)
	return rules
}

func lineUp(t testing.TB, rules *ruleset.Ruleset, mode string, entrants ...string) *vm.Lineup {
	t.Helper()
	lineup, err := entry.Lineup(rules, mode, entrants...)
	must(t, err)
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
