package memo

import (
	"fmt"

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
	firstCells    = 1 << 17 // most games need no more, and would take longer to clear the rest than to be solved
	explorerCells = 4 << 20
	explorerTrees = 48 << 20
	explorerCodes = 192 << 20
	mapperRoom    = 5 // times as much for new trees, where every answer is followed
)

// What things count toward Work, in about the nanoseconds that they take.
const (
	nodeWork        = 15
	fallWork        = 4 // for each roll of it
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
	descent
	forks
	// Work is the effort spent so far. It is the same on every machine.
	Work int64
	// Check is called now and then. An error from it stops Expand.
	Check func() error

	halted    error
	nextLook  int64
	spent     int // Lua instructions that have been counted
	throws    map[throwKey]ways
	deals     map[deal]ways
	dealtWays int
	turn      dice.Key
	before    state.Values
	arrival   Arrival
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

// NewExplorer returns an explorer, which begins with what it can use of shared, if that is not nil.
// It fails as Setup.Lineup does.
func NewExplorer(setup ruleset.Setup, shared *Shared) (*Explorer, error) {
	lineup, err := quietly(setup)
	if err != nil {
		return nil, err
	}
	return newExplorer(lineup, shared.take(lineup)), nil
}

// Helper returns an explorer for another goroutine. The two learn together, and can expand one another's positions.
func (e *Explorer) Helper() (*Explorer, error) {
	setup := *ruleset.Of(e.lineup)
	setup.Interpreter = nil
	lineup, err := quietly(setup)
	if err != nil {
		return nil, err
	}
	e.lore.helped.Store(true)
	return newExplorer(lineup, e.lore), nil
}

func newExplorer(lineup *vm.Lineup, l *lore) *Explorer {
	e := &Explorer{throws: map[throwKey]ways{}, deals: map[deal]ways{}}
	e.ready(lineup, l.dictionary, l.replace(nil, func() *forest { return newForest(firstCells, explorerTrees) }), e)
	if vague, err := e.lua.VagueInterpreter(l.note); err == nil { // the scripts may be too large to be compiled so
		e.vague = vague
	}
	e.lore = l
	return e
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
	if err = e.findEnds(stop); err != nil {
		return 0, err
	}
	return e.lost, e.yieldEnds(yield)
}

func (e *Explorer) yieldEnds(yield func(*Arrival)) error {
	e.before = append(e.before[:0], e.values...)
	for i, end := range e.ends {
		if i > 0 {
			copy(e.values, e.before)
		}
		e.cursor.MoveTo(&e.stop.cursor)
		arrival, err := e.arrive(e.leaves.at(end.leaf).writes, end.chance)
		if err != nil {
			return e.unwrap(err)
		}
		yield(arrival)
	}
	return nil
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
	spent := e.lua.Spent()
	if e.vague != nil {
		spent += e.vague.Spent()
	}
	e.Work, e.spent = e.Work+instructionWork*int64(spent-e.spent), spent
	if e.Work >= e.nextLook && e.Check != nil && e.halted == nil {
		e.nextLook, e.halted = e.Work+workPerLook, e.Check()
	}
	if e.halted != nil {
		return ErrTooLarge
	}
	return nil
}
