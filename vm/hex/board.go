package hex

import (
	"fmt"
	"slices"
)

// Limits on boards.
const (
	MaxRadius = 50
	MaxSide   = 500    // columns or rows
	MaxArea   = 12_000 // columns times rows
)

// A Board is the set of hexes that a game is played on. It never changes, so goroutines may share it.
type Board struct {
	columns, rows int
	has           []bool // by cell: column after column, each from the top
	hexes         []Hex
	terrain       []*Terrain // by cell; nil on a bare board
}

// NewHexagon returns the board of all hexes within radius of a centre.
func NewHexagon(radius int) (*Board, error) {
	if radius < 1 || radius > MaxRadius {
		return nil, fmt.Errorf("a board's radius must be 1 to %d, not %d", MaxRadius, radius)
	}
	centre := FromOffset(radius, radius)
	return newBoard(2*radius+1, 2*radius+1, func(h Hex) bool { return h.Distance(centre) <= radius }), nil
}

// NewRectangle returns a board of width columns and height rows.
func NewRectangle(width, height int) (*Board, error) {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		return nil, fmt.Errorf("a board's width and height must each be 1 to %d, not %d and %d", MaxSide, width, height)
	}
	if width*height > MaxArea {
		return nil, fmt.Errorf("a board of %d by %d has over %d hexes; make it smaller", width, height, MaxArea)
	}
	return newBoard(width, height, func(Hex) bool { return true }), nil
}

func newBoard(columns, rows int, has func(Hex) bool) *Board {
	b := &Board{columns: columns, rows: rows, has: make([]bool, columns*rows)}
	for cell := range b.has {
		if h := b.hex(cell); has(h) {
			b.has[cell], b.hexes = true, append(b.hexes, h)
		}
	}
	return b
}

// Without returns a board that lacks some hexes, as walls or holes. Its size, centre and terrain are b's.
func (b *Board) Without(hexes ...Hex) *Board {
	gone := make(map[Hex]bool, len(hexes))
	for _, h := range hexes {
		gone[h] = true
	}
	holed := newBoard(b.columns, b.rows, func(h Hex) bool { return b.Has(h) && !gone[h] })
	holed.terrain = b.terrain
	return holed
}

func (b *Board) hex(cell int) Hex { return FromOffset(cell/b.rows, cell%b.rows) }

// cell returns h's position in b.has, and whether h is on the board.
func (b *Board) cell(h Hex) (int, bool) {
	col, row := h.Offset()
	cell := col*b.rows + row
	return cell, uint(col) < uint(b.columns) && uint(row) < uint(b.rows) && b.has[cell]
}

// Has reports whether h is on the board.
func (b *Board) Has(h Hex) bool {
	_, ok := b.cell(h)
	return ok
}

// Hexes returns the board's hexes in the order of their labels: A1, A2, ..., B1.
func (b *Board) Hexes() []Hex { return slices.Clone(b.hexes) }

// Rows returns the board's hexes row by row, each from the left.
func (b *Board) Rows() [][]Hex {
	rows := make([][]Hex, b.rows)
	for _, h := range b.hexes {
		_, row := h.Offset()
		rows[row] = append(rows[row], h)
	}
	return rows
}

// Centre returns the middle hex; where there are two middles, the left or the upper one.
func (b *Board) Centre() Hex { return FromOffset((b.columns-1)/2, (b.rows-1)/2) }

// Size returns how many columns and rows the board takes up.
func (b *Board) Size() (columns, rows int) { return b.columns, b.rows }

// Line is Hex.Line, but where that would run just outside the top or bottom row, it runs just inside.
func (b *Board) Line(from, to Hex) []Hex {
	inside := func(h Hex) bool {
		_, row := h.Offset()
		return 0 <= row && row < b.rows
	}
	line := from.Line(to)
	for i := 1; i < len(line)-1; i++ {
		if !inside(line[i]) && b.Has(from.along(to, i, -1)) {
			line[i] = from.along(to, i, -1)
		}
	}
	return line
}

// Scatter returns where a thing lands that flies from h along a facing. It stops short of a wall, a hole or an obstacle.
func (b *Board) Scatter(h Hex, facing, distance int) Hex {
	for ; distance > 0 && b.Open(h.Step(facing, 1)); distance-- {
		h = h.Step(facing, 1)
	}
	return h
}
