package turn

import (
	"fmt"
	"slices"

	"lanista/vm/state"
)

// nextPart moves a game on from setup to its rounds, its finish and its end.
func (w *walk) nextPart(f *frame) error {
	part := f.next
	f.next++
	if part == roundsPart {
		if err := w.host.Reached(SetupDone); err != nil || w.Over() {
			return err
		}
	}
	if part <= finishPart {
		_, err := w.enter(f.step.Steps[part], f)
		return err
	}
	w.values[state.Over] = true
	err := w.host.Reached(Ended)
	if w.pop(); !w.Done() {
		w.leaveInner(w.top())
	}
	return err
}

// groups returns the groups that a play step plays for. Without a formula, all in play are one group.
func (w *walk) groups(step *Step, outer *frame) (state.List, error) {
	if step.Groups == nil {
		return state.List{w.inPlay(w.present(outer))}, nil
	}
	v, err := w.host.Eval(step.Groups, outer.me, outer.group)
	groups, ok := v.(state.List)
	if err == nil && !ok {
		err = errWants("groups", "a list of lists of entrants", v)
	}
	if len(groups) > 0 && state.TypeOf(groups[0]) == state.PieceType {
		groups = state.List{groups}
	}
	return groups, err
}

func checkGroup(v state.Value, mode *Mode) (state.List, error) {
	group, ok := v.(state.List)
	for i, member := range group {
		p, isPiece := member.(state.Piece)
		ok = ok && isPiece && p != state.Game && group.Index(p) == i
	}
	if !ok {
		return nil, errWants("groups", "lists of entrants, with nobody twice in one list", v)
	}
	if len(group) < mode.Fewest || len(group) > mode.Most {
		return nil, fmt.Errorf("a group of %d cannot play %s, which takes %d to %d; change groups or modes.%[2]s.entrants",
			len(group), mode.Name, mode.Fewest, mode.Most)
	}
	return group, nil
}

// nextGame begins a play step's next inner game, or leaves the step.
func (w *walk) nextGame(f *frame) error {
	if len(f.queue) == 0 {
		w.pop()
		return nil
	}
	mode := f.step.Mode
	group, err := checkGroup(f.queue[0], mode)
	if err != nil {
		return err
	}
	f.queue = f.queue[1:]
	w.enterInner(f, group)
	return w.host.Reached(InnerBegan)
}

// enterInner sets the outer game aside, and gives the group a fresh one.
func (w *walk) enterInner(f *frame, group state.List) {
	mode := f.step.Mode
	w.Work.Add(len(group) * len(group) / 8)
	f.me, f.group, f.next = nil, group, 0
	f.saved = slices.Clone(w.fields(state.Game))
	for _, member := range group {
		fields := w.fields(member)
		f.saved = append(f.saved, fields[state.InPlay], fields[state.Won])
		w.reset(member.(state.Piece), fields[state.Kind].(string))
		fields[state.InPlay] = true
	}
	w.reset(state.Game, "")
	w.values[state.Mode], w.values[state.Entrants] = mode.Name, group
	for _, sort := range mode.Pools {
		for _, p := range w.Pool(sort) {
			w.fields(p)[state.InPlay] = group.Index(p) >= 0
		}
		w.Work.Add(len(w.Pool(sort)) * (1 + len(group)/4))
	}
	w.frames = append(w.frames, frame{step: mode.root})
}

func (w *walk) reset(p state.Piece, kind string) {
	w.Work.Add(4 * len(w.Sort(p).Fields))
	for offset, fields := 0, w.Sort(p).Fields; offset < len(fields); offset++ {
		if slot := w.At(p, offset); !fields[offset].Keep {
			w.values[slot] = w.Initial(slot, kind)
		}
	}
}

// leaveInner takes up the outer game again. The entrants stay as the inner game left them, for the after hook.
func (w *walk) leaveInner(f *frame) {
	fields := w.Sort(state.Game).Fields
	for offset := range fields {
		if !fields[offset].Keep {
			w.values[offset] = f.saved[offset]
		}
	}
	for i, member := range f.group {
		outer := f.saved[len(fields)+2*i:]
		w.fields(member)[state.InPlay], w.fields(member)[state.Won] = outer[0], outer[1]
	}
	f.group, f.saved = w.byPlace(f.group), nil
}
