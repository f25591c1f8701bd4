package board

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/hex"
	"lanista/vm/state"
)

// A ground is what it costs to enter each hex.
type ground struct {
	work  *state.Work
	rows  int
	extra []int32 // over the usual 1, by column and row
}

// ground returns the board as its terrain has it.
func (c *call) ground() ground {
	columns, rows := c.Board.Size()
	g := ground{&c.Work, rows, make([]int32, columns*rows)}
	c.spend(columns * rows / 2)
	if c.Board.HasTerrain() {
		for _, h := range c.Board.Hexes() {
			g.set(h, c.Board.Cost(h))
		}
	}
	return g
}

// crowded returns the ground with other costs for some hexes, and those of entrants in play blocked.
func (c *call) crowded(costs *state.Record) ground {
	g := c.ground()
	for label, cost := range costs.All {
		h := c.labelled(label)
		if !c.Board.Has(h) {
			c.failf("costs has %s, which is not on the board; leave it out", label)
			break
		}
		g.set(h, c.asWhole("the cost of "+label, cost, 0, hex.MaxPoints))
	}
	for _, entrant := range c.Playing() {
		if h, ok := c.where(entrant.(state.Piece)); ok && c.Board.Has(h) {
			g.set(h, hex.Blocked)
		}
	}
	return g
}

func (g ground) cell(h hex.Hex) *int32 {
	col, row := h.Offset()
	return &g.extra[col*g.rows+row]
}

func (g ground) set(h hex.Hex, cost int) { *g.cell(h) = int32(cost - 1) }

// stepsPerEdge is the work of trying one way out of a hex.
const stepsPerEdge = 4

func (g ground) cost(h hex.Hex) int {
	g.work.Add(stepsPerEdge)
	return int(*g.cell(h)) + 1
}

// start reads the hex that a move starts from.
func (c *call) start() hex.Hex {
	h := c.hex(0)
	if !c.Board.Has(h) {
		c.failf("%v is not on the board, so no move starts there; test hex.on_board first", h)
	}
	return h
}

// asRecord takes nothing, and an empty list, which is what {} may come as, for an empty table.
func (c *call) asRecord(name string, v state.Value) *state.Record {
	record, ok := v.(*state.Record)
	if empty, isList := v.(state.List); !ok && v != nil && (!isList || len(empty) > 0) {
		c.failf("%s must be a table of names and values, not %s", name, state.Describe(v))
	}
	return record
}

var howKeys = []string{"facing", "turn", "costs"}

func reachable(c call) (state.Value, error) {
	from, points, how := c.start(), c.whole(1, -state.MaxNumber, hex.MaxPoints), c.asRecord("how", c.arg(2))
	for _, key := range how.Names() {
		if !slices.Contains(howKeys, key) {
			c.failf("%q is no way to move; %s", key, fault.Hint(key, howKeys))
		}
	}
	g := c.crowded(c.asRecord("costs", how.Get("costs")))
	var reaches []hex.Hex
	if facing, turn := how.Get("facing"), how.Get("turn"); facing == nil && turn == nil {
		reaches = c.Board.Reachable(from, points, g.cost)
	} else {
		price := 1
		if turn != nil {
			price = c.asWhole("turn", turn, 0, hex.MaxPoints)
		}
		reaches = c.Board.ReachableFacing(from, c.facingOr(facing), points, price, g.cost)
	}
	return list(reaches), c.err
}

func path(c call) (state.Value, error) {
	from, to, g := c.start(), c.hex(1), c.crowded(nil)
	if c.Board.Has(to) {
		g.set(to, c.Board.Cost(to))
	}
	return list(c.Board.Path(from, to, g.cost)), c.err
}

func retreat(c call) (state.Value, error) {
	to, ok := c.hex(0).Retreat(c.hex(1), c.free)
	if !ok {
		return nil, c.err
	}
	return to, c.err
}
