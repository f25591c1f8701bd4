package dice

import "math/bits"

// The generator is specified in docs/speed.md. Saved seeds depend on it, so it never changes.
const (
	golden    = 0x9E3779B97F4A7C15
	scatter   = 0xD1342543DE82EF95
	fnvOffset = 0xCBF29CE484222325
	fnvPrime  = 0x100000001B3
)

// mix is the finaliser of SplitMix64.
func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

// A Key names one source of luck. Keys that differ in any part give unrelated streams.
type Key uint64

// NewKey returns the key of one game of a seed.
func NewKey(seed, game uint64) Key { return Key(0).With(seed).With(game) }

// With derives a narrower key, such as that of one seat.
func (k Key) With(n uint64) Key { return Key(mix((uint64(k) ^ n*scatter) + golden)) }

// Label turns a name into a part of a key, by FNV-1a.
func Label(s string) uint64 {
	hash := uint64(fnvOffset)
	for i := range len(s) {
		hash = (hash ^ uint64(s[i])) * fnvPrime
	}
	return hash
}

// A Stream is a sequence of random numbers. A copy goes on independently, with the same numbers.
type Stream struct{ state uint64 }

// Stream returns the start of k's numbers.
func (k Key) Stream() Stream { return Stream{uint64(k)} }

func (s *Stream) next() uint64 {
	s.state += golden
	return mix(s.state)
}

// Below returns one of 0 to n-1, all equally likely. n must be positive.
func (s *Stream) Below(n int) int {
	size := uint64(n)
	for {
		// Lemire's method. The first test nearly always spares the division.
		if high, low := bits.Mul64(s.next(), size); low >= size || low >= -size%size {
			return int(high)
		}
	}
}

// Float returns a number that is at least 0 and under 1.
func (s *Stream) Float() float64 { return float64(float64(s.next()>>11) / (1 << 53)) }

// Pick returns an index, with a chance in proportion to its weight, or -1 if no weight is above zero.
func (s *Stream) Pick(weights []float64) int {
	var total, sum float64
	for _, weight := range weights {
		if weight > 0 {
			total += weight
		}
	}
	target, last := float64(s.Float()*total), -1 // the conversion forbids a fused multiply-add
	for i, weight := range weights {
		if weight > 0 {
			if sum, last = sum+weight, i; target < sum {
				break
			}
		}
	}
	return last
}
