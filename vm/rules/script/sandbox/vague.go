package sandbox

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"lanista/vm/dice"
)

// A Vague is a number whose dice have not been looked at, so that one run of a script stands for many ways that they can fall.
// A chunk compiled with Options.Vague adds and compares it as it is. Where more is needed, it is Settled.
//
// Any other code can tell it from a table or a function only by asking its Type, which tells the judge that the run is void.
// The exception is a table's key, which must therefore always be Settled.
type Vague struct {
	dice.Sum
	Judge Judge
}

// A Judge knows how the dice of a Vague fell.
type Judge interface {
	Test(dice.Sum, dice.Test) int
	// Void says that a Vague was taken for something other than a number.
	Void()
}

// Type is that of no value which a script can otherwise meet.
func (v *Vague) Type() lua.LValueType {
	v.Judge.Void()
	return lua.LTChannel
}

// String voids the run, as Type does.
func (v *Vague) String() string { return v.Type().String() }

// Settled returns the number that a Vague is, and any other value as it is.
func Settled(value lua.LValue) lua.LValue {
	v, ok := value.(*Vague)
	if !ok {
		return value
	}
	v.Sum = dice.Sum{Plus: v.test(dice.Value)}
	return integer(v.Plus)
}

func (v *Vague) test(test dice.Test) int {
	if len(v.Terms) == 0 {
		return test.Of(v.Plus)
	}
	return v.Judge.Test(v.Sum, test)
}

// NoteGlobal names the global function through which a vague chunk passes each key that it reads from one of
// Options.Noted, and the table itself where it does anything else with it.
const NoteGlobal = "$note"

// vague rewrites what could meet a Vague. It returns nil for all else.
func (r *rewriter) vague(expression ast.Expr) ast.Expr {
	switch e := expression.(type) {
	case *ast.IdentExpr:
		if r.isNoted(e) {
			return r.noted(r.name(e.Value))
		}
	case *ast.AttrGetExpr:
		if name, ok := e.Object.(*ast.IdentExpr); ok && r.isNoted(name) {
			return at(r, &ast.AttrGetExpr{Object: r.name(name.Value), Key: r.noted(r.settled(r.value(e.Key)))})
		}
		return at(r, &ast.AttrGetExpr{Object: r.value(e.Object), Key: r.settled(r.value(e.Key))})
	case *ast.UnaryMinusOpExpr:
		return at(r, &ast.UnaryMinusOpExpr{Expr: r.settled(r.value(e.Expr))})
	case *ast.ArithmeticOpExpr:
		if fn := dividing[e.Operator]; fn != nil {
			return r.call(fn, r.value(e.Lhs), r.value(e.Rhs))
		}
		return r.operate(e.Operator, e.Lhs, e.Rhs)
	case *ast.RelationalOpExpr:
		return r.operate(e.Operator, e.Lhs, e.Rhs)
	}
	return nil
}

// operate reads a local on the left only after the right side has run, as Lua's own operators do: a call there may change it.
func (r *rewriter) operate(operator string, left, right ast.Expr) ast.Expr {
	if name, ok := left.(*ast.IdentExpr); ok && r.resolve(name) == local {
		return r.call(backward, r.value(right), r.value(left), r.constant(vagueOperators[operator]))
	}
	return r.call(vagueOperators[operator], r.value(left), r.value(right))
}

// backward takes two operands, the right one first, and their operator.
var backward = builtin(func(b *Box) int {
	right, left, operator := b.L.Get(1), b.L.Get(2), b.L.Get(3).(*lua.LFunction)
	b.L.Replace(1, left)
	b.L.Replace(2, right)
	return operator.GFunction(b.L)
})

func (r *rewriter) isNoted(name *ast.IdentExpr) bool {
	return slices.Contains(r.opts.Noted, name.Value) && r.resolve(name) == global
}

func (r *rewriter) noted(e ast.Expr) ast.Expr {
	return at(r, &ast.FuncCallExpr{Func: r.name(NoteGlobal), Args: []ast.Expr{e}, AdjustRet: true})
}

