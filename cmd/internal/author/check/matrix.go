package check

import (
	"slices"
	"strings"

	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// A grid is a matrix with the rows and columns that it ought to have.
type grid struct {
	name          string
	node          *toml.Node
	rows, columns []string
	square        bool // the rows and the columns are the same things
}

// matrices finds holes, misspelt headings, and the one pair that is not opposite where all the others are.
func (c *checker) matrices() {
	for name, node := range c.Doc.Get("matrix").All {
		if g := c.grid(name, node); len(g.rows) > 1 && !c.misspeltHeading(g) {
			c.holes(g)
			c.unopposed(g)
		}
	}
}

func (c *checker) grid(name string, node *toml.Node) grid {
	g := grid{name: name, node: node, rows: node.Names(), columns: ruleset.ColumnsOf(node)}
	g.square = 2*shared(g.rows, g.columns) > min(len(g.rows), len(g.columns))
	if g.square {
		g.rows = ruleset.Unique(g.rows, g.columns)
		g.columns = g.rows
	}
	return g
}

// kinds returns the records that most of these headings name, if there are any.
func (c *checker) kinds(headings []string) *toml.Node {
	var best *toml.Node
	for _, records := range c.Doc.Get("records").All {
		if n := shared(headings, records.Keys); 2*n > len(headings) && n > shared(headings, best.Names()) {
			best = records
		}
	}
	return best
}

func (c *checker) misspeltHeading(g grid) (found bool) {
	try := func(path, heading string, node *toml.Node, known []string) {
		if slices.Contains(known, heading) || c.Named(heading) {
			return
		}
		if near := nearest(heading, known); near != "" {
			if found = true; !c.wrong[node.Place] {
				c.errorf(node.Place, "matrix.%s: there is no such kind as %q; did you mean %q?", path, heading, near)
			}
		}
	}
	rowKinds, columnKinds := c.kinds(g.rows).Names(), c.kinds(g.columns).Names()
	for row, cells := range g.node.All {
		try(g.name, row, cells, rowKinds)
		for column, cell := range cells.All {
			try(g.name+"."+row, column, cell, columnKinds)
		}
	}
	return found
}

func (c *checker) holes(g grid) {
	missing, count, cells := map[string][]string{}, 0, 0
	diagonal := 2*len(slices.DeleteFunc(slices.Clone(g.rows), func(row string) bool { return g.node.At(row, row) == nil })) > len(g.rows)
	for _, row := range g.rows {
		for _, column := range g.columns {
			if g.square && row == column && !diagonal {
				continue
			}
			if cells++; g.node.At(row, column) == nil {
				missing[row], count = append(missing[row], column), count+1
			}
		}
	}
	ready, sparse := c.readyForHoles(g.name), 2*count >= cells
	if ready && sparse {
		return
	}
	for _, row := range g.rows {
		at := g.node.Place
		if node := g.node.Get(row); node != nil && (c.own(node.Place) || !c.own(at)) {
			at = node.Place
		}
		if missing[row] != nil && (c.own(at) || !ready && !sparse) {
			c.add(ready || sparse, at, "matrix.%s.%s: there is no cell for %s; add it, even if it is 0", g.name, row, some(missing[row]))
		}
	}
	c.absentKinds(g, ready)
}

// absentKinds finds a kind that a variant added, where the matrix has every one of the parent's.
func (c *checker) absentKinds(g grid, ready bool) {
	for _, headings := range [][]string{g.rows, g.columns} {
		kinds := c.kinds(headings)
		absent := slices.DeleteFunc(slices.Clone(kinds.Names()), func(kind string) bool { return slices.Contains(headings, kind) })
		added := c.Parent != nil && !slices.ContainsFunc(absent, c.inherits)
		for _, kind := range absent {
			if at := kinds.Get(kind).Place; (added || len(absent) == 1) && c.own(at) {
				c.add(ready || !added, at, "matrix.%s has no cells for %s; add them, as for the other kinds", g.name, kind)
			}
		}
	}
}

// inherits reports whether a parent has a record of this name.
func (c *checker) inherits(kind string) bool {
	for _, layer := range c.Layers[:len(c.Layers)-1] {
		for _, records := range layer.Doc.Get("records").All {
			if records.Get(kind) != nil {
				return true
			}
		}
	}
	return false
}

// readyForHoles reports whether some reader of the matrix has a value to fall back on.
func (c *checker) readyForHoles(name string) bool {
	return c.FallsBack(name) || slices.ContainsFunc(c.All.Fields, func(f outline.Field) bool {
		return f.Tested && slices.ContainsFunc(f.Paths, func(path string) bool { return strings.HasPrefix(path+".", "matrix."+name+".") })
	})
}

// fewestPairs is how many pairs must be opposite before the odd one out means anything.
const fewestPairs = 5

func (c *checker) unopposed(g grid) {
	var odd [][2]string
	opposite := 0
	for i, a := range g.rows {
		for _, b := range g.rows[:i] {
			x, isNumber := state.Float(g.node.At(a, b).Data(""))
			y, bothAre := state.Float(g.node.At(b, a).Data(""))
			if isNumber && bothAre && x != -y {
				odd = append(odd, [2]string{b, a})
			} else if isNumber && bothAre {
				opposite++
			}
		}
	}
	// Two or three among very many stand out as much as one does.
	if opposite < fewestPairs*len(odd)*len(odd) {
		return
	}
	for _, pair := range odd {
		a, b := pair[0], pair[1]
		if !c.own(g.node.At(a, b).Place) {
			a, b = b, a
		}
		c.notef(g.node.At(a, b).Place, "matrix.%s: %s v %s is %v, but %[3]s v %[2]s is %[5]v, where %d other pairs are opposite; check that this is meant",
			g.name, a, b, g.node.At(a, b).Value, g.node.At(b, a).Value, opposite)
	}
}
