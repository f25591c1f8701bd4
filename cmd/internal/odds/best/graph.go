package best

import (
	"context"
	"hash/maphash"

	"lanista/cmd/internal/odds/memo"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
)

type kind uint8

// The kinds of node.
const (
	luck     kind = iota
	tick          // a round begins, whose counter is forgotten
	end           // about is an index into readings
	choice        // about is an index into asked
	together      // about is an index into steps; the first edge leads into the step, and the rest are its matrix
)

// A node is a point in a game. None has a pointer, so that millions cost the collector nothing.
type node struct {
	value        float64 // the score of side 0
	first, count int32   // of its edges
	about        int32
	kind         kind
	side         uint8 // that chooses
	hidden       bool  // it is inside a together step
}

// An edge leads on from a node. At a choice there is one for each answer, and chance is best play's.
type edge struct {
	to     int32
	bot    float32
	chance float64
}

// An asking is what a choice node is about.
type asking struct {
	moment   uint64 // the same for the nodes of a together step that differ only in others' orders
	question int32
	state    int32 // where its packed state ends
}

// A graph is every position that a game can reach. Node 0 is its start.
type graph struct {
	Options
	ctx      context.Context
	setup    ruleset.Setup
	explorer *memo.Explorer
	lineup   *vm.Lineup
	sides    []uint8 // by entrant
	rounds   bool    // counters with no limit are kept
	seed     maphash.Seed

	nodes     []node
	edges     []edge
	readings  [][]float64
	asked     []asking
	questions []question
	states    []byte
	varies    []bool // by slot: it differs from one question to another
	moments   []moment
	steps     []*step
}

// A question is one that a Seat answers.
type question struct {
	*vm.Question
	entrant int
}

func (g *graph) edgesOf(id int32) []edge {
	n := &g.nodes[id]
	return g.edges[n.first : n.first+n.count]
}

func (g *graph) questionOf(id int32) question {
	return g.questions[g.asked[g.nodes[id].about].question]
}

func (g *graph) add(n node) int32 {
	g.nodes = append(g.nodes, n)
	return int32(len(g.nodes) - 1)
}

// link gives a node its edges.
func (g *graph) link(id int32, links ...memo.Link) int32 {
	n := &g.nodes[id]
	n.first, n.count = int32(len(g.edges)), int32(len(links))
	for _, l := range links {
		if n.kind == choice {
			g.edges = append(g.edges, edge{to: l.To, bot: float32(l.Chance)})
		} else {
			g.edges = append(g.edges, edge{to: l.To, chance: l.Chance})
		}
	}
	return id
}

// bytes returns about how much memory the graph and its indexes take.
func (g *graph) bytes() int {
	return 64*len(g.nodes) + 16*(len(g.edges)+len(g.moments)+len(g.asked)) + len(g.states) + 100*len(g.readings) + 500*len(g.questions) + 200*len(g.steps)
}

// sortLoops finds the strongly connected components, by Tarjan's method with a stack of its own.
func (s *Solution) sortLoops() {
	const sorted = 1<<31 - 1
	type visit struct{ id, number, next, finished int32 }
	low, count := make([]int32, len(s.nodes)), int32(1)
	low[0], s.order = count, make([]int32, 0, len(s.nodes))
	var finished []int32
	for path := []visit{{number: count}}; len(path) > 0; {
		v := &path[len(path)-1]
		if edges := s.edgesOf(v.id); int(v.next) < len(edges) {
			if to := edges[v.next].to; low[to] == 0 {
				count++
				low[to], path = count, append(path, visit{to, count, 0, int32(len(finished))})
			} else {
				low[v.id], v.next = min(low[v.id], low[to]), v.next+1
			}
			continue
		}
		if finished, path = append(finished, v.id), path[:len(path)-1]; low[v.id] == v.number {
			for _, id := range finished[v.finished:] {
				low[id], s.order = sorted, append(s.order, id)
			}
			finished, s.loops = finished[:v.finished], append(s.loops, int32(len(s.order)))
		}
	}
}

// loop returns the nodes of a component, and whether play can come back to them.
func (s *Solution) loop(i int) (ids []int32, returns bool) {
	if ids = s.order[:s.loops[i]]; i > 0 {
		ids = ids[s.loops[i-1]:]
	}
	for _, e := range s.edgesOf(ids[0]) {
		returns = returns || e.to == ids[0]
	}
	return ids, returns || len(ids) > 1
}