// settled makes sure that what has been rewritten gives no Vague.
func (r *rewriter) settled(e ast.Expr) ast.Expr {
	switch e.(type) {
	case *ast.StringExpr, *ast.NumberExpr:
	default:
		if r.opts.Vague {
			return r.call(settle, e)
		}
	}
	return e
}

var settle = builtin(func(b *Box) int { return b.give(Settled(b.L.Get(1))) })

// These are calls in plain chunks too, or have a numeral on the right. They settle both sides.
var dividing = map[string]*lua.LFunction{"/": divide, "%": modulo, "^": power}

var vagueOperators = map[string]*lua.LFunction{
	"+": adding(1), "-": adding(-1), "*": multiplying,
	"==": equating(true), "~=": equating(false),
	"<": ordering(1, 2, true), ">": ordering(2, 1, true), "<=": ordering(2, 1, false), ">=": ordering(1, 2, false),
}

// Within these, a sum of rolls is far from where Lua's numbers stop being exact.
const (
	mostPlus  = 1 << 30
	mostTimes = 1 << 10
)

func sumOf(value lua.LValue) (_ dice.Sum, _ Judge, ok bool) {
	switch v := value.(type) {
	case *Vague:
		large := func(t dice.Term) bool { return max(t.Times, -t.Times) > mostTimes }
		return v.Sum, v.Judge, max(v.Plus, -v.Plus) <= mostPlus && !slices.ContainsFunc(v.Terms, large)
	case lua.LNumber:
		return dice.Sum{Plus: int(v)}, nil, math.Abs(float64(v)) <= mostPlus && float64(v) == math.Trunc(float64(v))
	}
	return dice.Sum{}, nil, false
}

// combined returns x and so many times y, or nil unless one is a Vague and the other a whole number of either sort.
func combined(x lua.LValue, times int, y lua.LValue) *Vague {
	left, judge, leftOK := sumOf(x)
	right, other, rightOK := sumOf(y)
	if judge == nil {
		judge = other
	}
	if judge == nil || !leftOK || !rightOK {
		return nil
	}
	return &Vague{left.Add(times, right), judge}
}

func adding(sign int) *lua.LFunction {
	return builtin(func(b *Box) int {
		if sum := combined(b.L.Get(1), sign, b.L.Get(2)); sum != nil {
			return b.give(sum)
		} else if sign < 0 {
			return b.give(number(b.operand(0) - b.operand(1)))
		}
		return b.give(number(b.operand(0) + b.operand(1)))
	})
}

var multiplying = builtin(func(b *Box) int {
	for i := range 2 {
		if times, ok := b.L.Get(1 + i).(lua.LNumber); ok && 1 <= times && times <= mostTimes && times == lua.LNumber(int(times)) {
			if product := combined(integer(0), int(times), b.L.Get(2-i)); product != nil {
				return b.give(product)
			}
		}
	}
	return b.give(number(b.operand(0) * b.operand(1)))
})

func equating(want bool) *lua.LFunction {
	return builtin(func(b *Box) int {
		x, y := b.L.Get(1), b.L.Get(2)
		if gap := combined(x, -1, y); gap != nil {
			return b.give(lua.LBool(gap.test(dice.IsZero) == 1 == want))
		}
		return b.give(lua.LBool(b.L.Equal(Settled(x), Settled(y)) == want))
	})
}

// ordering tells whether one argument is less than the other, or with want false, whether it is at least that.
func ordering(first, second int, want bool) *lua.LFunction {
	return builtin(func(b *Box) int {
		x, y := b.L.Get(first), b.L.Get(second)
		if gap := combined(x, -1, y); gap != nil {
			return b.give(lua.LBool(gap.test(dice.IsNegative) == 1 == want))
		}
		x, y = Settled(x), Settled(y)
		if less := b.L.LessThan(x, y); want || less {
			return b.give(lua.LBool(want && less))
		}
		return b.give(lua.LBool(b.L.Equal(x, y) || b.L.LessThan(y, x))) // neither holds of nan
	})
}
