package check

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/ruleset"
	"lanista/vm/script/outline"
	"lanista/vm/state"
	"lanista/vm/table"
)

// fewestSiblings is how many rows or names must agree before that is a pattern.
const fewestSiblings = 2

// siblings finds a row that breaks the pattern of the others in its table: a field is missing, or a name is unknown.
func (c *checker) siblings() {
	for _, section := range []string{"records", "ranges"} {
		for name, rows := range c.Doc.Get(section).All {
			c.missingFields(section+"."+name, rows)
			columns := map[string][]mention{}
			for id, row := range rows.All {
				for key, cell := range row.All {
					columns[key] = append(columns[key], c.textsIn(section+"."+name+"."+id+"."+key, cell)...)
				}
			}
			for _, key := range sorted(columns) {
				c.unknownNames(columns[key])
			}
		}
	}
}

// changed reports whether a value is the writer's own, or was given with --set.
func (c *checker) changed(node *table.Node) bool {
	return c.own(node.Place) || node.Place == ruleset.SetPlace
}

func (c *checker) missingFields(path string, rows *table.Node) {
	var old []*table.Node
	var added []string
	for id, row := range rows.All {
		if slices.ContainsFunc(row.Keys, func(key string) bool { return !c.changed(row.Get(key)) || row.Get(key).Replaced != nil }) {
			old = append(old, row)
		} else if row.IsTable() && c.changed(row) && !c.wrong[row.Place] && !c.readByName(path, id) {
			added = append(added, id)
		}
	}
	if len(old) < fewestSiblings {
		return
	}
	for key, cell := range old[0].All {
		if slices.ContainsFunc(old, func(row *table.Node) bool { return row.Get(key) == nil }) || !c.reads(key) {
			continue
		}
		_, isSwitch := cell.Value.(bool)
		harmless := c.isKinds(path) && (isSwitch || cell.IsList()) // a kind then has false, or an empty list
		for _, id := range added {
			if rows.At(id, key) == nil {
				c.add(harmless, rows.Get(id).Place, "%s.%s: %s is missing, which all the others have; add it, as in %[3]s = %s",
					path, id, key, table.Literal(cell.Data("")))
				c.unfit = c.unfit || !harmless
			}
		}
	}
}

func (c *checker) isKinds(path string) bool {
	return slices.ContainsFunc(c.sorts, func(sort *state.Sort) bool { return sort.Kinds != nil && sort.Kinds.Path == path })
}

// readByName reports whether a row is a setting, as in tables.dice.roar, which need not be like its neighbours.
func (c *checker) readByName(path, id string) bool {
	return !c.isKinds(path) && (!c.Whole || c.dotted[id] || slices.ContainsFunc(c.All.Fields, func(f outline.Field) bool {
		return slices.Equal(f.Paths, []string{path + "." + id}) || f.Name == id && slices.Contains(f.Paths, path)
	}))
}

// A mention is a text in a cell, or in a cell's list.
type mention struct {
	path, text string
	at         fault.Place
	changed    bool
}

func (c *checker) textsIn(path string, node *table.Node) (all []mention) {
	if text, _ := node.Value.(string); text != "" {
		all = append(all, mention{path, text, node.Place, c.changed(node)})
	}
	for _, item := range node.Items {
		all = append(all, c.textsIn(path, item)...)
	}
	return all
}

// unknownNames checks a column whose texts are the rows of one table, or the names of tables.
func (c *checker) unknownNames(column []mention) {
	inherited := slices.ContainsFunc(column, func(m mention) bool { return !m.changed })
	pools := [][]string{c.Tables.Names()}
	for _, section := range []string{"records", "matrix"} {
		for _, rows := range c.Doc.Get(section).All {
			pools = append(pools, rows.Keys)
		}
	}
	pools = slices.DeleteFunc(pools, func(pool []string) bool { return !drawnFrom(pool, column, inherited) })
	known := join(nil, slices.Concat(pools...))
	isKnown := setOf(known)
	for _, m := range column {
		// A script or a formula may give a meaning of its own to a word such as "none".
		if len(known) > 0 && m.changed && !isKnown[m.text] && !c.Texts[m.text] && !c.bare[m.text] {
			c.errorf(m.at, "%s: there is no %q; %s", m.path, m.text, fault.Hint(m.text, known))
			c.unfit = true
		}
	}
}

// drawnFrom goes by the parent's texts. With no parent to go by, each text must be in the pool or nearly so.
func drawnFrom(pool []string, column []mention, inherited bool) bool {
	found, inPool := map[string]bool{}, setOf(pool)
	for _, m := range column {
		if inPool[m.text] {
			found[m.text] = true
		} else if !m.changed || !inherited && nearest(m.text, pool) == "" {
			return false
		}
	}
	return len(found) >= fewestSiblings
}
