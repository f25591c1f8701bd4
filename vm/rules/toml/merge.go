package toml

import (
	"slices"
	"strings"

	"lanista/vm/fault"
)

// Join combines two files of one ruleset. Where both define a key, that is a fault and the first is kept.
func Join(a, b *Node) (*Node, error) {
	var faults fault.List
	joined := join(a, b, "", &faults)
	return joined, faults.Err()
}

func join(a, b *Node, path string, faults *fault.List) *Node {
	switch {
	case a == nil:
		return b
	case b == nil:
		return a
	case !a.IsTable() || !b.IsTable():
		faults.Addf(b.Place, "%s is defined twice, first at %s; keep one", path, a.Place)
		return a
	}
	joined := a.clone()
	joined.marked = a.marked || b.marked
	joined.House = joined.marked || a.House && b.House
	for key, field := range b.All {
		joined.put(key, join(a.Get(key), field, below(path, key), faults))
	}
	return joined
}

// Merge lays a variant over its parent, and changes neither. Tables merge key by key, rows of a ranges table take
// over the numbers that they cover, an edit changes a list, and all else replaces. The node is usable despite faults.
func Merge(parent, child *Node) (*Node, error) {
	m := merger{root: parent}
	merged := m.merge(parent, child, nil)
	return merged, m.faults.Err()
}

// With returns root with node at a path of keys, whatever was there. The tables that lead to it must exist.
func With(root, node *Node, path ...string) *Node {
	if len(path) == 0 {
		return node
	}
	changed := root.clone()
	changed.put(path[0], With(root.Get(path[0]), node, path[1:]...))
	return changed
}

// Under returns tables that hold only node, at a path of keys. They have the places of those in like.
func Under(like, node *Node, path ...string) *Node {
	if len(path) == 0 {
		return node
	}
	only := like.emptied()
	only.put(path[0], Under(like.Get(path[0]), node, path[1:]...))
	return only
}

type merger struct {
	root   *Node // the whole parent, for hints
	faults fault.List
}

func (m *merger) fail(at *Node, path []string, format string, args ...any) {
	m.faults.Addf(at.Place, "%s: "+format, append([]any{strings.Join(path, ".")}, args...)...)
}

func (m *merger) merge(parent, child *Node, path []string) *Node {
	switch parent, child = sameForm(parent, child, path); {
	case child == nil:
		return parent
	case len(path) > 0 && edits(parent, child):
		return m.edit(parent, child, path)
	case parent.IsTable() && child.IsTable() && isRanges(path):
		return m.mergeRows(parent, child, path)
	case parent.IsTable() && child.IsTable():
		return m.mergeKeys(touched(parent.clone(), child), child, path)
	}
	fresh := child.clone()
	if child.IsTable() {
		fresh = m.mergeKeys(child.emptied(), child, path) // an append may lie further down
	}
	if parent != nil {
		fresh.Replaced = parent
	}
	return fresh
}

func (m *merger) mergeKeys(into, child *Node, path []string) *Node {
	for key, field := range child.All {
		into.put(key, m.merge(into.Get(key), field, append(slices.Clip(path), key)))
	}
	return into
}

// touched moves a merged table to the variant's line, since a fault in it is most likely the variant's.
func touched(merged, child *Node) *Node {
	merged.Place, merged.House = child.Place, merged.House || child.marked
	return merged
}

func isRanges(path []string) bool { return len(path) == 2 && path[0] == "ranges" }

// A rowNode is a row of a ranges table, before it is checked.
type rowNode struct {
	key  string
	span Span
	node *Node
}

// splitRows returns the rows of a ranges table in ascending order, and a table of its other keys.
func splitRows(table *Node) ([]rowNode, *Node) {
	var rows []rowNode
	others := table.emptied()
	for key, node := range table.All {
		if span, err := ParseSpan(key); err == nil {
			rows = append(rows, rowNode{key, span, node})
		} else {
			others.put(key, node)
		}
	}
	sortRows(rows)
	return rows, others
}

