package memo

import (
	"errors"

	"lanista/vm"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// Size is about how many bytes a Memory should be given. It fills up and then stays as it is.
const Size = 32 << 20

// A Memory is all that the Players of one lineup have learnt. Goroutines share it.
type Memory struct {
	setup      vm.Setup
	dictionary *dictionary
	forest     *forest
	graph      *graph
}

// New returns an empty memory that holds about so many bytes.
func New(setup vm.Setup, bytes int) *Memory {
	return &Memory{
		setup: setup, dictionary: newDictionary(bytes / 16), forest: newForest(1+bytes/16, bytes/4),
		graph: &graph{arena: newArena(1+bytes/32, bytes*5/16), stops: map[string]*Stop{}, positions: map[positionKey]*position{}},
	}
}

// A Player plays whole games with bots, on one goroutine.
type Player struct {
	walker
	graph   *graph
	edges   view[*edge]
	loaded  *position // the one that the walker's state is that of
	luck    luck
	streams map[luckName]int32
	botLuck streamLuck
	cost    int64 // at least what the game so far counts toward the kernel's limits
	chanced bool  // the hook in hand has left something to chance
}

// Player returns a new player. It fails as vm.NewLineup does.
func (m *Memory) Player() (*Player, error) {
	p := &Player{graph: m.graph, edges: view[*edge]{shelf: &m.graph.edges}, streams: map[luckName]int32{}}
	return p, p.init(m.setup, m.dictionary, m.forest, p)
}

// Lineup returns the lineup that the player plays.
func (p *Player) Lineup() *vm.Lineup { return p.lineup }

// errPlain leaves a game to the kernel.
var errPlain = errors.New("this game must be played plainly")

// Play returns the state at the end of Lineup.Start(seed, number), or its fault.
// The state is not to be changed, and is good until the next Play.
//
// It tries the quickest way first: from position to position; then from hook to hook, which needs no
// room for positions; then, for a fault or a game near the safety limits, the kernel itself.
func (p *Player) Play(seed, number uint64) (state.Values, error) {
	p.cost = 0
	p.luck.reset(seed, number)
	if final := p.byPositions(); final != nil {
		return final, nil
	}
	p.cost, p.loaded = 0, nil
	p.luck.reset(seed, number)
	if p.byHooks() == nil {
		return p.values, nil
	}
	game := p.lineup.Start(seed, number)
	game.Quiet = true
	err := game.Run()
	return game.State().Store.(state.Values), err
}

// byPositions returns nil if the game leaves the graph. Merged positions do not count the passes of a repeat,
// so a game that is long enough to reach that limit leaves it too.
func (p *Player) byPositions() state.Values {
	e := p.graph.first.Load()
	if e == nil && !p.graph.spent() {
		p.begin()
		e = p.newEdge(nil)
		p.graph.first.Store(e)
	}
	for moves := 0; e != nil; e = p.leave(e.to) {
		if moves, p.cost = moves+e.moves, p.cost+e.cost; moves >= turn.MaxPasses || p.cost > safeCost {
			return nil
		}
		if e.to.final != nil {
			return e.to.final
		}
		if e.passed != nil {
			p.luck.follow(e.passed)
		}
	}
	return nil
}

// leave plays a position's hook, and returns the edge that it takes.
func (p *Player) leave(at *position) *edge {
	if e := at.sure.Load(); e != nil {
		return e
	}
	p.chanced = false
	end, err := p.hook(at.tree, at.stop.call, at)
	if err != nil {
		return nil
	}
	e := p.follow(at, end)
	if e != nil && !p.chanced {
		sure := *e
		sure.cost += end.cost.Load()
		at.sure.Store(&sure)
	}
	p.cost += end.cost.Load()
	return e
}

func (p *Player) byHooks() error {
	p.begin()
	var writes []write
	for {
		call, err := p.advance(writes)
		if p.cost += int64(actCost * len(p.passed)); p.cost > safeCost {
			return errPlain
		} else if call == nil {
			return err
		}
		p.luck.follow(p.passed)
		end, err := p.hook(p.tree(call), call, nil)
		if err != nil {
			return err
		}
		writes, p.cost = end.writes, p.cost+end.cost.Load()
	}
}

// hook walks a tree on the game's luck, and runs Lua if it comes to the tree's edge. t and at may be nil.
func (p *Player) hook(t *tree, call *turn.Call, at *position) (*leaf, error) {
	var last fork
	var link int32
	if t != nil {
		link = t.root.Load()
	}
	f, path := p.forest, p.path[:0]
	for link > 0 {
		o := p.ops.at(f.cells[link].Load())
		key, ok := int32(0), false
		if o.kind == rollsFew {
			stream := p.luck.next(o)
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
		path, last = append(path, key), fork{link, key, o}
		link = f.child(link, o, key)
	}
	if link < 0 {
		return p.leaves.at(-link), nil
	}
	p.path = path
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

func (p *Player) choose(o *op) (int32, error) {
	var ok bool
	if o.stream, ok = p.streams[o.luck]; !ok {
		if o.stream, ok = p.forest.stream(o.luck); !ok {
			return 0, errPlain
		}
		p.streams[o.luck] = o.stream
	}
	return p.chance(o, nil)
}

func (p *Player) chance(o *op, at *position) (int32, error) {
	stream := p.luck.next(o)
	p.chanced = true
	switch o.kind {
	case draws:
		return o.firstLike(stream.Pick(o.weights)), nil
	case asks:
		p.botLuck = streamLuck{stream: stream}
		key, err := p.answer(o, at)
		if key == noView {
			key = int32(p.botLuck.stream.Below(o.question.Count()))
		}
		return key, err
	case showsDice:
		total, faces := o.dice.Roll(&stream)
		return p.throw(o, total, faces), nil
	}
	return p.throw(o, o.dice.Total(&stream), nil), nil
}

// A position remembers a bot's answer if the bot rolled nothing and took no more instructions than this.
const quickBot = 2000

func (p *Player) answer(o *op, at *position) (int32, error) {
	if at != nil {
		if key, ok := p.graph.recall(at, o); ok {
			p.cost += quickBot
			return key, nil
		}
	}
	p.load(at)
	before := p.lua.Spent()
	key, err := p.consult(o, &p.botLuck)
	work := p.lua.Spent() - before
	if p.cost += int64(work); at != nil && err == nil && !p.botLuck.used && work <= quickBot {
		p.graph.remember(at, o, key)
	}
	return key, err
}
