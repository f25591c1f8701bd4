package memo

import (
	"slices"

	"lanista/vm/dice"
)

// Hidden rolls may have so many ways to fall together, and totals so far from 0.
const (
	mostFalls   = 2_000_000
	largestRoll = 1 << 24
	mostHeld    = 40_000_000 // totals, in all the hands of one path
)

// A hand is the ways that some hidden rolls can have fallen, given the tests on the path so far. Rolls are in one hand
// once a test has tied them together, and it then stands in for the earlier hands that have them.
type hand struct {
	rolls   []int
	totals  []int32   // of each roll, fall after fall
	chances []float64 // by fall
	whole   float64   // their sum, in a part of a split
	witness int       // the fall that a run takes past the known path
	earlier *hand
	held    int     // totals, with those of the earlier hands
	covered float64 // how many ways the path's hidden rolls can have fallen in all
}

// emptyHand is that of a hook that has rolled nothing yet.
var emptyHand = &hand{covered: 1}

// Hidden dice take more time and room for each path than seen ones. So once a descent has had so many paths,
// it gives up unless they stand for so many times as many.
const (
	trialPaths = 2048
	leastGain  = 4
)

// gaining counts a path that has come to its leaf, and reports whether hiding the dice is still worth while.
func (e *Explorer) gaining() bool {
	e.paths, e.covered = e.paths+1, e.covered+e.hand.covered
	return e.paths != trialPaths || e.covered >= leastGain*trialPaths
}

// holding returns the latest hand that has a roll, and the roll's place in it.
func (h *hand) holding(roll int) (*hand, int) {
	for ; ; h = h.earlier {
		if i := slices.Index(h.rolls, roll); i >= 0 {
			return h, i
		}
	}
}

// witnessed returns what a sum comes to on the witness of each hand.
func (h *hand) witnessed(sum *dice.Sum) int {
	n := sum.Plus
	for _, term := range sum.Terms {
		in, i := h.holding(term.Roll)
		n += term.Times * int(in.totals[in.witness*len(in.rolls)+i])
	}
	return n
}

// with returns each fall of h beside each of another hand.
func (h *hand) with(other *hand) *hand {
	both := &hand{rolls: slices.Concat(h.rolls, other.rolls)}
	count, mine, theirs := len(h.chances)*len(other.chances), len(h.rolls), len(other.rolls)
	both.totals, both.chances = make([]int32, 0, count*(mine+theirs)), make([]float64, 0, count)
	for i, chance := range h.chances {
		for j, theirChance := range other.chances {
			both.totals = append(append(both.totals, h.totals[i*mine:][:mine]...), other.totals[j*theirs:][:theirs]...)
			both.chances = append(both.chances, chance*theirChance)
		}
	}
	return both
}

// joined returns one hand with all the rolls of a sum, or nil if it would be too large.
func (h *hand) joined(sum *dice.Sum) *hand {
	all, _ := h.holding(sum.Terms[0].Roll)
	for _, term := range sum.Terms[1:] {
		if slices.Contains(all.rolls, term.Roll) {
			continue
		}
		other, _ := h.holding(term.Roll)
		if falls := len(all.chances) * len(other.chances); falls > mostFalls || falls*(len(all.rolls)+len(other.rolls)) > mostHeld/4 {
			return nil
		}
		all = all.with(other)
	}
	return all
}

// results returns what a test finds of a sum on each fall.
func (h *hand) results(sum *dice.Sum, test dice.Test) []int {
	results := make([]int, len(h.chances))
	for _, term := range sum.Terms {
		at := slices.Index(h.rolls, term.Roll)
		for i := range results {
			results[i] += term.Times * int(h.totals[i*len(h.rolls)+at])
		}
	}
	for i, n := range results {
		results[i] = test.Of(n + sum.Plus)
	}
	return results
}

// split returns the different results in order, each with the falls that give it.
func (h *hand) split(results []int, test dice.Test) (found []int, parts []hand) {
	if found = []int{0, 1}; test == dice.Value {
		found = slices.Compact(slices.Sorted(slices.Values(results)))
		for i, n := range results {
			results[i], _ = slices.BinarySearch(found, n)
		}
	}
	counts, width := make([]int, len(found)), len(h.rolls)
	for _, part := range results {
		counts[part]++
	}
	totals, chances := make([]int32, len(h.totals)), make([]float64, len(h.chances))
	for _, count := range counts {
		parts = append(parts, hand{rolls: h.rolls, totals: totals[:0], chances: chances[:0]})
		totals, chances = totals[count*width:], chances[count:]
	}
	for i, chance := range h.chances {
		part := &parts[results[i]]
		part.totals, part.chances, part.whole = append(part.totals, h.totals[i*width:][:width]...), append(part.chances, chance), part.whole+chance
	}
	return found, parts
}

// A deal is a roll or a test on a hand. Small ones are kept, since most games meet the same in position after position.
type deal struct {
	hand *hand
	op   *op
}

const (
	mostDealt = 1 << 16 // ways
	smallDeal = 200     // totals held
)

// dealt is waysOf, for a hidden roll or a test of a tree.
func (e *Explorer) dealt(o *op) (found ways, err error) {
	found, ok := e.deals[deal{e.hand, o}]
	if ok {
		return found, nil
	} else if e.dealtWays > mostDealt {
		e.deals, e.dealtWays = map[deal]ways{}, 0
	}
	if found, err = e.waysOf(o); err == nil && found.all[0].hand.held <= smallDeal {
		e.deals[deal{e.hand, o}], e.dealtWays = found, e.dealtWays+len(found.all)
	}
	return found, err
}

// hide returns the one way on from a hidden roll.
func (e *Explorer) hide(o *op) (ways, error) {
	falls, err := e.throwsOf(&op{kind: rolls, dice: o.dice})
	h := &hand{rolls: []int{int(o.nth)}, totals: make([]int32, len(falls.all)), chances: make([]float64, len(falls.all)), earlier: e.hand}
	for i, fall := range falls.all {
		if fall.key&1 != 0 || max(fall.key, -fall.key)>>1 > largestRoll {
			return ways{}, errVoid
		}
		h.totals[i], h.chances[i] = fall.key>>1, fall.chance
	}
	h.held, h.covered, e.Work = e.hand.held+len(h.totals), e.hand.covered*float64(len(h.totals)), e.Work+fallWork*int64(len(h.totals))
	return ways{[]way{{0, 1 - falls.lost, h}}, falls.lost}, err
}

// test returns a way for each result that a test can still have.
func (e *Explorer) test(o *op) (found ways, err error) {
	all := e.hand.joined(o.sum)
	if all == nil || e.hand.held+len(all.totals) > mostHeld {
		return found, errVoid
	}
	e.Work += wayWork + fallWork*int64(len(all.totals))
	results, parts := all.split(all.results(o.sum, o.test), o.test)
	whole := 0.0
	for i := range parts {
		whole += parts[i].whole
	}
	for i, result := range results {
		if part := &parts[i]; len(part.chances) > 0 {
			part.earlier, part.held = e.hand, e.hand.held+len(all.totals)
			part.covered = e.hand.covered / float64(len(all.chances)) * float64(len(part.chances))
			found.all = append(found.all, way{e.code(result), part.whole / whole, part})
		}
	}
	return found, e.look()
}
