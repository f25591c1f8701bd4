package board

import (
	"lanista/vm/hex"
	"lanista/vm/state"
)

func terrain(c call) (state.Value, error) {
	if t := c.Board.Terrain(c.hex(0)); t != nil {
		return t.Row, c.err
	}
	return nil, c.err
}

func cost(c call) (state.Value, error) {
	if points := c.Board.Cost(c.hex(0)); points != hex.Blocked {
		return points, c.err
	}
	return nil, c.err
}

func sees(c call) (state.Value, error) {
	a, b := c.ends()
	if c.err != nil {
		return nil, c.err
	}
	c.spend(stepsPerEdge * a.Distance(b))
	return c.Board.Sees(a, b), nil
}

// A measure gives the points to enter a hex, which may be hex.Blocked, and those from there to some goal.
type measure func(hex.Hex) (enter, onward int)

// towards measures over the terrain, whoever stands on it. With no terrain, or no way, it measures in a straight line.
func (c *call) towards(from, goal hex.Hex) measure {
	if !c.Board.HasTerrain() {
		return func(h hex.Hex) (int, int) { return 1, h.Distance(goal) }
	}
	// One search from the goal serves all. It pays for the far hex in place of the goal, which counts here as 1.
	back := c.Board.Costs(goal, c.ground().cost)
	if back(from) == hex.Blocked {
		return func(h hex.Hex) (int, int) { return c.Board.Cost(h), h.Distance(goal) }
	}
	return func(h hex.Hex) (int, int) {
		if back(h) == hex.Blocked {
			return hex.Blocked, 0
		} else if h == goal {
			return 0, 0
		}
		return c.Board.Cost(h), back(h) - c.Board.Cost(h) + 1
	}
}
