package check

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
	"lanista/vm/rules/toml"
)

// fewestSiblings is how many rows must agree before that is a pattern.
const fewestSiblings = 2

// siblings finds a row that breaks the pattern of the others in its table: a field is missing, or a name is unknown.
func (c *checker) siblings() {
	for _, section := range []string{"records", "ranges"} {
		for name, rows := range c.Doc.Get(section).All {
			c.missingFields(section+"."+name, rows)
		}
	}
	for _, stranger := range c.Strangers(c.changed) {
		if !c.Speaks(stranger.Text) {
			c.faults(stranger.Fault())
			c.unfit = true
		}
	}
}

// changed reports whether a value is the writer's own, or was given with --set.
func (c *checker) changed(at fault.Place) bool {
	return c.own(at) || at == ruleset.SetPlace
}

func (c *checker) missingFields(path string, rows *toml.Node) {
	var old []*toml.Node
	var added []string
	for id, row := range rows.All {
		if slices.ContainsFunc(row.Keys, func(key string) bool { return !c.changed(row.Get(key).Place) || row.Get(key).Replaced != nil }) {
			old = append(old, row)
		} else if row.IsTable() && c.changed(row.Place) && !c.wrong[row.Place] && !c.readByName(path, id) {
			added = append(added, id)
		}
	}
	if len(old) < fewestSiblings {
		return
	}
	for key, cell := range old[0].All {
		if slices.ContainsFunc(old, func(row *toml.Node) bool { return row.Get(key) == nil }) || !c.Reads(key) {
			continue
		}
		_, isSwitch := cell.Value.(bool)
		harmless := c.IsKinds(path) && (isSwitch || cell.IsList()) // a kind then has false, or an empty list
		for _, id := range added {
			if rows.At(id, key) == nil {
				c.add(harmless, rows.Get(id).Place, "%s.%s: %s is missing, which all the others have; add it, as in %[3]s = %s",
					path, id, key, toml.Literal(cell.Data("")))
				c.unfit = c.unfit || !harmless
			}
		}
	}
}

// readByName reports whether a row is a setting, as in tables.dice.roar, which need not be like its neighbours.
func (c *checker) readByName(path, id string) bool {
	return !c.IsKinds(path) && (!c.Whole || c.Dotted[id] || slices.ContainsFunc(c.All.Fields, func(f outline.Field) bool {
		return slices.Equal(f.Paths, []string{path + "." + id}) || f.Name == id && slices.Contains(f.Paths, path)
	}))
}
