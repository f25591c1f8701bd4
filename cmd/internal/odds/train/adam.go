package train

import "math"

// A gradient says how the loss grows with each weight. Few rows have any, so it keeps only those.
type gradient struct {
	rows  []row
	which []int32 // the network's row for each of rows
	where []int32 // by the network's row: one more than its place in rows, or 0
}

// reset empties the gradient, for a network of so many rows.
func (g *gradient) reset(rows int) {
	for _, r := range g.which {
		g.where[r] = 0
	}
	g.rows, g.which = g.rows[:0], g.which[:0]
	g.where = append(g.where, make([]int32, rows-len(g.where))...)
}

// at returns the gradient of a row, which is good until the next call.
func (g *gradient) at(r int32) *row {
	if g.where[r] == 0 {
		g.rows, g.which = append(g.rows, row{}), append(g.which, r)
		g.where[r] = int32(len(g.rows))
	}
	return &g.rows[g.where[r]-1]
}

func (g *gradient) spread(features []feature, byUnit *row, first int) {
	for _, f := range features {
		if f.row != 0 {
			g.at(f.row).addTimes(f.size, byUnit, first)
		}
	}
}

func (g *gradient) add(other *gradient) {
	for i, r := range other.which {
		g.at(r).addTimes(1, &other.rows[i], units)
	}
}

// How fast Adam forgets a weight's gradients, and their squares.
const forgetMean, forgetSquare = 0.1, 0.001

// Moments are Adam's memory of one row. Each row keeps its own time, since most features are seldom met.
type moments struct {
	mean, square         row
	meanFull, squareFull float32 // what those would be if every gradient had been 1
}

func (m *moments) step(weights, by *row, rate float32) {
	m.meanFull += float32(forgetMean * (1 - m.meanFull))
	m.squareFull += float32(forgetSquare * (1 - m.squareFull))
	rate = rate * root(m.squareFull) / m.meanFull
	for u, g := range by {
		if g != 0 {
			m.mean[u] += float32(forgetMean * (g - m.mean[u]))
			m.square[u] += float32(forgetSquare * (float32(g*g) - m.square[u]))
			weights[u] -= rate * m.mean[u] / (root(m.square[u]) + 1e-7)
		}
	}
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }
