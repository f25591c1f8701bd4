package vm_test

import (
	"fmt"
	"slices"
	"testing"

	"lanista/vm"
	"lanista/vm/state"
)

func several(from state.List, least, most int) *vm.Question {
	s := vm.NewSeveral(from, least, most)
	return &vm.Question{Several: s, Max: s.Count() - 1}
}

// Every subset of positions is tried, and those with the same items count once.
func TestSeveralNumbersEachSelectionOnce(t *testing.T) {
	from := state.List{"a", "b", "a", 3, "c", "a", 3}
	for least := -1; least <= len(from)+1; least++ {
		for most := -2; most <= len(from)+1; most++ {
			q, seen := several(from, least, most), map[int]string{}
			for bits := range 1 << len(from) {
				items := state.List{}
				for at := range slices.Backward(from) {
					if bits>>at&1 == 1 {
						items = append(items, from[at])
					}
				}
				i := q.Index(items)
				if fits := least <= len(items) && len(items) <= most; fits != (i >= 0) {
					t.Fatalf("%d to %d: %v has the index %d", least, most, items, i)
				} else if fits {
					if seen[i] = sorted(items); sorted(q.Choice(i).(state.List)) != seen[i] {
						t.Fatalf("%d to %d: %v comes back as %v", least, most, items, q.Choice(i))
					}
				}
			}
			if len(seen) != q.Count() {
				t.Fatalf("%d to %d: %d selections, but a count of %d", least, most, len(seen), q.Count())
			}
		}
	}
	for _, wrong := range []state.Value{"a", state.List{"z"}, state.List{"b", "b"}} {
		if several(from, 0, 3).Index(wrong) >= 0 {
			t.Errorf("%v is taken", wrong)
		}
	}
}

func TestSeveralCountsWithoutListing(t *testing.T) {
	var pack state.List
	for card := range 52 {
		pack = append(pack, card)
	}
	if q := several(pack, 5, 5); q.Count() != 2_598_960 || sorted(q.Choice(q.Max).(state.List)) != "[47 48 49 50 51]" {
		t.Errorf("%d hands of five, the last of them %v", q.Count(), q.Choice(q.Max))
	}
	if few, all := several(pack, 51, 52).Count(), several(pack, 0, 52).Count(); few != 53 || all <= vm.MaxAnswers {
		t.Errorf("counted %d and %d", few, all)
	}
}

func sorted(items state.List) string {
	var words []string
	for _, item := range items {
		words = append(words, fmt.Sprint(item))
	}
	return fmt.Sprint(slices.Sorted(slices.Values(words)))
}
