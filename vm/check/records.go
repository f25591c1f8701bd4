package check

import (
	"slices"

	"lanista/vm/table"
)

// records finds a key in a record that nothing reads. In a variant, such as atack for attack, it would silently do nothing.
func (c *checker) records() {
	if !c.Whole {
		return
	}
	for _, section := range []string{"records", "ranges"} {
		for name, rows := range c.Doc.Get(section).All {
			c.unread(section+"."+name, rows)
		}
	}
}

// reads reports whether the rules or the engine may read a key, or whether it is meant to be shown.
func (c *checker) reads(key string) bool {
	if c.named(key) || c.hasMessage("field."+key) {
		return true
	}
	for _, sort := range c.sorts {
		if field := sort.Field(key); field != nil && (field.Place.File == "" || c.Doc.At("state", sort.Name, key) != nil) {
			return true
		}
	}
	// The keys of a record may themselves be kinds, as in a table of match-ups.
	for _, records := range c.Doc.Get("records").All {
		if records.Get(key) != nil {
			return true
		}
	}
	return false
}

// A column is the cells of one key, in all the rows of a table.
type column struct {
	rows      []string
	inherited bool // a parent has the key too
}

func (c *checker) unread(path string, rows *table.Node) {
	columns, inVariant := map[string]column{}, false
	for name, row := range rows.All {
		for key, cell := range row.All {
			inherited := !c.own(cell.Place) || cell.Replaced != nil
			columns[key], inVariant = column{append(columns[key].rows, name), columns[key].inherited || inherited}, inVariant || inherited
		}
	}
	read := slices.DeleteFunc(sorted(columns), func(key string) bool { return !c.reads(key) })
	for _, key := range sorted(columns) {
		col := columns[key]
		if col.inherited || slices.Contains(read, key) {
			continue
		}
		advice := orElse(key, read, "use it in a formula or a hook, or name it in lang/ as \"field."+key+"\" if it is only to be shown")
		slip := inVariant || len(col.rows) == 1 && nearest(key, read) != ""
		for i, row := range col.rows {
			if slip || i == 0 && c.loaded {
				c.add(!slip, rows.At(row, key).Place, "%s.%s.%s: nothing reads this field; %s", path, row, key, advice)
			}
		}
	}
}
