package dice

import "math"

// A test picks the faces from low to high. The zero test picks none.
type test struct {
	low, high int
	given     bool
}

func (t test) picks(face int) bool { return t.given && t.low <= face && face <= t.high }

// among returns how many of a die's faces the test picks.
func (t test) among(d die) (n int) {
	if d.listed == nil && t.given {
		return max(0, min(t.high, d.top())-max(t.low, d.first)+1)
	}
	for _, face := range d.listed {
		if t.picks(face) {
			n++
		}
	}
	return n
}

// No face is further from zero than this.
const endless = math.MaxInt32

// worth returns what a face that is kept adds to the total.
func (p *pool) worth(face int) int {
	if !p.success.given {
		return face
	} else if p.success.picks(face) {
		return 1
	}
	return 0
}

// stands returns the chance that a throw ends on a face, once any rolling again is done, given its chance at first.
func (p *pool) stands(face int, chance, again float64) float64 {
	switch picked := p.again.picks(face); {
	case p.once && picked:
		return chance * again
	case p.once:
		return chance * (1 + again)
	case picked:
		return 0
	}
	return chance / (1 - again)
}

// rolledAgain returns the chance that a throw is rolled again.
func (p *pool) rolledAgain() float64 { return float64(p.again.among(p.die)) / float64(p.die.sides) }

// throws returns each face that one throw can end on, with its chance.
func (p *pool) throws() []Outcome {
	outcomes, again := p.die.outcomes(), p.rolledAgain()
	if again == 0 {
		return outcomes
	}
	standing := outcomes[:0]
	for _, o := range outcomes {
		if o.Chance = p.stands(o.Value, o.Chance, again); o.Chance > 0 {
			standing = append(standing, o)
		}
	}
	return standing
}

// lasts returns each face that a die can end on when it has done exploding, with its chance.
func (p *pool) lasts() []Outcome {
	if !p.again.given {
		return p.last.outcomes()
	}
	outcomes := p.throws()
	if p.explodes {
		outcomes = outcomes[:len(outcomes)-1]
		for i, left := 0, 1-p.fuse(); i < len(outcomes); i++ {
			outcomes[i].Chance /= left
		}
	}
	return outcomes
}

// cast throws one die, and again where the pool says so.
func (p *pool) cast(s *Stream) int {
	face := p.die.face(s.Below(p.die.sides))
	for p.again.picks(face) {
		if face = p.die.face(s.Below(p.die.sides)); p.once {
			break
		}
	}
	return face
}
