// Package memo remembers what hooks did, so that Lua runs only on a path that has not been seen.
//
// A hook meets the game only through vm.World, so a tree of its reads, formulas, dice and answers,
// with its writes at the leaves, is its whole behaviour. A Player walks one path of it for each hook of
// a game, and an Explorer walks them all. Where it can, an Explorer hides the dice, so that its tree branches only on
// what the hook finds out about them. Plain execution, in package vm, is the reference for both.
package memo

import (
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/rules/formula"
	"lanista/vm/state"
)

// What remembered things cost, roughly, in bytes.
const (
	entryBytes = 128
	opBytes    = 400
	writeBytes = 32
)

// Dice with up to so many ways to fall get a cell for each total.
const mostDense = 128

type opKind uint8

// What a hook can depend on. The key of a node's branch is given with each.
const (
	reads     opKind = iota // the value's code
	reckons                 // the code of a formula's value
	rollsFew                // the total, less the lowest
	rolls                   // the total's code
	showsDice               // the code of a list: the total, and then the faces
	draws                   // the item's index
	asks                    // the answer's index
	hides                   // 0, since the roll is not looked at
	tests                   // the code of what is found of hidden rolls
)

// An op is one call that a hook makes on its World. All the nodes of a tree that make that call share it.
type op struct {
	kind      opKind
	test      dice.Test
	id        int32
	nth       int32 // of a formula or a hidden roll: how many the hook had had before it
	probe     int32 // its number among the tree's reads, formulas and questions
	slot      int
	writes    []write    // what the hook has written by now, which a formula or a bot would see
	purpose   vm.Purpose // of its luck
	low, span int32      // of rollsFew
	dice      *dice.Expr
	sum       *dice.Sum
	rule      vm.Rule
	question  *vm.Question
	habits    *atomic.Int32 // the root of its bot's tree, once the op is remembered
	items     state.List
	weights   []float64
}

type write struct {
	slot  int
	value state.Value
}

// A leaf is how a hook ends.
type leaf struct {
	id     int32 // 0 if it is not remembered
	exit   int32 // its number in its tree
	writes []write
	cost   atomic.Int64 // the most that any path to it counts toward the limits on a game
}

// A run with hidden dice that fails ends with this write.
var voided = write{slot: -1}

func (l *leaf) void() bool { return len(l.writes) > 0 && l.writes[len(l.writes)-1].slot == voided.slot }

// A tree is one hook with one list of arguments.
// A link is 0 if unexplored, minus a leaf's id, or a node: a cell with an op's id, and then its branches.
type tree struct {
	root      atomic.Int32
	vague     bool         // its dice are hidden
	summaries atomic.Int32 // a link, whose leaves are summaries
	ops       map[string]*op
	leaves    map[string]*leaf
	probes    []*op
}

// A forest holds the trees of one lineup. Goroutines share it.
type forest struct {
	*arena
	mu        sync.Mutex
	trees     map[string]*tree
	ops       sharedList[*op]
	leaves    sharedList[*leaf]
	summaries sharedList[*summary]
	key       []byte
}

func newForest(cells, bytes int) *forest {
	f := &forest{arena: newArena(cells, bytes), trees: map[string]*tree{}}
	f.leaves.add(nil)
	f.summaries.add(nil)
	return f
}

// tree returns the tree of a call, or nil if there is no room for it.
func (f *forest) tree(key []byte, vague bool) *tree {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.trees[string(key)]
	if t == nil && f.take(2*opBytes+len(key)) {
		t = &tree{vague: vague, ops: map[string]*op{}, leaves: map[string]*leaf{}}
		f.trees[string(key)] = t
	}
	return t
}

func (f *forest) firstProbes(t *tree) []*op {
	f.mu.Lock()
	defer f.mu.Unlock()
	return t.probes[:min(len(t.probes), nearProbes)]
}

// child returns the link on a node's branch.
func (f *forest) child(node int32, o *op, key int32) int32 {
	if o.kind == rollsFew {
		return f.cells[node+1+key].Load()
	}
	link, _ := f.find(f.cells[node+1].Load(), key)
	return link
}

func (f *forest) link(node int32, o *op, key, child int32) {
	if o.kind == rollsFew {
		f.cells[node+1+key].CompareAndSwap(0, child)
	} else {
		f.put(&f.cells[node+1], key, child)
	}
}

