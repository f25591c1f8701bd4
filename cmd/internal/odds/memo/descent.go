package memo

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"lanista/vm"
	"lanista/vm/dice"
)

var (
	errFull      = errors.New("the trees are full")
	errBoundless = fmt.Errorf("too many paths: %w", ErrTooLarge)
	errMany      = errors.New("the dice had better be hidden")
	// errVoid says that a hook cannot be gone through with its dice hidden.
	errVoid = errors.New("the dice must be seen")
)

// A descent is what an Explorer needs to go through a tree.
type descent struct {
	summary
	stop    *Stop
	current *tree
	hand    *hand
	mayHide bool
	falls   int // the ways to fall of the path's rolls, if they may be hidden
	visit   uint32
	notes   []note   // by op
	asked   []branch // the ops that have been noted in this visit, in order
	places  []int32  // by leaf, where it is among the ends, if it is there
	walked  int      // nodes
	paths   int      // that have come to a leaf
	covered float64  // the ways to fall that those paths stand for
	doubt   int64    // the Work at which to ask whether it can ever end
}

// A note is what a read, a formula or a bot gave in one visit to a position.
type note struct {
	visit uint32
	key   int32 // of a bot, a code for its ways
	ways  ways
}

// Lua is slower with the dice hidden, so they are seen unless those of one path have more ways to fall than this.
const fewFalls = 24

// findEnds finds the chance of each leaf of a stop's hook, with the dice hidden if that pays.
func (e *Explorer) findEnds(stop *Stop) error {
	e.stop, e.mayHide = stop, e.vague != nil
	err := e.findWithRoom(false)
	if e.mayHide = false; errors.Is(err, errMany) {
		if err = e.findWithRoom(true); err != nil && e.halted == nil && !errors.Is(err, errBoundless) {
			err = e.findWithRoom(false) // which also gives a fault its line
		}
	}
	return e.unwrap(err)
}

// findWithRoom takes new trees if the old ones fill up.
func (e *Explorer) findWithRoom(vague bool) error {
	err := e.find(vague)
	if errors.Is(err, errFull) {
		e.enter(e.lore.replace(e.forest, e.freshForest))
		err = e.find(vague)
	}
	if errors.Is(err, errFull) && e.lore.helped.Load() { // it may be others that filled them
		e.enter(e.freshForest())
		err = e.find(vague)
	}
	if errors.Is(err, errFull) {
		return ErrTooLarge
	}
	return err
}

func (e *Explorer) freshForest() *forest {
	return newForest(e.room()*explorerCells, e.room()*explorerTrees)
}

// room returns how many times the usual size new trees may have.
func (e *Explorer) room() int {
	if e.mapper != nil {
		return mapperRoom
	}
	return 1
}

func (e *Explorer) find(vague bool) error {
	e.summary, e.path, e.hand, e.asked, e.walked = summary{ends: e.ends[:0]}, e.path[:0], emptyHand, e.asked[:0], 0
	e.paths, e.covered, e.falls = 0, 0, 1
	e.visit, e.links, e.first, e.doubt = e.visit+1, e.links[:0], 0, e.Work+longDescent
	if e.current = e.treeOf(e.stop.call, vague); e.current == nil {
		return errFull
	} else if e.mapping() {
		return e.descend(fork{}, 1)
	}
	if known := e.recall(); known != nil {
		e.ends, e.lost, e.void = append(e.ends, known.ends...), known.lost, known.void
	} else if err := e.descend(fork{}, 1); err != nil && !errors.Is(err, errVoid) {
		return err
	} else if e.void = err != nil; e.walked > 2*len(e.asked)+2 {
		e.forest.summarize(e.current, e.asked, &summary{slices.Clone(e.ends), e.lost, e.void})
	}
	if e.void {
		return errVoid
	}
	return nil
}

func (e *Explorer) linkAt(at fork) int32 {
	if at.node == 0 {
		return e.current.root.Load()
	}
	return e.forest.child(at.node, at.op, at.key)
}

// descend goes through all that hangs from a fork, which the path leads to.
func (e *Explorer) descend(at fork, chance float64) error {
	if chance < negligible {
		e.lost += chance
		return nil
	} else if e.Work > e.doubt {
		if e.doubt = math.MaxInt64; e.boundless() {
			return errBoundless
		}
	}
	link, err := e.grown(at)
	switch e.Work, e.walked = e.Work+nodeWork, e.walked+1; {
	case err != nil:
		return err
	case link > 0:
		return e.branchOut(link, chance)
	case link == 0:
		return errFull
	case e.mapping():
		return e.meet(-link, chance)
	case e.current.vague && (e.leaves.at(-link).void() || !e.gaining()):
		return errVoid
	}
	e.reach(-link).chance += chance
	return nil
}

