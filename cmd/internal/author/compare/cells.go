// Package compare says what an edit of the rules does: to their text, to their goldens, and to the odds.
package compare

import (
	"cmp"
	"slices"
	"strings"

	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

// A Cell is a value of the TOML that differs, such as a record's field, a row or a formula.
type Cell struct {
	Path   string `json:"path"`
	Before string `json:"before,omitempty"` // as TOML; "" if it was added
	After  string `json:"after,omitempty"`  // "" if it was removed
	Where  string `json:"where"`
	From   string `json:"from,omitempty"` // the variants that make it, where several are combined
	Kept   string `json:"kept,omitempty"` // on the last changed cell of a row of a ranges table: the row's other cells, as TOML
}

// These say where the rules come from, and what they bring is compared already.
var lineage = []string{"extends", "include", "remove", "format"}

// Cells returns the values that differ, in the order of the files.
func Cells(a, b *ruleset.Ruleset) []Cell {
	cells := []Cell{}
	for _, d := range differences(a, b) {
		cell := Cell{Path: toml.Dotted(d.Path...), Before: literal(d.Was), After: literal(d.Now), Where: cmp.Or(d.Now, d.Was).Place.String()}
		cell.From = b.From(ruleset.Changing(d.Path...))
		cell.Kept = strings.TrimSuffix(strings.TrimPrefix(literal(d.Kept), "{ "), " }")
		cells = append(cells, cell)
	}
	return cells
}

// Settings returns what a variant of a must set to have the values of b. It has nothing for a value that is gone,
// such as a row whose numbers another has taken over.
func Settings(a, b *ruleset.Ruleset) (settings []toml.Setting) {
	for _, d := range differences(a, b) {
		if d.Now != nil {
			settings = append(settings, toml.Setting{Path: d.Path, Value: d.Now.Data("")})
		}
	}
	return settings
}

func differences(a, b *ruleset.Ruleset) []toml.Difference {
	return toml.Diff(toml.Pair{Was: a.Doc, Now: b.Doc}, isCell, byKey)
}

// What is added or removed is one cell, unless it is a whole section such as formulas.
func isCell(p toml.Pair) bool {
	if p.Was == nil || p.Now == nil {
		return len(p.Path) > 1 || !slices.Contains(ruleset.Keys, p.Path[0]) || !cmp.Or(p.Was, p.Now).IsTable()
	}
	return !p.Was.IsTable() || !p.Now.IsTable()
}

func byKey(p toml.Pair) (parts []toml.Pair) {
	for _, key := range ruleset.Unique(p.Was.Names(), p.Now.Names()) {
		if len(p.Path) > 0 || !slices.Contains(lineage, key) {
			parts = append(parts, p.Get(key))
		}
	}
	return parts
}

func literal(node *toml.Node) string {
	if node == nil {
		return ""
	}
	return toml.Literal(node.Data(""))
}
