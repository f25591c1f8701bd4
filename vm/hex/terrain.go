package hex

import "slices"

// A Terrain is a sort of ground.
type Terrain struct {
	Name  string
	Sign  string // the one character that stands for it on a map
	Cost  int    // the points to enter it: 1 or more, or else Blocked
	Hides bool   // it blocks sight
	Row   any    // all that the rules say of it
}

// Covered returns the board with a terrain on each hex.
func (b *Board) Covered(terrain func(Hex) *Terrain) *Board {
	covered := *b
	covered.terrain = make([]*Terrain, len(b.has))
	for _, h := range b.hexes {
		cell, _ := b.cell(h)
		covered.terrain[cell] = terrain(h)
	}
	return &covered
}

// HasTerrain reports whether there is a board, and it is covered.
func (b *Board) HasTerrain() bool { return b != nil && b.terrain != nil }

// Terrain returns what covers h. It is nil off the board, and on a bare one.
func (b *Board) Terrain(h Hex) *Terrain {
	if cell, ok := b.cell(h); ok && b.terrain != nil {
		return b.terrain[cell]
	}
	return nil
}

// Terrains returns those that cover any hex, in the order of Hexes.
func (b *Board) Terrains() (all []*Terrain) {
	if !b.HasTerrain() {
		return nil
	}
	for _, h := range b.hexes {
		if t := b.Terrain(h); !slices.Contains(all, t) {
			all = append(all, t)
		}
	}
	return all
}

// Cost returns the points that it takes to enter h. It is Blocked for an obstacle, and off the board.
func (b *Board) Cost(h Hex) int {
	cell, ok := b.cell(h)
	switch {
	case !ok:
		return Blocked
	case b.terrain == nil:
		return 1
	}
	return b.terrain[cell].Cost
}

// Open reports whether h is on the board, and no obstacle.
func (b *Board) Open(h Hex) bool { return b.Cost(h) != Blocked }

// Sees reports whether no terrain between two hexes blocks sight. It is the same from either end.
// A line that passes just between two hexes needs only one of them to be clear and on the board.
func (b *Board) Sees(from, to Hex) bool {
	hides := func(h Hex) bool { return b.Terrain(h) != nil && b.Terrain(h).Hides }
	shut := func(h, beside Hex) bool { return hides(h) && (hides(beside) || !b.Has(beside)) }
	for i := 1; i < from.Distance(to); i++ {
		if one, other := from.along(to, i, 1), from.along(to, i, -1); shut(one, other) || shut(other, one) {
			return false
		}
	}
	return true
}
