// Package compare says what an edit of the rules does: to their text, to their goldens, and to the odds.
package compare

import (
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
	Kept   string `json:"kept,omitempty"` // on the last changed cell of a row of a ranges table: the row's other cells, as TOML
}

// These say where the rules come from, and what they bring is compared already.
var lineage = []string{"extends", "include", "remove", "format"}

// Cells returns the values that differ, in the order of the files.
func Cells(a, b *ruleset.Ruleset) []Cell {
	cells := []Cell{}
	for _, key := range union(a.Doc.Names(), b.Doc.Names()) {
		if !slices.Contains(lineage, key) {
			cells = appendCells(cells, []string{key}, a.Doc.Get(key), b.Doc.Get(key))
		}
	}
	return cells
}

func appendCells(cells []Cell, path []string, a, b *toml.Node) []Cell {
	// What is added or removed is one cell, unless it is a whole section such as formulas.
	whole := (a == nil || b == nil) && (len(path) > 1 || !slices.Contains(ruleset.Keys, path[0]))
	if whole || a != nil && !a.IsTable() || b != nil && !b.IsTable() {
		return appendCell(cells, dotted(path), a, b)
	}
	before := len(cells)
	for _, key := range union(a.Names(), b.Names()) {
		cells = appendCells(cells, append(slices.Clip(path), key), a.Get(key), b.Get(key))
	}
	if kept := toml.Kept(path, a, b); kept != nil && len(cells) > before {
		cells[len(cells)-1].Kept = strings.TrimSuffix(strings.TrimPrefix(toml.Literal(kept.Data("")), "{ "), " }")
	}
	return cells
}

func dotted(path []string) string {
	keys := make([]string, len(path))
	for i, key := range path {
		keys[i] = toml.Key(key)
	}
	return strings.Join(keys, ".")
}

func appendCell(cells []Cell, path string, a, b *toml.Node) []Cell {
	cell := Cell{Path: path}
	if a != nil {
		cell.Before, cell.Where = toml.Literal(a.Data("")), a.Place.String()
	}
	if b != nil {
		cell.After, cell.Where = toml.Literal(b.Data("")), b.Place.String()
	}
	if cell.Before == cell.After {
		return cells
	}
	return append(cells, cell)
}

func union(a, b []string) []string {
	all, seen := slices.Clone(a), map[string]bool{}
	for _, name := range a {
		seen[name] = true
	}
	for _, name := range b {
		if !seen[name] {
			all = append(all, name)
		}
	}
	return all
}
