package memo

import (
	"slices"
	"sync"
	"sync/atomic"

	"lanista/vm/turn"
)

// What the graph's parts cost, roughly, in bytes.
const (
	positionBytes = 370
	stopBytes     = 1500
	edgeBytes     = 80
)

// A tree's first probes, and the edges of its first leaves, are kept in the position itself.
const (
	nearProbes = 14
	nearExits  = 10
)

// A player earns each new position by coming to known ones, so a game that seldom repeats itself wastes little on them.
const (
	positionCredit = 16
	firstCredit    = 1024 * positionCredit
)

// A Stop is a place in the sequence of play, just before a hook.
type Stop struct {
	cursor turn.Cursor
	call   *turn.Call
}

// Hook returns the name of the hook that comes next.
func (s *Stop) Hook() string { return s.call.Hook }

// A position is a whole game between two hooks. It remembers its reads and formulas, and where each leaf leads.
type position struct {
	sure   atomic.Pointer[edge] // set if its hook leaves nothing to chance
	plan   atomic.Pointer[plan]
	exits  [nearExits]atomic.Pointer[edge]
	near   [nearProbes]atomic.Int32 // each a branch xor unknown, so that 0 is none
	far    atomic.Int32
	edges  atomic.Int32 // by leaf
	visits atomic.Int32
	tree   *tree // nil at the end of the game
	stop   *Stop
	state  string
	ending Ending
}

// An edge leads from a leaf to the next position.
type edge struct {
	to     *position
	ending *Ending // if it leads to the end of the game
	moves  int
	cost   int64
	passed []turn.Milestone // only if an inner game begins or ends
}

// A graph holds the positions that games have been in, each once. Goroutines share it.
type graph struct {
	*arena
	mu        sync.Mutex
	first     atomic.Pointer[edge]
	stops     map[string]*Stop
	positions map[positionKey]*position
	plans     map[planKey]*plan
	edges     sharedList[*edge]
}

type positionKey struct {
	stop  *Stop
	state string
}

func (g *graph) recall(at *position, o *op) (int32, bool) {
	if o.probe < nearProbes {
		key := at.near[o.probe].Load() ^ unknown
		return key, key != unknown
	}
	return g.find(at.far.Load(), o.probe<<1)
}

func (g *graph) remember(at *position, o *op, key int32) {
	if o.probe < nearProbes {
		at.near[o.probe].Store(key ^ unknown)
	} else if key != unknown && !g.spent() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.put(&at.far, o.probe<<1, key)
	}
}

// follow returns the edge from a position by a leaf, or nil if there is no room for it.
func (p *Player) follow(from *position, end *leaf) *edge {
	if end.id == 0 {
		return nil
	} else if end.exit >= nearExits {
		return p.edge(from, end)
	}
	exit := &from.exits[end.exit]
	e := exit.Load()
	if e == nil {
		e = p.edge(from, end)
		exit.Store(e)
	} else if e.ending == nil {
		if then := e.to.sure.Load(); then != nil && e.passed == nil && e.moves < longestEdge && p.graph.take(edgeBytes) {
			e = &edge{then.to, then.ending, e.moves + then.moves, e.cost + then.cost, then.passed}
			exit.Store(e)
		}
	}
	return e
}

// An edge takes in the hooks after it that leave nothing to chance, up to so many moves, since they may go in a circle.
const longestEdge = 200

func (p *Player) edge(from *position, end *leaf) *edge {
	g := p.graph
	if id, ok := g.find(from.edges.Load(), end.id<<1); ok {
		return p.edges.at(id)
	} else if g.spent() || p.credit < positionCredit {
		return nil
	}
	p.load(from)
	p.cursor.MoveTo(&from.stop.cursor)
	e := p.newEdge(end.writes)
	if e != nil {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.put(&from.edges, end.id<<1, g.edges.add(e))
	}
	return e
}

// newEdge moves on from where the walker is. It returns nil after a fault too, which is left to be met again.
func (p *Player) newEdge(writes []write) *edge {
	moves, before := p.cursor.Moves(), p.lineup.Layout.Work.Spent
	call, err := p.advance(writes)
	if p.loaded = nil; err != nil || !p.graph.take(edgeBytes+8*len(p.passed)) {
		return nil
	}
	e := &edge{to: p.position(call), moves: p.cursor.Moves() - moves, cost: int64(actCost*len(p.passed)) + int64(p.lineup.Layout.Work.Spent-before)}
	if slices.Contains(p.passed, turn.InnerBegan) || slices.Contains(p.passed, turn.Ended) {
		e.passed = slices.Clone(p.passed)
	}
	if p.loaded = e.to; e.to == nil {
		return nil
	} else if call == nil {
		e.ending = &e.to.ending
	}
	return e
}

// position returns the position that the walker is in, or nil if there is no room for it.
func (p *Player) position(call *turn.Call) *position {
	fresh := &position{}
	if call != nil {
		if fresh.tree = p.tree(call); fresh.tree == nil {
			return nil
		}
	}
	var ok bool
	if p.key, ok = p.pack(p.key[:0], p.values, p.start); !ok {
		return nil
	}
	g, bytes := p.graph, positionBytes+len(p.key)
	fresh.state = string(p.key)
	g.mu.Lock()
	defer g.mu.Unlock()
	if call != nil {
		fresh.stop = p.stop(call)
	} else {
		fresh.ending = Ending{slices.Clone(p.values), p.measure(p.values, nil)}
		bytes += 16*len(p.values) + 8*len(fresh.ending.Reading)
	}
	key := positionKey{fresh.stop, fresh.state}
	if g.positions[key] == nil && g.take(bytes) {
		g.positions[key], p.credit = fresh, p.credit-positionCredit-1
	}
	return g.positions[key]
}

func (p *Player) stop(call *turn.Call) *Stop {
	p.key = appendCall(p.cursor.AppendKey(p.key[:0]), call)
	stop := p.graph.stops[string(p.key)]
	if stop == nil {
		if stop = (&Stop{p.cursor.Copy(), call}); p.graph.take(stopBytes + 8*len(p.key)) {
			p.graph.stops[string(p.key)] = stop
		}
	}
	return stop
}

// load makes the walker's state that of a position. With none, the state is in hand already.
func (p *Player) load(at *position) {
	if at != nil && at != p.loaded {
		p.unpack(at.state, p.values, p.start)
		p.loaded = at
	}
}
