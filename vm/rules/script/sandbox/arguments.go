package sandbox

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"lanista/vm/fault"
)

// MayPass returns the calls that may give a global function so many arguments or more.
// If the function also goes by another name, so that any call might, the zero Place is among them.
func MayPass(chunks []*Chunk, global string, arguments int) (places []fault.Place) {
	var nested []fault.Place // whose last argument is a call
	names, several := 0, false
	for _, chunk := range chunks {
		for name := range chunk.globals {
			if name.Value == global {
				names++
			}
			several = several || name.Value == "unpack" || name.Value == "select"
		}
		for call, last := range chunk.calls {
			if name, ok := call.Func.(*ast.IdentExpr); ok && chunk.globals[name] && name.Value == global {
				names--
				at := fault.Place{File: chunk.name, Line: call.Line()}
				if _, spreads := last.(*ast.Comma3Expr); spreads || len(call.Args) >= arguments {
					places = append(places, at)
				} else if inner, ok := last.(*ast.FuncCallExpr); ok && !inner.AdjustRet {
					nested = append(nested, at)
				}
			}
		}
		several = several || slices.ContainsFunc(chunk.sites, returnsSeveral)
	}
	if several {
		places = append(places, nested...)
	}
	if names > 0 {
		places = append(places, fault.Place{})
	}
	return places
}

// calls yields each call in the file once, with its last argument.
func (c *Chunk) calls(yield func(*ast.FuncCallExpr, ast.Expr) bool) {
	seen := map[*ast.FuncCallExpr]bool{}
	for _, site := range c.sites {
		call, _ := site.(*ast.FuncCallExpr)
		if statement, ok := site.(*ast.FuncCallStmt); ok {
			call, _ = statement.Expr.(*ast.FuncCallExpr)
		}
		if call != nil && len(call.Args) > 0 && !seen[call] {
			if seen[call] = true; !yield(call, call.Args[len(call.Args)-1]) {
				return
			}
		}
	}
}

func returnsSeveral(site ast.PositionHolder) bool {
	statement, ok := site.(*ast.ReturnStmt)
	if !ok || len(statement.Exprs) == 0 {
		return false
	}
	_, spreads := statement.Exprs[0].(*ast.Comma3Expr)
	return spreads || len(statement.Exprs) > 1
}
