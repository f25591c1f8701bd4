package train

import (
	"math"
	"testing"

	"lanista/vm/dice"
)

func TestExpIsNearEnough(t *testing.T) {
	for x := 0.0; x > -30; x -= 0.37 {
		if got := exp(x); math.Abs(got/math.Exp(x)-1) > 1e-6 {
			t.Errorf("exp(%g) is %g", x, got)
		}
	}
}

func TestTheGradientIsThatOfTheLoss(t *testing.T) {
	l, luck := &learner{network: newNetwork(), mean: 0.1, spread: 0.5}, dice.Key(1).Stream()
	a := &answer{sight: sight{ends: []int{3, 5, 6, 8}}, taken: 1, hope: 0.2, advantage: 0.4}
	for i := range 8 {
		a.features = append(a.features, feature{key: dice.Key(1 + i%7), size: float32(1 + luck.Float())})
	}
	l.meet(a.features, 2) // with this seed no unit is at its kink, where there is no gradient
	for u := range units {
		l.rows[0][u] = float32(2*luck.Float() - 1)
	}
	var s shard
	out := l.rows[0] // centring takes these as given
	loss := func() float64 {
		l.think(&a.sight, 0, &s.thought)
		sum := -0.6*min(s.chances[1]/a.chance, 1+clip) + (s.hope-0.6)*(s.hope-0.6)/2
		for _, chance := range s.chances {
			sum += curiosity * chance * math.Log(chance)
		}
		for u, weight := range out {
			sum += centring * math.Pow(float64(weight*s.shared[u]), 2) / 2
		}
		return sum
	}
	for _, ratio := range []float64{0.9, 1.5} {
		l.think(&a.sight, 0, &s.thought)
		a.chance = s.chances[1] / ratio
		s.reset(len(l.rows))
		l.study(a, &s)
		for r := range l.rows {
			for u, weight := range l.rows[r] {
				const h = 1e-4
				l.rows[r][u] = weight + h
				above := loss()
				l.rows[r][u] = weight - h
				want := (above - loss()) / (2 * h)
				l.rows[r][u] = weight
				if got := float64(s.at(int32(r))[u]); math.Abs(got-want) > 2e-3 {
					t.Errorf("ratio %g, row %d, unit %d: the gradient is %g, want %g", ratio, r, u, got, want)
				}
			}
		}
	}
}

func TestCreditFadesBackFromTheEnd(t *testing.T) {
	answers := []*answer{{hope: 0.25}, {hope: 0.5}}
	credit(answers, 1)
	if answers[1].advantage != 0.5 || math.Abs(answers[0].advantage-(0.25+0.6*0.5)) > 1e-12 {
		t.Errorf("the advantages are %g and %g", answers[0].advantage, answers[1].advantage)
	}
}
