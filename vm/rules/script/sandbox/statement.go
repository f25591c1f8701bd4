package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (r *rewriter) block(body []ast.Stmt) []ast.Stmt {
	defer r.forget(len(r.scope.locals))
	return r.statements(body)
}

func (r *rewriter) statements(body []ast.Stmt) (out []ast.Stmt) {
	for _, statement := range body {
		outer := r.enter(statement)
		r.lines[statement.Line()] = true
		if r.opts.Watch {
			out = append(out, r.run(watchLine))
		}
		if s, ok := statement.(*ast.LocalAssignStmt); ok {
			out = append(out, r.declaration(s)...)
		} else {
			out = append(out, r.statement(statement))
		}
		r.leave(outer)
	}
	return out
}

func (r *rewriter) statement(statement ast.Stmt) ast.Stmt {
	switch s := statement.(type) {
	case *ast.AssignStmt:
		return r.assignment(s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		return r.definition(s)
	case *ast.FuncCallStmt:
		return at(r, &ast.FuncCallStmt{Expr: r.value(s.Expr)})
	case *ast.DoBlockStmt:
		return r.do(r.block(s.Stmts)...)
	case *ast.IfStmt:
		return at(r, &ast.IfStmt{Condition: r.test(s.Condition), Then: r.block(s.Then), Else: r.block(s.Else)})
	case *ast.ReturnStmt:
		return at(r, &ast.ReturnStmt{Exprs: r.values(s.Exprs, all)})
	case *ast.WhileStmt:
		defer r.forget(len(r.scope.locals))
		return at(r, &ast.WhileStmt{Condition: r.test(s.Condition), Stmts: r.loopBody(s.Stmts)})
	case *ast.RepeatStmt:
		defer r.forget(len(r.scope.locals))
		return at(r, &ast.RepeatStmt{Stmts: r.loopBody(s.Stmts), Condition: r.test(s.Condition)})
	case *ast.NumberForStmt:
		return r.countingLoop(s)
	case *ast.GenericForStmt:
		return r.iteratingLoop(s)
	case *ast.BreakStmt:
		if r.scope.loop == nil {
			r.refuse("`break` is not inside a loop; use `return` to leave a function")
		}
		r.scope.loop.breaks = true
		return at(r, &ast.BreakStmt{})
	}
	r.refuse("Lua 5.1 has no `goto` or labels; use `if`, `break` or `return`")
	return nil
}

// declaration tells `local function f`, which sees itself, from `local f = function`, which does not.
// The parser gives only the first a last line.
func (r *rewriter) declaration(s *ast.LocalAssignStmt) []ast.Stmt {
	if s.LastLine() != 0 {
		r.declare(s.Names...)
		return []ast.Stmt{r.locals(s.Names), r.assignment([]ast.Expr{&ast.IdentExpr{Value: s.Names[0]}}, s.Exprs)}
	}
	values := r.values(s.Exprs, len(s.Names))
	r.declare(s.Names...)
	return []ast.Stmt{r.locals(s.Names, values...)}
}

// definition turns `function t:f()` into `t.f = function(self)`.
func (r *rewriter) definition(s *ast.FuncDefStmt) ast.Stmt {
	target, fn := s.Name.Func, *s.Func
	if target == nil {
		key := &ast.StringExpr{Value: s.Name.Method}
		target = &ast.AttrGetExpr{Object: s.Name.Receiver, Key: key}
		key.SetLine(s.Line())
		target.SetLine(s.Line())
		fn.ParList = &ast.ParList{HasVargs: fn.ParList.HasVargs, Names: append([]string{"self"}, fn.ParList.Names...)}
	}
	return r.assignment([]ast.Expr{target}, []ast.Expr{&fn})
}

// assignment works out every table, key and value before it stores any, last first, as Lua does.
// Left to itself, gopher-lua lets `a, b = b, a` see the new a.
func (r *rewriter) assignment(targets, values []ast.Expr) ast.Stmt {
	if len(targets) == 1 && len(values) == 1 {
		store := r.target(targets[0], func(part ast.Expr) ast.Expr { return part })
		return store(r.value(values[0]))
	}
	var body []ast.Stmt
	hold := func(part ast.Expr) ast.Expr {
		name := "$part" + strconv.Itoa(len(body))
		body = append(body, r.locals([]string{name}, part))
		return r.name(name)
	}
	names, stores := make([]string, len(targets)), make([]ast.Stmt, len(targets))
	for i, target := range targets {
		names[i] = "$value" + strconv.Itoa(i)
		stores[len(targets)-1-i] = r.target(target, hold)(r.name(names[i]))
	}
	body = append(body, r.locals(names, r.values(values, len(names))...))
	return r.do(append(body, stores...)...)
}

// target returns how to store a value in it. Its table and key go through hold.
func (r *rewriter) target(target ast.Expr, hold func(ast.Expr) ast.Expr) func(value ast.Expr) ast.Stmt {
	r.count(1)
	if field, ok := target.(*ast.AttrGetExpr); ok {
		table, key := hold(r.value(field.Object)), hold(r.value(field.Key))
		return func(value ast.Expr) ast.Stmt {
			defer r.leave(r.enter(field))
			return r.run(r.setter(), table, key, value)
		}
	}
	return func(value ast.Expr) ast.Stmt { return r.store(target.(*ast.IdentExpr), value) }
}

func (r *rewriter) store(variable *ast.IdentExpr, value ast.Expr) ast.Stmt {
	name := variable.Value
	switch r.resolve(variable) {
	case global:
		if isLibrary(name) || slices.Contains(r.opts.Reserved, name) {
			r.refuse("`%s` is built in, and can't be replaced; choose another name, or put `local` before it", name)
		}
		return r.run(setGlobal, r.constant(lua.LString(name)), value)
	case upvalue:
		return r.do(r.run(checkUpvalue, r.constant(lua.LString(name))), r.move(name, value))
	default:
		return r.move(name, value)
	}
}

// move goes through a temporary where gopher-lua would build the value in the variable's own register:
// `x = t.k and 2` would keep the old x, and a call would overwrite the locals after the last parameter.
func (r *rewriter) move(name string, value ast.Expr) ast.Stmt {
	switch value.(type) {
	case *ast.LogicalOpExpr, *ast.FuncCallExpr:
		return r.do(r.locals([]string{"$value"}, value), r.move(name, r.name("$value")))
	}
	return at(r, &ast.AssignStmt{Lhs: []ast.Expr{r.name(name)}, Rhs: []ast.Expr{value}})
}

func (r *rewriter) countingLoop(s *ast.NumberForStmt) ast.Stmt {
	defer r.forget(len(r.scope.locals))
	out := at(r, &ast.NumberForStmt{Name: s.Name, Init: r.bound(s.Init), Limit: r.bound(s.Limit)})
	if s.Step != nil {
		out.Step = r.bound(s.Step)
	}
	r.declare(s.Name)
	out.Stmts = r.loopBody(s.Stmts)
	return out
}

// bound adds 0 to a bound of a loop, which lets it be a numeral in a string, and names it if it is nil.
func (r *rewriter) bound(e ast.Expr) ast.Expr {
	sum := &ast.ArithmeticOpExpr{Operator: "+", Lhs: e, Rhs: &ast.NumberExpr{Value: "0"}}
	sum.SetLine(e.Line())
	sum.Rhs.SetLine(e.Line())
	return r.settled(r.value(sum))
}

// iteratingLoop hands gopher-lua exactly three values, or `for k in next, t` would read a stale register.
func (r *rewriter) iteratingLoop(s *ast.GenericForStmt) ast.Stmt {
	defer r.forget(len(r.scope.locals))
	start := r.locals([]string{"$step", "$over", "$from"}, r.values(s.Exprs, 3)...)
	r.declare(s.Names...)
	return r.do(start, at(r, &ast.GenericForStmt{
		Names: s.Names,
		Exprs: []ast.Expr{r.name("$step"), r.name("$over"), r.name("$from")},
		Stmts: r.loopBody(s.Stmts),
	}))
}

// loopBody mends `break`. gopher-lua goes astray on a jump back to a jump, so the body starts with a
// local. And it closes upvalues on a break only if a closure holds a local of the loop's own block.
func (r *rewriter) loopBody(body []ast.Stmt) []ast.Stmt {
	outer, this, functions := r.scope.loop, &loop{}, r.functions
	r.scope.loop = this
	body = r.statements(body)
	r.scope.loop = outer
	if !this.breaks {
		return body
	}
	start := []ast.Stmt{r.locals([]string{"$loop"})}
	if r.functions > functions {
		holder := at(r, &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: []ast.Stmt{r.locals([]string{"_"}, r.name("$loop"))}})
		start = append(start, at(r, &ast.IfStmt{Condition: r.constant(lua.LFalse), Then: []ast.Stmt{r.locals([]string{"_"}, holder)}}))
	}
	return append(start, body...)
}
