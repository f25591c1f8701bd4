package check

import (
	"slices"

	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
)

// strayKeys finds a key on a value of unknown sort, where nothing at all has that key and something has nearly that.
func (c *checker) strayKeys() {
	if !c.Whole || len(c.Modes) == 0 {
		return
	}
	known := slices.Concat(c.PieceFields(), c.GameSort.Names(), []string{"min", "max"}, sorted(c.Keys), sorted(c.InData))
	isKnown := ruleset.SetOf(known)
	for _, use := range slices.Concat(c.All.Fields, c.All.Members) {
		unsure := use.Of == outline.Anything || use.Of == outline.Table
		if !unsure || !use.Certain || !c.own(use.Place) || c.Bare[use.Name] || isKnown[use.Name] || outline.Mentions(c.Patterns, use.Name) {
			continue
		}
		if near := nearest(use.Name, known); near != "" {
			// One that the script tests for may be left open on purpose, for a variant to set.
			c.add(use.Tested && use.Of == outline.Table, use.Place, "nothing has a field or key %q; did you mean %q?", use.Name, near)
		}
	}
}
