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
	for name, records := range c.Doc.Get("records").All {
		for kind, record := range records.All {
			for key, cell := range record.All {
				if c.own(cell.Place) && !c.reads(key) {
					c.unread("records."+name+"."+kind+"."+key, key, cell, records)
				}
			}
		}
	}
	for name, rows := range c.Doc.Get("ranges").All {
		for span, row := range rows.All {
			for key, cell := range row.All {
				if c.own(cell.Place) && !c.reads(key) {
					c.unread("ranges."+name+"."+span+"."+key, key, cell, rows)
				}
			}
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

func (c *checker) unread(path, key string, cell, rows *table.Node) {
	var read []string
	inherited, count := false, 0
	for _, row := range rows.All {
		for other, node := range row.All {
			if other == key && (!c.own(node.Place) || node.Replaced != nil) {
				return // the parent has it too
			} else if other == key {
				count++
			} else if !slices.Contains(read, other) && c.reads(other) {
				read = append(read, other)
			}
			inherited = inherited || !c.own(node.Place) || node.Replaced != nil
		}
	}
	advice := orElse(key, read, "use it in a formula or a hook, or name it in lang/ as \"field."+key+"\" if it is only to be shown")
	if inherited || nearest(key, read) != "" && count == 1 {
		c.errorf(cell.Place, "%s: nothing reads this field; %s", path, advice)
	} else if c.loaded && !c.noted[key] {
		c.noted[key] = true
		c.notef(cell.Place, "%s: nothing reads this field; %s", path, advice)
	}
}
