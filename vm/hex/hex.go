// Package hex is the geometry of a hex map.
package hex

import "fmt"

// A Hex is a cell in axial coordinates.
type Hex struct{ Q, R int }

func (h Hex) String() string { return fmt.Sprint(h.Q, h.R) }

// Parse reads a label.
func Parse(string) (Hex, bool) { return Hex{}, false }

// A Board is the set of hexes that a game is played on.
type Board struct{}

// Has reports whether h is on the board.
func (b *Board) Has(Hex) bool { return true }
