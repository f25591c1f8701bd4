package dice

import (
	"fmt"
	"math"
	"reflect"
	"slices"
)

// Explosions are followed until less than this chance is left.
const negligible = 1e-15

// An Outcome is a total and its chance.
type Outcome struct {
	Value  int
	Chance float64
}

// Odds are the chances of all totals.
type Odds struct {
	Outcomes   []Outcome // in ascending order; shared, so not to be changed
	Unresolved float64   // the chance of more explosions than were followed
}

// Mean returns the average total.
func (o Odds) Mean() float64 {
	var values, chances carefulSum
	for _, outcome := range o.Outcomes {
		values.add(float64(float64(outcome.Value) * outcome.Chance))
		chances.add(outcome.Chance)
	}
	if chances.total == 0 {
		return 0
	}
	return values.total / chances.total // cancels the rounding error that all the chances share
}

// A carefulSum carries each rounding error forward (Kahan), so that a mean of 7 is not 6.999999999999998.
type carefulSum struct{ total, excess float64 }

func (s *carefulSum) add(x float64) {
	x -= s.excess
	next := s.total + x
	s.total, s.excess = next, next-s.total-x
}

// Odds returns the exact odds, or an error if they would take too long. They are worked out once.
func (e *Expr) Odds() (Odds, error) {
	e.once.Do(func() {
		s := e.solver()
		if odds := s.odds(e.root); s.spent() {
			e.oddsErr = fmt.Errorf("dice %q: the exact odds would take too long; use fewer dice or fewer sides", e.text)
		} else {
			e.odds = odds
		}
		e.oddsWork = min(s.work, maxWork) + keptWork*len(e.odds.Outcomes)
	})
	return e.odds, e.oddsErr
}

// OddsWork returns what Odds costs, in steps of about one multiplication.
func (e *Expr) OddsWork() int {
	_, _ = e.Odds()
	return e.oddsWork
}

func (e *Expr) solver() *solver { return &solver{share: negligible / float64(max(len(e.pools), 1))} }

func (s *solver) odds(n *node) Odds {
	switch {
	case n.op != 0:
		a, b := s.odds(n.left), s.odds(n.right)
		return Odds{s.combine(a.Outcomes, n.op, b.Outcomes), a.Unresolved + b.Unresolved}
	case n.pool == nil:
		return Odds{Outcomes: certain(n.constant)}
	}
	return s.pool(n.pool)
}

func (s *solver) pool(p *pool) Odds {
	if !s.afford(p.die.sides * slotWork) {
		return Odds{}
	}
	chances, unresolved := s.explosions(p)
	faces := p.lasts()
	for i := range faces {
		faces[i].Value = p.worth(faces[i].Value)
	}
	var parts []part
	var sums []Outcome
	before := -1
	for explosions, chance := range chances {
		tops, lasts := p.kept(explosions)
		if lasts != before {
			sums, before = s.best(faces, p.count, lasts, p.favoursLow()), lasts
		}
		parts = append(parts, part{sums, 1, tops * p.worth(p.die.top()), chance})
	}
	return Odds{s.mix(parts), unresolved}
}

// explosions returns the chance of each number of explosions that makes a difference, and the chance of more.
func (s *solver) explosions(p *pool) (chances []float64, unresolved float64) {
	if !p.explodes || p.rule == keepLowest {
		return []float64{1}, 0
	}
	// The number is negative binomial. This far past its peak, too little is left of it to matter.
	fuse := p.fuse()
	likeliest := (p.count - 1) * (p.die.sides - p.last.sides) / p.last.sides
	if p.again.given {
		likeliest = int(float64(p.count-1) * fuse / (1 - fuse))
	}
	chances = hump(likeliest, 2*likeliest+p.count+MaxExplosions, func(k int) float64 {
		return fuse * float64(k+p.count) / float64(k+1)
	})
	s.afford(len(chances) * overheadWork)
	if p.rule == keepHighest {
		return append(chances[:p.n], sum(chances[p.n:])), 0
	}
	for last := len(chances) - 1; unresolved+chances[last] < s.share; last-- {
		chances, unresolved = chances[:last], unresolved+chances[last]
	}
	return chances, unresolved
}

