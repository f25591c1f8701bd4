package board

import (
	"slices"

	"lanista/vm/hex"
	"lanista/vm/state"
)

func (c *call) list(name string, v state.Value) state.List {
	items, ok := v.(state.List)
	if !ok && v != nil {
		c.failf("%s must be a list, not %s", name, state.Describe(v))
	}
	return items
}

// taken appends the hexes of the entrants in play.
func (c *call) taken(hexes []hex.Hex) []hex.Hex {
	for _, entrant := range c.Playing() {
		if h, ok := c.where(entrant.(state.Piece)); ok {
			hexes = append(hexes, h)
		}
	}
	return hexes
}

func arc(c call) (state.Value, error) {
	from, facing, turns := c.hex(0), c.facing(0), c.whole(1, -state.MaxNumber, state.MaxNumber)
	taken, hexes := c.taken(make([]hex.Hex, 0, 8)), make(state.List, 0, 6)
	affords := func(extraTurns, _ int) bool { return extraTurns == 0 }
	if c.arg(2) != nil {
		points := c.whole(2, -state.MaxNumber, state.MaxNumber)
		affords = func(extraTurns, cost int) bool { return extraTurns+cost <= points }
	}
	for _, by := range [...]int{0, -1, 1, -2, 2, 3} {
		h := from.Step(facing+by, 1)
		if cost := c.Board.Cost(h); cost != hex.Blocked && affords(max(0, max(by, -by)-turns), cost) && !slices.Contains(taken, h) {
			hexes = append(hexes, boxed(h))
		}
	}
	return hexes, c.err
}

func walk(c call) (state.Value, error) {
	w := hex.Walker{From: c.start(), Facing: c.facing(0), Points: c.whole(1, -state.MaxNumber, MaxReach), Unpaid: -1}
	halts := make([]hex.Hex, 0, 8)
	for _, item := range c.list("halt", c.arg(2)) {
		halts = append(halts, c.asHex("each item of halt", item))
	}
	if c.arg(3) != nil {
		w.Spare = c.whole(3, 0, MaxReach)
	}
	if c.arg(4) != nil {
		w.Unpaid = c.whole(4, 0, MaxReach)
	}
	taken := c.taken(make([]hex.Hex, 0, 8))
	columns, rows := c.Board.Size()
	c.spend(columns * rows / 16)
	// Each stride is held against the earlier ones into its hex, which are the more the more points there are.
	stride := stepsPerEdge + len(taken)/8 + len(halts)/4 + max(w.Points, 0)
	open := func(h hex.Hex) bool { return c.spend(stride) && !slices.Contains(taken, h) }
	halted := func(h hex.Hex) bool {
		return slices.ContainsFunc(halts, func(other hex.Hex) bool { return h.Distance(other) == 1 })
	}
	return list(c.Board.Walk(w, open, halted)), c.err
}

func nearest(c call) (state.Value, error) {
	from, best, least := c.hex(0), state.Value(nil), 0
	for _, item := range c.list("list", c.arg(1)) {
		if d := from.Distance(c.asHex("each item of the list", item)); best == nil || d < least {
			best, least = item, d
		}
	}
	return best, c.err
}

func closer(c call) (state.Value, error) {
	from, best, least := c.hex(0), state.Value(nil), 0
	way := c.towards(from, c.hex(1))
	_, now := way(from)
	for _, item := range c.list("choices", c.arg(2)) {
		if h, ok := item.(hex.Hex); ok {
			if enter, onward := way(h); enter != hex.Blocked && onward < now && (best == nil || enter+onward < least) {
				best, least = item, enter+onward
			}
		}
	}
	return best, c.err
}

func foesAt(c call) (state.Value, error) {
	p, ok := c.arg(0).(state.Piece)
	if !ok {
		c.failf("piece must be a piece, not %s", state.Describe(c.arg(0)))
		return nil, c.err
	}
	from, n := c.hex(0), c.whole(1, 0, state.MaxNumber)
	foes := slices.DeleteFunc(c.Foes(p), func(foe state.Value) bool {
		h, ok := c.where(foe.(state.Piece))
		return !ok || from.Distance(h) != n
	})
	return foes, c.err
}
