package best

import (
	"cmp"
	"slices"

	"lanista/cmd/internal/odds/memo"
)

// The matrix of one together step has at most so many cells.
const mostCells = 100_000

// A step is a together step as a matrix game. Each entrant's part depends on no other's, so a side's plan is an answer
// for each of its moments, and two plans lead to the positions after the step with fixed chances.
type step struct {
	inner []int32 // its nodes, each after those that it leads to
	plans [2][]plan
	mixes [2][]float64
	gap   float64
}

// A plan has an answer for each moment that it can lead to.
type plan []order

type order struct {
	moment  uint64
	answer  int32
	entrant int32
}

func (p plan) answer(moment uint64) int32 {
	for _, o := range p {
		if o.moment == moment {
			return o.answer
		}
	}
	return -1
}

var errWideStep = refuse("ui.best.wide")

// tabulate gives a together node an edge for each two plans. A step in which no Seat is asked stays a plain way through.
func (g *graph) tabulate(id int32, spend func(edges int) error) error {
	s, entry := &step{}, g.edgesOf(id)[0].to
	circles := s.gather(g, entry, map[int32]bool{})
	if !slices.ContainsFunc(s.inner, func(id int32) bool { return g.nodes[id].kind == choice }) {
		return nil
	} else if circles {
		return refuse("ui.best.repeats")
	}
	for side := range uint8(2) {
		if !s.list(g, side, nil) {
			return errWideStep
		}
	}
	if cells := len(s.plans[0]) * len(s.plans[1]); cells > mostCells || spend(4*cells*len(s.inner)) != nil {
		return cmp.Or(g.ctx.Err(), errWideStep)
	}
	links := []memo.Link{{To: entry, Chance: 1}}
	for _, row := range s.plans[0] {
		for _, column := range s.plans[1] {
			links = append(links, memo.Link{To: s.cell(g, [2]plan{row, column})})
		}
	}
	g.nodes[id].about, g.steps = int32(len(g.steps)), append(g.steps, s)
	if g.link(id, links...); g.bytes() > MaxBytes {
		return errLarge
	}
	return nil
}

// gather lists the step's nodes, and reports whether they go in a circle.
func (s *step) gather(g *graph, id int32, open map[int32]bool) (circles bool) {
	if isOpen, seen := open[id]; seen || !g.nodes[id].hidden {
		return isOpen
	}
	open[id] = true
	for _, e := range g.edgesOf(id) {
		circles = s.gather(g, e.to, open) || circles
	}
	open[id], s.inner = false, append(s.inner, id)
	return circles
}

func (g *graph) momentOf(id int32) uint64 { return g.asked[g.nodes[id].about].moment }

// spread sends a chance of 1 through the step. At each node that it reaches, share gives each edge's part.
// It returns what comes out.
func (s *step) spread(g *graph, share func(id int32, answer int32, reached float64) float64) (exits []memo.Link) {
	inside := []memo.Link{{To: s.inner[len(s.inner)-1], Chance: 1}}
	for _, id := range slices.Backward(s.inner) {
		at := slices.IndexFunc(inside, func(l memo.Link) bool { return l.To == id })
		if at < 0 {
			continue
		}
		reached := inside[at].Chance
		inside = slices.Delete(inside, at, at+1)
		for i, e := range g.edgesOf(id) {
			if g.nodes[id].kind == choice {
				e.chance = share(id, int32(i), reached)
			}
			if e.chance > 0 && g.nodes[e.to].hidden {
				inside = addLink(inside, e.to, float64(reached*e.chance))
			} else if e.chance > 0 {
				exits = addLink(exits, e.to, float64(reached*e.chance))
			}
		}
	}
	return exits
}

func addLink(links []memo.Link, to int32, chance float64) []memo.Link {
	if i := slices.IndexFunc(links, func(l memo.Link) bool { return l.To == to }); i >= 0 {
		links[i].Chance += chance
		return links
	}
	return append(links, memo.Link{To: to, Chance: chance})
}

