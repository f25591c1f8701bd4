package worded

import (
	"slices"

	"lanista/vm"
	"lanista/vm/hex"
)

// A Hex is a place on a printed map of flat-topped hexes, from column and row 0 at the top left.
// Odd columns are drawn half a hex lower than even ones.
type Hex struct {
	Label  string `json:"label"`
	Column int    `json:"column"`
	Row    int    `json:"row"`
}

func place(h hex.Hex) Hex {
	column, row := h.Offset()
	return Hex{h.String(), column, row}
}

// A Board is the map, and all that is on it.
type Board struct {
	Columns int       `json:"columns"`
	Rows    int       `json:"rows"`
	Hexes   []Hex     `json:"hexes"`
	Terrain []Terrain `json:"terrain,omitempty"`
	Pieces  []Piece   `json:"pieces"` // in the order to draw them: the fallen, things, and then those who stand
	Links   []Link    `json:"links,omitempty"`
}

// A Piece stands or lies on the board.
type Piece struct {
	Badge
	Hex    Hex  `json:"hex"`
	Facing *int `json:"facing,omitempty"` // 0 is north, and the rest go clockwise
	Thing  bool `json:"thing,omitempty"`  // it lies there, and does not play
}

// A Link is a line between two pieces.
type Link struct {
	From Hex `json:"from"`
	To   Hex `json:"to"`
}

// board returns nil unless the game in hand is played on one.
func (c *cast) board() *Board {
	if c.ground == nil {
		return nil
	}
	board := &Board{Terrain: Terrains(c.ground, c.words), Pieces: []Piece{}}
	board.Columns, board.Rows = c.ground.Size()
	for _, h := range c.ground.Hexes() {
		board.Hexes = append(board.Hexes, place(h))
	}
	for _, m := range c.members {
		if m.at != nil {
			board.Pieces = append(board.Pieces, Piece{m.badge, place(*m.at), m.facing, m.thing})
			board.Links = c.addLinks(board.Links, m)
		}
	}
	slices.SortStableFunc(board.Pieces, func(a, b Piece) int { return a.layer() - b.layer() })
	return board
}

func (p Piece) layer() int {
	switch {
	case p.Fallen:
		return 0
	case p.Thing:
		return 1
	}
	return 2
}

func (c *cast) addLinks(links []Link, m *member) []Link {
	for _, field := range m.Sort.Declared() {
		identity, _ := m.Fields.Get(field.Name).(vm.Identity)
		other := c.byID[identity.ID]
		if !field.Link || other == nil || other.at == nil {
			continue
		}
		if from, to := place(*m.at), place(*other.at); !slices.Contains(links, Link{to, from}) {
			links = append(links, Link{from, to})
		}
	}
	return links
}
