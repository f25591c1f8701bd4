package board

import (
	"slices"

	"lanista/vm/hex"
	"lanista/vm/state"
)

// MaxReach bounds the length of a step or a line, and the radius of a ring. It is well past any board.
const MaxReach = 2 * hex.MaxSide

func at(c call) (state.Value, error) {
	if _, isColumn := c.arg(0).(int); !isColumn && c.arg(1) == nil {
		h := c.hex(0)
		return h, c.err
	}
	h := hex.FromOffset(c.asWhole("the column", c.arg(0), 1-hex.Far, hex.Far)-1, c.whole(1, 1-hex.Far, hex.Far)-1)
	return h, c.err
}

func column(c call) (state.Value, error) {
	n, _ := c.hex(0).Offset()
	return n + 1, c.err
}

func row(c call) (state.Value, error) {
	_, n := c.hex(0).Offset()
	return n + 1, c.err
}

func centre(c call) (state.Value, error) { return c.Board.Centre(), nil }

func all(c call) (state.Value, error) { return list(c.Board.Hexes()), nil }

func onBoard(c call) (state.Value, error) {
	h := c.hex(0)
	return c.Board.Has(h), c.err
}

func step(c call) (state.Value, error) {
	h, facing, n := c.hex(0), c.facingOr(c.arg(1)), 1
	if c.arg(2) != nil {
		n = c.whole(2, -MaxReach, MaxReach)
	}
	if h = h.Step(facing, n); !h.Near() {
		c.failf("the step ends over %d hexes from A1; stop a piece that has left the board", hex.Far)
	}
	return h, c.err
}

func turn(c call) (state.Value, error) {
	facing, by := c.facing(0), c.whole(1, -state.MaxNumber, state.MaxNumber)
	return hex.Turn(facing, by), c.err
}

func distance(c call) (state.Value, error) {
	a, b := c.hex(0), c.hex(1)
	return a.Distance(b), c.err
}

func neighbours(c call) (state.Value, error) {
	around := c.hex(0).Neighbours()
	return list(c.onlyOnBoard(around[:])), c.err
}

func (c *call) onlyOnBoard(hexes []hex.Hex) []hex.Hex {
	c.spend(len(hexes))
	return slices.DeleteFunc(hexes, func(h hex.Hex) bool { return !h.Near() || c.Board != nil && !c.Board.Has(h) })
}

func toward(c call) (state.Value, error) {
	a, b := c.hex(0), c.hex(1)
	return a.Toward(b), c.err
}

func side(c call) (state.Value, error) {
	facing, target := state.Value(nil), c.arg(1)
	if len(c.args) == 3 {
		facing, target = c.arg(1), c.arg(2)
	} else if _, ok := c.arg(0).(state.Piece); !ok {
		c.failf("only a piece has a facing of its own; write hex.side(piece, target) or hex.side(h, facing, target)")
	}
	n := c.hex(0).Side(c.facingOr(facing), c.asHex("target", target))
	return n, c.err
}

// ends reads the two ends of a line.
func (c *call) ends() (a, b hex.Hex) {
	a, b = c.hex(0), c.hex(1)
	if a.Distance(b) > MaxReach {
		c.failf("%v and %v are over %d hexes apart; use nearer ones", a, b, MaxReach)
	}
	return a, b
}

func line(c call) (state.Value, error) {
	a, b := c.ends()
	if c.err != nil {
		return nil, c.err
	} else if c.Board == nil {
		return list(a.Line(b)), nil
	}
	return list(c.Board.Line(a, b)), nil
}

func ring(c call) (state.Value, error) {
	h, n := c.hex(0), c.whole(1, 0, MaxReach)
	return list(c.onlyOnBoard(h.Ring(n))), c.err
}

func scatter(c call) (state.Value, error) {
	h, facing, n := c.hex(0), c.facing(1), c.whole(2, 0, state.MaxNumber)
	c.spend(min(n, MaxReach))
	return c.Board.Scatter(h, facing, n), c.err
}

func spread(c call) (state.Value, error) {
	n, radius := c.whole(0, 0, state.MaxNumber), c.whole(1, 0, MaxReach)
	places := slices.DeleteFunc(c.onlyOnBoard(c.Board.Centre().Ring(radius)), func(h hex.Hex) bool { return !c.Board.Open(h) })
	if n > len(places) {
		c.failf("the board has room for %d at radius %d, not %d; change the radius or the board", len(places), radius, n)
		return nil, c.err
	}
	hexes := make(state.List, n)
	for i := range hexes {
		hexes[i] = places[(i*len(places)+n/2)/n]
	}
	return hexes, c.err
}
