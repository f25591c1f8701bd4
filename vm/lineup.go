// Package vm is the kernel's face: start a game, see what it waits for, answer, copy it and view it.
package vm

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/hex"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// An Entrant is one fighter, team member or player, as entered.
type Entrant struct {
	Name   string
	Kind   string        // "" in a mode with no kinds
	Fields *state.Record // those given at entry, apart from name and kind
	Place  fault.Place   // where it was entered, if in a file
}

// A Setup is all that is settled before a game starts.
type Setup struct {
	Rules    Rules
	Mode     *Mode
	Board    *hex.Board // nil if the rules have none
	Entrants []Entrant
	Players  []Player        // by entrant, and for the pieces that it is master of; nil, or none, is the rules' bot
	Fields   *state.Record   // those of the game that are given at entry
	Explain  bool            // log each formula, cell and row that is used
	Watch    func(state.Use) // hears all that the rules use, bots included; may be nil
}

// A Lineup is a Setup that its rules have admitted. It starts any number of games, all on one goroutine.
type Lineup struct {
	Setup
	Layout *state.Layout
	// Scripts are the rules' own. A client may wrap them.
	Scripts Scripts

	start   state.Values
	running *Game // the game that is being run, if one is
	bot     botWorld
	botting bool // a bot is thinking
}

// NewLineup lays out the entrants' state, has the rules admit them, and loads the scripts.
func NewLineup(setup Setup) (*Lineup, error) {
	l := &Lineup{Setup: setup}
	l.layOut()
	if err := l.Rules.Admit(l); err != nil {
		return nil, err
	}
	var used func(state.Use)
	if l.Explain || l.Watch != nil {
		used = func(use state.Use) { l.used(use, 0) }
	}
	var err error
	l.Scripts, err = l.Rules.Scripts(used)
	return l, err
}

func (l *Lineup) layOut() {
	l.Layout = state.NewLayout(l.Mode.Game, l.Fields, l.Board)
	for _, entrant := range l.Entrants {
		given := new(state.Record).Add("kind", entrant.Kind)
		for field, v := range entrant.Fields.All {
			given.Add(field, v)
		}
		l.Layout.Enter(entrant.Name, l.Mode.Entrant, given)
	}
	for _, sort := range l.Mode.Sorts {
		l.Layout.AddPool(sort, l.Mode.PoolSizes[sort.Name])
	}
	if len(l.Mode.Inner()) == 0 {
		l.Layout.Work.Most = state.MaxSingleWork
	}
	l.start = l.Layout.Start()
	l.start[state.Mode] = l.Mode.Name
}

// used tells of a use that took so many steps.
func (l *Lineup) used(use state.Use, steps int) {
	if !l.listening() {
		return
	}
	if l.Watch != nil {
		l.Watch(use)
	}
	if g := l.running; g != nil {
		if g.explained += steps + useSize(&use); !l.listening() {
			use = state.Use{Name: "explained", Value: "no further, since the game is too long", Place: use.Place}
		}
		if l.Explain && !l.botting {
			g.note(Act{Kind: Used, Use: &use, Place: use.Place, Audience: g.ifSecrets(nil)})
		}
	}
}

func (l *Lineup) listening() bool {
	return (l.Explain && l.running != nil && !l.botting || l.Watch != nil) && (l.running == nil || l.running.explained <= MaxExplained)
}

func useSize(use *state.Use) int {
	const perUse = 12 // it takes as much memory as so many items
	n := perUse + (len(use.Name)+len(use.Text))/state.BytesPerItem + state.Size(use.Value, MaxExplained)
	for i := 0; i < len(use.Terms) && n <= MaxExplained; i++ {
		n += useSize(&use.Terms[i])
	}
	return n
}

// Eval works out a formula, and tells of it if anybody is listening.
func (l *Lineup) Eval(f Formula, call Call) (state.Value, error) {
	if !l.listening() {
		return f.Eval(call)
	}
	before := l.Layout.Work.Spent
	use, err := f.Explain(call)
	if err == nil {
		l.used(use, (l.Layout.Work.Spent-before)/4)
	}
	return use.Value, err
}

func (l *Lineup) rule(r Rule, store state.Store) (state.Value, error) {
	access := state.Access{Layout: l.Layout, Store: store}
	call := Call{State: access, Me: r.Me, Foe: r.Foe, Values: r.Values}
	v, err := l.Eval(r.Formula, call)
	if r.Terms && err == nil {
		return r.Formula.Terms(call)
	}
	return v, err
}

// Host returns a game's state as the sequence of play meets it. reached hears of each milestone.
func (l *Lineup) Host(values state.Values, reached func(turn.Milestone) error) turn.Host {
	return &host{l, state.Access{Layout: l.Layout, Store: values}, reached}
}

type host struct {
	lineup  *Lineup
	state   state.Access
	reached func(turn.Milestone) error
}

func (h *host) Eval(f turn.Formula, me state.Value, group state.List) (state.Value, error) {
	return h.lineup.Eval(f.(Formula), Call{State: h.state, Me: me, Group: group})
}

func (h *host) State() state.Store { return h.state.Store }

func (h *host) Reached(milestone turn.Milestone) error { return h.reached(milestone) }

// Values returns a fresh copy of the state before setup.
func (l *Lineup) Values() state.Values { return slices.Clone(l.start) }

// IdentifyAtStart returns v with each piece replaced by its Identity, as it is before setup.
func (l *Lineup) IdentifyAtStart(v state.Value) state.Value { return identify(l.Layout, l.start, v) }
