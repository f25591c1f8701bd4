package listing

import (
	"cmp"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/lanista/screen"
)

const (
	gutter      = screen.Gutter
	snugColumn  = 24 // a column is wrapped down to this before the table is split
	snugHeading = 8  // and a heading over narrower cells down to this, or to its longest word
)

// A column is its heading, and then a text for each row.
type column struct {
	screen.Column
	texts []string
}

func newColumn(heading string, figures bool) *column {
	c := &column{texts: []string{heading}}
	if figures {
		c.Align = lipgloss.Right
	}
	return c
}

func (p *printer) table(t ruletext.Table) {
	home := home(t)
	p.heading(withTakes(t.Title, t.Takes), withTakes(t.Name, t.Takes), home)
	odd := func(cell *ruletext.Cell) bool {
		return cell != nil && (cell.File != home.File || cell.Change != "" || cell.House && !t.House)
	}
	columns := p.columns(t, odd)
	if t.Sparse() {
		columns = listed(columns)
	}
	for i, part := range p.fit(columns) {
		if i > 0 {
			p.out.Gap()
		}
		p.grid(part, i > 0)
	}
	if odd(t.Roll) {
		p.item(2, screen.Plain, joined(" ", "*", t.Roll.Text, p.was(t.Roll)), t.Roll.Origin)
	}
	for _, row := range t.Rows {
		p.footnotes(t, row, odd)
	}
	p.ids(t)
}

// home returns the table's origin, in the file that set most of its cells.
func home(t ruletext.Table) ruletext.Origin {
	counts, first, best := map[string]int{}, map[string]int{}, t.File
	for _, row := range t.Rows {
		for _, cell := range row.Cells {
			if cell == nil {
				continue
			}
			if counts[cell.File]++; counts[cell.File] == 1 {
				first[cell.File] = cell.Line
			}
			if counts[cell.File] > counts[best] {
				best = cell.File
			}
		}
	}
	if best != t.File {
		t.File, t.Line = best, first[best]
	}
	return t.Origin
}

// footnotes gives the place and the marks of each starred cell, or of a whole row that they all share.
func (p *printer) footnotes(t ruletext.Table, row ruletext.Row, odd func(*ruletext.Cell) bool) {
	plain := func(c *ruletext.Cell) bool { return c != nil && (!odd(c) || c.Change != "" || c.File != row.File) }
	if slices.ContainsFunc(row.Cells, odd) && !slices.ContainsFunc(row.Cells, plain) {
		p.item(2, screen.Plain, "* "+row.Label, row.Origin)
		return
	}
	for i, cell := range row.Cells {
		if odd(cell) {
			p.item(2, screen.Plain, joined(" ", "* "+row.Label+", "+t.Columns[i].Label+":", cell.Text, p.was(cell)), cell.Origin)
		}
	}
}

func (p *printer) columns(t ruletext.Table, odd func(*ruletext.Cell) bool) []*column {
	labels, chances := newColumn("", false), newColumn(p.say("chance"), true)
	if labels.texts[0] = t.Heading; t.Roll != nil {
		labels.texts[0] = withID(cmp.Or(t.Heading, t.Roll.Text), t.Roll.Text)
	}
	for _, row := range t.Rows {
		if t.Kind != "ranges" {
			row.Label = withID(row.Label, row.Key)
		}
		if labels.texts = append(labels.texts, row.Label); row.Chance != nil {
			chances.texts = append(chances.texts, ruletext.Percent(p.words, *row.Chance))
		}
	}
	columns := []*column{labels}
	for i, c := range t.Columns {
		col := newColumn(c.Label, t.Numeric(i))
		for _, row := range t.Rows {
			text := ""
			if cell := row.Cells[i]; odd(cell) {
				text = "*" + cell.Text
			} else if cell != nil {
				text = cell.Text
			}
			col.texts = append(col.texts, text)
		}
		if t.Used(i) {
			columns = append(columns, col)
		}
	}
	if len(chances.texts) > 1 {
		columns = append(columns, chances)
	}
	return columns
}

// listed turns a grid into one column, in which each row names its values.
func listed(columns []*column) []*column {
	values := &column{texts: make([]string, len(columns[0].texts))}
	for _, c := range columns[1:] {
		for row, text := range c.texts {
			if row > 0 && text != "" {
				values.texts[row] = joined("; ", values.texts[row], c.texts[0]+" "+text)
			}
		}
	}
	return []*column{columns[0], values}
}

func widest(texts []string) (width int) {
	for _, text := range texts {
		width = max(width, lipgloss.Width(strings.Join(wrap(text, mostWidth), "\n")))
	}
	return width
}

// fit narrows the widest columns and, if that is not enough, splits the table into parts that each have the labels.
func (p *printer) fit(columns []*column) [][]*column {
	total := 0
	for _, c := range columns {
		c.Width = widest(c.texts)
		total += gutter + c.Width
	}
	for _, c := range columns {
		if narrow := max(widest(c.texts[1:]), widest(strings.Fields(c.texts[0])), snugHeading); total > p.width && narrow < c.Width {
			total, c.Width = total-c.Width+narrow, narrow
		}
	}
	for ; total > p.width; total-- {
		c := slices.MaxFunc(columns, func(a, b *column) int { return a.Width - b.Width })
		if c.Width <= snugColumn {
			break
		}
		c.Width--
	}
	parts, used := [][]*column{{columns[0]}}, gutter+columns[0].Width
	for _, c := range columns[1:] {
		if last := parts[len(parts)-1]; used+gutter+c.Width > p.width && len(last) > 1 {
			parts, used = append(parts, []*column{columns[0]}), gutter+columns[0].Width
		}
		parts[len(parts)-1], used = append(parts[len(parts)-1], c), used+gutter+c.Width
	}
	return parts
}

// grid prints one part of a table. A later part leaves out the rows that have nothing in it.
func (p *printer) grid(columns []*column, later bool) {
	var layout []screen.Column
	for _, c := range columns {
		layout = append(layout, c.Column)
	}
	var lines [][]string
	for row := range columns[0].texts {
		if !later || slices.ContainsFunc(columns[1:], func(c *column) bool { return c.texts[row] != "" }) {
			lines = append(lines, wrapRow(columns, row)...)
		}
	}
	p.out.Grid(strings.Repeat(" ", gutter), layout, lines)
}

// wrapRow returns the painted cells of each line that a row takes, but for blank lines.
func wrapRow(columns []*column, row int) (lines [][]string) {
	style := screen.Plain
	if row == 0 {
		style = screen.Faint
	}
	for i, c := range columns {
		for n, text := range wrap(c.texts[row], c.Width) {
			if n == len(lines) {
				lines = append(lines, make([]string, len(columns)))
			}
			if text != "" {
				lines[n][i] = screen.Paint(style, text)
			}
		}
	}
	return slices.DeleteFunc(lines, func(cells []string) bool { return strings.Trim(strings.Join(cells, ""), " ") == "" })
}
