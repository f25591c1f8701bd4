package dice

import (
	"math"
	"slices"
	"testing"
)

// These figures come from a separate program that follows docs/speed.md. They must never change.
func TestGeneratorIsFrozen(t *testing.T) {
	if got := Label("attack"); got != 0xB138769A1AF3A55D {
		t.Errorf("label = %#x", got)
	}
	key := NewKey(42, 0).With(1).With(Label("attack")).With(0)
	if key != 0xC6A47855C1A5612C {
		t.Errorf("key = %#x", key)
	}
	if s := key.Stream(); s.next() != 0x8ACCA3DCAAC6B7EE {
		t.Error("the first number has changed")
	}
	if s := key.Stream(); s.Float() != 0.54218505990391 {
		t.Error("the first fraction has changed")
	}
	for text, want := range map[string][]int{"5d6": {4, 2, 5, 6, 3}, "5d%": {55, 21, 75, 91, 36}} {
		s := key.Stream()
		if _, faces := parsed(t, text).Roll(&s); !slices.Equal(faces, want) {
			t.Errorf("%s shows %v, want %v", text, faces, want)
		}
	}
	s := key.Stream()
	for i, want := range []int{2, 0, 2, 2, 2} {
		if got := s.Pick([]float64{1, 0, 3}); got != want {
			t.Errorf("pick %d = %d, want %d", i, got, want)
		}
	}
}

func TestNeighbouringKeysAreIndependent(t *testing.T) {
	const tries = 36_000
	throw := func(parts [4]uint64) int {
		s := NewKey(parts[0], parts[1]).With(parts[2]).With(Label("a")).With(parts[3]).Stream()
		return s.Below(6)
	}
	for part := range 4 {
		var pairs [36]float64
		for i := range uint64(tries) {
			var a, b [4]uint64
			a[part], b[part] = 2*i, 2*i+1
			pairs[throw(a)*6+throw(b)]++
		}
		chiSquared := 0.0
		for _, n := range pairs {
			chiSquared += (n - tries/36) * (n - tries/36) / (tries / 36)
		}
		if chiSquared > 67 { // one chance in a thousand, at 35 degrees of freedom
			t.Errorf("part %d: chi-squared is %.1f", part, chiSquared)
		}
	}
}

// Without rejection, the remainders would fall 3 to 3 to 2.
func TestBelowIsUnbiased(t *testing.T) {
	s, counts := Key(1).Stream(), [3]int{}
	for range 30_000 {
		counts[s.Below(3<<61)%3]++
	}
	if slices.Min(counts[:]) < 9700 {
		t.Errorf("remainders fall %v", counts)
	}
}

func TestPickFollowsWeights(t *testing.T) {
	s, counts := Key(1).Stream(), [6]int{}
	for range 40_000 {
		counts[s.Pick([]float64{0, 1, -2, 3, math.NaN(), 0})]++
	}
	if counts[1]+counts[3] != 40_000 || counts[1] < 9700 || counts[1] > 10_300 {
		t.Errorf("picks fall %v", counts)
	}
	if got := s.Pick([]float64{0, 0}); got != -1 {
		t.Errorf("picked %d from no weight", got)
	}
}

func BenchmarkKeyedDie(b *testing.B) {
	e, game, label, times := parsed(b, "d6"), NewKey(1, 1), Label("attack"), uint64(0)
	for b.Loop() {
		times++
		s := game.With(1).With(label).With(times).Stream()
		e.Total(&s)
	}
}
