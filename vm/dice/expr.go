// Package dice reads dice notation, rolls it from keyed streams and works out its exact odds.
package dice

import (
	"math"
	"slices"
	"sync"
)

// Limits on notation.
const (
	MaxLength     = 1000      // bytes of text
	MaxDice       = 1000      // in one roll, before explosions
	MaxSides      = 1_000_000 // of one die
	MaxListed     = 10_000    // faces of a die written as a list
	MaxFace       = 1_000_000_000
	MaxExplosions = 1000 // of one die
	MaxTotal      = 1 << 53
)

// An Expr is parsed notation, such as 2d6+1. Goroutines may share one.
type Expr struct {
	text  string
	root  *node
	pools []*pool // in the order thrown
	dice  int     // before explosions
	again int     // about how many more are thrown for rolling again, on average
	fuses int     // how many of the dice can explode

	once     sync.Once
	odds     Odds
	oddsErr  error
	oddsWork int
}

// String returns the notation as it was given.
func (e *Expr) String() string { return e.text }

// Effort returns about how many faces and operations one roll takes, on average at most.
func (e *Expr) Effort() int { return e.dice + e.again + 10*e.fuses + len(e.text)/4 } // by maxFuse, a die explodes at most 9 times in 10

// Listed returns how many faces are held in lists.
func (e *Expr) Listed() (faces int) {
	for _, p := range e.pools {
		faces += len(p.die.listed)
	}
	return faces
}

// A node is a pool, a sum, a product or else a constant.
type node struct {
	pool        *pool
	op          byte // '+', '-' or '*'
	left, right *node
	constant    int
	size        int // no value is further from zero
}

func (n *node) apply(a, b int) int {
	switch n.op {
	case '+':
		return a + b
	case '-':
		return a - b
	}
	return a * b
}

// A die has equally likely faces in ascending order: those listed, or else a run that starts at first.
type die struct {
	sides  int
	first  int
	listed []int
}

func (d die) face(i int) int {
	if d.listed != nil {
		return d.listed[i]
	}
	return d.first + i
}

func (d die) top() int { return d.face(d.sides - 1) }

func (d die) shows(face int) bool {
	if d.listed != nil {
		_, found := slices.BinarySearch(d.listed, face)
		return found
	}
	return d.first <= face && face <= d.top()
}

// belowTop returns the die without its highest face.
func (d die) belowTop() die {
	if d.listed == nil {
		return die{sides: d.sides - 1, first: d.first}
	}
	n := slices.Index(d.listed, d.top())
	return die{sides: n, listed: d.listed[:n]}
}

// outcomes returns each different face with its chance.
func (d die) outcomes() []Outcome {
	outcomes := make([]Outcome, 0, d.sides)
	for from, i := 0, 1; i <= d.sides; i++ {
		if i == d.sides || d.face(i) != d.face(from) {
			outcomes = append(outcomes, Outcome{d.face(from), float64(i-from) / float64(d.sides)})
			from = i
		}
	}
	return outcomes
}

// A rule says which dice of a pool count.
type rule int

const (
	keepAll rule = iota
	keepHighest
	keepLowest
	dropHighest
	dropLowest
)

// A pool is dice of one kind thrown together, such as 4d6!kh3.
//
// Each die that explodes ends on a face below the top. So any throw of a pool is count such
// last faces and, independent of them, some number of explosions, all showing the top face.
type pool struct {
	name     string // of one die, for errors
	die      die
	last     die // the faces that a die can end on
	count    int
	explodes bool
	rule     rule
	n        int  // how many the rule keeps or drops
	again    test // the faces that are rolled again, which never count among a roll's
	once     bool // and the second stands, whatever it is
	success  test // if given, the total is how many kept dice pass it
}

// kept says what counts after so many explosions: how many top faces, and how many of the last faces.
func (p *pool) kept(explosions int) (tops, lasts int) {
	switch p.rule {
	case keepHighest:
		tops = min(explosions, p.n)
		return tops, p.n - tops
	case keepLowest:
		return 0, p.n
	case dropHighest:
		return max(explosions-p.n, 0), p.count - max(p.n-explosions, 0)
	}
	return explosions, p.count - p.n
}

// favoursLow reports whether the last faces that count are the lowest ones.
func (p *pool) favoursLow() bool { return p.rule == keepLowest || p.rule == dropHighest }

// fuse returns the chance that one throw explodes.
func (p *pool) fuse() float64 {
	return p.stands(p.die.top(), float64(p.die.sides-p.last.sides)/float64(p.die.sides), p.rolledAgain())
}

// Open says whether explosions leave the total without a lowest or a highest value.
func (e *Expr) Open() (below, above bool) {
	low, high := e.root.bounds()
	return math.IsInf(low, -1), math.IsInf(high, 1)
}

func (n *node) bounds() (low, high float64) {
	if n.pool != nil {
		return n.pool.bounds()
	}
	if n.op == 0 {
		return float64(n.constant), float64(n.constant)
	}
	a, b := n.left.bounds()
	c, d := n.right.bounds()
	switch n.op {
	case '+':
		return a + c, b + d
	case '-':
		return a - d, b - c
	}
	corners := []float64{times(a, c), times(a, d), times(b, c), times(b, d)}
	return slices.Min(corners), slices.Max(corners)
}

// times takes nought times infinity as nought.
func times(a, b float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return a * b
}

func (p *pool) bounds() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	top, least, most := p.worth(p.die.top()), p.last.face(0), p.last.top()
	if p.success.given {
		least, most = 0, 1
	}
	cases := []int{0}
	if p.explodes {
		cases = append(cases, p.n) // the bounds are straight lines before and after this many explosions
	}
	for _, explosions := range cases {
		tops, lasts := p.kept(explosions)
		low = min(low, float64(tops*top+lasts*least))
		high = max(high, float64(tops*top+lasts*most))
	}
	open := p.explodes && p.rule != keepHighest && p.rule != keepLowest
	if open && top > 0 {
		high = math.Inf(1)
	}
	if open && top < 0 {
		low = math.Inf(-1)
	}
	return low, high
}
