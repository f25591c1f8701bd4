// Package vm is the kernel's face: start a game, see what it waits for, answer, copy it and view it.
package vm

import (
	"fmt"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/state"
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
	Rules    *ruleset.Ruleset
	Mode     *ruleset.Mode
	Entrants []Entrant
	Fields   *state.Record // those of the game that are given at entry
	Words    *lang.Catalog // the language of a refusal; nil for the ruleset's own
	Begun    bool          // the game began under other rules, which have let its entrants in
	Explain  bool          // log each formula, cell and row that is used
	Watch    *script.Watch // hears all that the rules use, bots included; may be nil
	// Interpreter is one of Rules.Program's to use again, since making one costs more than a short game. It may be nil.
	Interpreter *script.Interpreter
}

// Scripts runs hooks and bots.
type Scripts interface {
	Hook(world script.World, name string, args state.List) error
	Bot(world script.World, q *script.Question) (int, error)
}

// A Lineup is a Setup that has passed the entry rules. It starts any number of games, all on one goroutine.
type Lineup struct {
	Setup
	Layout *state.Layout
	// Scripts is the interpreter. A client may wrap it, for example to remember what hooks did.
	Scripts Scripts

	interpreter *script.Interpreter
	start       state.Values
	running     *Game // the game that is being run, if one is
}

// mostRefused is how many breaches of the entry rules are reported at once.
const mostRefused = 1000

// Refused is the error for entrants who break entry rules.
type Refused struct {
	Rules  []string // by name
	Faults fault.List
	Work   int // the steps that it took to find them
}

func (r *Refused) Error() string { return r.Faults.Err().Error() }

func (r *Refused) Unwrap() error { return r.Faults }

// NewLineup checks the entrants and loads the scripts. A refusal is a fault.Input.
func NewLineup(setup Setup) (*Lineup, error) {
	l := &Lineup{Setup: setup}
	if err := l.checkCount(); err != nil {
		return nil, fault.BadInput(err)
	}
	l.layOut()
	if err := l.checkEntryRules(); err != nil {
		return nil, err
	}
	var err error
	if l.interpreter = setup.Interpreter; l.interpreter == nil {
		l.interpreter, err = setup.Rules.Program.Interpreter(l.watch())
	}
	l.Scripts = l.interpreter
	return l, err
}

func (l *Lineup) checkCount() error {
	mode, n := l.Mode, len(l.Entrants)
	if mode.Fewest <= n && n <= mode.Most || l.Begun {
		return nil
	}
	var at fault.Place
	wanted := fmt.Sprintf("%d to %d", mode.Fewest, mode.Most)
	if mode.Fewest == mode.Most {
		wanted = fmt.Sprint(mode.Most)
	}
	if n > 0 {
		at = l.Entrants[min(n-1, mode.Most)].Place
	}
	return at.Errorf("mode %s takes %s entrants, not %d; change the entrants or the mode", mode.Name, wanted, n)
}

func (l *Lineup) layOut() {
	l.Layout = state.NewLayout(l.Mode.Game, l.Fields, l.Rules.Board)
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
	if len(l.Mode.Reached) == 1 {
		l.Layout.Work.Most = state.MaxSingleWork
	}
	l.start = l.Layout.Start()
	l.start[state.Mode] = l.Mode.Name
}

func (l *Lineup) checkEntryRules() error {
	refused := new(Refused)
	for _, rule := range l.Rules.EntryRules {
		if l.Begun || rule.Modes != nil && !slices.Contains(rule.Modes, l.Mode.Name) {
			continue
		}
		for i := range l.Entrants {
			if err := l.checkEntry(rule, state.Piece(i+1), refused); err != nil {
				return err
			} else if refused.Work = l.Layout.Work.Spent; len(refused.Rules) == mostRefused {
				return fault.BadInput(refused)
			}
		}
	}
	if refused.Rules == nil {
		return nil
	}
	return fault.BadInput(refused)
}

func (l *Lineup) checkEntry(rule ruleset.EntryRule, me state.Piece, refused *Refused) error {
	call := formula.Call{State: state.Access{Layout: l.Layout, Store: l.start}, Me: me}
	ok, err := l.eval(rule.Require, call)
	if _, isBool := ok.(bool); err == nil && !isBool {
		err = rule.Require.Place.Errorf("entry_rules.%s: require gave %s; it must give true or false", rule.Name, state.Describe(ok))
	}
	if err != nil || ok == true {
		return err
	}
	values := new(state.Record).Add("who", me).Add("foe", call.State.Foe(me))
	for _, value := range rule.Values {
		v, err := l.eval(value.Formula, call)
		if err != nil {
			return err
		}
		values.Add(value.Name, v)
	}
	if err := l.Layout.Work.Spend(MaxWork / MaxLogged * state.Size(values, MaxWork)); err != nil {
		return rule.Require.Place.Wrap(err)
	}
	if l.Words == nil {
		l.Words, _ = l.Rules.Words(nil)
	}
	refused.Rules = append(refused.Rules, rule.Name)
	refused.Faults.Addf(l.Entrants[me-1].Place, "%s", l.Words.Text(rule.Name, figures(l.Layout, l.start, values).(*state.Record)))
	return nil
}

// watch returns what the interpreter reports to, or nil if nobody is listening.
func (l *Lineup) watch() *script.Watch {
	if !l.Explain && l.Watch == nil {
		return nil
	}
	watch := &script.Watch{Use: func(use state.Use) { l.used(use, 0) }}
	if l.Watch != nil {
		watch.Line = l.Watch.Line
	}
	return watch
}

// used tells of a use that took so many steps.
func (l *Lineup) used(use state.Use, steps int) {
	if !l.listening() {
		return
	}
	if l.Watch != nil {
		l.Watch.Use(use)
	}
	if g := l.running; g != nil {
		if g.explained += steps + useSize(&use); !l.listening() {
			use = state.Use{Name: "explained", Value: "no further, since the game is too long", Place: use.Place}
		}
		if l.Explain && !g.botting {
			g.note(Entry{Kind: Used, Use: &use, Place: use.Place, Audience: g.ifSecrets(nil)})
		}
	}
}

func (l *Lineup) listening() bool {
	return (l.Explain && l.running != nil && !l.running.botting || l.Watch != nil) && (l.running == nil || l.running.explained <= MaxExplained)
}

func useSize(use *state.Use) int {
	const perUse = 12 // it takes as much memory as so many items
	n := perUse + (len(use.Name)+len(use.Text))/state.BytesPerItem + state.Size(use.Value, MaxExplained)
	for i := 0; i < len(use.Terms) && n <= MaxExplained; i++ {
		n += useSize(&use.Terms[i])
	}
	return n
}

// eval works out a formula, and tells of it if anybody is listening.
func (l *Lineup) eval(f *formula.Formula, call formula.Call) (state.Value, error) {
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

func (l *Lineup) rule(r script.Rule, store state.Store) (state.Value, error) {
	access := state.Access{Layout: l.Layout, Store: store}
	call := formula.Call{State: access, Me: r.Me, Foe: r.Foe, Values: r.Values}
	v, err := l.eval(r.Formula, call)
	if r.Terms && err == nil {
		return r.Formula.Terms(call)
	}
	return v, err
}

// Values returns a fresh copy of the state before setup.
func (l *Lineup) Values() state.Values { return slices.Clone(l.start) }
