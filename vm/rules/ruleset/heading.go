package ruleset

import (
	"strings"

	"lanista/vm/rules/toml"
)

// lacksHeading notes a fault, and returns true, if the rules have a key of this name under some other heading.
func (l *loader) lacksHeading(s section, key string) bool {
	var headings []string
	try := func(heading string, node *toml.Node) {
		if found := node.Get(key); found != nil && node != s.node {
			headings = append(headings, "["+heading+"]")
		}
	}
	for _, name := range []string{"options", "formulas"} {
		try(name, l.Doc.Get(name))
	}
	settled := headings != nil // a row or a term may well be named for an option or a formula
	for _, kind := range []string{"records", "matrix", "modifiers", "state", "modes"} {
		for name, node := range l.Doc.Get(kind).All {
			if !settled {
				try(kind+"."+toml.Key(name), node)
			}
		}
	}
	if headings != nil {
		const most = 3
		s.errorf(key, "this line lacks its heading; put it under %s", strings.Join(headings[:min(len(headings), most)], " or "))
	}
	return headings != nil
}