func sortRows(rows []rowNode) {
	slices.SortStableFunc(rows, func(a, b rowNode) int { return a.span.compare(b.span) })
}

// Covers reports whether a ranges table has a row for any of the numbers of a key.
func Covers(table *Node, key string) bool {
	span, err := ParseSpan(key)
	if err != nil || !table.IsTable() {
		return false
	}
	rows, _ := splitRows(table)
	return len(overlapping(rows, span)) > 0
}

// overlapping returns the rows that share a number with span.
func overlapping(rows []rowNode, span Span) []rowNode {
	first, _ := slices.BinarySearchFunc(rows, span.Low, func(row rowNode, n int) int { return row.span.locate(n) })
	last := first
	for last < len(rows) && rows[last].span.Low <= span.High {
		last++
	}
	return rows[first:last]
}

func (m *merger) mergeRows(parent, child *Node, path []string) *Node {
	oldRows, oldOthers := splitRows(parent)
	newRows, newOthers := splitRows(child)
	var rows []rowNode
	for _, old := range oldRows {
		rows = append(rows, remains(old, overlapping(newRows, old.span))...)
	}
	for _, row := range newRows {
		covered, rowPath := overlapping(oldRows, row.span), append(slices.Clip(path), row.key)
		if len(covered) > 0 && covered[0].span == row.span {
			row.node = m.merge(covered[0].node, row.node, rowPath)
		} else if row.node = m.merge(nil, row.node, rowPath); len(covered) > 0 {
			row.node.Replaced = covered[0].node
			m.checkRestated(row, covered, rowPath)
		}
		rows = append(rows, row)
	}
	sortRows(rows)
	merged := m.mergeKeys(touched(oldOthers, child), newOthers, path)
	for _, row := range rows {
		if other := merged.Get(row.key); other != nil {
			m.fail(row.node, path, "two rows cover %s, here and at %s; give each number one row", row.span, other.Place)
		}
		merged.put(row.key, row.node)
	}
	return merged
}

// checkRestated refuses a row that would lose a key unsaid. A row keeps the keys that it does not restate, but
// one with new bounds may as well be meant as a new row, and may lie over several that disagree.
func (m *merger) checkRestated(row rowNode, covered []rowNode, path []string) {
	for _, old := range covered {
		lacking := unstated(old.node, row.node, "")
		if len(lacking) == 0 {
			continue
		}
		m.fail(row.node, path, "this takes numbers from the parent's row %s, and does not say what becomes of its %s; "+
			"restate that here, with the same value or another, or put remove = [%s] at the top of the file and write that row's numbers afresh",
			old.key, strings.Join(lacking, ", "), Literal("ranges."+path[1]+"."+old.key))
		return
	}
}

// unstated returns the cells of old that row lacks, as TOML.
func unstated(old, row *Node, path string) (lacking []string) {
	if !row.IsTable() {
		return nil
	}
	for key, cell := range old.All {
		if at := below(path, Key(key)); row.Get(key) == nil {
			lacking = append(lacking, at+" = "+Literal(cell.Data("")))
		} else {
			lacking = append(lacking, unstated(cell, row.Get(key), at)...)
		}
	}
	return lacking
}

// remains returns what is left of a row when others, in ascending order, take their numbers.
func remains(row rowNode, takers []rowNode) []rowNode {
	var pieces []rowNode
	for _, taker := range takers {
		if taker.span.Low > row.span.Low {
			piece := Span{row.span.Low, taker.span.Low - 1}
			pieces = append(pieces, rowNode{piece.String(), piece, row.node})
		}
		if taker.span.High >= row.span.High {
			return pieces
		}
		row.span.Low = max(row.span.Low, taker.span.High+1)
		row.key = row.span.String()
	}
	return append(pieces, row)
}
