package check

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/table"
)

// unused notes what is supplied and never used.
func (c *checker) unused() {
	if !c.Whole {
		return
	}
	for _, name := range c.Formulas.Names() {
		if !c.bare[name] && !mentions(c.All.Formulas, name) && !mentions(c.All.Terms, name) {
			c.unusedEntry("formula", name, c.Formulas.Get(name).Place, c.Formulas.Names())
		}
	}
	for i, name := range c.Tables.Names() {
		if !c.bare[name] && !c.dotted[name] && !c.quoted[name] && !mentions(c.All.Tables, name) {
			c.unusedEntry("table", name, c.Tables.Places[i], c.Tables.Names())
		}
	}
	for name, node := range c.Doc.Get("options").All {
		if !c.dotted[name] && !mentions(c.All.Options, name) {
			c.unusedEntry("option", name, node.Place, c.Options.Names())
		}
	}
	for name, node := range c.Doc.Get("steps").All {
		if !c.lists[name] {
			c.unusedEntry("list of steps", name, node.Place, c.Doc.Get("steps").Names())
		}
	}
	for _, fields := range c.Doc.Get("state").All {
		c.unusedFields(fields)
	}
}

func (c *checker) unusedFields(fields *table.Node) {
	for name, node := range fields.All {
		// The board reads a piece's hex and facing for itself.
		if !c.named(name) && node.Get("type") == nil && !c.hasMessage("field."+name) {
			c.unusedEntry("field", name, node.Place, fields.Names())
		}
	}
}

// unusedEntry gives an error where a variant seems to have meant one of its parent's, since its change then does nothing.
func (c *checker) unusedEntry(what, name string, at fault.Place, all []string) {
	inherited := slices.DeleteFunc(slices.Clone(all), func(other string) bool { return !c.parentHas(other) })
	if near := nearest(name, inherited); near != "" && c.own(at) && !c.parentHas(name) {
		c.errorf(at, "nothing uses the %s %q; did you mean the parent's %q?", what, name, near)
	} else if c.loaded {
		c.notef(at, "nothing uses the %s %q; use it, or delete it", what, name)
	}
}

// parentHas reports whether a parent has a formula, table, option, list of steps or field of this name.
func (c *checker) parentHas(name string) bool {
	for _, layer := range c.Layers[:len(c.Layers)-1] {
		for key, section := range layer.Doc.All {
			if section.Get(name) != nil || key == "state" && slices.ContainsFunc(section.Keys, func(sort string) bool { return section.At(sort, name) != nil }) {
				return true
			}
		}
	}
	return false
}
