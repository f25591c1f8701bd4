package hex

import (
	"maps"
	"math/rand/v2"
	"testing"
)

// everyWay tries each turn and step in turn, with no short cuts.
func everyWay(b *Board, w Walker, open, halts func(Hex) bool, seen map[Walker]bool, found map[Hex]bool) {
	if w.Points < 0 || seen[w] {
		return
	}
	seen[w] = true
	for _, by := range []int{-1, 1} {
		turned := w
		if turned.Facing = Turn(w.Facing, by); w.Spare > 0 {
			turned.Spare--
		} else {
			turned.Points--
		}
		everyWay(b, turned, open, halts, seen, found)
	}
	next := w.step(0)
	if next.Points -= b.Cost(next.From) - 1; next.Points >= 0 && b.Open(next.From) && open(next.From) {
		if found[next.From] = true; !halts(next.From) {
			everyWay(b, next, open, halts, seen, found)
		}
	}
}

func TestWalkFindsWhatTryingEveryWayFinds(t *testing.T) {
	bare, _ := NewHexagon(4)
	random, hexes := rand.New(rand.NewPCG(1, 2)), bare.Hexes()
	pick := func() Hex { return hexes[random.IntN(len(hexes))] }
	for i := range 2000 {
		b := bare
		if i%2 == 1 {
			b = strewn(bare, random)
		}
		w := Walker{pick(), random.IntN(6), random.IntN(8), random.IntN(3), random.IntN(4) - 1}
		foe, wall := pick(), pick()
		open := func(h Hex) bool { return h != foe && h != wall && h != w.From }
		halts := func(h Hex) bool { return h.Distance(foe) == 1 }
		want, got := map[Hex]bool{}, map[Hex]bool{}
		everyWay(b, w, open, halts, map[Walker]bool{}, want)
		walked := b.Walk(w, open, halts)
		for _, h := range walked {
			got[h] = true
		}
		if !maps.Equal(got, want) || len(walked) != len(want) {
			t.Fatalf("%+v past %v and %v: got %v, want %v", w, foe, wall, walked, want)
		}
	}
}
