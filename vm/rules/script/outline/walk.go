package outline

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"lanista/vm/fault"
	"lanista/vm/rules/script"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/state"
)

// Limits on the walk. If it has not settled by then, nothing is taken for certain about what holds a field.
const (
	mostPasses = 60
	mostWork   = 20_000_000 // values looked at
)

type file struct {
	name  string
	layer int
	lines []string
	tree  []ast.Stmt
	top   *function
}

// A site names a variable by where it is declared.
type site struct {
	node  any
	index int
}

type binding struct {
	name     string
	variable *variable
}

// A slot is a hook or a bot, as one layer defines it.
type slot struct {
	registry, name string
	layer          int
}

type walker struct {
	program *script.Program
	files   []*file
	whole   bool

	texts, given, declared map[string]bool
	tested                 map[ast.Expr]bool

	variables map[site]*variable
	globals   map[string]*variable
	tables    map[*ast.TableExpr]*madeTable
	lists     map[*state.Value]*madeTable // of the rule data, by first item
	functions map[*ast.FunctionExpr]*function
	order     []*function
	slots     map[slot]*set

	in               *function
	scope            []binding
	work             int
	changed, settled bool
	noting           bool
}

func newWalker(program *script.Program) *walker {
	w := &walker{
		program: program, whole: true, texts: map[string]bool{}, given: map[string]bool{}, declared: map[string]bool{}, tested: map[ast.Expr]bool{},
		variables: map[site]*variable{}, globals: map[string]*variable{}, slots: map[slot]*set{},
		tables: map[*ast.TableExpr]*madeTable{}, lists: map[*state.Value]*madeTable{}, functions: map[*ast.FunctionExpr]*function{},
	}
	for layer, sources := range program.Layers {
		for _, source := range sources {
			tree, err := sandbox.Parse(source)
			w.whole = w.whole && err == nil
			f := &file{name: source.Name, layer: layer, lines: strings.Split(source.Text, "\n"), tree: tree}
			f.top = &function{file: f}
			w.files = append(w.files, f)
		}
	}
	return w
}

// settle walks until nothing changes, and then once more to take notes.
func (w *walker) settle() {
	for pass := 0; pass < mostPasses && w.work < mostWork && !w.settled; pass++ {
		w.changed = false
		w.pass()
		w.settled = !w.changed
	}
	w.noting = true
	w.pass()
}

func (w *walker) pass() {
	for _, f := range w.files {
		w.in = f.top
		w.block(f.tree)
	}
}

// flow notes that a variable or a cell may hold some values.
func (w *walker) flow(into *set, values set) {
	w.work += 1 + len(*into)*len(values)/8
	if joined := union(*into, values); len(joined) > len(*into) {
		*into, w.changed = joined, true
	}
}

func (w *walker) place(node ast.PositionHolder) fault.Place {
	return fault.Place{File: w.in.file.name, Line: node.Line()}
}

func (w *walker) note(add func(*Uses)) {
	if w.noting {
		w.in.notes = append(w.in.notes, note{add: add})
	}
}

func (w *walker) declare(name string, at site) *variable {
	if w.variables[at] == nil {
		w.variables[at], w.declared[name] = &variable{owner: w.in}, true
	}
	w.scope = append(w.scope, binding{name, w.variables[at]})
	return w.variables[at]
}

func (w *walker) find(name string) *variable {
	for _, b := range slices.Backward(w.scope) {
		if b.name == name {
			return b.variable
		}
	}
	return w.globals[name]
}

// scoped forgets the locals that body declares.
func (w *walker) scoped(body func()) {
	depth := len(w.scope)
	body()
	w.scope = w.scope[:depth]
}

func (w *walker) block(stmts []ast.Stmt) { w.scoped(func() { w.statements(stmts) }) }

func (w *walker) statements(stmts []ast.Stmt) {
	for _, stmt := range stmts {
		w.statement(stmt)
	}
}

