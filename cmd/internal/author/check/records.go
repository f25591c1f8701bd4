package check

import (
	"fmt"
	"slices"

	"lanista/vm/rules/toml"
)

// records finds a key in a record that nothing reads.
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

// A column is the cells of one key, in all the rows of a table.
type column struct {
	rows      []string
	inherited bool // a parent has the key too
}

func (c *checker) unread(path string, rows *toml.Node) {
	columns := map[string]column{}
	for name, row := range rows.All {
		for key, cell := range row.All {
			inherited := !c.own(cell.Place) || cell.Replaced != nil
			columns[key] = column{append(columns[key].rows, name), columns[key].inherited || inherited}
		}
	}
	read := slices.DeleteFunc(sorted(columns), func(key string) bool { return !c.Reads(key) })
	for _, key := range sorted(columns) {
		col := columns[key]
		if col.inherited || slices.Contains(read, key) {
			continue
		}
		advice := orElse(key, read, "use it in a formula or a hook, or name it in lang/ as \"field."+key+"\" if it is only to be shown")
		row := col.rows[0]
		at, slip := rows.At(row, key).Place, len(col.rows) == 1 && nearest(key, read) != ""
		if text := fmt.Sprintf("%s.%s.%s: nothing reads this field; %s", path, row, key, advice); !slip {
			c.unusedf(at, "%s", text)
		} else {
			c.errorf(at, "%s", text)
		}
	}
}
