package memo

import (
	"cmp"
	"slices"
)

// Sample sends so many games from a position, each to an end of its hook by chance, and yields each end that some reach, with
// their number as its Chance. It returns the work that Expand would take even with the tree all known.
func (e *Explorer) Sample(stop *Stop, packed string, games int, yield func(*Arrival)) (work int64, err error) {
	e.unpack(packed, e.values, e.start)
	if err = e.findEnds(stop); err != nil || len(e.ends) == 0 {
		return 0, err
	}
	luck, all, before := e.luck(), len(e.ends), e.Work
	upTo, total := make([]float64, all), 0.0
	for i, end := range e.ends {
		total += end.chance
		upTo[i], e.ends[i].chance = total, 0
	}
	for range games {
		i, _ := slices.BinarySearch(upTo, luck.Float()*total)
		e.ends[i].chance++
	}
	e.ends = slices.DeleteFunc(e.ends, func(reached end) bool { return reached.chance == 0 })
	err = e.yieldEnds(yield)
	return (e.Work-before)*int64(all)/int64(len(e.ends)) + probeWork*int64(len(e.asked)), err
}

// Once a descent has taken so much work, up to twice as much goes on seeing whether it could ever end.
const (
	longDescent = 50_000_000
	beamWidth   = 100
	plainlyOver = 8 // times as many paths as a forest has cells
)

// A twig is where a path through a tree has got to, and its ways on.
type twig struct {
	at     fork
	path   []branch
	hand   *hand
	chance float64
	ways   []way
}

// boundless reports whether the tree in hand plainly has more paths than can be kept. It goes down level by level,
// along a few paths that are drawn by lot to stand for all. On average that counts them rightly, however lopsided the tree is.
func (e *Explorer) boundless() bool {
	defer func(path []branch, hand *hand) { e.path, e.hand = path, hand }(e.path, e.hand)
	most, until := float64(plainlyOver*explorerCells*e.room()), e.Work+2*longDescent
	beam, each := []twig{{hand: emptyHand, chance: 1}}, 1.0
	for len(beam) > 0 {
		ways := 0
		for i := range beam {
			if e.Work > until || e.sprout(&beam[i]) != nil {
				return false
			}
			ways += len(beam[i].ways)
		}
		if each*float64(ways) > most {
			return true
		}
		beam = e.thin(beam, ways)
		each *= float64(ways) / float64(max(len(beam), 1))
	}
	return false
}

// sprout moves a twig to the node that hangs from it, if one does, and finds its ways on.
func (e *Explorer) sprout(t *twig) error {
	e.path, e.hand = slices.Clip(t.path), t.hand
	if t.chance < negligible {
		return nil
	}
	link, err := e.grown(t.at)
	if link <= 0 {
		return err
	}
	o := e.ops.at(e.forest.cells[link].Load())
	t.at, e.Work = fork{node: link, op: o}, e.Work+nodeWork*int64(len(t.path))
	if e.isOpen(o) {
		for key := range int32(min(o.question.Count(), mostChoices)) {
			t.ways = append(t.ways, way{key: key, chance: 1})
		}
		return nil
	}
	found, err := e.branches(o)
	t.ways = found.all
	return err
}

// thin follows all of a beam's ways, or if they are too many, some of them.
func (e *Explorer) thin(beam []twig, ways int) (next []twig) {
	luck := e.luck()
	for i := range min(ways, beamWidth) {
		if ways > beamWidth {
			i = luck.Below(ways)
		}
		from := beam
		for ; i >= len(from[0].ways); from = from[1:] {
			i -= len(from[0].ways)
		}
		t, way := from[0], from[0].ways[i]
		t.at.key = way.key
		next = append(next, twig{t.at, append(slices.Clip(t.path), branch{t.at.op, way.key}), cmp.Or(way.hand, t.hand), t.chance * way.chance, nil})
	}
	return next
}
