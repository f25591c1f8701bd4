package dice

import (
	"cmp"
	"math"
	"slices"
)

// Work is counted in steps of about one multiplication, so that the limit is the same on every machine.
const (
	maxWork      = 250_000_000
	maxOutcomes  = 2_000_000
	sortWork     = 150 // to sort one outcome into place
	slotWork     = 6   // to make and read one slot of a table
	keptWork     = 50  // to keep one outcome
	overheadWork = 40  // to set up one part
)

// A solver works out odds within a budget. Once that is spent its results mean nothing.
//
// Products of chances are wrapped in float64(), which forbids a fused multiply-add,
// so that every processor gives the same digits.
type solver struct {
	work  int
	share float64 // the chance that each pool may leave unresolved
}

func (s *solver) afford(work int) bool {
	s.work += work
	return !s.spent()
}

func (s *solver) spent() bool { return s.work > maxWork }

// A part is outcomes whose values are multiplied by scale and then shifted, and whose chances are weighted.
type part struct {
	outcomes     []Outcome
	scale, shift int
	weight       float64
}

func (p part) value(i int) int { return p.outcomes[i].Value*p.scale + p.shift }

func certain(value int) []Outcome { return []Outcome{{value, 1}} }

// mix adds parts together into ascending outcomes.
func (s *solver) mix(parts []part) []Outcome {
	low, high, count := math.MaxInt, math.MinInt, 0
	for _, p := range parts {
		if n := len(p.outcomes); n > 0 {
			low, high = min(low, p.value(0), p.value(n-1)), max(high, p.value(0), p.value(n-1))
			count += n
		}
	}
	if !s.afford(count+overheadWork*len(parts)) || count == 0 {
		return nil
	}
	span := high - low + 1
	if span <= maxOutcomes && span*slotWork <= count*sortWork {
		s.afford(span * slotWork)
		return mixInTable(parts, low, span)
	}
	if !s.afford(count * sortWork) {
		return nil
	}
	return mixBySorting(parts, count)
}

func mixInTable(parts []part, low, span int) []Outcome {
	// Value marks a slot as possible for now, since a real chance can be too small for a float64.
	table := make([]Outcome, span)
	for _, p := range parts {
		for _, o := range p.outcomes {
			slot := &table[o.Value*p.scale+p.shift-low]
			slot.Value = 1
			slot.Chance += float64(o.Chance * p.weight)
		}
	}
	mixed := table[:0]
	for i, slot := range table {
		if slot.Value == 1 {
			mixed = append(mixed, Outcome{low + i, slot.Chance})
		}
	}
	return mixed
}

func mixBySorting(parts []part, count int) []Outcome {
	all := make([]Outcome, 0, count)
	for _, p := range parts {
		for i, o := range p.outcomes {
			all = append(all, Outcome{p.value(i), o.Chance * p.weight})
		}
	}
	slices.SortFunc(all, func(a, b Outcome) int {
		if a.Value != b.Value {
			return cmp.Compare(a.Value, b.Value)
		}
		return cmp.Compare(a.Chance, b.Chance) // fixes the order of addition
	})
	mixed := all[:1]
	for _, o := range all[1:] {
		if last := &mixed[len(mixed)-1]; last.Value == o.Value {
			last.Chance += o.Chance
		} else {
			mixed = append(mixed, o)
		}
	}
	return mixed
}

// combine returns the outcomes of a op b, for independent a and b.
func (s *solver) combine(a []Outcome, op byte, b []Outcome) []Outcome {
	sign := 1
	if len(a) < len(b) {
		if a, b = b, a; op == '-' {
			op, sign = '+', -1
		}
	}
	parts := make([]part, len(b))
	for i, o := range b {
		switch op {
		case '+':
			parts[i] = part{a, sign, o.Value, o.Chance}
		case '-':
			parts[i] = part{a, 1, -o.Value, o.Chance}
		default:
			parts[i] = part{a, o.Value, 0, o.Chance}
		}
	}
	return s.mix(parts)
}

// hump returns the chances of 0 to last, given the likeliest and each ratio of the chance of k+1 to that of k.
// Working outwards from the likeliest avoids the huge and tiny factors of the usual formulas.
func hump(likeliest, last int, ratio func(k int) float64) []float64 {
	chances := make([]float64, last+1)
	chances[likeliest] = 1
	for k := likeliest; k < last; k++ {
		chances[k+1] = chances[k] * ratio(k)
	}
	for k := likeliest - 1; k >= 0; k-- {
		chances[k] = chances[k+1] / ratio(k)
	}
	total := sum(chances)
	for k := range chances {
		chances[k] /= total
	}
	return chances
}

func sum(chances []float64) (total float64) {
	for _, chance := range chances {
		total += chance
	}
	return total
}
