package dice

import "fmt"

// Ways calls yield for every different sequence of faces, or errs at once if there are more than limit.
// Explosions are followed as far as for Odds, so the chances may fall short of 1 by under 1e-15.
// The faces are good only until yield returns.
func (e *Expr) Ways(limit int, yield func(faces []int, total int, chance float64)) error {
	w := walk{root: e.root, yield: yield}
	ways := 1
	for _, p := range e.pools {
		d := walkedDie{pool: p, faces: p.throws(), throws: 1}
		if p.explodes {
			d.faces = d.faces[:len(d.faces)-1]
			for left := p.fuse(); left*float64(e.fuses) >= negligible; left *= p.fuse() {
				d.throws++
			}
		}
		for range p.count {
			if ways > limit/(len(d.faces)*d.throws) {
				return e.tooManyWays(limit)
			}
			ways *= len(d.faces) * d.throws
			w.dice = append(w.dice, d)
		}
	}
	if ways > limit {
		return e.tooManyWays(limit)
	}
	w.from(0, make([]int, 0, e.dice), 1)
	return nil
}

func (e *Expr) tooManyWays(limit int) error {
	return fmt.Errorf("%s can fall in more than %d ways", e, limit)
}

type walkedDie struct {
	pool   *pool
	faces  []Outcome // that it can end on
	throws int       // at most
}

type walk struct {
	root  *node
	dice  []walkedDie
	yield func(faces []int, total int, chance float64)
}

// from goes through the ways of die i and all after it.
func (w *walk) from(i int, faces []int, chance float64) {
	if i == len(w.dice) {
		h := hand{reads: true, faces: faces}
		w.yield(faces, h.value(w.root), chance)
		return
	}
	d := w.dice[i]
	for throw := range d.throws {
		if throw > 0 {
			faces, chance = append(faces, d.pool.die.top()), chance*d.pool.fuse()
		}
		for _, face := range d.faces {
			w.from(i+1, append(faces, face.Value), chance*face.Chance)
		}
	}
}
