package sim

import "math"

// A normal variable is within the root of this many deviations of its mean 95 times in 100.
const z95Squared = 3.841458820694124

// A Sample sums up one number over some games. Each product here is converted, which forbids a fused multiply-add.
type Sample struct {
	count, sum float64
	origin     float64 // the first value
	squares    float64 // of the distances from origin, so that a large number keeps its small spread
	Low, High  float64 // of the values seen
}

func (s *Sample) add(x float64) {
	switch {
	case s.count == 0:
		s.origin, s.Low, s.High = x, x, x
	case x < s.Low:
		s.Low = x
	case x > s.High:
		s.High = x
	}
	s.count++
	s.sum += x
	s.squares += float64((x - s.origin) * (x - s.origin))
}

// AddMany adds one value so many times.
func (s *Sample) AddMany(x float64, times int) {
	s.merge(Sample{count: float64(times), sum: float64(x * float64(times)), origin: x, Low: x, High: x})
}

func (s *Sample) merge(more Sample) {
	if s.count == 0 {
		*s = more
	} else if more.count > 0 {
		gap := more.origin - s.origin
		s.squares += more.squares + float64(more.count*gap*(gap+float64(2*(more.Mean()-more.origin))))
		s.count, s.sum, s.Low, s.High = s.count+more.count, s.sum+more.sum, min(s.Low, more.Low), max(s.High, more.High)
	}
}

// Mean returns the mean of the values.
func (s *Sample) Mean() float64 { return s.sum / s.count }

// Margin returns the 95% margin of the mean, for a number that can be anything from low to high.
//
// The sample's own spread is too small just when it has missed some rare games. So this takes the spread that there
// would be if the true mean lay d away, by reason of games at the further end, and solves
//
//	count d² = z² (variance + d (reach - variance/reach) - d²)
//
// For a chance, that is the longer side of Wilson's interval.
func (s *Sample) Margin(low, high float64) float64 {
	mean := s.Mean()
	variance := max(s.squares/s.count-float64((mean-s.origin)*(mean-s.origin)), 0)
	reach := max(high-mean, mean-low)
	if s.Low == s.High {
		reach = max(reach, 1) // the least by which a field can change
	}
	weight := z95Squared / (s.count + z95Squared)
	lean := float64(weight * (reach - variance/reach) / 2)
	return lean + math.Sqrt(float64(lean*lean)+float64(weight*variance))
}
