package memo

import (
	"errors"
	"fmt"
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// These wrap vm.ErrStop, so that they pass through Lua as they are.
var (
	// ErrTooLarge says that a hook has too many ways to go through.
	ErrTooLarge   = fmt.Errorf("too large: %w", vm.ErrStop)
	errNegligible = fmt.Errorf("negligible: %w", vm.ErrStop)
)

// The room that an Explorer has. When its trees fill up, it forgets them.
const (
	explorerCells = 4 << 20
	explorerTrees = 48 << 20
	explorerCodes = 192 << 20
	mapperRoom    = 5 // times as much for new trees, where every answer is followed
)

// What things count toward Work, in about the nanoseconds that they take.
const (
	nodeWork        = 15
	wayWork         = 200
	probeWork       = 250
	runWork         = 2000
	instructionWork = 30
	moveWork        = 60
	slotWork        = 8
	workPerLook     = 1_000_000
)

// An Explorer finds all that can follow a position, on one goroutine.
type Explorer struct {
	walker
	forks
	// Work is the effort spent so far. It is the same on every machine.
	Work int64
	// Check is called now and then. An error from it stops Expand.
	Check func() error

	halted   error
	nextLook int64
	spent    int // Lua instructions that have been counted
	throws   map[throwKey]ways
	stop     *Stop
	current  *tree
	visit    uint32
	notes    []note    // by op
	chances  []float64 // by leaf
	ends     []int32
	lost     float64
	turn     dice.Key
	before   state.Values
	arrival  Arrival
}

// A note is what an op gave in one visit to a position.
type note struct {
	visit uint32
	key   int32
	ways  ways
}

// An Arrival is where one way through a hook leads. It is good only until the next.
type Arrival struct {
	Chance float64
	Values state.Values
	Done   bool
	Rounds int // how many were forgotten on the way
	// Unless the game is done: Progress sorts by the sequence of play, and Stop and State are equal for equals.
	Progress, Stop, State []byte

	cursor *turn.Cursor
	call   *turn.Call
	passed []turn.Milestone
}

// Keep returns the place in the sequence, to be given to Expand.
func (a *Arrival) Keep() *Stop { return &Stop{a.cursor.Copy(), a.call} }

// NewExplorer returns an explorer. It fails as Setup.Lineup does.
func NewExplorer(setup ruleset.Setup) (*Explorer, error) {
	e := &Explorer{throws: map[throwKey]ways{}}
	return e, e.init(setup, newDictionary(explorerCodes), newForest(explorerCells, explorerTrees), e)
}

// Lineup returns the lineup that is explored.
func (e *Explorer) Lineup() *vm.Lineup { return e.lineup }

// Start returns the first position of the game.
func (e *Explorer) Start() (*Arrival, error) {
	e.begin()
	arrival, err := e.arrive(nil, 1)
	return arrival, e.unwrap(err)
}

// Expand yields each different end of a position's hook, and returns the chance that it left unresolved.
func (e *Explorer) Expand(stop *Stop, packed string, yield func(*Arrival)) (unresolved float64, err error) {
	e.unpack(packed, e.values, e.start)
	if err = e.findAllEnds(stop); err != nil {
		return 0, err
	}
	e.before = append(e.before[:0], e.values...)
	for i, id := range e.ends {
		if i > 0 {
			copy(e.values, e.before)
		}
		e.cursor.MoveTo(&stop.cursor)
		arrival, err := e.arrive(e.leaves.at(id).writes, e.chances[id])
		if err != nil {
			return 0, e.unwrap(err)
		}
		yield(arrival)
	}
	return e.lost, nil
}

// findAllEnds is findEnds, with new trees if the old ones fill up.
func (e *Explorer) findAllEnds(stop *Stop) error {
	err := e.findEnds(stop)
	if errors.Is(err, errFull) {
		room := 1
		if e.mapper != nil {
			room = mapperRoom
		}
		e.enter(newForest(room*explorerCells, room*explorerTrees))
		err = e.findEnds(stop)
	}
	if errors.Is(err, errFull) {
		return ErrTooLarge
	}
	return e.unwrap(err)
}

// unwrap gives back the error of Check, which passed through Lua as ErrTooLarge.
func (e *Explorer) unwrap(err error) error {
	if e.halted != nil {
		return e.halted
	}
	return err
}

func (e *Explorer) arrive(writes []write, chance float64) (*Arrival, error) {
	moves := e.cursor.Moves()
	call, err := e.advance(writes)
	if e.Work += int64(moveWork*(e.cursor.Moves()-moves+4) + slotWork*len(e.values)); err != nil {
		return nil, err
	}
	a := &e.arrival
	a.Chance, a.Values, a.Done, a.cursor, a.call = chance, e.values, call == nil, &e.cursor, call
	if a.Rounds, a.passed = e.forgetRound(), e.passed; !a.Done {
		a.Progress = e.cursor.AppendProgress(a.Progress[:0], e.values[state.Round].(int))
		a.Stop = appendCall(e.cursor.AppendKey(a.Stop[:0]), call)
		e.Work += int64(slotWork * len(a.Stop))
		var ok bool
		if a.State, ok = e.pack(a.State[:0], e.values, e.start); !ok {
			return nil, ErrTooLarge
		}
	}
	e.renew()
	return a, e.look()
}

// renew gives what comes next the work of a whole game. What was done brings the next look nearer.
func (e *Explorer) renew() {
	e.nextLook -= instructionWork * int64(e.lineup.Layout.Work.Spent)
	e.lineup.Layout.Work.Spent = 0
}

func (e *Explorer) look() error {
	e.Work, e.spent = e.Work+instructionWork*int64(e.lua.Spent()-e.spent), e.lua.Spent()
	if e.Work >= e.nextLook && e.Check != nil {
		if e.nextLook, e.halted = e.Work+workPerLook, e.Check(); e.halted != nil {
			return ErrTooLarge
		}
	}
	return nil
}

var errFull = errors.New("the trees are full")

// findEnds finds the chance of each leaf of a stop's hook.
func (e *Explorer) findEnds(stop *Stop) error {
	for _, id := range e.ends {
		e.chances[id] = 0
	}
	e.stop, e.ends, e.lost, e.path = stop, e.ends[:0], 0, e.path[:0]
	e.visit, e.links, e.first = e.visit+1, e.links[:0], 0
	if e.current = e.tree(stop.call); e.current == nil {
		return errFull
	}
	return e.descend(fork{}, 1)
}

func (e *Explorer) linkAt(at fork) int32 {
	if at.node == 0 {
		return e.current.root.Load()
	}
	return e.forest.child(at.node, at.op, at.key)
}

// descend goes through all that hangs from a fork, which the path leads to.
func (e *Explorer) descend(at fork, chance float64) error {
	link := e.linkAt(at)
	if chance < negligible {
		e.lost += chance
		return nil
	} else if link == 0 {
		if err := e.grow(at); err != nil {
			return err
		}
		link = e.linkAt(at)
	}
	if e.Work += nodeWork; link > 0 {
		return e.branchOut(link, chance)
	} else if link == 0 {
		return errFull
	} else if e.mapper != nil {
		return e.meet(-link, chance)
	}
	for int(-link) >= len(e.chances) {
		e.chances = append(e.chances, 0)
	}
	if e.chances[-link] == 0 {
		e.ends = append(e.ends, -link)
	}
	e.chances[-link] += chance
	return nil
}

func (e *Explorer) grow(at fork) error {
	e.Work += runWork
	if _, err := e.run.explore(e.current, e.stop.call, at); err != nil {
		return err
	}
	e.renew()
	return e.look()
}

func (e *Explorer) branchOut(node int32, chance float64) error {
	o := e.ops.at(e.forest.cells[node].Load())
	if e.isOpen(o) {
		return e.branchOpen(node, o, chance)
	}
	n, err := e.noteOf(o)
	if err != nil {
		return err
	}
	depth := len(e.path)
	if o.kind <= reckons {
		e.path = append(e.path, branch{o, n.key})
		return e.descend(fork{node, n.key, o}, chance)
	}
	e.lost += float64(chance * n.ways.lost) // the conversion forbids a fused multiply-add
	for _, way := range n.ways.all {
		e.path = append(e.path[:depth], branch{o, way.key})
		if err := e.descend(fork{node, way.key, o}, chance*way.chance); err != nil {
			return err
		}
	}
	return nil
}

// noteOf works an op out, once for each visit.
func (e *Explorer) noteOf(o *op) (*note, error) {
	if int(o.id) >= len(e.notes) {
		e.notes = slices.Grow(e.notes, int(o.id)+1)[:o.id+1]
	}
	n := &e.notes[o.id]
	if n.visit == e.visit {
		return n, nil
	}
	if e.renew(); e.look() != nil {
		return n, ErrTooLarge
	}
	var err error
	if n.visit, e.Work = e.visit, e.Work+probeWork; o.kind > reckons {
		n.ways, err = e.waysOf(o)
	} else if n.key, err = e.probe(o); n.key == unknown {
		err = ErrTooLarge
	}
	if err != nil && !errors.Is(err, vm.ErrStop) {
		// Let the hook meet the fault itself, which gives it its line.
		if _, placed := e.run.explore(nil, e.stop.call, fork{}); placed != nil {
			err = placed
		}
	}
	return n, err
}

// choose takes any branch for a run that is past its path. descend comes back for the others.
func (e *Explorer) choose(o *op) (int32, error) {
	// Always the first would never leave a loop such as "roll again on a 1".
	e.turn = e.turn.With(1)
	stream := e.turn.Stream()
	if e.isOpen(o) {
		return int32(stream.Below(o.question.Count())), nil
	}
	found, err := e.waysOf(o)
	if err != nil {
		return 0, err
	} else if len(found.all) == 0 {
		return 0, ErrTooLarge
	}
	return found.all[stream.Below(len(found.all))].key, nil
}