func (w *walker) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.LocalAssignStmt:
		w.local(s)
	case *ast.AssignStmt:
		for i, values := range w.spread(s.Rhs, len(s.Lhs)) {
			w.assign(s.Lhs[i], values)
		}
	case *ast.FuncDefStmt:
		w.define(s)
	case *ast.FuncCallStmt:
		w.eval(s.Expr)
	case *ast.ReturnStmt:
		w.returns(s)
	default:
		w.control(stmt)
	}
}

func (w *walker) control(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.DoBlockStmt:
		w.block(s.Stmts)
	case *ast.IfStmt:
		w.test(s.Condition)
		w.block(s.Then)
		w.block(s.Else)
	case *ast.WhileStmt:
		w.test(s.Condition)
		w.block(s.Stmts)
	case *ast.RepeatStmt:
		w.scoped(func() {
			w.statements(s.Stmts)
			w.test(s.Condition)
		})
	case *ast.NumberForStmt:
		w.spread([]ast.Expr{s.Init, s.Limit, s.Step}, 0)
		w.scoped(func() {
			w.flow(&w.declare(s.Name, site{s, 0}).holds, just(isScalar))
			w.statements(s.Stmts)
		})
	case *ast.GenericForStmt:
		w.loop(s)
	}
}

func (w *walker) local(s *ast.LocalAssignStmt) {
	if len(s.Exprs) == 1 {
		if _, recursive := s.Exprs[0].(*ast.FunctionExpr); recursive {
			w.declare(s.Names[0], site{s, 0})
		}
	}
	for i, values := range w.spread(s.Exprs, len(s.Names)) {
		w.flow(&w.declare(s.Names[i], site{s, i}).holds, values)
	}
}

func (w *walker) define(s *ast.FuncDefStmt) {
	if s.Name.Func != nil {
		w.assign(s.Name.Func, w.function(s.Func, false))
		return
	}
	w.store(w.eval(s.Name.Receiver), set{{kind: isText, text: s.Name.Method}}, w.function(s.Func, true), s)
}

func (w *walker) returns(s *ast.ReturnStmt) {
	count := len(s.Exprs)
	if count > 0 && givesMany(s.Exprs[count-1]) {
		count = max(count, mostResults)
	}
	for i, values := range w.spread(s.Exprs, count) {
		if i == len(w.in.results) {
			w.in.results = append(w.in.results, nil)
		}
		w.flow(&w.in.results[i], values)
	}
}

func (w *walker) loop(s *ast.GenericForStmt) {
	keys, items := just(isUnknown), just(isUnknown)
	if over, ok := w.iterated(s.Exprs[0]); ok {
		keys, items = w.keys(over), w.items(over)
	} else {
		w.spread(s.Exprs, 0)
	}
	w.scoped(func() {
		for i, name := range s.Names {
			w.flow(&w.declare(name, site{s, i}).holds, []set{keys, items}[min(i, 1)])
		}
		w.statements(s.Stmts)
	})
}

// iterated returns t of pairs(t) or ipairs(t).
func (w *walker) iterated(expr ast.Expr) (set, bool) {
	call, _ := expr.(*ast.FuncCallExpr)
	if call == nil || len(call.Args) != 1 {
		return nil, false
	}
	name, _ := call.Func.(*ast.IdentExpr)
	if name == nil || name.Value != "pairs" && name.Value != "ipairs" || w.find(name.Value) != nil {
		return nil, false
	}
	return w.eval(call.Args[0]), true
}

func (w *walker) assign(target ast.Expr, values set) {
	switch t := target.(type) {
	case *ast.IdentExpr:
		v := w.find(t.Value)
		if v == nil {
			v, w.changed = &variable{}, true
			w.globals[t.Value], w.declared[t.Value] = v, true
		}
		if w.flow(&v.holds, values); w.in.expr != nil && (v.owner == nil || v.owner.expr == nil) {
			use := Use{Name: t.Value, Place: w.place(t), Certain: true}
			w.note(func(u *Uses) { u.Kept = append(u.Kept, use) })
		}
	case *ast.AttrGetExpr:
		holder, key := w.eval(t.Object), w.key(t.Key)
		if w.noting && (holder.has(isTable) || !holder.has(isPiece)) {
			w.given[only(key)] = true
		}
		w.noteField(holder, key, t.Key, true)
		w.store(holder, key, values, t)
	}
}
