package formula

import (
	"math"

	"github.com/expr-lang/expr/ast"

	"lanista/vm/rules/arith"
	"lanista/vm/state"
)

func (c *compiler) unary(n *ast.UnaryNode) part {
	operand := c.compile(n.Node)
	if n.Operator == "!" || n.Operator == "not" {
		test := c.asTest(operand)
		return logical(func(r *run) bool { return !test(r) })
	}
	number := c.asNumber(operand)
	switch {
	case n.Operator == "+":
		return numeric(number)
	case operand.constant && operand.number != nil:
		return constant(box(-number(nil)))
	}
	return numeric(func(r *run) float64 { return -number(r) })
}

// arithmetic works in float64, as Lua does. Each product is converted explicitly,
// which forbids the fused multiply-add that would give arm64 other results.
func (c *compiler) arithmetic(operator string, left, right part) part {
	a, b := c.asNumber(left), c.asNumber(right)
	switch operator {
	case "+":
		return numeric(func(r *run) float64 { return r.usable(a(r) + b(r)) })
	case "-":
		return numeric(func(r *run) float64 { return r.usable(a(r) - b(r)) })
	case "*":
		return numeric(func(r *run) float64 { return r.usable(float64(a(r) * b(r))) })
	case "/":
		return numeric(func(r *run) float64 { return r.usable(a(r) / r.divisor(b(r), right.node)) })
	case "%":
		return numeric(func(r *run) float64 { return r.usable(arith.Modulo(a(r), r.divisor(b(r), right.node))) })
	}
	return numeric(func(r *run) float64 { return r.power(a(r), b(r)) })
}

func (r *run) divisor(x float64, from ast.Node) float64 {
	if x != 0 {
		return x
	}
	if name := spell(from); name != unspelt && name != "0" {
		r.failf("division by zero, as %s is 0; test for that first", name)
	}
	r.failf("division by zero; test the divisor first")
	return 0
}

func (r *run) power(x, y float64) float64 {
	result, steps, err := arith.Power(x, y)
	if r.check(err); math.IsNaN(result) {
		r.failf("%v has no square root; test for a negative number first", x)
	}
	r.spend(steps)
	return r.usable(result)
}

// plus adds numbers or joins texts.
func (c *compiler) plus(left, right part) part {
	if left.number != nil || right.number != nil {
		return c.arithmetic("+", left, right)
	}
	return part{value: func(r *run) state.Value {
		a, b := left.value(r), right.value(r)
		if text, ok := a.(string); ok {
			return r.join(text, b, right.node)
		}
		return box(r.usable(r.number(a, left.node) + r.number(b, right.node)))
	}}
}

func (r *run) join(a string, v state.Value, from ast.Node) string {
	b, ok := v.(string)
	if !ok {
		r.wrong(v, from, "text", "+ adds two numbers or joins two texts")
	}
	r.spend((len(a) + len(b)) / state.BytesPerItem)
	return a + b
}

func (c *compiler) span(left, right part) part {
	for _, end := range []part{left, right} {
		if _, ok := end.node.(*ast.StringNode); ok {
			return c.faultf(".. makes a list of numbers, such as 1..6; join texts with +")
		}
	}
	from, to := c.asWhole(left), c.asWhole(right)
	return part{value: func(r *run) state.Value {
		first := from(r)
		length := max(to(r)-first+1, 0)
		r.room(length)
		list := make(state.List, length)
		for i := range list {
			list[i] = box(float64(first + i))
		}
		return list
	}}
}

// roundHalfUp avoids floor(x + 0.5), whose sum can itself round up.
func roundHalfUp(x float64) float64 {
	whole := math.Floor(x)
	if x-whole >= 0.5 {
		return whole + 1
	}
	return whole
}

func ofNumber(f func(float64) float64) builder {
	return func(c *compiler, args []part) part {
		x := c.asNumber(args[0])
		return numeric(func(r *run) float64 { return f(x(r)) })
	}
}

func clamp(c *compiler, args []part) part {
	value, lowest, highest := c.asNumber(args[0]), c.asNumber(args[1]), c.asNumber(args[2])
	return numeric(func(r *run) float64 {
		x, low, high := value(r), lowest(r), highest(r)
		if low > high {
			r.failf("clamp's lowest value, %v, is above its highest, %v; write clamp(x, lowest, highest)", low, high)
		}
		return min(max(x, low), high)
	})
}

// extreme builds min and max, of several numbers or of one list.
func extreme(pick func(a, b float64) float64) builder {
	return func(c *compiler, args []part) part {
		if len(args) == 1 {
			return numeric(func(r *run) float64 {
				best, _ := r.fold(args[0], pick)
				return best
			})
		}
		numbers := make([]numberFunc, len(args))
		for i, arg := range args {
			numbers[i] = c.asNumber(arg)
		}
		return numeric(func(r *run) float64 {
			best := numbers[0](r)
			for _, number := range numbers[1:] {
				best = pick(best, number(r))
			}
			return best
		})
	}
}

func mean(_ *compiler, args []part) part {
	return numeric(func(r *run) float64 {
		sum, count := r.fold(args[0], func(a, b float64) float64 { return r.usable(a + b) })
		return sum / float64(count)
	})
}

// fold combines the numbers of a list that must not be empty.
func (r *run) fold(p part, combine func(a, b float64) float64) (result float64, count int) {
	list := r.list(p.value(r), p.node)
	if len(list) == 0 {
		r.failf("an empty list has no least, greatest or mean; test len(list) > 0 first")
	}
	r.spend(len(list))
	result = r.number(list[0], nil)
	for _, item := range list[1:] {
		result = combine(result, r.number(item, nil))
	}
	return result, len(list)
}
