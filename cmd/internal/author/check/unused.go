package check

import (
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

// unused notes what is supplied and never used.
func (c *checker) unused() {
	if !c.Whole {
		return
	}
	for heading, entries := range c.Doc.All {
		if heading != "state" {
			c.unusedEntries(heading, entries)
			continue
		}
		for _, fields := range entries.All {
			c.unusedEntries(heading, fields)
		}
	}
}

func (c *checker) unusedEntries(heading string, entries *toml.Node) {
	for name, node := range entries.All {
		if what := ruleset.EntryNames[heading]; what != "" && !c.Uses(heading, name) && !ruleset.IsDrawn(node) {
			c.unusedf(node.Place, "nothing uses the %s %q; use it, or delete it", what, name)
		}
	}
}
