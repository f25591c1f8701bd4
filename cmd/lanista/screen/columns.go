package screen

import (
	"strings"

	"charm.land/lipgloss/v2"
)

// Gutter is the room between two columns.
const Gutter = 2

// One long cell sticks out, and does not push the rest of its column aside.
const widestColumn = 72

// A Column says how its cells are set. A wider cell is not cut.
type Column struct {
	Width int
	Align lipgloss.Position
}

// Grid writes rows of painted cells in the given columns.
func (s *Screen) Grid(indent string, columns []Column, rows [][]string) {
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = lipgloss.PlaceHorizontal(columns[i].Width, columns[i].Align, cell)
		}
		s.Painted(strings.TrimRight(indent+strings.Join(cells, strings.Repeat(" ", Gutter)), " "))
	}
}

// Columns writes rows of painted cells, lined up.
func (s *Screen) Columns(indent string, rows [][]string) { s.Figures(indent, rows, 0, -1) }

// Figures is Columns, with the columns from first to last set to the right.
func (s *Screen) Figures(indent string, rows [][]string, first, last int) {
	var columns []Column
	for _, row := range rows {
		for i, cell := range row {
			if i == len(columns) {
				columns = append(columns, Column{})
			}
			switch c, width := &columns[i], lipgloss.Width(cell); {
			case first <= i && i <= last:
				c.Width, c.Align = max(c.Width, width), lipgloss.Right
			case i < len(row)-1 && width <= widestColumn:
				c.Width = max(c.Width, width)
			}
		}
	}
	s.Grid(indent, columns, rows)
}
