package memo

import (
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// A walker is what one goroutine needs to walk trees and the sequence of play.
type walker struct {
	coder
	lineup    *vm.Lineup
	lua       *script.Interpreter
	vague     *script.VagueInterpreter // an Explorer's, if the scripts allow one
	lore      *lore                    // an Explorer's
	forest    *forest
	summaries listReader[*summary]
	ops       listReader[*op]
	leaves    listReader[*leaf]
	trees     map[string]*tree

	start, values state.Values
	access        state.Access
	rounds        roundWatch
	cursor        turn.Cursor
	host          turn.Host
	passed        []turn.Milestone // by the last advance

	path   []branch    // the branches taken from the root of the tree in hand
	stray  state.Value // what the last unknown code stands for
	unkept leaf
	run    run
	bot    botWatch
	key    []byte
	undo   []write
}

func (w *walker) init(setup ruleset.Setup, d *dictionary, f *forest, c chooser) error {
	lineup, err := quietly(setup)
	if err == nil {
		w.ready(lineup, d, f, c)
	}
	return err
}

func quietly(setup ruleset.Setup) (*vm.Lineup, error) {
	setup.Explain, setup.Watch = false, nil
	return setup.Lineup()
}

func (w *walker) ready(lineup *vm.Lineup, d *dictionary, f *forest, c chooser) {
	w.coder = coder{dictionary: d, reader: listReader[state.Value]{list: &d.values}}
	w.lineup, w.lua, w.start, w.values = lineup, lineup.Scripts.(*script.Interpreter), lineup.Values(), lineup.Values()
	w.access = state.Access{Layout: lineup.Layout, Store: w.values}
	w.host, w.rounds.Values = lineup.Host(w.values, w.pass), w.values
	w.run = run{walker: w, chooser: c, met: make([]uint32, len(w.values)), spans: map[*dice.Expr][2]int32{}}
	w.run.watch.run = &w.run
	w.enter(f)
}

func (w *walker) enter(f *forest) {
	w.forest, w.trees, w.summaries = f, map[string]*tree{}, listReader[*summary]{list: &f.summaries}
	w.ops, w.leaves = listReader[*op]{list: &f.ops}, listReader[*leaf]{list: &f.leaves}
}

func appendCall(key []byte, call *turn.Call) []byte {
	key = appendNumber(appendText(key, call.Hook), int(call.Alone))
	for _, arg := range call.Args {
		key = state.AppendKey(key, arg)
	}
	return key
}

// tree returns a call's tree, or nil if there is no room for one.
func (w *walker) tree(call *turn.Call) *tree { return w.treeOf(call, false) }

func (w *walker) treeOf(call *turn.Call, vague bool) *tree {
	w.key = state.AppendKey(appendCall(w.key[:0], call), vague)
	t := w.trees[string(w.key)]
	if t == nil {
		if t = w.forest.tree(w.key, vague); t != nil {
			w.trees[string(w.key)] = t
		}
	}
	return t
}

// keep returns a value's code, and holds on to the value if it has none.
func (w *walker) keep(v state.Value) code {
	key := w.code(v)
	if key == unknown {
		w.stray = v
	}
	return key
}

func (w *walker) valueOf(key code) state.Value {
	if key == unknown {
		return w.stray
	}
	return w.value(key)
}

// throw returns the branch of a roll, and thrown is its inverse.
func (w *walker) throw(o *op, total int, faces []int) int32 {
	switch o.kind {
	case rollsFew:
		return int32(total) - o.low
	case rolls:
		return w.keep(total)
	}
	return w.keep(vm.Thrown(total, faces))
}

func (w *walker) thrown(o *op, key int32) (total int, faces []int) {
	switch o.kind {
	case rollsFew:
		return int(key + o.low), nil
	case rolls:
		return w.valueOf(key).(int), nil
	}
	list := w.valueOf(key).(state.List)
	for _, face := range list[1:] {
		faces = append(faces, face.(int))
	}
	return list[0].(int), faces
}

// apply makes writes, and returns what would take them back until the next apply.
func (w *walker) apply(writes []write) (undo []write) {
	w.undo = w.undo[:0]
	for _, change := range writes {
		w.undo, w.values[change.slot] = append(w.undo, write{change.slot, w.values[change.slot]}), change.value
	}
	return w.undo
}

func (w *walker) takeBack(undo []write) {
	for _, change := range slices.Backward(undo) {
		w.values[change.slot] = change.value
	}
}

// probe returns the branch of a read or a formula.
func (w *walker) probe(o *op) (int32, error) {
	if o.kind == reads {
		return w.keep(w.values[o.slot]), nil
	}
	undo := w.apply(o.writes)
	v, err := o.rule.Eval(w.access)
	w.takeBack(undo)
	return w.keep(v), err
}

// begin puts the walker before the game's setup.
func (w *walker) begin() {
	copy(w.values, w.start)
	w.cursor = turn.Start(&w.lineup.Mode.Mode)
}

// advance makes a hook's writes, and moves on to the next hook. It returns nil at the end of the game.
func (w *walker) advance(writes []write) (*turn.Call, error) {
	for _, change := range writes {
		w.values[change.slot] = change.value
	}
	w.passed = w.passed[:0]
	return w.cursor.Next(w.lineup.Layout, w.values, w.host)
}

func (w *walker) pass(milestone turn.Milestone) error {
	w.passed = append(w.passed, milestone)
	return nil
}
