package turn

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"lanista/vm/state"
)

func errWants(key, wanted string, got state.Value) error {
	return fmt.Errorf("the formula gave %s; %s must give %s", state.Describe(got), key, wanted)
}

// inOrder returns the entrants in play, highest order first. For a tied step, equals are gathered into lists.
func (w *walk) inOrder(step *Step, outer *frame) (state.List, error) {
	queue := w.inPlay(w.present(outer))
	if step.Order == nil {
		return queue, nil
	}
	w.Work.Add(len(queue) * (16 + 2*bits.Len(uint(len(queue)))))
	ranks := map[state.Value][]float64{}
	for _, p := range queue {
		v, err := w.host.Eval(step.Order, p, outer.group)
		if err == nil {
			ranks[p], err = rank(v)
			w.Work.Add(4 * len(ranks[p]))
		}
		if err != nil {
			return nil, err
		}
	}
	compare := func(a, b state.Value) int { return slices.Compare(ranks[b], ranks[a]) }
	queue = slices.Clone(queue)
	slices.SortStableFunc(queue, compare)
	if step.Kind != Tied {
		return queue, nil
	}
	var ties state.List
	for len(queue) > 0 {
		n := 1
		for n < len(queue) && compare(queue[0], queue[n]) == 0 {
			n++
		}
		ties, queue = append(ties, queue[:n:n]), queue[n:]
	}
	return ties, nil
}

// rank reads an order: a number, or a list of numbers in which each breaks the ties of those before.
func rank(v state.Value) ([]float64, error) {
	list, ok := v.(state.List)
	if !ok {
		list = state.List{v}
	}
	numbers := make([]float64, len(list))
	for i, item := range list {
		if numbers[i], ok = state.Float(item); !ok {
			return nil, errWants("order", "a number or a list of numbers", item)
		}
	}
	return numbers, nil
}

func (w *walk) inPlay(pieces state.List) state.List {
	w.Work.Add(len(pieces))
	out := func(p state.Value) bool { return !w.InPlay(p.(state.Piece)) }
	if !slices.ContainsFunc(pieces, out) {
		return pieces
	}
	return slices.DeleteFunc(slices.Clone(pieces), out)
}

func (w *walk) nextEntrant(f *frame) (bool, error) {
	w.hold(f)
	for len(f.queue) > 0 {
		f.me, f.queue = f.queue[0], f.queue[1:]
		if !w.InPlay(f.me.(state.Piece)) {
			continue
		}
		if ok, err := w.holds(f.step.When, f); err != nil {
			return false, err
		} else if !ok {
			continue
		}
		if f.step.Together {
			f.saved = slices.Clone(w.fields(f.me))
		}
		return true, nil
	}
	if !f.step.Together {
		return false, nil
	}
	for held := f.held; held != nil; held = held[2].(state.List) {
		copy(w.fields(held[0]), held[1].(state.List))
	}
	return false, w.host.Reached(TogetherEnded)
}

// hold sets aside what an entrant wrote in a together step, so that the next starts from the same state.
func (w *walk) hold(f *frame) {
	if f.saved == nil {
		return
	}
	w.Work.Add(len(f.saved))
	f.held = state.List{f.me, slices.Clone(w.fields(f.me)), f.held}
	copy(w.fields(f.me), f.saved)
	f.saved = nil
}

// fields returns a piece's slots of the live state.
func (w *walk) fields(piece state.Value) state.List {
	p := piece.(state.Piece)
	return state.List(w.values[w.At(p, 0):w.At(p, len(w.Sort(p).Fields))])
}

func (w *walk) nextTie(f *frame) bool {
	for len(f.queue) > 0 {
		f.me, f.group, f.queue = nil, w.inPlay(f.queue[0].(state.List)), f.queue[1:]
		if len(f.group) > 0 {
			return true
		}
	}
	return false
}

// byPlace sorts a group by place, the unplaced last.
func (w *walk) byPlace(group state.List) state.List {
	place := func(p state.Value) uint { return uint(w.fields(p)[state.Place].(int) - 1) }
	return slices.SortedStableFunc(slices.Values(group), func(a, b state.Value) int { return cmp.Compare(place(a), place(b)) })
}
