package ruleset_test

import (
	"testing"
	"testing/fstest"

	"lanista/vm/rules/ruleset"
)

// A variant should cost little more than its parent, unless it has a slip.
func BenchmarkLoad(b *testing.B) {
	for name, text := range map[string]string{
		"parent":    "",
		"variant":   "ranges.critical_hit.9-10.extra = 5",
		"near name": "formulas = { rounds = '1', twice = '2 * rounds' }\noptions.defence_stop = true\nmodifiers.m.t = 'options.defence_stop ? 1 : 0'",
		"slip":      "ranges.critical_hit.9-10.extar = 5",
	} {
		home := ruleset.Home{Name: "variant", Files: fstest.MapFS{ruleset.MainFile: {Data: []byte("extends = 'gladiadores'\n" + text)}}}
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := ruleset.Load(home); (err != nil) != (name == "slip") {
					b.Fatal(err)
				}
			}
		})
	}
}
