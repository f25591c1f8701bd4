package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"lanista/vm/fault"
)

// A Definition is one statement at the top level of a script.
type Definition struct {
	Names []string // what it defines, such as "hook.strike" or "swing"; none for a statement such as a loop
	Text  string   // its lines, without the comments around it
	Place fault.Place

	Local, Function bool

	statement ast.Stmt
}

// Definitions returns those of all the scripts, in the order in which they load.
func (p *Program) Definitions() []Definition { return DefinitionsOf(slices.Concat(p.Layers...)...) }

// DefinitionsOf returns those of some files. One that cannot be parsed has none.
func DefinitionsOf(sources ...Source) []Definition {
	var all []Definition
	for _, source := range sources {
		tree, _ := parse.Parse(strings.NewReader(source.Text), source.Name)
		lines, locals := strings.Split(source.Text, "\n"), map[string]bool{}
		for i, statement := range tree {
			first, end := statement.Line(), len(lines)
			if i+1 < len(tree) {
				end = max(tree[i+1].Line()-1, first)
			}
			for end > first && isAside(lines[end-1]) {
				end--
			}
			d := Definition{Text: strings.Join(lines[first-1:end], "\n") + "\n", Place: fault.Place{File: source.Name, Line: first}, statement: statement}
			d.Names, d.Function = defined(statement)
			_, declares := statement.(*ast.LocalAssignStmt)
			for _, name := range d.Names {
				locals[name] = locals[name] || declares
				d.Local = locals[name]
			}
			all = append(all, d)
		}
	}
	return all
}

// IsRoutine reports whether the statement defines a hook or a bot.
func (d Definition) IsRoutine() bool {
	return slices.ContainsFunc(d.Names, func(name string) bool { return strings.HasPrefix(name, "hook.") || strings.HasPrefix(name, "bot.") })
}

// Mentions reports whether the statement reads a variable of this name that it does not declare itself.
func (d Definition) Mentions(name string) bool {
	if !strings.Contains(d.Text, name) {
		return false
	}
	// Compiled alone, it has all such variables as globals.
	proto, err := lua.Compile([]ast.Stmt{d.statement}, "")
	return err != nil || readsGlobal(proto, name)
}

func readsGlobal(proto *lua.FunctionProto, name string) bool {
	const opcodeShift, constantMask = 26, 1<<18 - 1
	return slices.ContainsFunc(proto.Code, func(code uint32) bool {
		return int(code>>opcodeShift) == lua.OP_GETGLOBAL && proto.Constants[code&constantMask] == lua.LString(name)
	}) || slices.ContainsFunc(proto.FunctionPrototypes, func(inner *lua.FunctionProto) bool { return readsGlobal(inner, name) })
}

func isAside(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || strings.HasPrefix(line, "--")
}

func defined(statement ast.Stmt) (names []string, function bool) {
	var values []ast.Expr
	switch s := statement.(type) {
	case *ast.LocalAssignStmt:
		names, values = s.Names, s.Exprs
	case *ast.FuncDefStmt:
		return []string{Dotted(s.Name.Func) + Dotted(s.Name.Receiver)}, true
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			names = append(names, Dotted(target))
		}
		values = s.Rhs
	}
	if len(values) == 1 {
		_, function = values[0].(*ast.FunctionExpr)
	}
	return names, function
}

// Dotted returns a variable's name with its fields, such as hook.strike, or "" for any other expression.
func Dotted(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return Dotted(e.Object) + "." + key.Value
		}
		return Dotted(e.Object)
	}
	return ""
}
