package story

import (
	"lanista/vm"
	"lanista/vm/rules/lang"
)

// A Cell is one field of a sheet, in words.
type Cell struct{ Field, Label, Text string }

// Cells returns the fields that a ruleset puts on a piece's sheet, apart from those with nothing in them.
func Cells(words *lang.Catalog, sheet vm.Sheet) []Cell {
	var cells []Cell
	for _, field := range sheet.Sort.Declared() {
		if text := Value(words, sheet.Fields.Get(field.Name)); field.Sheet && text != "" {
			cells = append(cells, Cell{field.Name, Label(words, "field."+field.Name, field.Name), text})
		}
	}
	return cells
}
