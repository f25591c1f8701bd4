package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// all is the number of values wanted by a call, a return or the end of a table.
const all = 1 << 30

// values copies a list of which the first `wanted` values are used.
func (r *rewriter) values(list []ast.Expr, wanted int) []ast.Expr {
	out := make([]ast.Expr, len(list))
	for i, e := range list {
		out[i] = r.expression(e, i == len(list)-1 && wanted > len(list) && isMultiple(e))
	}
	return out
}

func (r *rewriter) value(e ast.Expr) ast.Expr { return r.expression(e, false) }

func isMultiple(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// test copies a value whose truth is tested. Literals are hidden from gopher-lua, which would make
// a bare jump of one: `if false then` at the start of a loop's body then skips the body.
func (r *rewriter) test(e ast.Expr) ast.Expr {
	switch e := e.(type) {
	case *ast.NilExpr:
		return r.constant(lua.LNil)
	case *ast.TrueExpr:
		return r.constant(lua.LTrue)
	case *ast.FalseExpr:
		return r.constant(lua.LFalse)
	case *ast.StringExpr:
		return r.constant(lua.LString(e.Value))
	case *ast.NumberExpr:
		return r.constant(lua.LNumber(r.numeral(e)))
	}
	return r.value(e)
}

func (r *rewriter) expression(expression ast.Expr, multiple bool) ast.Expr {
	defer r.leave(r.enter(expression))
	if r.opts.Vague {
		if out := r.vague(expression); out != nil {
			return out
		}
	} else if r.opts.Trace {
		if out := r.traced(expression, multiple); out != nil {
			return out
		}
	}
	switch e := expression.(type) {
	case *ast.NilExpr:
		return at(r, &ast.NilExpr{})
	case *ast.TrueExpr:
		return at(r, &ast.TrueExpr{})
	case *ast.FalseExpr:
		return at(r, &ast.FalseExpr{})
	case *ast.StringExpr:
		return at(r, &ast.StringExpr{Value: e.Value})
	case *ast.NumberExpr: // spelt afresh, since gopher-lua reads 0010 as octal and 1e999 as NaN
		return at(r, &ast.NumberExpr{Value: strconv.FormatFloat(r.numeral(e), 'e', -1, 64)})
	case *ast.IdentExpr:
		r.resolve(e)
		return r.name(e.Value)
	case *ast.Comma3Expr:
		return r.dots(multiple)
	case *ast.FuncCallExpr:
		return r.application(e, multiple)
	case *ast.FunctionExpr:
		return r.function(e)
	case *ast.TableExpr:
		return r.table(e)
	}
	return r.operation(expression)
}

func (r *rewriter) operation(expression ast.Expr) ast.Expr {
	switch e := expression.(type) {
	case *ast.AttrGetExpr:
		if r.opts.Watch {
			return r.call(watchIndex, r.value(e.Object), r.value(e.Key))
		}
		return at(r, &ast.AttrGetExpr{Object: r.value(e.Object), Key: r.value(e.Key)})
	case *ast.ArithmeticOpExpr:
		return r.arithmetic(e)
	case *ast.StringConcatOpExpr:
		return r.call(join, r.values(joined(e), 0)...)
	case *ast.RelationalOpExpr:
		return at(r, &ast.RelationalOpExpr{Operator: e.Operator, Lhs: r.value(e.Lhs), Rhs: r.value(e.Rhs)})
	case *ast.LogicalOpExpr:
		return at(r, &ast.LogicalOpExpr{Operator: e.Operator, Lhs: r.test(e.Lhs), Rhs: r.test(e.Rhs)})
	case *ast.UnaryNotOpExpr:
		return at(r, &ast.UnaryNotOpExpr{Expr: r.test(e.Expr)})
	case *ast.UnaryMinusOpExpr:
		return at(r, &ast.UnaryMinusOpExpr{Expr: r.value(e.Expr)})
	}
	return at(r, &ast.UnaryLenOpExpr{Expr: r.value(expression.(*ast.UnaryLenOpExpr).Expr)})
}

func (r *rewriter) numeral(e *ast.NumberExpr) float64 {
	n, ok := parseNumber(e.Value)
	if !ok {
		defer r.leave(r.enter(e))
		r.refuse("%q is not a number; write one such as 3, 0.5 or 1e6", clip(e.Value))
	}
	return n
}

func (r *rewriter) arithmetic(e *ast.ArithmeticOpExpr) ast.Expr {
	left, right := r.value(e.Lhs), r.value(e.Rhs)
	divisor, literal := e.Rhs.(*ast.NumberExpr)
	switch {
	case e.Operator == "%":
		return r.call(modulo, left, right)
	case e.Operator == "^":
		return r.call(power, left, right)
	case e.Operator == "/" && (!literal || r.numeral(divisor) == 0):
		return r.call(divide, left, right)
	}
	return at(r, &ast.ArithmeticOpExpr{Operator: e.Operator, Lhs: left, Rhs: right})
}

// joined lists the parts of a .. b .. c.
func joined(e *ast.StringConcatOpExpr) (parts []ast.Expr) {
	for {
		parts = append(parts, e.Lhs)
		rest, ok := e.Rhs.(*ast.StringConcatOpExpr)
		if !ok {
			return append(parts, e.Rhs)
		}
		e = rest
	}
}

func (r *rewriter) dots(multiple bool) ast.Expr {
	if !r.scope.variadic {
		r.refuse("`...` is not among this function's parameters; to join text, write two dots")
	}
	call := r.call(spread, at(r, &ast.Comma3Expr{}))
	call.AdjustRet = !multiple
	return call
}

func (r *rewriter) application(e *ast.FuncCallExpr, multiple bool) ast.Expr {
	out := at(r, &ast.FuncCallExpr{Method: e.Method, AdjustRet: !multiple})
	if e.Func == nil {
		out.Receiver = r.value(e.Receiver)
	} else {
		out.Func = r.value(e.Func)
	}
	if fn, ok := e.Func.(*ast.IdentExpr); ok && !multiple && r.chunk.globals[fn] && slices.Contains(r.opts.FirstOnly, fn.Value) {
		out.Func = r.name(fn.Value + "$1")
	}
	out.Args = r.values(e.Args, all)
	return out
}

func (r *rewriter) function(e *ast.FunctionExpr) ast.Expr {
	if r.functions++; r.functions > maxFunctions {
		r.refuse("the file has over %d functions; split it into several", maxFunctions)
	}
	inner := &scope{outer: r.scope, upvalues: map[string]bool{}, variadic: e.ParList.HasVargs}
	r.scope = inner
	r.declare(e.ParList.Names...)
	if inner.variadic {
		r.declare("arg")
	}
	out := at(r, &ast.FunctionExpr{ParList: e.ParList, Stmts: r.statements(e.Stmts)})
	r.scope = inner.outer
	if len(inner.upvalues) > maxUpvalues {
		r.refuse("this function uses over %d locals from outside it; keep some in a table", maxUpvalues)
	}
	return r.counted(out, closureBytes+upvalueBytes*len(inner.upvalues))
}

// counted has a new table or closure charged for, and noted if a file is loading.
func (r *rewriter) counted(e ast.Expr, bytes int) ast.Expr {
	return r.call(made, e, r.constant(lua.LNumber(bytes)))
}

func (r *rewriter) table(e *ast.TableExpr) ast.Expr {
	if literal := r.literal(e); literal != nil {
		return literal
	}
	var fields []*ast.Field
	items, named, open := 0, 0, false
	for i, field := range e.Fields {
		out := &ast.Field{}
		if field.Key == nil {
			items++
			open = i == len(e.Fields)-1 && isMultiple(field.Value)
		} else {
			out.Key = r.value(field.Key)
		}
		if _, ok := field.Key.(*ast.StringExpr); ok {
			named++
		}
		out.Value = r.expression(field.Value, open)
		fields = append(fields, out)
	}
	// A computed key needs checking, and gopher-lua loses count of anything after a batch of items.
	if items+named < len(fields) || items >= lua.FieldsPerFlush && (open || named > 0) {
		return r.counted(r.assembled(fields, open), tableBytes+2*itemBytes*len(fields))
	}
	return r.counted(at(r, &ast.TableExpr{Fields: fields}), tableBytes+itemBytes*items+keyBytes*named)
}

// assembled leaves a table to the builtin assemble, and gives it the keys and values as a plain list.
func (r *rewriter) assembled(fields []*ast.Field, open bool) ast.Expr {
	var rest []ast.Expr
	if last := len(fields) - 1; open {
		fields, rest = fields[:last], []ast.Expr{fields[last].Value}
	}
	list, shape := at(r, &ast.TableExpr{}), make([]byte, len(fields))
	for i, field := range fields {
		if field.Key != nil {
			shape[i] = keyed
			list.Fields = append(list.Fields, &ast.Field{Value: field.Key})
		}
		list.Fields = append(list.Fields, &ast.Field{Value: field.Value})
	}
	return r.call(assemble, append([]ast.Expr{r.constant(lua.LString(shape)), list}, rest...)...)
}
