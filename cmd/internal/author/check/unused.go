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
	for heading, declared := range c.Doc.All {
		if heading != "state" {
			c.unusedUnder(heading, declared)
			continue
		}
		for _, fields := range declared.All {
			c.unusedUnder(heading, fields)
		}
	}
}

func (c *checker) unusedUnder(heading string, declared *toml.Node) {
	for name, node := range declared.All {
		if what := ruleset.Declared[heading]; what != "" && !c.Uses(heading, name) && !ruleset.IsDrawn(node) {
			c.unusedf(node.Place, "nothing uses the %s %q; use it, or delete it", what, name)
		}
	}
}
