package book

import (
	"slices"
	"strings"
	"unicode/utf8"

	"lanista/cmd/internal/author/ruletext"
)

// Widths are reckoned in letters of a table's type, which is near enough to choose a layout.
const (
	pageLetters = 112
	cellPadding = 2
	wrapsAt     = 22 // a longer text may be set on several lines
	longRows    = 22 // a longer table may break across pages
)

// A grid is a table, or as many of its columns as fit across a page.
type grid struct {
	ruletext.Table
	Shown   []gridColumn
	Chances bool
	Long    bool
	Listed  bool // each row lists its values with their names, in place of columns
	Narrow  bool // half a page is wide enough
	Tall    bool // its headings stand on end, so that narrow columns fit
}

type gridColumn struct {
	Index         int
	Label         string
	Numeric       bool
	cells, header int // the least widths of its cells and of its heading
}

func letters(text string) int { return min(utf8.RuneCountInString(text), wrapsAt) + cellPadding }

func newGrids(t ruletext.Table) []grid {
	if t.Sparse() {
		return []grid{{Table: t, Listed: true, Long: len(t.Rows) > longRows}}
	}
	var columns []gridColumn
	labels, width := letters(t.Heading), 0
	for _, row := range t.Rows {
		labels = max(labels, letters(row.Label))
	}
	for i := range t.Columns {
		if t.Used(i) {
			c := measure(t, i)
			columns, width = append(columns, c), width+max(c.cells, c.header)
		}
	}
	whole := grid{Table: t, Long: len(t.Rows) > longRows, Chances: len(t.Rows) > 0 && t.Rows[0].Chance != nil}
	if whole.Chances {
		labels += letters("probability")
	}
	if whole.Tall = labels+width > pageLetters; !whole.Tall {
		whole.Shown, whole.Narrow = columns, labels+width < pageLetters*2/5
		return []grid{whole}
	}
	grids, used := []grid{whole}, labels
	for _, c := range columns {
		if used += c.cells; used > pageLetters && grids[len(grids)-1].Shown != nil {
			grids, used = append(grids, whole), labels+c.cells
		}
		grids[len(grids)-1].Shown = append(grids[len(grids)-1].Shown, c)
	}
	return grids
}

func measure(t ruletext.Table, i int) gridColumn {
	c := gridColumn{Index: i, Label: t.Columns[i].Label, Numeric: t.Numeric(i), cells: letters("-1")}
	for _, row := range t.Rows {
		if cell := row.Cells[i]; cell != nil {
			c.cells = max(c.cells, letters(cell.Text))
		}
	}
	c.header = letters(slices.MaxFunc(append(strings.Fields(c.Label), ""), func(a, b string) int { return len(a) - len(b) }))
	return c
}
