package best

import "math"

const (
	draw = 0.5

	tie          = 1e-10 // scores that are nearer than this are equal
	still        = 1e-14 // a loop has settled when no value moves by more
	mostSettling = 8_000_000_000
	mostResets   = 1000
)

func near(a, b float64) bool { return math.Abs(a-b) <= tie }

var errUnsettled = refuse("ui.best.circles")

func (s *Solution) solve() error {
	for id := range int32(len(s.nodes)) {
		if n := &s.nodes[id]; n.kind != end {
			n.value = draw
		}
		if s.nodes[id].kind == together {
			if err := s.tabulate(id, s.spend); err != nil {
				return err
			}
		}
	}
	s.sortLoops()
	stuck := make([]bool, len(s.nodes))
	for i := range s.loops {
		if err := s.solveLoop(i, stuck); err != nil {
			return err
		}
	}
	for _, step := range s.steps {
		if err := step.check(s.graph); err != nil {
			return err
		}
	}
	return nil
}

// spend counts the edges that were gone through.
func (s *Solution) spend(edges int) error {
	const perLook = 1 << 22
	before := s.settled
	if s.settled += int64(edges); s.settled > mostSettling {
		return errUnsettled
	} else if before/perLook != s.settled/perLook {
		return s.ctx.Err()
	}
	return nil
}

// solveLoop gives a component its values and its play. A value can keep itself up, by a circle of choices that each
// promise it and never collect it. Such nodes are found by trying to leave the loop, and start again from a draw.
func (s *Solution) solveLoop(i int, stuck []bool) error {
	ids, returns := s.loop(i)
	for range mostResets {
		for moved := true; moved; {
			most, edges := s.sweep(ids)
			if err := s.spend(edges); err != nil {
				return err
			}
			moved = returns && most > still
		}
		if s.leave(ids, stuck) {
			return nil
		}
	}
	return errUnsettled
}

// sweep works each node out from those that it leads to, and returns the most that any moved.
func (s *Solution) sweep(ids []int32) (most float64, edges int) {
	for _, id := range ids {
		n := &s.nodes[id]
		old := n.value
		switch {
		case n.kind == together && n.count > 1:
			n.value = s.steps[n.about].solve(s.graph, id)
			edges += 50 * int(n.count)
		case n.hidden && n.kind == choice: // its step has settled it
		case n.kind == choice:
			n.value = s.top(id)
		case n.kind != end:
			n.value = s.mean(id)
		}
		most, edges = max(most, math.Abs(n.value-old)), edges+int(n.count)
	}
	return most, edges
}

func (g *graph) mean(id int32) (value float64) {
	for _, e := range g.edgesOf(id) {
		value += float64(e.chance * (g.nodes[e.to].value - draw)) // the conversion forbids a fused multiply-add
	}
	return draw + value
}

// top returns the value of the best answer for the side that chooses.
func (g *graph) top(id int32) float64 {
	low, high := 1.0, 0.0
	for _, e := range g.edgesOf(id) {
		value := g.nodes[e.to].value
		low, high = min(low, value), max(high, value)
	}
	if g.nodes[id].side == 0 {
		return high
	}
	return low
}

// leave gives each choice a best answer that leads on out of the loop. It reports false if it had to take back a value.
func (s *Solution) leave(ids []int32, stuck []bool) (sound bool) {
	for _, id := range ids {
		stuck[id] = s.nodes[id].kind != end
	}
	for freed := true; freed; {
		freed = false
		for _, id := range ids {
			if stuck[id] && s.leads(id, stuck) {
				stuck[id], freed = false, true
			}
		}
	}
	sound = true
	for _, id := range ids {
		if n := &s.nodes[id]; stuck[id] && !n.hidden && !near(n.value, draw) {
			n.value, sound = draw, false
		}
		stuck[id] = false
	}
	return sound
}

// leads settles a node's play, and reports whether that can lead to a node that is not stuck.
func (s *Solution) leads(id int32, stuck []bool) bool {
	n := &s.nodes[id]
	if n.kind == together && n.count > 1 {
		return s.steps[n.about].leads(s.graph, id, stuck)
	} else if n.kind == choice && !n.hidden {
		return s.choose(id, stuck)
	}
	for _, e := range s.edgesOf(id) {
		if !stuck[e.to] && (e.chance > 0 || n.kind == choice) {
			return true
		}
	}
	return false
}

// choose takes the first best answer that leads on. A side that is behind would rather go round for ever, if it can.
func (s *Solution) choose(id int32, stuck []bool) (leads bool) {
	n, edges, top := &s.nodes[id], s.edgesOf(id), s.top(id)
	behind, pick := !near(n.value, draw) && n.value < draw == (n.side == 0), -1
	for i, e := range edges {
		edges[i].chance = 0
		if near(s.nodes[e.to].value, top) && (pick < 0 || stuck[e.to] == behind && stuck[edges[pick].to] != behind) {
			pick = i
		}
	}
	edges[pick].chance = 1
	return !stuck[edges[pick].to]
}
