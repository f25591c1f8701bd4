package formula

import (
	"math"

	"github.com/expr-lang/expr/ast"

	"lanista/vm/state"
)

type (
	valueFunc  func(*run) state.Value
	numberFunc func(*run) float64
	testFunc   func(*run) bool
)

// A part is a compiled node. One that always gives a number or a boolean can also give it unboxed.
type part struct {
	value    valueFunc
	number   numberFunc
	test     testFunc
	constant bool        // value needs no run
	cell     state.Value // of the rule data, if it always gives that one
	shape    shape
	node     ast.Node
}

func constant(v state.Value) part {
	p := part{value: func(*run) state.Value { return v }, constant: true}
	if x, ok := state.Float(v); ok {
		p.number = func(*run) float64 { return x }
	}
	if b, ok := v.(bool); ok {
		p.test = func(*run) bool { return b }
	}
	return p
}

func numeric(f numberFunc) part {
	return part{number: f, value: func(r *run) state.Value { return box(f(r)) }}
}

func logical(f testFunc) part {
	return part{test: f, value: func(r *run) state.Value { return f(r) }}
}

// Go allocates to box any int outside 0 to 255, so the usual ones are boxed once.
const mostBoxed = 1024

var boxed = func() (all [2*mostBoxed + 1]state.Value) {
	for i := range all {
		all[i] = i - mostBoxed
	}
	return all
}()

// box returns a usable number as a Value.
func box(x float64) state.Value {
	if n := int(x); float64(n) == x && -mostBoxed <= n && n <= mostBoxed {
		return boxed[n+mostBoxed]
	}
	v, _ := state.Number(x)
	return v
}

// usable refuses a result that is too large. MaxNumber itself may be a larger number, rounded.
func (r *run) usable(x float64) float64 {
	if math.Abs(x) < state.MaxNumber {
		return x
	}
	r.failf("%v is too large to be exact; look for a value that keeps growing", x)
	return 0
}

func (c *compiler) asNumber(p part) numberFunc {
	switch {
	case p.number != nil:
		return p.number
	case p.test != nil:
		c.faultf("a condition stands where a number is needed; write CONDITION ? 1 : 0")
	case p.constant:
		c.faultf("%s stands where a number is needed; write a number, without quotes", state.Describe(p.value(nil)))
	}
	value, node := p.value, p.node
	return func(r *run) float64 {
		v := value(r)
		if n, ok := v.(int); ok {
			return float64(n)
		}
		return r.number(v, node)
	}
}

func (c *compiler) asWhole(p part) func(*run) int {
	number, node := c.asNumber(p), p.node
	return func(r *run) int {
		x := number(r)
		if x != math.Trunc(x) {
			r.wrong(x, node, "a whole number", "round it with floor or ceil")
		}
		return int(x)
	}
}

func (c *compiler) asTest(p part) testFunc {
	if p.test != nil {
		return p.test
	}
	if p.number != nil {
		c.faultf("a number stands where true or false is needed; compare it, as in x > 0")
	}
	value, node := p.value, p.node
	return func(r *run) bool { return r.truth(value(r), node) }
}

func (r *run) number(v state.Value, from ast.Node) float64 {
	x, ok := state.Float(v)
	if !ok {
		advice := "check what it holds"
		if _, ok := v.(bool); ok {
			advice = "write CONDITION ? 1 : 0"
		} else if v == nil {
			advice = "give it a default, as in (x ?? 0)"
		}
		r.wrong(v, from, "a number", advice)
	}
	return x
}

func (r *run) truth(v state.Value, from ast.Node) bool {
	b, ok := v.(bool)
	if !ok && v != nil {
		advice := "compare it with something, as in x != nil"
		if _, ok := state.Float(v); ok {
			advice = "compare it, as in x > 0"
		}
		r.wrong(v, from, "true or false", advice)
	}
	return b
}

// list returns v as a list, and pays for one pass through it.
func (r *run) list(v state.Value, from ast.Node) state.List {
	list, ok := v.(state.List)
	if !ok {
		r.wrong(v, from, "a list", "write one as [a, b]")
	}
	r.spend(len(list))
	return list
}

func (r *run) piece(v state.Value, from ast.Node) state.Piece {
	p, ok := v.(state.Piece)
	if !ok {
		r.wrong(v, from, "a piece", "give one such as me or foe")
	}
	return p
}

// wrong ends the evaluation because a node gave the wrong sort of value.
func (r *run) wrong(v state.Value, from ast.Node, wanted, advice string) {
	switch name := spell(from); {
	case v == nil && name == "foe":
		r.failf("there is no foe here, since that takes exactly one opponent in play; test foe != nil first, or use foes(me)")
	case v == nil && name == "me":
		r.failf("there is no me here; use the formula for one entrant, as in an each step")
	case name == unspelt || name == state.Describe(v):
		r.failf("%s stands where %s is needed; %s", state.Describe(v), wanted, advice)
	default:
		r.failf("%s is %s, not %s; %s", name, state.Describe(v), wanted, advice)
	}
}
