package outline

import (
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// mostResults is how many results of a call are followed through a return.
const mostResults = 6

func givesMany(expr ast.Expr) bool {
	call, isCall := expr.(*ast.FuncCallExpr)
	_, isDots := expr.(*ast.Comma3Expr)
	return isDots || isCall && !call.AdjustRet
}

// spread evaluates a list of expressions, and returns the first count values that it gives.
func (w *walker) spread(exprs []ast.Expr, count int) []set {
	values, beyond := w.list(exprs)
	for len(values) < count {
		values = append(values, beyond)
	}
	return values[:count]
}

// list returns the values of a list of expressions, and what stands for any after them.
func (w *walker) list(exprs []ast.Expr) (values []set, beyond set) {
	for i, expr := range exprs {
		if i < len(exprs)-1 || !givesMany(expr) {
			values = append(values, w.eval(expr))
		} else if call, ok := expr.(*ast.FuncCallExpr); ok {
			results, beyond := w.call(call)
			return append(values, results...), beyond
		} else {
			return append(values, just(isUnknown)), just(isUnknown)
		}
	}
	return values, just(isNil)
}

func (w *walker) eval(expr ast.Expr) set {
	w.work++
	switch e := expr.(type) {
	case nil, *ast.NilExpr:
		return just(isNil)
	case *ast.StringExpr:
		w.given[e.Value] = true
		return w.key(e)
	case *ast.IdentExpr:
		if v := w.find(e.Value); v != nil {
			return v.holds
		}
		return w.global(e)
	case *ast.AttrGetExpr:
		return w.index(e)
	case *ast.TableExpr:
		return w.construct(e)
	case *ast.FunctionExpr:
		return w.function(e, false)
	case *ast.FuncCallExpr:
		results, _ := w.call(e)
		return results[0]
	case *ast.Comma3Expr:
		return just(isUnknown)
	}
	return w.operate(expr)
}

func (w *walker) operate(expr ast.Expr) set {
	switch e := expr.(type) {
	case *ast.LogicalOpExpr:
		left, right := w.test(e.Lhs), w.eval(e.Rhs)
		if e.Operator == "and" {
			return union(right, just(isNil)) // the left is given only when it is nil or false
		}
		return union(left, right)
	case *ast.StringConcatOpExpr:
		pattern := w.pattern(e)
		w.texts[pattern] = true
		return set{{kind: isText, text: pattern}}
	case *ast.RelationalOpExpr:
		if _, againstNil := e.Rhs.(*ast.NilExpr); againstNil {
			w.test(e.Lhs)
		} else {
			w.spread([]ast.Expr{e.Lhs, e.Rhs}, 0)
		}
	case *ast.ArithmeticOpExpr:
		w.spread([]ast.Expr{e.Lhs, e.Rhs}, 0)
	case *ast.UnaryMinusOpExpr:
		w.eval(e.Expr)
	case *ast.UnaryNotOpExpr:
		w.test(e.Expr)
	case *ast.UnaryLenOpExpr:
		w.eval(e.Expr)
	}
	return just(isScalar)
}

// test evaluates an expression that may well be nil, such as a condition.
func (w *walker) test(expr ast.Expr) set {
	switch e := expr.(type) {
	case *ast.AttrGetExpr:
		w.tested[e.Key] = true
	case *ast.LogicalOpExpr:
		if field, ok := e.Rhs.(*ast.AttrGetExpr); ok {
			w.tested[field.Key] = true
		}
	}
	w.tested[expr] = true
	return w.eval(expr)
}

// pattern returns the text of "hit_" .. where as "hit_*".
func (w *walker) pattern(expr ast.Expr) string {
	switch e := expr.(type) {
	case *ast.StringConcatOpExpr:
		return strings.ReplaceAll(w.pattern(e.Lhs)+w.pattern(e.Rhs), wildcard+wildcard, wildcard)
	case *ast.StringExpr:
		return e.Value
	}
	w.eval(expr)
	return wildcard
}

func (w *walker) construct(e *ast.TableExpr) set {
	if w.tables[e] == nil {
		w.tables[e] = &madeTable{cells: map[string]*set{}, fileWide: w.in.expr == nil}
	}
	t := w.tables[e]
	for _, field := range e.Fields {
		if field.Key == nil {
			w.flow(&t.rest, w.eval(field.Value))
		} else {
			w.put(t, w.eval(field.Key), w.eval(field.Value))
		}
	}
	return set{{kind: isTable, table: t}}
}

func (w *walker) function(e *ast.FunctionExpr, method bool) set {
	if w.functions[e] == nil {
		w.functions[e] = &function{file: w.in.file, expr: e}
		w.order = append(w.order, w.functions[e])
	}
	f, outer, names := w.functions[e], w.in, e.ParList.Names
	if method {
		names = append([]string{"self"}, names...)
	}
	w.in, f.params = f, nil
	w.scoped(func() {
		for i, name := range names {
			f.params = append(f.params, w.declare(name, site{e, i}))
		}
		w.statements(e.Stmts)
	})
	w.in = outer
	return set{{kind: isFunction, function: f}}
}

// An invocation is one call, with its arguments worked out.
type invocation struct {
	expr   *ast.FuncCallExpr
	args   []set
	beyond set
}

func (c invocation) arg(i int) set {
	if i < len(c.args) {
		return c.args[i]
	}
	return c.beyond
}

// call returns at least one result, and what stands for any after them.
func (w *walker) call(e *ast.FuncCallExpr) (results []set, beyond set) {
	c := invocation{expr: e}
	var callees set
	if e.Func != nil {
		callees = w.eval(e.Func)
		c.args, c.beyond = w.list(e.Args)
	} else {
		receiver := w.eval(e.Receiver)
		callees = w.members(receiver, set{{kind: isText, text: e.Method}}, nil)
		c.args, c.beyond = w.list(e.Args)
		c.args = append([]set{receiver}, c.args...)
	}
	results, beyond = []set{nil}, just(isNil)
	for _, callee := range callees {
		given := w.invoke(callee, c)
		if callee.kind != isFunction {
			beyond = just(isUnknown)
		}
		for i, values := range given {
			if i == len(results) {
				results = append(results, nil)
			}
			results[i] = union(results[i], values)
		}
	}
	return results, beyond
}

func (w *walker) invoke(callee value, c invocation) []set {
	switch callee.kind {
	case isNil:
		return nil
	case isFunction:
		w.enter(callee.function, c)
		return callee.function.results
	case isEngine:
		if result := w.engine(callee.text, c); result != nil {
			return []set{*result}
		}
	}
	for _, arg := range c.args {
		w.escape(arg)
	}
	return []set{just(isUnknown)}
}

func (w *walker) enter(f *function, c invocation) {
	for i, param := range f.params {
		w.flow(&param.holds, c.arg(i))
	}
	if w.noting {
		w.in.notes = append(w.in.notes, note{callee: f})
	}
}

// escape hands values to code that is not followed, which may call a function with anything, or add to a table.
func (w *walker) escape(values set) {
	for _, v := range values {
		if v.kind == isFunction {
			w.enter(v.function, invocation{beyond: just(isUnknown)})
		} else if v.kind == isTable && !v.table.open {
			v.table.open, w.changed = true, true
		}
	}
}
