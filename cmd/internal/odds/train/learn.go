package train

import (
	"math"
	"slices"

	"lanista/cmd/internal/odds/sim"
	"lanista/vm/dice"
)

// The settings of proximal policy optimisation. Timid ones learn nothing.
const (
	batchAnswers  = 2048
	stepAnswers   = 256
	epochs        = 2
	firstRate     = 0.003
	clip          = 0.2
	lambda        = 0.6
	curiosity     = 0.05 // the reward for keeping choices open
	lastCuriosity = 0.01 // what that falls to, where nothing is hidden
	leastSpread   = 0.03 // of the advantages; with no floor, a run of drawn games would teach noise
)

// shards is how many parts a gradient is summed in. It must not depend on the cores, since sums are rounded.
const shards = 8

// An answer is one that was given in a training game, and what came of it.
type answer struct {
	sight
	question  string
	open      bool // nothing was hidden, so there was no reason to mix choices
	taken     int
	chance    float64 // that it had of being taken
	hope      float64
	advantage float64 // how much better things went than was hoped
}

// credit shares out the end of a game among one entrant's answers, in the order given.
func credit(answers []*answer, end float64) {
	next, later := end, 0.0
	for _, a := range slices.Backward(answers) {
		a.advantage = next - a.hope + float64(lambda*later)
		next, later = a.hope, a.advantage
	}
}

// A learner changes a network to favour the answers that went well.
type learner struct {
	*network
	seed    uint64
	jobs    int
	luck    dice.Stream
	moments []moments // by row
	shards  [shards]shard

	left         float64 // the share of the course that is to come
	mean, spread float64 // of the advantages in hand
}

type shard struct {
	gradient
	thought
	byScore []float64
}

func (l *learner) learn(answers []*answer, left float64) {
	l.left = left
	for _, a := range answers {
		l.meet(a.features, l.seed)
	}
	l.moments = append(l.moments, make([]moments, len(l.rows)-len(l.moments))...)
	l.measure(answers)
	for range epochs {
		for i := range answers {
			j := l.luck.Below(i + 1)
			answers[i], answers[j] = answers[j], answers[i]
		}
		for i, steps := 0, max(len(answers)/stepAnswers, 1); i < steps; i++ {
			l.step(part(answers, i, steps), float32(firstRate*left))
		}
	}
}

func part(answers []*answer, i, parts int) []*answer {
	return answers[i*len(answers)/parts : (i+1)*len(answers)/parts]
}

func (l *learner) measure(answers []*answer) {
	var sum, squares float64
	for _, a := range answers {
		sum, squares = sum+a.advantage, squares+float64(a.advantage*a.advantage)
	}
	n := float64(max(len(answers), 1))
	l.mean = sum / n
	l.spread = math.Sqrt(max(squares/n-float64(l.mean*l.mean), leastSpread*leastSpread))
}

func (l *learner) step(answers []*answer, rate float32) {
	sim.Share(l.jobs, shards, func(_, i int) {
		l.shards[i].reset(len(l.rows))
		for _, a := range part(answers, i, shards) {
			l.study(a, &l.shards[i])
		}
	})
	total := &l.shards[0].gradient
	for i := 1; i < shards; i++ {
		total.add(&l.shards[i].gradient)
	}
	for i, r := range total.which {
		l.moments[r].step(&l.rows[r], &total.rows[i], rate)
	}
}

// study adds the gradient of one answer's loss: the clipped gain, the entropy, half the square of the hope's error, and centring.
func (l *learner) study(a *answer, s *shard) {
	l.think(&a.sight, 0, &s.thought)
	advantage, ratio := (a.advantage-l.mean)/l.spread, s.chances[a.taken]/a.chance
	gain := float64(advantage * ratio)
	if advantage > 0 && ratio > 1+clip || advantage < 0 && ratio < 1-clip {
		gain = 0
	}
	usual, reward := 0.0, curiosity
	if a.open {
		reward = lastCuriosity + float64((curiosity-lastCuriosity)*l.left)
	}
	for i, chance := range s.chances {
		usual += float64(chance * s.scores[i])
	}
	s.byScore = s.byScore[:0]
	for i, chance := range s.chances {
		s.byScore = append(s.byScore, float64(chance*(gain+float64(reward*(s.scores[i]-usual)))))
	}
	s.byScore[a.taken] -= gain
	l.blame(&a.sight, &s.thought, s.byScore, s.hope-a.hope-a.advantage, &s.gradient)
}
