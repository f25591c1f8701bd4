package sim

import (
	"math"
	"math/rand/v2"
	"testing"
)

type shape struct {
	name      string
	mean      float64
	low, high float64 // as the rules declare them
	draw      func(*rand.Rand) float64
}

func oneIn(n int, prize float64) func(*rand.Rand) float64 {
	return func(r *rand.Rand) float64 { return prize * float64(1-min(r.IntN(n), 1)) }
}

func d6(r *rand.Rand) float64 { return float64(1 + r.IntN(6)) }

func exploding(r *rand.Rand) float64 {
	if die := d6(r); die < 6 {
		return die
	}
	return 6 + exploding(r)
}

var shapes = []shape{
	{"a coin", 0.5, 0, 1, oneIn(2, 1)},
	{"a chance of 1 in 10", 0.1, 0, 1, oneIn(10, 1)},
	{"a chance of 1 in 100", 0.01, 0, 1, oneIn(100, 1)},
	{"a chance of 1 in 340", 1.0 / 340, 0, 1, oneIn(340, 1)},
	{"a rare count", 0.002, 0, 0, oneIn(500, 1)},
	{"a rare prize with a max", 2, 0, 1000, oneIn(500, 1000)},
	{"a prize with no max", 100, 0, 0, oneIn(10, 1000)},
	{"a die", 3.5, 0, 0, d6},
	{"a die on a large number", 1e10 + 3.5, 1e10, 1e10, func(r *rand.Rand) float64 { return 1e10 + d6(r) }},
	{"an exploding die", 4.2, 0, 0, exploding},
	{"three dice multiplied", 42.875, 0, 0, func(r *rand.Rand) float64 { return d6(r) * d6(r) * d6(r) }},
	{"a rare shift either way", 0.008, -1, 1, func(r *rand.Rand) float64 { return oneIn(100, 1)(r) - oneIn(500, 1)(r) }},
}

func TestMarginsHold19TimesIn20(t *testing.T) {
	const runs, batch = 1000, 10
	for i, shape := range shapes {
		for _, games := range []int{30, 300, 1000} {
			r, held := rand.New(rand.NewPCG(uint64(i), uint64(games))), 0
			for range runs {
				var total Sample
				for range games / batch {
					var part Sample
					for range batch {
						part.add(shape.draw(r))
					}
					total.merge(part)
				}
				if math.Abs(total.Mean()-shape.mean) <= total.Margin(min(shape.low, total.Low), max(shape.high, total.High)) {
					held++
				}
			}
			// 935 is two deviations under 950.
			if t.Logf("%s, %d games: %d", shape.name, games, held); held < 935 {
				t.Errorf("%s: the margin of %d games held %d times in %d", shape.name, games, held, runs)
			}
		}
	}
}

func TestTheMarginOfAChanceIsWilsons(t *testing.T) {
	// Wilson's interval for 1 in 10 is from 0.0179 to 0.4042.
	var s Sample
	for i := range 10 {
		s.add(float64(i / 9))
	}
	if margin := s.Margin(0, 1); math.Abs(margin-0.3042) > 1e-4 {
		t.Errorf("the margin is %v", margin)
	}
}
