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
	formulas, tables, options := c.family("formula", c.Formulas.Names()), c.family("table", c.Tables.Names()), c.family("option", c.Options.Names())
	lists := c.family("list of steps", c.Doc.Get("steps").Names())
	for _, name := range c.Formulas.Names() {
		if !c.bare[name] && !mentions(c.All.Formulas, name) && !mentions(c.All.Terms, name) {
			c.unusedEntry(formulas, name, c.Formulas.Get(name).Place)
		}
	}
	for i, name := range c.Tables.Names() {
		if !c.bare[name] && !c.dotted[name] && !c.quoted[name] && !mentions(c.All.Tables, name) {
			c.unusedEntry(tables, name, c.Tables.Places[i])
		}
	}
	for name, node := range c.Doc.Get("options").All {
		if !c.dotted[name] && !mentions(c.All.Options, name) {
			c.unusedEntry(options, name, node.Place)
		}
	}
	for name, node := range c.Doc.Get("steps").All {
		if !c.lists[name] {
			c.unusedEntry(lists, name, node.Place)
		}
	}
	for _, fields := range c.Doc.Get("state").All {
		c.unusedFields(fields)
	}
}

func (c *checker) unusedFields(fields *table.Node) {
	family := c.family("field", fields.Names())
	for name, node := range fields.All {
		// The board reads a piece's hex and facing for itself.
		if !c.named(name) && node.Get("type") == nil && !c.hasMessage("field."+name) {
			c.unusedEntry(family, name, node.Place)
		}
	}
}

// A family is one sort of entry, with the names of those that come from a parent.
type family struct {
	what      string
	inherited []string
}

func (c *checker) family(what string, names []string) family {
	return family{what, slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !c.parentHas(name) })}
}

// unusedEntry gives an error where a variant seems to have meant one of its parent's, since its change then does nothing.
func (c *checker) unusedEntry(f family, name string, at fault.Place) {
	near := ""
	if c.own(at) && !c.parentHas(name) {
		near = fault.Nearest(name, f.inherited)
	}
	if near != "" {
		c.errorf(at, "nothing uses the %s %q; did you mean the parent's %q?", f.what, name, near)
	} else if c.loaded {
		c.notef(at, "nothing uses the %s %q; use it, or delete it", f.what, name)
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
