package memo

import (
	"errors"
	"slices"

	"lanista/vm"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// An open question may have so many choices, and come after so many reads, rolls and answers in its hook.
const (
	mostChoices = 10_000
	deepestFork = 2000
)

// A Mapper makes a graph of a game in which some questions are left open. It gives each node a number.
type Mapper interface {
	// Open reports whether every answer to a question is to be followed.
	Open(q *vm.Question, values state.Values) bool
	// Arrive returns the node of a position.
	Arrive(*Arrival) int32
	// Chance returns a node that leads each of some ways, which are good only for the call.
	Chance([]Link) int32
	// Choice returns the node of an open question.
	Choice(*Choice) (int32, error)
}

// A Link leads to a node, with some chance.
type Link struct {
	To     int32
	Chance float64
}

// A Choice is an open question in the hook in hand. It is good only for one call.
type Choice struct {
	*vm.Question
	Values state.Values // as the hook has left them so far
	Inputs []vm.Input
	Links  []Link // by answer, with the chance that the bot gives it; all 0 if the bot cannot tell
}

// forks is what an Explorer needs to map hooks.
type forks struct {
	mapper Mapper
	links  []Link // a stack: those of each chance node in progress
	first  int    // where those of the innermost begin
	met    []meeting
	inputs []vm.Input
}

// A meeting is where a leaf led in one visit to a position, and its latest place among the links.
type meeting struct {
	visit uint32
	node  int32
	link  int
}

// Cursor returns the place in the sequence.
func (s *Stop) Cursor() *turn.Cursor { return &s.cursor }

// Alone returns the entrant whose part of a together step this is, or else state.Game.
func (s *Stop) Alone() state.Piece { return s.call.Alone }

// Together reports whether the position is in a together step, and whether that began on the way to it.
func (a *Arrival) Together() (inside, began bool) {
	inside = !a.Done && a.call.Alone != state.Game
	return inside, inside && slices.Contains(a.passed, turn.TogetherBegan)
}

// Map returns the links from a position, through its hook, and the chance that it left unresolved.
// They are good until the next call. An Explorer that maps must not Expand.
func (e *Explorer) Map(stop *Stop, packed string, mapper Mapper) (links []Link, unresolved float64, err error) {
	e.mapper = mapper
	e.unpack(packed, e.values, e.start)
	e.before = append(e.before[:0], e.values...)
	err = e.findEnds(stop)
	for i := 0; i < len(e.ends) && err == nil; i++ { // found with the dice hidden, where no question is asked
		err = e.meet(e.ends[i].leaf, e.ends[i].chance)
	}
	return e.links, e.lost, e.unwrap(err)
}

// mapping reports whether the tree in hand may have open questions.
func (e *Explorer) mapping() bool { return e.mapper != nil && !e.current.vague }

// Before returns the state at the start of the hook that is being mapped.
func (e *Explorer) Before() state.Values { return e.before }

// Pack appends a state in the form of Arrival.State. A value that there is no room for is left out.
func (e *Explorer) Pack(packed []byte, values state.Values) []byte {
	packed, _ = e.pack(packed, values, e.start)
	return packed
}

// Unpack is the inverse of Pack.
func (e *Explorer) Unpack(packed string) state.Values {
	values := make(state.Values, len(e.start))
	e.unpack(packed, values, e.start)
	return values
}

// meet adds a leaf to the links of the chance node in progress.
func (e *Explorer) meet(id int32, chance float64) error {
	for int(id) >= len(e.met) {
		e.met = append(e.met, meeting{})
	}
	m := &e.met[id]
	if m.visit != e.visit {
		e.cursor.MoveTo(&e.stop.cursor)
		arrival, err := e.arrive(e.leaves.at(id).writes, chance)
		if err != nil {
			return err
		}
		*m = meeting{e.visit, e.mapper.Arrive(arrival), -1}
		copy(e.values, e.before)
	}
	if m.link < e.first || m.link >= len(e.links) || e.links[m.link].To != m.node {
		m.link, e.links = len(e.links), append(e.links, Link{To: m.node})
	}
	e.links[m.link].Chance += chance
	return nil
}

func (e *Explorer) isOpen(o *op) bool {
	if e.mapper == nil || o.kind != asks {
		return false
	}
	defer e.takeBack(e.apply(o.writes))
	return e.mapper.Open(o.question, e.values)
}

// branchOpen follows every answer to an open question.
func (e *Explorer) branchOpen(node int32, o *op, chance float64) error {
	depth, outer, first, falls := len(e.path), e.first, len(e.links), e.falls
	if o.question.Count() > mostChoices || depth > deepestFork {
		return ErrTooLarge
	}
	for key := range int32(o.question.Count()) {
		e.path, e.first, e.falls = append(e.path[:depth], branch{o, key}), len(e.links), falls
		if err := e.descend(fork{node, key, o}, 1); err != nil {
			return err
		}
		at := first + int(key)
		e.links = append(e.links[:at], Link{To: e.mapper.Chance(e.links[at:])})
	}
	e.path, e.first = e.path[:depth], outer
	if err := e.askBot(o, e.links[first:]); err != nil {
		return err
	}
	undo := e.apply(o.writes)
	choice, err := e.mapper.Choice(&Choice{o.question, e.values, e.pathInputs(), e.links[first:]})
	e.takeBack(undo)
	e.links = append(e.links[:first], Link{choice, chance})
	return err
}

// askBot gives links the chance that the bot takes each. Since it is not playing, its faults stop nothing.
func (e *Explorer) askBot(o *op, links []Link) error {
	read := e.rounds.read
	e.rounds.read = false
	found, err := e.answers(o)
	e.rounds.read, e.rounds.readByIdleBot = read, e.rounds.readByIdleBot || e.rounds.read
	if errors.Is(err, vm.ErrStop) {
		return err
	} else if err == nil && !e.rounds.readByIdleBot {
		for _, way := range found.all {
			links[way.key].Chance = way.chance
		}
	}
	return nil
}

func (e *Explorer) pathInputs() []vm.Input {
	e.inputs = e.inputs[:0]
	for _, step := range e.path {
		switch o := step.op; o.kind {
		case rollsFew:
			e.inputs = append(e.inputs, vm.Input{Value: int(step.key + o.low)})
		case rolls, showsDice:
			e.inputs = append(e.inputs, vm.Input{Value: e.valueOf(step.key)})
		case draws:
			e.inputs = append(e.inputs, vm.Input{Value: o.items[step.key]})
		case asks:
			e.inputs = append(e.inputs, vm.Input{By: o.question.Who, Value: int(step.key)})
		}
	}
	return e.inputs
}
