package hex

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestHexagonsAreWhole(t *testing.T) {
	for _, radius := range []int{1, 2, 3, 6, MaxRadius} {
		b, err := NewHexagon(radius)
		if err != nil {
			t.Fatal(err)
		}
		if columns, rows := b.Size(); len(b.Hexes()) != 3*radius*(radius+1)+1 || columns != 2*radius+1 || rows != columns {
			t.Errorf("radius %d: %d hexes in %d by %d", radius, len(b.Hexes()), columns, rows)
		}
		for facing := range 6 {
			if got := b.Scatter(b.Centre(), facing, 1<<50); got != b.Centre().Step(facing, radius) {
				t.Errorf("radius %d: the wall along %d is at %v", radius, facing, got)
			}
		}
	}
}

func TestRectangleWithAHole(t *testing.T) {
	whole, _ := NewRectangle(2, 3)
	b := whole.Without(at("A3"), at("Z9"))
	if got := fmt.Sprint(b.Hexes(), b.Centre(), b.Scatter(at("A1"), 3, 5), whole.Has(at("A3")), b.Has(at("B0"))); got != "[A1 A2 B1 B2 B3] A2 A2 true false" {
		t.Error(got)
	}
}

func TestSizeLimits(t *testing.T) {
	for _, size := range [][2]int{{0, 5}, {-1, -1}, {MaxSide + 1, 1}, {MaxSide, MaxSide}, {1 << 32, 1 << 32}} {
		_, rectangle := NewRectangle(size[0], size[1])
		if _, hexagon := NewHexagon(size[0]); rectangle == nil || hexagon == nil {
			t.Errorf("%v is allowed", size)
		}
	}
}

type stance struct {
	Hex
	facing int
}

// relax finds the cost of each hex by trying every move until nothing improves.
func relax(b *Board, from stance, turn int, cost Cost) map[Hex]int {
	best, hexes := map[stance]int{from: 0}, map[Hex]int{}
	var visit func(s stance)
	try := func(s stance, spent int) {
		if old, ok := best[s]; !ok || spent < old {
			best[s] = spent
			visit(s)
		}
	}
	visit = func(s stance) {
		if old, ok := hexes[s.Hex]; !ok || best[s] < old {
			hexes[s.Hex] = best[s]
		}
		try(stance{s.Hex, Turn(s.facing, 1)}, best[s]+turn)
		try(stance{s.Hex, Turn(s.facing, -1)}, best[s]+turn)
		if to := s.Step(s.facing, 1); b.Has(to) && cost(to) >= 0 {
			try(stance{to, s.facing}, best[s]+cost(to))
		}
	}
	visit(from)
	return hexes
}

func TestMovesMatchAPlainSearch(t *testing.T) {
	b, _ := NewHexagon(2)
	hexes := b.Hexes()
	rapid.Check(t, func(t *rapid.T) {
		costs := rapid.SliceOfN(rapid.IntRange(Blocked, 3), len(hexes), len(hexes)).Draw(t, "costs")
		cost := func(h Hex) int { return costs[slices.Index(hexes, h)] }
		from := stance{rapid.SampledFrom(hexes).Draw(t, "from"), rapid.IntRange(0, 5).Draw(t, "facing")}
		points, turn := rapid.IntRange(-1, 7).Draw(t, "points"), rapid.IntRange(0, 2).Draw(t, "turn")
		best := relax(b, from, turn, cost)
		var want []Hex
		for _, h := range hexes {
			if spent, ok := best[h]; ok && spent <= points && h != from.Hex {
				want = append(want, h)
			}
		}
		slices.SortStableFunc(want, func(a, b Hex) int { return cmp.Compare(best[a], best[b]) })
		if got := b.ReachableFacing(from.Hex, from.facing, points, turn, cost); !slices.Equal(got, want) {
			t.Fatalf("with facing: got %v, want %v", got, want)
		}
		if turn > 0 {
			return
		}
		if got := b.Reachable(from.Hex, points, cost); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		for _, goal := range hexes {
			here, spent := from.Hex, 0
			for _, h := range b.Path(from.Hex, goal, cost) {
				if here.Distance(h) != 1 || cost(h) < 0 {
					t.Fatalf("the path to %v cannot enter %v", goal, h)
				}
				here, spent = h, spent+cost(h)
			}
			if least, ok := best[goal]; ok != (here == goal) || spent != least {
				t.Fatalf("the path to %v ends at %v for %d, want %d", goal, here, spent, least)
			}
		}
	})
}
