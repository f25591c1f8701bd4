package sandbox

import (
	"slices"
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"lanista/vm/fault"
)

// A rewriter copies a tree into one that gopher-lua compiles rightly and that keeps the sandbox's rules.
// The names that it adds begin with $, which no script can spell.
type rewriter struct {
	opts   Options
	chunk  *Chunk
	lines  map[int]bool
	hidden map[string]lua.LValue
	names  map[lua.LValue]string // the inverse of hidden

	scope     *scope
	site      int // of the node being copied
	depth     int
	functions int
	nodes     int
	held      int // registers, by the literals being copied
}

// A scope is what the rewriter knows of the function that it is in.
type scope struct {
	outer    *scope
	locals   []string
	upvalues map[string]bool
	loop     *loop
	variadic bool
}

type loop struct{ breaks bool }

type binding int

const (
	global binding = iota
	local
	upvalue
)

func newRewriter(name string, opts Options) *rewriter {
	top := &ast.Node{}
	top.SetLine(1)
	return &rewriter{
		opts:   opts,
		chunk:  &Chunk{name: name, globals: map[*ast.IdentExpr]bool{}, sites: []ast.PositionHolder{top}},
		lines:  map[int]bool{},
		hidden: map[string]lua.LValue{},
		names:  map[lua.LValue]string{},
		scope:  &scope{variadic: true},
	}
}

func (r *rewriter) file(tree []ast.Stmt) (out []ast.Stmt, err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *fault.Fault:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	return r.block(tree), nil
}

func (r *rewriter) refuse(format string, args ...any) {
	panic(fault.Place{File: r.chunk.name, Line: r.chunk.sites[r.site].Line()}.Errorf(format, args...))
}

// enter makes node the site of all that is built until leave.
func (r *rewriter) enter(node ast.PositionHolder) (outerSite int) {
	outerSite, r.site = r.site, len(r.chunk.sites)
	r.chunk.sites = append(r.chunk.sites, node)
	r.count(1)
	if r.depth++; r.depth > maxNesting {
		r.refuse("the code is nested over %d levels deep; split it into smaller parts", maxNesting)
	}
	return outerSite
}

func (r *rewriter) leave(outerSite int) {
	r.site = outerSite
	r.depth--
}

func (r *rewriter) count(nodes int) {
	if r.nodes += nodes; r.nodes > maxNodes {
		r.refuse("the file has over %d statements, values and names; split it into several", maxNodes)
	}
}

func (r *rewriter) declare(names ...string) {
	r.count(len(names))
	if r.scope.locals = append(r.scope.locals, names...); len(r.scope.locals) > maxLocals {
		r.refuse("there are over %d locals here; keep some in a table, or split the code up", maxLocals)
	}
}

// forget ends the locals declared since there were count of them.
func (r *rewriter) forget(count int) { r.scope.locals = r.scope.locals[:count] }

func (r *rewriter) resolve(name *ast.IdentExpr) binding {
	found := r.scope.find(name.Value)
	if found == global {
		r.chunk.globals[name] = true
	}
	return found
}

func (s *scope) find(name string) binding {
	switch {
	case s == nil:
		return global
	case slices.Contains(s.locals, name):
		return local
	case s.outer.find(name) == global:
		return global
	}
	s.upvalues[name] = true
	return upvalue
}

// at gives a new node the current site.
func at[Node ast.PositionHolder](r *rewriter, node Node) Node {
	node.SetLine(r.site)
	node.SetLastLine(r.site)
	return node
}

func (r *rewriter) name(name string) ast.Expr { return at(r, &ast.IdentExpr{Value: name}) }

// constant is a value that the compiler takes for a global, and so draws no conclusions from.
func (r *rewriter) constant(value lua.LValue) ast.Expr {
	name, ok := r.names[value]
	if !ok {
		name = "$k" + strconv.Itoa(len(r.names))
		r.names[value], r.hidden[name] = name, value
	}
	return r.name(name)
}

// call calls a builtin for one result.
func (r *rewriter) call(fn *lua.LFunction, args ...ast.Expr) *ast.FuncCallExpr {
	return at(r, &ast.FuncCallExpr{Func: r.constant(fn), Args: args, AdjustRet: true})
}

func (r *rewriter) run(fn *lua.LFunction, args ...ast.Expr) ast.Stmt {
	return at(r, &ast.FuncCallStmt{Expr: r.call(fn, args...)})
}

func (r *rewriter) locals(names []string, values ...ast.Expr) ast.Stmt {
	return at(r, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

func (r *rewriter) do(body ...ast.Stmt) ast.Stmt { return at(r, &ast.DoBlockStmt{Stmts: body}) }