// below returns the link on a branch of the node at a link, and makes the node, with a label, if there is none.
// The caller holds the lock. It returns nil if there is no room, or if something else is there.
func (f *forest) below(link *atomic.Int32, label, key int32) *atomic.Int32 {
	if link.Load() == 0 {
		if node := f.claim(2); node != 0 {
			f.cells[node].Store(label)
			link.Store(node)
		}
	}
	if node := link.Load(); node > 0 && f.cells[node].Load() == label && key != unknown {
		return f.put(&f.cells[node+1], key, 0)
	}
	return nil
}

// A branch is one step of a path through a tree.
type branch struct {
	op  *op
	key int32
}

// A fork is the branch at which a walk left a tree. With no node, the tree is empty.
type fork struct {
	node, key int32
	op        *op
}

// graft hangs what a run did past a fork on the tree, as far as there is room, and returns its leaf.
func (f *forest) graft(t *tree, at fork, r *run) *leaf {
	f.mu.Lock()
	defer f.mu.Unlock()
	end := f.leaf(t, r.writes)
	if end == nil {
		return nil
	}
	if r.cost > end.cost.Load() {
		end.cost.Store(r.cost)
	}
	link := -end.id
	for i := len(r.trail) - 1; i >= 0 && link != 0; i-- {
		link = f.node(t, &r.trail[i], link)
	}
	if link != 0 && at.node == 0 {
		t.root.CompareAndSwap(0, link)
	} else if link != 0 {
		f.link(at.node, at.op, at.key, link)
	}
	return end
}

func (f *forest) node(t *tree, s *step, child int32) int32 {
	o := f.op(t, &s.op)
	if o == nil {
		return 0
	}
	node := f.claim(1 + max(o.span, 1))
	if node != 0 {
		f.cells[node].Store(o.id)
		f.link(node, o, s.key, child)
	}
	return node
}

func (f *forest) leaf(t *tree, writes []write) *leaf {
	f.key = appendWrites(f.key[:0], writes)
	end := t.leaves[string(f.key)]
	if end == nil && f.take(entryBytes+4*len(f.key)+writeBytes*len(writes)) {
		end = &leaf{exit: int32(len(t.leaves)), writes: slices.Clone(writes)}
		end.id, t.leaves[string(f.key)] = f.leaves.add(end), end
	}
	return end
}

func (f *forest) op(t *tree, like *op) *op {
	f.key = like.appendKey(f.key[:0])
	if o := t.ops[string(f.key)]; o != nil || !f.take(opBytes+8*len(f.key)+writeBytes*len(like.writes)) {
		return o
	}
	o := new(*like)
	o.writes, o.habits = slices.Clone(o.writes), new(atomic.Int32)
	if o.kind == reads || o.kind == reckons || o.kind == asks {
		o.probe, t.probes = int32(len(t.probes)), append(t.probes, o)
	}
	o.id, t.ops[string(f.key)] = f.ops.add(o), o
	return o
}

func (o *op) appendKey(key []byte) []byte {
	key = appendNumber(append(key, byte(o.kind)), o.slot)
	key = binary.LittleEndian.AppendUint64(key, uint64(o.purpose.ID))
	switch o.kind {
	case reads:
	case reckons:
		key = state.AppendKey(state.AppendKey(appendText(key, o.rule.Formula.(*formula.Formula).Name), o.rule.Me), o.rule.Foe)
		key = appendNumber(state.AppendKey(state.AppendKey(key, o.rule.Values), o.rule.Terms), int(o.nth))
	case asks:
		q := o.question
		key = state.AppendKey(state.AppendKey(key, q.Offer()), q.Values)
	case hides:
		key = appendNumber(appendText(key, o.dice.String()), int(o.nth))
	case tests:
		key = appendNumber(append(key, byte(o.test)), o.sum.Plus)
		for _, term := range o.sum.Terms {
			key = appendNumber(appendNumber(key, term.Roll), term.Times)
		}
	case draws:
		for i, weight := range o.weights {
			key = state.AppendKey(state.AppendKey(key, weight), o.items[i])
		}
	default:
		key = appendText(key, o.dice.String())
	}
	return appendWrites(append(key, '='), o.writes)
}

func appendWrites(key []byte, writes []write) []byte {
	for _, w := range writes {
		key = state.AppendKey(appendNumber(key, w.slot), w.value)
	}
	return key
}

// firstLike returns the first item of a lot that no hook could tell from item i, so that they share a branch.
func (o *op) firstLike(i int) int32 {
	for j, item := range o.items[:i] {
		if o.weights[j] > 0 && !state.Made(item) && state.Equal(item, o.items[i]) {
			return int32(j)
		}
	}
	return int32(i)
}

// The kernel's limits on one game, in one measure. A game that comes near is left to the kernel.
const actCost = vm.MaxWork / vm.MaxActs
