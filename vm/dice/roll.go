package dice

import (
	"fmt"
	"slices"
)

// Roll throws the dice. The faces are those of every die that stands, in order, whether it counts or not.
func (e *Expr) Roll(s *Stream) (total int, faces []int) {
	h := hand{stream: *s, records: true, faces: make([]int, 0, e.dice)}
	total = h.value(e.root)
	*s = h.stream
	return total, h.faces
}

// Total is Roll without the faces. It allocates nothing.
func (e *Expr) Total(s *Stream) int {
	if p := e.root.pool; p != nil && p.count == 1 && !p.explodes {
		return p.worth(p.cast(s))
	}
	h := hand{stream: *s}
	total := h.value(e.root)
	*s = h.stream
	return total
}

// Read returns the total for faces that were thrown elsewhere, in the order that Roll gives them.
func (e *Expr) Read(faces []int) (total int, err error) {
	if len(faces) < e.dice || e.fuses == 0 && len(faces) > e.dice {
		return 0, e.miscount(e.dice, len(faces), e.fuses > 0)
	}
	h := hand{reads: true, faces: faces}
	total = h.value(e.root)
	switch {
	case h.err != nil:
		return 0, h.err
	case h.thrown != len(faces):
		return 0, e.miscount(h.thrown, len(faces), h.thrown > len(faces))
	}
	return total, nil
}

func (e *Expr) miscount(want, got int, orMore bool) error {
	needs, given := fmt.Sprintf("%d faces", want), fmt.Sprintf("%d were", got)
	if want == 1 {
		needs = "1 face"
	}
	if got == 1 {
		given = "1 was"
	}
	if orMore {
		needs = "at least " + needs
	}
	switch {
	case e.fuses > 0:
		needs += ", one for each die and another after each highest face"
	case want > 1:
		needs += ", one for each die"
	}
	return fmt.Errorf("%s needs %s, and %s given", e, needs, given)
}

// A hand supplies faces, from a stream or from a list, so that rolling and reading share one way to add up.
type hand struct {
	stream  Stream
	faces   []int
	thrown  int
	records bool
	reads   bool
	err     error
}

func (h *hand) value(n *node) int {
	switch {
	case n.op != 0:
		left := h.value(n.left)
		return n.apply(left, h.value(n.right))
	case n.pool == nil:
		return n.constant
	case n.pool.rule == keepAll:
		return h.sum(n.pool)
	case n.pool.count <= handful:
		return h.choose(n.pool, make([]int, handful))
	}
	return h.chooseAmongMany(n.pool)
}

// A buffer on the stack costs the time to clear it, so the usual pool gets a small one.
const handful = 12

//go:noinline
func (h *hand) chooseAmongMany(p *pool) int { return h.choose(p, make([]int, MaxDice)) }

func (h *hand) sum(p *pool) (total int) {
	for range p.count {
		last, explosions := h.settle(p)
		total += p.worth(last) + explosions*p.worth(p.die.top())
	}
	return total
}

func (h *hand) choose(p *pool, buffer []int) int {
	faces, explosions := buffer[:p.count], 0
	for i := range faces {
		last, more := h.settle(p)
		faces[i], explosions = last, explosions+more
	}
	slices.Sort(faces)
	tops, lasts := p.kept(explosions)
	if !p.favoursLow() {
		faces = faces[p.count-lasts:]
	}
	total := tops * p.worth(p.die.top())
	for _, face := range faces[:lasts] {
		total += p.worth(face)
	}
	return total
}

// settle throws one die until it stops exploding.
func (h *hand) settle(p *pool) (last, explosions int) {
	for {
		last = h.throw(p)
		if !p.explodes || last != p.die.top() || explosions == MaxExplosions {
			return last, explosions
		}
		explosions++
	}
}

func (h *hand) throw(p *pool) int {
	if h.reads {
		return h.read(p)
	}
	face := p.cast(&h.stream)
	if h.records {
		h.faces = append(h.faces, face)
	}
	return face
}

// read takes a missing face as the lowest, so that the dice still to come are counted.
func (h *hand) read(p *pool) int {
	if h.thrown++; h.thrown > len(h.faces) {
		return p.die.face(0)
	}
	face := h.faces[h.thrown-1]
	if h.err == nil && (!p.die.shows(face) || p.again.picks(face) && !p.once) {
		h.err = fmt.Errorf("%s cannot show %d", p.name, face)
	}
	return face
}
