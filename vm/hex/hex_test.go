package hex

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Seeded, so that a run can be repeated; -rapid.seed still overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

func within(n int) *rapid.Generator[Hex] {
	return rapid.Custom(func(t *rapid.T) Hex {
		return FromOffset(rapid.IntRange(-n, n).Draw(t, "col"), rapid.IntRange(-n, n).Draw(t, "row"))
	})
}

func at(label string) Hex {
	h, _ := Parse(label)
	return h
}

func TestLabels(t *testing.T) {
	for label, want := range map[string][2]int{
		"A1": {0, 0}, "B3": {1, 2}, "Z1": {25, 0}, "AA12": {26, 11}, "AAA1": {702, 0}, "A0": {0, -1}, "_A1": {-1, 0}, "_AA-3": {-27, -4},
	} {
		if h := FromOffset(want[0], want[1]); h.String() != label || at(" "+strings.ToLower(label)) != h {
			t.Errorf("%v is %s, want %s", want, h, label)
		}
	}
	for _, label := range []string{"", "A", "1", "1A", "A 1", "A+1", "A1x", "é1", "@1", "__A1", "round1", "A99999", strings.Repeat("Z", 99) + "1"} {
		if h, ok := Parse(label); ok {
			t.Errorf("%q is read as %v", label, h)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		h := within(Far).Draw(t, "h")
		if got, ok := Parse(h.String()); !ok || got != h || FromOffset(h.Offset()) != h {
			t.Fatalf("%#v comes back as %#v", h, got)
		}
	})
}

func TestOnAPrintedMap(t *testing.T) {
	for _, c := range []struct {
		got  any
		want string
	}{
		{at("C3").Neighbours(), "[C2 D2 D3 C4 B3 B2]"},
		{at("B2").Neighbours(), "[B1 C2 C3 B3 A3 A2]"},
		{at("A1").Neighbours(), "[A0 B0 B1 A2 _A1 _A0]"},
		{at("C3").Ring(2), "[C1 D1 E2 E3 E4 D4 C5 B4 A4 A3 A2 B1]"},
		{at("A1").Line(at("D2")), "[A1 B1 C2 D2]"},
		{at("A1").Distance(at("E5")), "6"},
		{at("C3").Toward(at("E3")), "2"},
		{at("C3").Toward(at("B1")), "0"},
		{at("C3").Toward(at("C3")), "0"},
		{Turn(0, -13), "5"},
	} {
		if fmt.Sprint(c.got) != c.want {
			t.Errorf("got %v, want %s", c.got, c.want)
		}
	}
}

func TestCornersGoToTheFront(t *testing.T) {
	want := []int{0, 0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 0}
	for facing := range 6 {
		for i, side := range want {
			if got := (Hex{}).Side(facing, Hex{}.Ring(2)[(i+2*facing)%12]); got != side {
				t.Errorf("facing %d, hex %d of the ring is on side %d, want %d", facing, i, got, side)
			}
		}
	}
}

func TestSidesMirrorAndFacingsReverse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, d := within(30).Draw(t, "a"), within(30).Filter(func(h Hex) bool { return h != Hex{} }).Draw(t, "d")
		b, mirrored := Hex{a.Q + d.Q, a.R + d.R}, Hex{a.Q - d.Q, a.R + d.Q + d.R}
		if a.Side(0, b) != Turn(0, -a.Side(0, mirrored)) {
			t.Fatal("left and right differ")
		}
		facing := a.Toward(b)
		if b.Toward(a) != Turn(facing, 3) || a.Side(facing, b) != 0 || a.Step(facing, 1).Distance(b) != a.Distance(b)-1 {
			t.Fatalf("facing %d does not point at the target", facing)
		}
	})
}

func TestLinesAreStraightUnbrokenAndReversible(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := within(12).Draw(t, "a"), within(12).Draw(t, "b")
		line, back, n := a.Line(b), b.Line(a), a.Distance(b)
		if slices.Reverse(back); !slices.Equal(line, back) || len(line) != n+1 || line[0] != a || line[n] != b {
			t.Fatalf("%v and %v", line, back)
		}
		for i, h := range line[1:] {
			// Scaled by n, this is how far the true point is from the middle of the hex.
			q, r := (a.Q-h.Q)*n+(b.Q-a.Q)*(i+1), (a.R-h.R)*n+(b.R-a.R)*(i+1)
			if h.Distance(line[i]) != 1 || max(abs(q-r), abs(2*q+r), abs(q+2*r)) > n {
				t.Fatalf("%v strays at %v", line, h)
			}
		}
	})
}

func TestRingsGoRound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		centre, radius := within(30).Draw(t, "centre"), rapid.IntRange(1, 9).Draw(t, "radius")
		ring := centre.Ring(radius)
		for i, h := range ring {
			if len(ring) != 6*radius || slices.Index(ring, h) != i || h.Distance(centre) != radius || h.Distance(ring[(i+1)%len(ring)]) != 1 {
				t.Fatalf("%v breaks at %v", ring, h)
			}
		}
	})
}

func TestRetreat(t *testing.T) {
	taken := map[Hex]bool{}
	for _, want := range []string{"C4", "B3", "D3", "C3"} {
		to, ok := at("C3").Retreat(at("C2"), func(h Hex) bool { return !taken[h] })
		if to.String() != want || ok != (want != "C3") {
			t.Errorf("retreats to %v, %v; want %s", to, ok, want)
		}
		taken[to] = true
	}
}
