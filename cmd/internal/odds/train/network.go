package train

import (
	"math"

	"lanista/vm/dice"
)

// The same seed must give the same player on every processor. So each product that is added to is converted first,
// which forbids a fused multiply-add, and of package math only what IEEE 754 defines exactly is used.

// The network has one hidden layer. Its first units score a choice, and the rest guess how the game will end.
const (
	choiceUnits = 48
	units       = choiceUnits + 16
)

// mostRows bounds a network, and so its file. Features that are first met after that are ignored.
const mostRows = 40_000

// A row is the weights from one feature to the hidden units.
type row [units]float32

// A network has a row for each feature that it has met. Its first row is the weights out of the hidden units.
type network struct {
	rows  []row
	keys  []dice.Key // by row
	index map[dice.Key]int32
}

func newNetwork() *network {
	n := &network{index: map[dice.Key]int32{}}
	n.add(0, row{})
	return n
}

func (n *network) add(key dice.Key, weights row) {
	n.index[key] = int32(len(n.rows))
	n.rows, n.keys = append(n.rows, weights), append(n.keys, key)
}

// find gives each feature its row, if it has one.
func (n *network) find(features []feature) {
	for i := range features {
		features[i].row = n.index[features[i].key]
	}
}

// meet gives a row of small random weights to each feature that find left without one.
func (n *network) meet(features []feature, seed uint64) {
	for i := range features {
		f := &features[i]
		if f.row != 0 {
			continue
		}
		if _, met := n.index[f.key]; !met && len(n.rows) < mostRows {
			var weights row
			luck := f.key.With(seed).Stream()
			for u := range weights {
				weights[u] = float32((luck.Float() - 0.5) / 5)
			}
			n.add(f.key, weights)
		}
		f.row = n.index[f.key]
	}
}

// addTimes adds a multiple of the first units of another row, which are some fours. Most of the time goes here.
func (r *row) addTimes(x float32, other *row, first int) {
	for u := 0; u < first && u < units-3; u += 4 {
		r[u] += float32(x * other[u])
		r[u+1] += float32(x * other[u+1])
		r[u+2] += float32(x * other[u+2])
		r[u+3] += float32(x * other[u+3])
	}
}

// A thought is what a network makes of a sight. It is used again and again, to spare memory.
type thought struct {
	shared  row   // the hidden units, from the features that all choices share
	choices []row // and with each choice's own
	scores  []float64
	chances []float64
	hope    float64 // how much better than a stalled game it expects the end to be
}

// think weighs the choices. With boldness, the better ones are taken more often than they were in learning.
func (n *network) think(s *sight, boldness float64, t *thought) {
	t.shared, t.choices, t.scores = row{}, t.choices[:0], t.scores[:0]
	n.sum(&t.shared, s.shared(), units)
	t.hope = n.out(&t.shared, choiceUnits, units)
	for i := range s.count() {
		t.choices = append(t.choices, t.shared)
		n.sum(&t.choices[i], s.choice(i), choiceUnits)
		t.scores = append(t.scores, float64((1+boldness)*n.out(&t.choices[i], 0, choiceUnits)))
	}
	t.chances = softmax(t.chances[:0], t.scores)
}

func (n *network) sum(hidden *row, features []feature, first int) {
	for _, f := range features {
		if f.row != 0 {
			hidden.addTimes(f.size, &n.rows[f.row], first)
		}
	}
}

func (n *network) out(hidden *row, from, to int) float64 {
	var sum float32
	for u, weight := range n.rows[0][from:to] {
		sum += float32(max(hidden[from+u], 0) * weight)
	}
	return float64(sum)
}

// centring draws each hidden unit towards its bend. Without it the features that are always there soon switch most
// units off or on for good, and then the worth of a choice cannot depend on the position.
const centring = 0.01

// blame adds to a gradient, given that of each choice's score and that of the hope.
func (n *network) blame(s *sight, t *thought, byScore []float64, byHope float64, g *gradient) {
	shared := n.blameUnits(&t.shared, choiceUnits, units, float32(byHope), g)
	for i := range t.choices {
		own := n.blameUnits(&t.choices[i], 0, choiceUnits, float32(byScore[i]), g)
		g.spread(s.choice(i), &own, choiceUnits)
		shared.addTimes(1, &own, choiceUnits)
	}
	for u, weight := range n.rows[0] {
		shared[u] += float32(float32(centring*float32(weight*weight)) * t.shared[u])
	}
	g.spread(s.shared(), &shared, units)
}

func (n *network) blameUnits(hidden *row, from, to int, by float32, g *gradient) (byUnit row) {
	out := g.at(0)
	for u := from; u < to; u++ {
		if hidden[u] > 0 {
			out[u] += float32(by * hidden[u])
			byUnit[u] = by * n.rows[0][u]
		}
	}
	return byUnit
}

func softmax(chances, scores []float64) []float64 {
	top, total := math.Inf(-1), 0.0
	for _, score := range scores {
		top = max(top, score)
	}
	for i, score := range scores {
		chances = append(chances, exp(score-top))
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}

// exp is for x of at most 0, and is good to six figures. It never gives 0, so no choice is ever ruled out.
func exp(x float64) float64 {
	x = float64(max(x, -30) / 1024)
	y := 1 + x + float64(float64(x*x)*(0.5+float64(x/6)+float64(x*x/24)))
	for range 10 {
		y = float64(y * y)
	}
	return y
}
