package script

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"lanista/vm/fault"
)

// A Definition is one statement at the top level of a script.
type Definition struct {
	Names []string // what it defines, such as "hook.strike" or "swing"; none for a statement such as a loop
	Text  string   // its lines, without the comments around it
	Place fault.Place
}

// Definitions returns those of all the scripts, in the order in which they load.
func (p *Program) Definitions() []Definition {
	var all []Definition
	for _, source := range slices.Concat(p.Layers...) {
		tree, _ := parse.Parse(strings.NewReader(source.Text), source.Name) // it has compiled already
		lines := strings.Split(source.Text, "\n")
		for i, statement := range tree {
			first, end := statement.Line(), len(lines)
			if i+1 < len(tree) {
				end = max(tree[i+1].Line()-1, first)
			}
			for end > first && isAside(lines[end-1]) {
				end--
			}
			text := strings.Join(lines[first-1:end], "\n") + "\n"
			all = append(all, Definition{defined(statement), text, fault.Place{File: source.Name, Line: first}})
		}
	}
	return all
}

func isAside(line string) bool {
	line = strings.TrimSpace(line)
	return line == "" || strings.HasPrefix(line, "--")
}

func defined(statement ast.Stmt) (names []string) {
	switch s := statement.(type) {
	case *ast.LocalAssignStmt:
		return s.Names
	case *ast.FuncDefStmt:
		names = append(names, dotted(s.Name.Func)+dotted(s.Name.Receiver))
	case *ast.AssignStmt:
		for _, target := range s.Lhs {
			names = append(names, dotted(target))
		}
	}
	return names
}

func dotted(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok {
			return dotted(e.Object) + "." + key.Value
		}
		return dotted(e.Object)
	}
	return ""
}
