package memo

import (
	"errors"
	"sync/atomic"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// Size is about how many bytes a Memory should be given. It fills up and then stays as it is.
const Size = 32 << 20

// A Memory is all that the Players of one lineup have learnt. Goroutines share it.
type Memory struct {
	setup      ruleset.Setup
	bytes      int
	players    atomic.Int32
	measure    Measure
	dictionary *dictionary
	forest     *forest
	graph      *graph
}

// A Measure appends to reading whatever is wanted of the state at the end of a game.
type Measure func(values state.Values, reading []float64) []float64

// An Ending is the end of a game. It is not to be changed, and is good until the Player's next game.
type Ending struct {
	Values  state.Values
	Reading []float64
}

// New returns an empty memory that holds about so many bytes.
func New(setup ruleset.Setup, bytes int, measure Measure) *Memory {
	return &Memory{
		setup: setup, bytes: bytes, measure: measure, dictionary: newDictionary(bytes / 16), forest: newForest(1+bytes/16, bytes/4),
		graph: &graph{
			arena: newArena(1+bytes/32, bytes*5/16),
			stops: map[string]*Stop{}, positions: map[positionKey]*position{}, plans: map[planKey]*plan{},
		},
	}
}

// A Player plays whole games with bots, on one goroutine.
type Player struct {
	walker
	graph   *graph
	edges   listReader[*edge]
	loaded  *position // the one that the walker's state is that of
	measure Measure
	ending  Ending
	drawn   []int32 // dice that a plan has thrown for the hook in hand
	luck    vm.Luck
	botLuck vm.BotLuck
	cost    int64 // at least what the game so far counts toward the kernel's limits
	credit  int   // for more positions
	records map[*turn.Call]*record
	chanced bool // the hook in hand has left something to chance
}

// Player returns a new player. It fails as Setup.Lineup does.
func (m *Memory) Player() (*Player, error) {
	p := &Player{graph: m.graph, measure: m.measure, credit: firstCredit, records: map[*turn.Call]*record{}, edges: listReader[*edge]{list: &m.graph.edges}}
	err := p.init(m.setup, m.dictionary, m.forest, p)
	if err == nil {
		// Each has a cache of its own, so past the fourth they get less and less.
		p.lineup.Layout.Cache.Room = min(state.CacheBytes, 2*m.bytes/max(int(m.players.Add(1)), 4))
	}
	return p, err
}

// errPlain leaves a game to the kernel.
var errPlain = errors.New("this game must be played plainly")

// A Runaway is the fault of a game that was probably never going to end.
type Runaway struct{ error }

func (r Runaway) Unwrap() error { return r.error }

// Play returns the end of Lineup.Start(seed, number), or its fault.
//
// It goes from position to position while the graph has them, and then from hook to hook.
// A game that meets a fault, or comes near the safety limits, is played again by the kernel itself.
func (p *Player) Play(seed, number uint64) (*Ending, error) {
	p.cost, p.lineup.Layout.Work.Spent = 0, 0
	p.luck.Start(seed, number)
	if ending, err := p.byPositions(); err == nil {
		return ending, nil
	} else if p.lineup.Layout.Work.Spend(0) != nil && errors.As(err, new(*fault.Fault)) {
		return nil, Runaway{err} // the kernel, which remembers nothing, would only take as long again to say so
	}
	game := p.lineup.Start(seed, number)
	game.Quiet = true
	if err := game.Run(); game.Runaway() {
		return nil, Runaway{err}
	} else if err != nil {
		return nil, err
	}
	return p.end(game.State().Store.(state.Values)), nil
}

func (p *Player) end(values state.Values) *Ending {
	p.ending = Ending{values, p.measure(values, p.ending.Reading[:0])}
	return &p.ending
}

// Merged positions do not count the passes of a repeat, so a game leaves the graph well before it could reach that limit.
const mostMoves = turn.MaxPasses / 2

func (p *Player) byPositions() (*Ending, error) {
	e := p.firstEdge()
	if e == nil {
		p.begin()
		return p.byHooks(nil)
	}
	for moves := 0; ; {
		if moves, p.cost = moves+e.moves, p.cost+e.cost; moves >= turn.MaxPasses || p.unsafe() {
			return nil, errPlain
		} else if e.ending != nil {
			return e.ending, nil
		}
		p.passLuck(e.passed)
		p.credit++
		at := e.to
		if e = at.sure.Load(); e != nil && moves < mostMoves {
			continue
		}
		end, err := p.leave(at)
		if err != nil {
			return nil, err
		}
		if e = p.follow(at, end); e == nil || moves >= mostMoves {
			p.load(at)
			p.cursor.MoveTo(&at.stop.cursor)
			p.cursor.Recount(moves)
			return p.byHooks(end.writes)
		} else if !p.chanced && p.graph.take(edgeBytes) {
			at.sure.Store(&edge{e.to, e.ending, e.moves, e.cost + end.cost.Load(), e.passed})
		}
	}
}

// unsafe reports whether so much of the game was remembered, and not worked out, that it may have passed a limit unseen.
func (p *Player) unsafe() bool {
	work := &p.lineup.Layout.Work
	return p.cost-int64(work.Spent) > int64(work.Most/2)
}

func (p *Player) firstEdge() *edge {
	e := p.graph.first.Load()
	if e == nil && !p.graph.spent() {
		p.begin()
		e = p.newEdge(nil)
		p.graph.first.Store(e)
	}
	return e
}

// leave plays a position's hook.
func (p *Player) leave(at *position) (end *leaf, err error) {
	if plan := at.plan.Load(); plan != nil {
		end = p.byPlan(plan)
	}
	if p.chanced = end != nil; end == nil {
		if end, err = p.hook(at.tree, at.stop.call, at); err != nil {
			return nil, err
		}
	}
	p.cost += end.cost.Load()
	return end, nil
}

// byHooks makes a hook's writes, and plays on to the end with no positions.
func (p *Player) byHooks(writes []write) (*Ending, error) {
	p.loaded = nil
	for {
		call, err := p.advance(writes)
		if p.cost += int64(actCost * len(p.passed)); err != nil {
			return nil, err
		} else if p.unsafe() {
			return nil, errPlain
		} else if call == nil {
			return p.end(p.values), nil
		}
		p.passLuck(p.passed)
		end, err := p.byRecord(call)
		if err != nil {
			return nil, err
		}
		writes, p.cost = end.writes, p.cost+end.cost.Load()
	}
}

// A record is a call's tree, and how well it has served lately.
type record struct {
	tree  *tree
	score int
}

// Once the forest is full, a tree is left alone that ends in Lua four times in five.
const (
	trust       = 256
	missesPaid  = 4
	mostRecords = 4096
)

func (p *Player) byRecord(call *turn.Call) (*leaf, error) {
	h := p.records[call]
	if h == nil {
		if len(p.records) == mostRecords {
			clear(p.records)
		}
		h = &record{p.tree(call), trust}
		p.records[call] = h
	}
	end, err := p.hook(h.tree, call, nil)
	if end != &p.unkept {
		h.score = min(h.score+missesPaid, trust)
	} else if h.score--; h.score == 0 {
		h.tree = nil
	}
	return end, err
}

// hook walks a tree on the game's luck, and runs Lua if it comes to the tree's edge. t and at may be nil.
func (p *Player) hook(t *tree, call *turn.Call, at *position) (*leaf, error) {
	var last fork
	var link int32
	if t != nil {
		link = t.root.Load()
	}
	f, drawn := p.forest, p.drawn
	p.path, p.drawn = p.path[:0], drawn[:0]
	for link > 0 {
		o := p.ops.at(f.cells[link].Load())
		key, ok := int32(0), false
		if o.kind == rollsFew && len(drawn) > 0 {
			key, drawn, ok, p.chanced = drawn[0], drawn[1:], true, true
		} else if o.kind == rollsFew {
			stream := p.luck.Next(&o.purpose)
			key, ok, p.chanced = int32(o.dice.Total(&stream))-o.low, true, true
		} else if at != nil && o.kind <= reckons {
			key, ok = p.graph.recall(at, o)
		}
		if !ok {
			var err error
			if key, err = p.branch(o, at); err != nil {
				return nil, err
			}
		}
		p.path, last = append(p.path, branch{o, key}), fork{link, key, o}
		link = f.child(link, o, key)
	}
	if link < 0 {
		end := p.leaves.at(-link)
		if at != nil && p.chanced {
			p.learn(at, end)
		}
		return end, nil
	}
	p.load(at)
	return p.run.explore(t, call, last)
}

func (p *Player) branch(o *op, at *position) (int32, error) {
	if o.kind > reckons {
		return p.chance(o, at)
	}
	p.load(at)
	key, err := p.probe(o)
	if at != nil && err == nil {
		p.graph.remember(at, o, key)
	}
	return key, err
}

func (p *Player) passLuck(passed []turn.Milestone) {
	for _, milestone := range passed {
		p.luck.Follow(milestone)
	}
}

func (p *Player) choose(o *op) (int32, error) { return p.chance(o, nil) }

func (p *Player) chance(o *op, at *position) (int32, error) {
	stream := p.luck.Next(&o.purpose)
	p.chanced = true
	switch o.kind {
	case draws:
		return o.firstLike(stream.Pick(o.weights)), nil
	case asks:
		p.botLuck.Stream = stream
		key, err := p.answer(o, at)
		return int32(p.botLuck.Settle(o.question, int(key))), err
	case showsDice:
		total, faces := o.dice.Roll(&stream)
		return p.throw(o, total, faces), nil
	}
	return p.throw(o, o.dice.Total(&stream), nil), nil
}

func (p *Player) answer(o *op, at *position) (int32, error) {
	if at != nil {
		if key, ok := p.graph.recall(at, o); ok {
			p.cost += quickBot
			return key, nil
		}
	}
	p.load(at)
	v, err := p.consult(o, &p.botLuck)
	if p.cost += int64(v.work); at != nil && v.fixed {
		p.graph.remember(at, o, v.key)
	}
	return v.key, err
}
