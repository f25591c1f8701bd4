package dice

import (
	"cmp"
	"slices"
)

// Faces returns some faces that give a total. It reports false if there are none, or none is found cheaply.
// They are made up, so they are no good to a rule that looks at single dice.
func (e *Expr) Faces(total int) ([]int, bool) {
	if total < -e.root.size || total > e.root.size {
		return nil, false
	}
	return e.solver().faces(e.root, total)
}

func (s *solver) faces(n *node, total int) ([]int, bool) {
	if n.pool != nil {
		return s.poolFaces(n.pool, total)
	}
	if n.op == 0 {
		return nil, total == n.constant
	}
	left := s.odds(n.left).Outcomes
	for _, right := range s.odds(n.right).Outcomes {
		if s.spent() {
			break
		}
		if value := n.undo(total, right.Value, left[0].Value); n.apply(value, right.Value) == total && has(left, value) {
			a, okA := s.faces(n.left, value)
			b, okB := s.faces(n.right, right.Value)
			return append(a, b...), okA && okB
		}
	}
	return nil, false
}

// undo returns the only left value that might give total, or spare where the left makes no difference.
func (n *node) undo(total, right, spare int) int {
	switch {
	case n.op == '+':
		return total - right
	case n.op == '-':
		return total + right
	case right == 0:
		return spare
	}
	return total / right
}

func has(outcomes []Outcome, value int) bool {
	_, found := slices.BinarySearchFunc(outcomes, value, func(o Outcome, v int) int { return cmp.Compare(o.Value, v) })
	return found
}

// How often a pool is thrown in search of a total, where that cannot be shared out among its dice.
const searchThrows = 20_000

func (s *solver) searchFaces(p *pool, total int) ([]int, bool) {
	h := hand{records: true}
	for try := 0; try < searchThrows && s.afford(p.count*overheadWork); try++ {
		if h.faces = h.faces[:0]; h.value(&node{pool: p}) == total {
			return h.faces, true
		}
	}
	return nil, false
}

func (s *solver) poolFaces(p *pool, total int) ([]int, bool) {
	if p.success.given || p.again.given && !p.once {
		return s.searchFaces(p, total)
	}
	most, ignored := 0, p.last.face(0)
	if p.explodes {
		most = MaxExplosions
	}
	if p.favoursLow() {
		ignored = p.last.top()
	}
	for explosions := 0; explosions <= most; explosions++ {
		tops, lasts := p.kept(explosions)
		if faces, ok := s.split(p.last, lasts, total-tops*p.die.top()); ok {
			first := slices.Repeat([]int{p.die.top()}, explosions)
			return slices.Concat(first, faces, slices.Repeat([]int{ignored}, p.count-lasts)), true
		}
	}
	return nil, false
}

// split finds count faces of a die that add up to total.
func (s *solver) split(d die, count, total int) ([]int, bool) {
	if total < count*d.face(0) || total > count*d.top() {
		return nil, false
	}
	if d.listed != nil {
		return s.splitListed(d, count, total)
	}
	faces := make([]int, count)
	for i := range faces {
		faces[i] = total / (count - i)
		total -= faces[i]
	}
	return faces, true
}

func (s *solver) splitListed(d die, count, total int) ([]int, bool) {
	if !s.afford(d.sides * slotWork) {
		return nil, false
	}
	outcomes := d.outcomes()
	sums := [][]Outcome{certain(0)} // of no dice, one die and so on
	for i := range count {
		sums = append(sums, s.combine(sums[i], '+', outcomes))
	}
	if s.spent() || !has(sums[count], total) {
		return nil, false
	}
	faces := make([]int, count)
	for i := range faces {
		fits := func(face Outcome) bool { return has(sums[count-1-i], total-face.Value) }
		faces[i] = outcomes[slices.IndexFunc(outcomes, fits)].Value
		total -= faces[i]
	}
	return faces, true
}