func (e *Explorer) reach(leaf int32) *end {
	if int(leaf) >= len(e.places) {
		e.places = append(e.places, make([]int32, int(leaf)+1-len(e.places))...)
	}
	if at := int(e.places[leaf]); at >= len(e.ends) || e.ends[at].leaf != leaf {
		e.places[leaf], e.ends = int32(len(e.ends)), append(e.ends, end{leaf: leaf})
	}
	return &e.ends[e.places[leaf]]
}

// grown returns the link at a fork, which the path leads to. If there is none yet, it runs the hook.
func (e *Explorer) grown(at fork) (int32, error) {
	if link := e.linkAt(at); link != 0 {
		return link, nil
	}
	hand := e.hand
	_, err := e.run.explore(e.current, e.stop.call, at)
	if e.hand, e.Work = hand, e.Work+runWork; err != nil {
		return 0, err
	}
	e.renew()
	return e.linkAt(at), e.look()
}

func (e *Explorer) branchOut(node int32, chance float64) error {
	o := e.ops.at(e.forest.cells[node].Load())
	if e.isOpen(o) {
		return e.branchOpen(node, o, chance)
	}
	found, err := e.branches(o)
	if err != nil {
		return e.placed(err)
	}
	e.lost += float64(chance * found.lost) // the conversion forbids a fused multiply-add
	depth, hand, falls := len(e.path), e.hand, e.falls
	if e.mayHide && (o.kind == rollsFew || o.kind == rolls) {
		if falls *= len(found.all); falls > fewFalls {
			return errMany
		}
	}
	for _, way := range found.all {
		e.path, e.hand, e.falls = append(e.path[:depth], branch{o, way.key}), cmp.Or(way.hand, hand), falls
		if err := e.descend(fork{node, way.key, o}, chance*way.chance); err != nil {
			return err
		}
	}
	return nil
}

// placed lets the hook meet a fault itself, which gives it its line.
func (e *Explorer) placed(err error) error {
	if !e.current.vague && !errors.Is(err, vm.ErrStop) {
		if _, placed := e.run.explore(nil, e.stop.call, fork{}); placed != nil {
			return placed
		}
	}
	return err
}

// branches is waysOf, for an op of a tree.
func (e *Explorer) branches(o *op) (ways, error) {
	if o.kind == hides || o.kind == tests {
		return e.dealt(o)
	} else if o.kind > reckons && o.kind != asks {
		return e.waysOf(o)
	}
	n, err := e.noteOf(o)
	return n.ways, err
}

// noteOf works a read, a formula or a bot out, once for each visit.
func (e *Explorer) noteOf(o *op) (*note, error) {
	if int(o.id) >= len(e.notes) {
		e.notes = slices.Grow(e.notes, int(o.id)+1)[:o.id+1]
	}
	n := &e.notes[o.id]
	if n.visit == e.visit {
		return n, nil
	}
	e.renew()
	err := e.look()
	if e.Work += probeWork; err == nil && o.kind == asks {
		n.ways, err = e.answers(o)
		n.key = e.codeOfWays(n.ways)
	} else if err == nil {
		if n.key, err = e.probe(o); n.key == unknown {
			err = ErrTooLarge
		}
		n.ways = ways{all: append(n.ways.all[:0], way{key: n.key, chance: 1})}
	}
	if err == nil {
		n.visit, e.asked = e.visit, append(e.asked, branch{o, n.key})
	}
	return n, err
}

func (e *Explorer) luck() dice.Stream {
	e.turn = e.turn.With(1)
	return e.turn.Stream()
}

// choose takes any branch for a run that is past its path. descend comes back for the others.
func (e *Explorer) choose(o *op) (int32, error) {
	stream := e.luck() // always the first would never leave a loop such as "roll again on a 1"
	switch {
	case o.kind == asks && e.mapper != nil && e.current.vague:
		return 0, errVoid // an open question is answered in sight of the dice
	case e.isOpen(o):
		return int32(stream.Below(o.question.Count())), nil
	case o.kind == tests:
		return e.code(o.test.Of(e.hand.witnessed(o.sum))), nil
	}
	found, err := e.waysOf(o)
	if err != nil {
		return 0, err
	} else if len(found.all) == 0 {
		return 0, ErrTooLarge
	}
	way := found.all[stream.Below(len(found.all))]
	if way.hand != nil {
		e.hand, way.hand.witness = way.hand, stream.Below(len(way.hand.chances))
	}
	return way.key, nil
}
