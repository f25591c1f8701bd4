package sandbox

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// The names by which Box.OnWork knows what is no operator and no call.
const (
	Read  = "."
	Write = "="
	Count = "#"
)

// traced rewrites an operator, a read or a call so that Go does its work, under Box.OnWork. It returns nil for anything else.
func (r *rewriter) traced(expression ast.Expr, multiple bool) ast.Expr {
	switch e := expression.(type) {
	case *ast.AttrGetExpr:
		return r.call(tracedRead, r.value(e.Object), r.value(e.Key))
	case *ast.ArithmeticOpExpr:
		return r.call(tracedOperators[e.Operator], r.value(e.Lhs), r.value(e.Rhs))
	case *ast.UnaryMinusOpExpr:
		if _, literal := e.Expr.(*ast.NumberExpr); !literal {
			return r.call(tracedNegate, r.value(e.Expr))
		}
	case *ast.UnaryLenOpExpr:
		return r.call(tracedCount, r.operation(e))
	case *ast.FuncCallExpr:
		call := r.application(e, multiple).(*ast.FuncCallExpr)
		if e.Func != nil {
			call.Func = r.call(traceCall, r.constant(lua.LString(lastName(e.Func))), call.Func)
		}
		return call
	}
	return nil
}

// setter returns the builtin for t[k] = v.
func (r *rewriter) setter() *lua.LFunction {
	if r.opts.Trace {
		return tracedWrite
	}
	return setField
}

func lastName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.StringExpr:
		return e.Value
	case *ast.AttrGetExpr:
		return lastName(e.Key)
	}
	return ""
}

var (
	tracedRead      = overseen(Read, watchIndex)
	tracedWrite     = overseen(Write, setField)
	tracedNegate    = overseen("negate", negate)
	tracedCount     = overseen(Count, builtin(func(*Box) int { return 1 }))
	tracedOperators = map[string]*lua.LFunction{
		"+": overseen("+", textOperators[0].value), "-": overseen("-", textOperators[1].value), "*": overseen("*", textOperators[2].value),
		"/": overseen("/", divide), "%": overseen("%", modulo), "^": overseen("^", power),
	}

	traceCall = builtin(func(b *Box) int {
		b.meter.steps -= 3
		if fn, ok := b.L.Get(2).(*lua.LFunction); ok && fn.IsG {
			return b.give(overseen(Text(b.L.Get(1)), fn))
		}
		return 1
	})
)

// overseen returns a Go function that is run by Box.OnWork. The step of pairs or ipairs, if it gives one, counts as a read.
func overseen(name string, fn lua.LValue) *lua.LFunction {
	return builtin(func(b *Box) int {
		b.meter.steps--
		results := b.OnWork(name, fn.(*lua.LFunction).GFunction)
		if first := b.L.Get(-results); results > 0 && (first == nextItem || first == nextEntry) {
			b.L.Replace(-results, overseen(Read, first))
		}
		return results
	})
}