// repeat returns the sums of count dice.
func (s *solver) repeat(faces []Outcome, count int) []Outcome {
	if count == 0 {
		return certain(0)
	}
	if count == 1 {
		return faces
	}
	half := s.repeat(faces, count/2)
	sums := s.combine(half, '+', half)
	if count%2 == 1 {
		return s.combine(sums, '+', faces)
	}
	return sums
}

// merged returns outcomes with each value once, in ascending order, as they mostly are already.
func merged(outcomes []Outcome) []Outcome {
	for i := 1; i < len(outcomes); i++ {
		if outcomes[i-1].Value >= outcomes[i].Value {
			return mixBySorting([]part{{outcomes, 1, 0, 1}}, len(outcomes))
		}
	}
	return outcomes
}

// best returns the sums of the highest keep of count dice, or of the lowest. faces has the worth of each, in their order.
//
// It takes the faces from best to worst. placed[i] holds the sums so far where just i dice have shown
// a better face; of the other dice, the number that show this face is binomial.
func (s *solver) best(faces []Outcome, count, keep int, lowest bool) []Outcome {
	if keep == 0 || keep == count {
		return s.repeat(merged(faces), keep)
	}
	if !s.afford(len(faces) * count * slotWork) {
		return nil
	}
	if faces = slices.Clone(faces); !lowest {
		slices.Reverse(faces)
	}
	worse := make([]float64, len(faces))
	for i := len(faces) - 2; i >= 0; i-- {
		worse[i] = worse[i+1] + faces[i+1].Chance
	}
	placed := make([][]Outcome, keep+1)
	placed[0] = certain(0)
	for i, face := range faces {
		if !s.afford(keep * count * slotWork) {
			return nil
		}
		placed = s.place(placed, count, face, worse[i])
	}
	return placed[keep]
}

// place takes one more face into account. worse is the chance that a die shows one of those still to come.
func (s *solver) place(placed [][]Outcome, count int, face Outcome, worse float64) [][]Outcome {
	keep := len(placed) - 1
	parts := make([][]part, keep+1)
	parts[keep] = []part{{placed[keep], 1, 0, 1}}
	for i, sums := range placed[:keep] {
		room, enough := keep-i, 1.0
		if worse > 0 {
			chances := binomial(count-i, face.Chance, worse)
			for n, chance := range chances[:room] {
				parts[i+n] = append(parts[i+n], part{sums, 1, n * face.Value, chance})
			}
			enough = sum(chances[room:])
		}
		parts[keep] = append(parts[keep], part{sums, 1, room * face.Value, enough})
	}
	for i := range placed {
		placed[i] = s.mix(parts[i])
	}
	return placed
}

// binomial returns the chance of each number of hits in n tries, at odds of hit to miss.
func binomial(n int, hit, miss float64) []float64 {
	return hump(int(float64(n)*hit/(hit+miss)), n, func(k int) float64 {
		return hit / miss * float64(n-k) / float64(k+1)
	})
}

// Like reports whether two notations give each total the same chance. If that is too hard to work out,
// it reports whether they throw and add the same dice.
func (e *Expr) Like(other *Expr) bool {
	if e.root.like(other.root) {
		return true
	}
	a, errA := e.Odds()
	b, errB := other.Odds()
	return errA == nil && errB == nil && sameChances(a.Outcomes, b.Outcomes)
}

func (n *node) like(other *node) bool {
	if n.op != other.op || n.constant != other.constant || (n.pool == nil) != (other.pool == nil) {
		return false
	} else if n.op != 0 {
		return n.left.like(other.left) && n.right.like(other.right)
	} else if n.pool == nil {
		return true
	}
	a, b := *n.pool, *other.pool
	a.name, b.name = "", ""
	return reflect.DeepEqual(a, b)
}

func sameChances(a, b []Outcome) bool {
	left := map[int]float64{}
	for _, outcome := range a {
		left[outcome.Value] += outcome.Chance
	}
	for _, outcome := range b {
		left[outcome.Value] -= outcome.Chance
	}
	for _, difference := range left {
		if math.Abs(difference) > 1e-13 {
			return false
		}
	}
	return true
}