func certain(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

// list adds all of a side's plans that begin so, and reports false if they are too many.
func (s *step) list(g *graph, side uint8, begun plan) bool {
	next := int32(-1)
	s.spread(g, func(id, answer int32, _ float64) float64 {
		if g.nodes[id].side != side {
			return certain(answer == 0) // any will do, since the parts are independent
		}
		planned := begun.answer(g.momentOf(id))
		if planned < 0 && next < 0 {
			next = id
		}
		return certain(answer == planned)
	})
	if next < 0 {
		s.plans[side] = append(s.plans[side], begun)
		return len(s.plans[side]) <= mostCells
	}
	for answer := range g.nodes[next].count {
		if !s.list(g, side, append(slices.Clip(begun), order{g.momentOf(next), answer, int32(g.questionOf(next).entrant)})) {
			return false
		}
	}
	return true
}

// cell returns the node that two plans lead to.
func (s *step) cell(g *graph, plans [2]plan) int32 {
	exits := s.spread(g, func(id, answer int32, _ float64) float64 {
		return certain(answer == plans[g.nodes[id].side].answer(g.momentOf(id)))
	})
	if len(exits) == 1 {
		return exits[0].To
	}
	return g.link(g.add(node{value: draw}), exits...)
}

func (s *step) matrix(g *graph, id int32) Matrix {
	cells := g.edgesOf(id)[1:]
	scores := make([]float64, len(cells))
	for i, e := range cells {
		scores[i] = g.nodes[e.to].value
	}
	return slices.Collect(slices.Chunk(scores, len(s.plans[1])))
}

// solve finds the mix of each side, and returns the step's value.
func (s *step) solve(g *graph, id int32) float64 {
	m := s.matrix(g, id)
	s.mixes = m.Mixes()
	low, high := m.Bounds(s.mixes)
	s.gap = high - low
	return (low + high) / 2
}

// leads is as Solution.leads. If the mixes only go round, it takes any saddle point that leads on.
func (s *step) leads(g *graph, id int32, stuck []bool) bool {
	defer s.behave(g)
	cells, width := g.edgesOf(id)[1:], len(s.plans[1])
	for i, e := range cells {
		if !stuck[e.to] && s.mixes[0][i/width]*s.mixes[1][i%width] > 0 {
			return true
		}
	}
	m := s.matrix(g, id)
	for i, e := range cells {
		if stuck[e.to] {
			continue
		}
		mixes := m.pure(i/width, i%width)
		if low, high := m.Bounds(mixes); near(low, high) {
			s.mixes = mixes
			return true
		}
	}
	return false
}

// behave turns the mixes of plans into a chance for each answer at each moment, and values the inner nodes by those.
func (s *step) behave(g *graph) {
	for _, id := range s.inner {
		if n := &g.nodes[id]; n.kind == choice {
			edges, total := g.edgesOf(id), 0.0
			for i := range edges {
				edges[i].chance = 0
			}
			for i, chance := range s.mixes[n.side] {
				if answer := s.plans[n.side][i].answer(g.momentOf(id)); answer >= 0 {
					edges[answer].chance, total = edges[answer].chance+chance, total+chance
				}
			}
			if total == 0 { // its own play never comes here
				edges[0].chance = 1
			}
			for i := range edges {
				edges[i].chance /= cmp.Or(total, 1)
			}
		}
		g.nodes[id].value = g.mean(id)
	}
}

// check refuses a mix that is not accurate, or that two of one side could follow only by seeing each other's orders.
func (s *step) check(g *graph) error {
	if s.gap > 100*tie {
		return refuse("ui.best.inexact")
	}
	for side, mix := range s.mixes {
		usual, mixer := s.plans[side][slices.Index(mix, slices.Max(mix))], int32(-1)
		for i, p := range s.plans[side] {
			for _, o := range p {
				if mix[i] == 0 || usual.answer(o.moment) == o.answer {
					continue
				} else if mixer >= 0 && mixer != o.entrant {
					return refuse("ui.best.team", "one", g.setup.Entrants[mixer].Name, "other", g.setup.Entrants[o.entrant].Name)
				}
				mixer = o.entrant
			}
		}
	}
	return nil
}
