package vm

import (
	"errors"

	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// This file is all that the kernel asks of a game's rules, and all that it offers them.

// Rules are the parts of a game that are not plain data.
type Rules interface {
	// Admit says why a lineup's entrants may not play, if they may not.
	Admit(*Lineup) error
	// Scripts returns the hooks and bots, for one goroutine. They tell used, unless it is nil, of each cell that they read.
	Scripts(used func(state.Use)) (Scripts, error)
}

// A Mode is one way to play: its sequence, and the pieces of a game that starts in it.
type Mode struct {
	turn.Mode
	Game, Entrant *state.Sort
	Sorts         []*state.Sort      // of pooled pieces
	Shown         map[string][]Shown // by sort
	PoolSizes     map[string]int
	Secrets       bool // some field is secret or face down, or some event private
	SecretDice    bool // it has other secrets than what lies face down, and its dice could give those away
	FaceDown      bool // some field is face down
}

// Scripts runs hooks and bots. A hook is a pure function of all that it gets from its World.
type Scripts interface {
	Hook(world World, name string, args state.List) error
	// Bot returns the index of an answer, or NoView.
	Bot(world World, q *Question) (int, error)
	// Where returns the line that is running.
	Where() fault.Place
}

// NoView is the answer of a bot that leaves a question to even chance, and of one that is not there.
const NoView = -1

// ErrStop stops the hook when a World's error wraps it, and comes back as it is.
var ErrStop = errors.New("stopped")

// A World is the game as a hook or a bot meets it.
type World interface {
	state.Store
	Chance
	Layout() *state.Layout
	// Ask returns the index of the answer.
	Ask(q *Question) (int, error)
	// Say announces an event to an audience, or to everyone if that is nil.
	Say(message string, values *state.Record, audience state.List) error
	Rule(r Rule) (state.Value, error)
}

// Chance is a World's dice and lots.
type Chance interface {
	// Roll returns a total, and the faces too if they are wanted.
	Roll(who state.Piece, label string, expr *dice.Expr, wantFaces bool) (int, []int, error)
	// Lot returns the index of one item, picked by weight.
	Lot(who state.Piece, label string, items state.List, weights []float64) (int, error)
}

// A Formula is a sum or a condition on the state. Those of a mode's steps are such too.
type Formula interface {
	Eval(Call) (state.Value, error)
	Explain(Call) (state.Use, error)
	// Terms returns the parts of a sum that add anything, by name.
	Terms(Call) (*state.Record, error)
}

// A Call is what a formula is evaluated for.
type Call struct {
	State   state.Access
	Me, Foe state.Value // with no Foe, it is Me's only opponent
	Group   state.List  // if nil, the entrants
	Values  *state.Record
}

// A Rule is a hook's use of a formula.
type Rule struct {
	Formula Formula
	Me, Foe state.Value
	Values  *state.Record
	Terms   bool // the terms of a modifiers table are wanted, not their sum
}

// Eval works the rule out against a state.
func (r Rule) Eval(access state.Access) (state.Value, error) {
	call := Call{State: access, Me: r.Me, Foe: r.Foe, Values: r.Values}
	if r.Terms {
		return r.Formula.Terms(call)
	}
	return r.Formula.Eval(call)
}

// A Question asks for one of Choices or, where there are none, for a number from Min to Max.
// With Several, those numbers stand for its ways, and each answer is a list.
type Question struct {
	Who      state.Piece
	Name     string
	Choices  state.List
	Min, Max int
	Several  *Several
	Values   *state.Record
}

// Count returns how many answers there are.
func (q *Question) Count() int {
	if q.Choices != nil {
		return len(q.Choices)
	}
	return q.Max - q.Min + 1
}

// Choice returns the answer with index i.
func (q *Question) Choice(i int) state.Value {
	if q.Choices != nil {
		return q.Choices[i]
	} else if q.Several != nil {
		return q.Several.items(i)
	}
	return q.Min + i
}

// Index returns the index of the first answer that is v, or -1.
func (q *Question) Index(v state.Value) int {
	if q.Choices != nil {
		return q.Choices.Index(v)
	} else if q.Several != nil {
		return q.Several.way(v)
	} else if n, ok := v.(int); ok && q.Min <= n && n <= q.Max {
		return n - q.Min
	}
	return -1
}

// Offer returns the choices as a hook gives them: a list, or a record of min and max, which for several has from too.
func (q *Question) Offer() state.Value {
	if q.Choices != nil {
		return q.Choices
	} else if s := q.Several; s != nil {
		return new(state.Record).Add("from", s.From).Add("min", s.Least).Add("max", s.Most)
	}
	return new(state.Record).Add("min", q.Min).Add("max", q.Max)
}
