package hex

import (
	"math/rand/v2"
	"slices"
	"testing"
)

var sand, mud, pillar = &Terrain{Cost: 1}, &Terrain{Cost: 3}, &Terrain{Cost: Blocked, Hides: true}

func strewn(b *Board, random *rand.Rand) *Board {
	return b.Covered(func(Hex) *Terrain { return []*Terrain{sand, sand, sand, mud, pillar}[random.IntN(5)] })
}

func TestSightIsTheSameBothWaysAndInAMirror(t *testing.T) {
	bare, _ := NewRectangle(9, 7)
	mirror := func(h Hex) Hex {
		col, row := h.Offset()
		return FromOffset(8-col, row)
	}
	random, seen := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for range 6 {
		b := strewn(bare, random)
		flipped := bare.Covered(func(h Hex) *Terrain { return b.Terrain(mirror(h)) })
		for _, from := range b.hexes {
			for _, to := range b.hexes {
				sees, line := b.Sees(from, to), b.Line(from, to)
				open := len(line) < 3 || !slices.ContainsFunc(line[1:len(line)-1], func(h Hex) bool { return b.Terrain(h).Hides })
				if seen[sees]++; sees != b.Sees(to, from) || sees != flipped.Sees(mirror(from), mirror(to)) || open && !sees {
					t.Fatalf("from %v to %v: %v", from, to, sees)
				}
			}
		}
	}
	if min(seen[true], seen[false]) < 3000 {
		t.Errorf("one answer is too rare to have been tried: %v", seen)
	}
}

func TestSightPastPillars(t *testing.T) {
	bare, _ := NewRectangle(5, 5)
	for _, c := range []struct {
		from, to string
		pillars  []Hex
		want     bool
	}{
		{"C1", "C3", []Hex{at("C2")}, false},
		{"C1", "C3", []Hex{at("C1"), at("C3")}, true},
		{"A3", "C3", []Hex{at("B2")}, true},
		{"A3", "C3", []Hex{at("B3")}, true},
		{"A3", "C3", []Hex{at("B2"), at("B3")}, false},
		{"A1", "C1", []Hex{at("B1")}, false},
		{"B5", "D5", []Hex{at("C5")}, false},
	} {
		b := bare.Covered(func(h Hex) *Terrain {
			if slices.Contains(c.pillars, h) {
				return pillar
			}
			return sand
		})
		if got := b.Sees(at(c.from), at(c.to)); got != c.want {
			t.Errorf("%s to %s past %v: got %v", c.from, c.to, c.pillars, got)
		}
	}
}

func TestLinesStayOnTheBoard(t *testing.T) {
	hexagon, _ := NewHexagon(3)
	wide, _ := NewRectangle(9, 4)
	thin, _ := NewRectangle(8, 1)
	for _, b := range []*Board{hexagon, wide, thin} {
		for _, from := range b.hexes {
			for _, to := range b.hexes {
				line, back := b.Line(from, to), b.Line(to, from)
				slices.Reverse(back)
				for i, h := range line {
					if !b.Has(h) || h != back[i] || i > 0 && h.Distance(line[i-1]) != 1 {
						t.Fatalf("%v, and back %v", line, back)
					}
				}
			}
		}
	}
}
