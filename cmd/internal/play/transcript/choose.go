package transcript

import (
	"slices"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// choose finds the choice of a lot or a question.
func (r *Replay) choose(typed state.Value, twins int, need *vm.Need) (state.Value, error) {
	i, err := r.find(typed, need.Name, need.Choices, func(i int) bool {
		return need.Check(vm.Pick(i)) == nil && (twins == 0 || need.Twins(i) == twins)
	})
	return vm.Pick(i), err
}

// chooseSeveral reads a list of choices in any order, or a lone one.
func (r *Replay) chooseSeveral(typed state.Value, need *vm.Need) (state.Value, error) {
	words, isList := typed.(state.List)
	if typed == bare(none) {
		words = nil
	} else if !isList {
		words = state.List{typed}
	}
	s, items, taken := need.Several, state.List{}, map[int]bool{}
	for _, w := range words {
		i, err := r.find(w, need.Name, s.From, func(i int) bool { return !taken[i] })
		if err != nil {
			return nil, err
		}
		items, taken[i] = append(items, s.From[i]), true
	}
	if need.Index(items) < 0 {
		return nil, fault.Say("ui.saved.several", "question", need.Name, "least", s.Least, "most", s.Most, "given", len(items))
	}
	return items, nil
}

// find returns the position of a choice that is still to be had. One that is spelt just as it was typed comes before one
// that only fits, and that before the only record that has the word for a value.
func (r *Replay) find(typed state.Value, question string, choices state.List, open func(int) bool) (int, error) {
	spelt := r.value(choices).(state.List)
	for _, is := range []func(a, b state.Value) bool{state.Equal, fits} {
		for i, choice := range spelt {
			if is(typed, choice) && open(i) {
				return i, nil
			}
		}
	}
	var names []string
	var holders []int
	for i, choice := range spelt {
		if !open(i) {
			continue
		}
		names = append(names, spell(choice))
		if record, _ := choice.(*state.Record); record != nil && slices.ContainsFunc(record.Values, func(v state.Value) bool { return fits(typed, v) }) {
			holders = append(holders, i)
		}
	}
	if len(holders) == 1 {
		return holders[0], nil
	}
	return 0, fault.Say("ui.saved.choice", "value", spell(typed), "question", question, "hint", fault.Typed(names...).Hint(text(typed)))
}
