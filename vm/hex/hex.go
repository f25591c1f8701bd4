// Package hex is the geometry of a map of flat-topped hexes, in whole numbers only.
//
// A facing is 0 to 5, clockwise from north. Any other number is taken round the compass, so -1 is 5.
package hex

// A Hex is a cell in axial coordinates: Q grows to the south-east, and R to the south.
type Hex struct{ Q, R int }

var directions = [6]Hex{{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}}

// Turn returns the facing after so many sixths of a turn, clockwise if positive.
func Turn(facing, by int) int { return (facing%6 + by%6 + 12) % 6 }

// Step returns the hex n steps away along a facing. A negative n goes backwards.
func (h Hex) Step(facing, n int) Hex {
	d := directions[Turn(facing, 0)]
	return Hex{h.Q + n*d.Q, h.R + n*d.R}
}

// Neighbours returns the adjacent hexes, by facing.
func (h Hex) Neighbours() (around [6]Hex) {
	for facing, d := range directions {
		around[facing] = Hex{h.Q + d.Q, h.R + d.R}
	}
	return around
}

// Distance returns the fewest steps from h to other.
func (h Hex) Distance(other Hex) int {
	q, r := other.Q-h.Q, other.R-h.R
	return max(abs(q), abs(r), abs(q+r))
}

func abs(n int) int { return max(n, -n) }

// alignment says, for each facing, how nearly it points from h to target. These are dot products.
func (h Hex) alignment(target Hex) [6]int {
	q, r := target.Q-h.Q, target.R-h.R
	s := -q - r
	return [6]int{s - r, q - r, q - s, r - s, r - q, s - q}
}

// Toward returns the facing that points most nearly at target: of two as good, the clockwise one.
// For h itself it is 0.
func (h Hex) Toward(target Hex) int {
	aligned := h.alignment(target)
	for facing, here := range aligned {
		if here >= aligned[(facing+5)%6] && here > aligned[(facing+1)%6] {
			return facing
		}
	}
	return 0
}

// Side returns the side through which one who stands on h sees target: 0 is the front, 3 the rear,
// and they run clockwise. A target straight past a corner is on the side nearer the front, so left
// and right are treated alike. h itself is in front.
func (h Hex) Side(facing int, target Hex) int {
	aligned, best := h.alignment(target), 0
	for _, side := range [...]int{1, 5, 2, 4, 3} {
		if aligned[Turn(facing, side)] > aligned[Turn(facing, best)] {
			best = side
		}
	}
	return best
}

// Line returns the hexes that a straight line crosses from h to end, both included.
// Where it runs along an edge it takes the same hex from either end.
func (h Hex) Line(end Hex) []Hex {
	n := h.Distance(end)
	line := append(make([]Hex, 0, n+1), h)
	for i := 1; i <= n; i++ {
		line = append(line, h.along(end, i, 1))
	}
	return line
}

// along returns the hex i steps along the line to end. Of two as near, a lean of 1 takes one and -1 the other.
func (h Hex) along(end Hex, i, lean int) Hex {
	// In sixteenths of a step's share, a nudge of (1, 2) breaks every tie and changes nothing else.
	d := nearest(16*i*(end.Q-h.Q)+lean, 16*i*(end.R-h.R)+2*lean, 16*h.Distance(end))
	return Hex{h.Q + d.Q, h.R + d.R}
}

// nearest returns the hex that holds the point (q/unit, r/unit).
func nearest(q, r, unit int) Hex {
	wholeQ, offQ := round(q, unit)
	wholeR, offR := round(r, unit)
	wholeS, offS := round(-q-r, unit)
	switch {
	case offQ > offR && offQ > offS:
		return Hex{-wholeR - wholeS, wholeR}
	case offR > offS:
		return Hex{wholeQ, -wholeQ - wholeS}
	}
	return Hex{wholeQ, wholeR}
}

// round returns the whole number nearest n/unit, and how far off it is in parts of a unit.
func round(n, unit int) (whole, off int) {
	if whole = (abs(n) + unit/2) / unit; n < 0 {
		whole = -whole
	}
	return whole, abs(n - whole*unit)
}

// Ring returns the hexes at a distance from h, clockwise from north.
func (h Hex) Ring(radius int) []Hex {
	if radius == 0 {
		return []Hex{h}
	}
	ring := make([]Hex, 0, 6*max(radius, 0))
	for facing := range directions {
		for i := range radius {
			ring = append(ring, h.Step(facing, radius).Step(facing+2, i))
		}
	}
	return ring
}

// Retreat returns the neighbour directly away from a threat if it is free, else the one clockwise of that,
// else the one anticlockwise. It reports false if none of the three is free.
func (h Hex) Retreat(threat Hex, free func(Hex) bool) (Hex, bool) {
	away := threat.Toward(h)
	for _, by := range [...]int{0, 1, -1} {
		if to := h.Step(away+by, 1); free(to) {
			return to, true
		}
	}
	return h, false
}
