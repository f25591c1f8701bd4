package memo

import "sync/atomic"

// A position is given a plan once it has been left so often: where few are seen twice, plans would only cost.
const planFrom = 3

// A plan is a tree with its reads and formulas left out, and only small dice left in. The positions that agree
// on the tree's first probes share it. It is small enough to stay in the processor's cache, where the tree is not.
type plan struct {
	root   atomic.Int32 // a link, into the graph's cells
	probes int32        // how many its positions agree on
	usual  []*op        // the dice of its first path
}

type planKey struct {
	tree    *tree
	probes  int32
	answers [nearProbes]int32
}

// byPlan returns nil if it comes to the plan's edge, and leaves the dice thrown so far in p.drawn.
func (p *Player) byPlan(plan *plan) *leaf {
	cells, drawn := p.graph.cells, p.drawn[:0]
	link := plan.root.Load()
	for i := 0; link > 0; i++ {
		// Guessing the op lets the processor throw the die while the node is still on its way from memory.
		var o *op
		if i < len(plan.usual) {
			o = plan.usual[i]
		}
		if id := cells[link].Load(); o == nil || o.id != id {
			o = p.ops.at(id)
		}
		stream := p.luck.Next(&o.purpose)
		key := int32(o.dice.Total(&stream)) - o.low
		drawn, link = append(drawn, key), cells[link+1+key].Load()
	}
	if link < 0 {
		return p.leaves.at(-link)
	}
	p.drawn = drawn
	return nil
}

// learn adds the path just walked to a position's plan, if a plan can hold it.
func (p *Player) learn(at *position, end *leaf) {
	var probes int32
	for _, step := range p.path {
		if o := step.op; o.kind <= reckons && o.probe < nearProbes {
			probes = max(probes, o.probe+1)
		} else if o.kind != rollsFew {
			return
		}
	}
	plan := at.plan.Load()
	if plan == nil && at.visits.Add(1) < planFrom || p.graph.spent() {
		return
	} else if plan == nil || plan.probes < probes {
		plan = p.planFor(at)
		at.plan.Store(plan)
	}
	if plan != nil {
		p.graph.extend(plan, p.path, end)
	}
}

// planFor works out all the first probes of a position's tree, and finds the plan for those answers.
func (p *Player) planFor(at *position) *plan {
	probes := p.forest.firstProbes(at.tree)
	key := planKey{tree: at.tree, probes: int32(len(probes))}
	for i, o := range probes {
		answer, ok := p.graph.recall(at, o)
		if !ok && o.kind != asks {
			var err error
			if answer, err = p.branch(o, at); err != nil {
				answer = unknown // no path that is learnt has it
			}
		}
		if o.kind != asks {
			key.answers[i] = answer
		}
	}
	g := p.graph
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.plans[key] == nil && g.take(2*entryBytes+8*len(p.path)) {
		g.plans[key] = &plan{probes: key.probes}
		for _, step := range p.path {
			if step.op.kind == rollsFew {
				g.plans[key].usual = append(g.plans[key].usual, step.op)
			}
		}
	}
	return g.plans[key]
}

func (g *graph) extend(plan *plan, path []branch, end *leaf) {
	g.mu.Lock()
	defer g.mu.Unlock()
	link := &plan.root
	for _, step := range path {
		if step.op.kind != rollsFew {
			continue
		}
		if link.Load() == 0 {
			node := g.claim(1 + step.op.span)
			if node == 0 {
				return
			}
			g.cells[node].Store(step.op.id)
			link.Store(node)
		}
		link = &g.cells[link.Load()+1+step.key]
	}
	link.Store(-end.id)
}
