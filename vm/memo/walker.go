package memo

import (
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/formula"
	"lanista/vm/script"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// A walker is what one goroutine needs to walk trees and the sequence of play.
type walker struct {
	coder
	lineup *vm.Lineup
	lua    *script.Interpreter
	forest *forest
	ops    view[*op]
	leaves view[*leaf]
	trees  map[string]*tree

	start, values state.Values
	access        state.Access
	cursor        turn.Cursor
	passed        []turn.Milestone // by the last advance

	path   []int32     // the branches taken from the root of the tree in hand
	stray  state.Value // what the last unknown code stands for
	unkept leaf
	run    run
	key    []byte
	undo   []write
}

func (w *walker) init(setup vm.Setup, d *dictionary, f *forest, c chooser) error {
	setup.Explain, setup.Watch = false, nil
	lineup, err := vm.NewLineup(setup)
	if err != nil {
		return err
	}
	w.coder = coder{dictionary: d, view: view[state.Value]{shelf: &d.values}}
	w.lineup, w.lua, w.start, w.values = lineup, lineup.Interpreter(), lineup.Values(), lineup.Values()
	w.access = state.Access{Layout: lineup.Layout, Store: w.values}
	w.run = run{walker: w, chooser: c, met: make([]uint32, len(w.values)), spans: map[*dice.Expr][2]int32{}}
	w.enter(f)
	return nil
}

func (w *walker) enter(f *forest) {
	w.forest, w.trees = f, map[string]*tree{}
	w.ops, w.leaves = view[*op]{shelf: &f.ops}, view[*leaf]{shelf: &f.leaves}
}

func spellCall(key []byte, call *turn.Call) []byte {
	key = spellNumber(spellText(key, call.Hook), int(call.Alone))
	for _, arg := range call.Args {
		key = state.AppendKey(key, arg)
	}
	return key
}

// tree returns a call's tree, or nil if there is no room for one.
func (w *walker) tree(call *turn.Call) *tree {
	w.key = spellCall(w.key[:0], call)
	t := w.trees[string(w.key)]
	if t == nil {
		if t = w.forest.tree(w.key, call); t != nil {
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
	list := append(make(state.List, 0, 1+len(faces)), total)
	for _, face := range faces {
		list = append(list, face)
	}
	return w.keep(list)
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
	return w.cursor.Next(w.lineup.Layout, w.values, host{w})
}

// host is the walker as the sequence of play meets it.
type host struct{ w *walker }

func (h host) Eval(f turn.Formula, me state.Value, group state.List) (state.Value, error) {
	return f.(*formula.Formula).Eval(formula.Call{State: h.w.access, Me: me, Group: group})
}

func (h host) Reached(milestone turn.Milestone) error {
	h.w.passed = append(h.w.passed, milestone)
	return nil
}

// The answer of a bot that leaves the choice to even chance.
const noView = -1

// A botWorld is the state as a bot meets it, with dice and lots left to its luck.
type botWorld struct {
	botLuck
	access state.Access
	me     state.Piece
}

type botLuck interface {
	Roll(who state.Piece, label string, expr *dice.Expr, wantFaces bool) (int, []int, error)
	Lot(who state.Piece, label string, items state.List, weights []float64) (int, error)
}

// consult returns the index of a bot's answer, or noView.
func (w *walker) consult(o *op, luck botLuck) (int32, error) {
	q := o.question
	undo := w.apply(o.writes)
	answer, err := w.lua.Bot(&botWorld{luck, w.access, q.Who}, q)
	w.takeBack(undo)
	switch {
	case answer == nil || err != nil:
		return noView, err
	case q.Choices != nil:
		return int32(q.Choices.Index(answer)), nil
	}
	return int32(answer.(int) - q.Min), nil
}

func (b *botWorld) Layout() *state.Layout { return b.access.Layout }

func (b *botWorld) Get(slot int) (state.Value, error) {
	v, _ := b.access.Store.Get(slot)
	return v, vm.CheckBotRead(b.access, b.me, slot)
}

func (b *botWorld) Rule(r script.Rule) (state.Value, error) {
	return r.Eval(state.Access{Layout: b.access.Layout, Store: b})
}

func (b *botWorld) Set(int, state.Value) error { return vm.ErrBotActs }

func (b *botWorld) Ask(*script.Question) (state.Value, error) { return nil, vm.ErrBotActs }

func (b *botWorld) Say(string, *state.Record, state.List) error { return vm.ErrBotActs }
