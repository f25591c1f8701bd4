package board

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/hex"
	"lanista/vm/state"
)

// where returns the hex of a piece that is in play and somewhere.
func (c *call) where(p state.Piece) (hex.Hex, bool) {
	if c.spend(1); !c.InPlay(p) {
		return hex.Hex{}, false
	}
	v, _ := c.first(p, state.HexType)
	h, ok := v.(hex.Hex)
	return h, ok
}

func (c *call) stands(p state.Piece, h hex.Hex) bool {
	there, ok := c.where(p)
	return ok && there == h
}

func (c *call) occupant(h hex.Hex) state.Value {
	for _, entrant := range c.Playing() {
		if c.stands(entrant.(state.Piece), h) {
			return entrant
		}
	}
	return nil
}

func (c *call) free(h hex.Hex) bool { return c.Board.Open(h) && c.occupant(h) == nil }

func occupant(c call) (state.Value, error) {
	entrant := c.occupant(c.hex(0))
	return entrant, c.err
}

func free(c call) (state.Value, error) {
	ok := c.free(c.hex(0))
	return ok, c.err
}

func piecesAt(c call) (state.Value, error) {
	h, found := c.hex(0), state.List{}
	for _, p := range c.ofSort(c.arg(1)) {
		if c.stands(p, h) {
			found = append(found, p)
		}
	}
	return found, c.err
}

func (c *call) ofSort(v state.Value) (pieces []state.Piece) {
	sort, ok := v.(string)
	switch {
	case !ok:
		c.failf("sort must be the name of a sort of piece, not %s", state.Describe(v))
	case sort == "entrant":
		for _, entrant := range c.Playing() {
			pieces = append(pieces, entrant.(state.Piece))
		}
	case len(c.Pool(sort)) > 0:
		return c.Pool(sort)
	default:
		// A mode may have no pool of a sort that other modes have, so only a likely slip is an error.
		if near := fault.Nearest(sort, c.sorts()); near != "" {
			c.failf("%q is no sort of piece in this mode; did you mean %q?", sort, near)
		}
	}
	return pieces
}

func (c *call) sorts() []string {
	var names []string
	c.spend(c.Pieces())
	for p := 1; p < c.Pieces(); p++ {
		names = append(names, c.Sort(state.Piece(p)).Name)
	}
	return slices.Compact(names)
}
