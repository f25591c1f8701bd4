package memo

import (
	"errors"
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/rules/formula"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// A run that depends on more than this is not remembered.
const longestTrail = 10_000

var errEndless = errors.New("this hook has had too many rolls, events and changes; look for a loop that never ends")

// A step is an op that a run made, and the branch that it took.
type step struct {
	op  op
	key int32
}

// A chooser picks the branch of a roll, a lot or a question that is past the known path.
type chooser interface {
	choose(o *op) (int32, error)
}

// A run is the World of a hook that has left its tree. It gives the hook the path that was walked,
// and from there on notes what the hook does.
type run struct {
	*walker
	chooser chooser
	alone   state.Piece
	taken   int   // of the path
	rules   int32 // how many formulas it has used
	hidden  int32 // how many rolls it has hidden
	settled int32 // how many sums of those it has wanted the value of
	hiding  bool
	watch   watch
	noting  bool
	trail   []step
	spare   op
	writes  []write
	undo    []write
	cost    int64
	met     []uint32 // by slot, the number of the last run that read or wrote it
	number  uint32
	spans   map[*dice.Expr][2]int32
}

// explore runs a hook in Lua, along the walker's path and on, and leaves the state as it was.
func (r *run) explore(t *tree, call *turn.Call, at fork) (*leaf, error) {
	r.alone, r.taken, r.rules, r.hidden, r.cost, r.hiding = call.Alone, 0, 0, 0, 0, t != nil && t.vague
	r.noting = t != nil && !r.forest.spent() && at.key != unknown
	r.trail, r.writes, r.undo = r.trail[:0], r.writes[:0], r.undo[:0]
	if r.number++; r.number == 0 {
		clear(r.met)
		r.number++
	}
	before := r.lineup.Layout.Work.Spent
	err := r.hook(call)
	r.cost += int64(r.lineup.Layout.Work.Spent - before)
	r.takeBack(r.undo)
	if errors.Is(err, vm.ErrStop) {
		return nil, err
	} else if err != nil {
		return nil, call.Place.Wrap(err)
	}
	if r.noting {
		if end := r.forest.graft(t, at, r); end != nil {
			return end, nil
		}
	}
	r.unkept.writes = r.writes
	r.unkept.cost.Store(r.cost)
	return &r.unkept, nil
}

// A run of more instructions than this must keep some roll hidden, to be worth its slower arithmetic.
const longRun = 600

func (r *run) hook(call *turn.Call) error {
	if !r.hiding {
		return r.lua.Hook(r, call.Hook, call.Args)
	}
	before := r.vague.Spent()
	r.settled = 0
	err := r.vague.Hook(r, call.Hook, call.Args)
	if errors.Is(err, ErrTooLarge) {
		return err // which may be no more than this explorer being stopped
	} else if err != nil || r.settled >= r.hidden && r.vague.Spent()-before > longRun {
		r.writes = append(r.writes, voided)
	}
	return nil
}

// known returns the next key of the path that was walked, if any is left.
func (r *run) known() (int32, bool) {
	if r.taken == len(r.path) {
		return 0, false
	}
	r.taken++
	return r.path[r.taken-1].key, true
}

func (r *run) note(o *op, key int32) {
	if r.noting = r.noting && key != unknown && len(r.trail) < longestTrail; r.noting {
		r.trail = append(r.trail, step{*o, key})
	}
}

func (r *run) act() error {
	if r.cost += actCost; r.cost > vm.MaxWork {
		return errEndless
	}
	return nil
}

func (r *run) Layout() *state.Layout { return r.lineup.Layout }

func (r *run) Get(slot int) (state.Value, error) {
	v, _ := r.rounds.Get(slot)
	if r.met[slot] != r.number {
		r.met[slot] = r.number
		if _, ok := r.known(); !ok && r.noting {
			r.note(&op{kind: reads, slot: slot}, r.code(v))
		}
	}
	return v, nil
}

func (r *run) Set(slot int, v state.Value) error {
	if err := vm.CheckWrite(r.lineup.Layout, r.alone, slot); err != nil {
		return err
	}
	r.undo, r.writes = append(r.undo, write{slot, r.values[slot]}), append(r.writes, write{slot, v})
	r.values[slot], r.met[slot] = v, r.number
	return r.act()
}

// Rule makes a node only of a formula that reads something which the path has not settled.
func (r *run) Rule(rule vm.Rule) (state.Value, error) {
	r.rules++
	if r.taken < len(r.path) {
		if next := r.path[r.taken]; next.op.kind == reckons && next.op.nth == r.rules-1 {
			r.taken++
			return r.valueOf(next.key), nil
		}
	}
	r.watch.open = r.hiding && rule.Values == nil && len(r.writes) == 0 // one node is cheap, and lets other rules share the tree
	v, err := rule.Eval(state.Access{Layout: r.lineup.Layout, Store: &r.watch})
	if r.hiding && !r.watch.open {
		r.lore.note(rule.Formula.(*formula.Formula).Name)
	} else if r.noting && r.watch.open && err == nil {
		r.note(&op{kind: reckons, nth: r.rules - 1, rule: rule, writes: r.writes}, r.code(v))
	}
	return v, err
}

// A watch is the state as a run's formulas meet it.
type watch struct {
	*run
	open bool // a slot was read that the hook has neither read nor written
}

func (w *watch) Get(slot int) (state.Value, error) {
	w.open = w.open || w.met[slot] != w.number
	return w.rounds.Get(slot)
}

// chance returns the branch of the op in spare.
func (r *run) chance() (int32, error) {
	key, ok := r.known()
	if !ok {
		var err error
		if key, err = r.chooser.choose(&r.spare); err != nil {
			return 0, err
		}
		r.note(&r.spare, key)
	}
	return key, r.act()
}

func (r *run) Roll(who state.Piece, label string, expr *dice.Expr, wantFaces bool) (int, []int, error) {
	r.spare = op{kind: showsDice, purpose: vm.PurposeOf(vm.Rolled, who, label), dice: expr}
	if o := &r.spare; !wantFaces {
		if o.low, o.span = r.spanOf(expr); o.span > 0 {
			o.kind = rollsFew
		} else {
			o.kind = rolls
		}
	}
	key, err := r.chance()
	if err != nil {
		return 0, nil, err
	}
	total, faces := r.thrown(&r.spare, key)
	return total, faces, nil
}

func (r *run) Hide(expr *dice.Expr) (int, error) {
	r.spare, r.hidden = op{kind: hides, nth: r.hidden, dice: expr}, r.hidden+1
	_, err := r.chance()
	return int(r.hidden - 1), err
}

func (r *run) Test(sum dice.Sum, test dice.Test) (int, error) {
	if r.spare = (op{kind: tests, sum: &sum, test: test}); test == dice.Value {
		r.settled++
	}
	key, err := r.chance()
	if err != nil || key == unknown {
		return 0, errVoid
	}
	return r.value(key).(int), nil
}

// Dice that a hook builds from numbers could otherwise fill the cache without end.
const mostSpans = 4096

// spanOf returns the lowest total and how many there are from it to the highest, or 0 if that is many.
func (r *run) spanOf(expr *dice.Expr) (low, span int32) {
	if known, ok := r.spans[expr]; ok {
		return known[0], known[1]
	}
	var totals []int
	if below, above := expr.Open(); !below && !above {
		_ = expr.Ways(mostDense, func(_ []int, total int, _ float64) { totals = append(totals, total) })
	}
	if totals != nil {
		if least, most := slices.Min(totals), slices.Max(totals); most-least < mostDense && -smallest < least && least < smallest {
			low, span = int32(least), int32(most-least+1)
		}
	}
	if len(r.spans) == mostSpans {
		clear(r.spans)
	}
	r.spans[expr] = [2]int32{low, span}
	return low, span
}

func (r *run) Lot(who state.Piece, label string, items state.List, weights []float64) (int, error) {
	r.spare = op{kind: draws, purpose: vm.PurposeOf(vm.Drew, who, label), items: items, weights: weights}
	key, err := r.chance()
	return int(key), err
}

func (r *run) Ask(q *vm.Question) (int, error) {
	r.spare = op{kind: asks, purpose: vm.PurposeOf(vm.Answered, q.Who, q.Name), question: q, writes: r.writes}
	key, err := r.chance()
	return int(key), err
}

func (r *run) Deaf() {}

// Say only counts the event, since none can change the state.
func (r *run) Say(string, *state.Record, state.List) error { return r.act() }
