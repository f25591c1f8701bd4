package sandbox

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// operand returns the expression behind operand or argument i of the running node, or nil.
func (f frame) operand(i int) ast.Expr {
	var operands []ast.Expr
	switch e := f.node.(type) {
	case *ast.AttrGetExpr:
		operands = []ast.Expr{e.Object, e.Key}
	case *ast.ArithmeticOpExpr:
		operands = []ast.Expr{e.Lhs, e.Rhs}
	case *ast.RelationalOpExpr:
		operands = []ast.Expr{e.Lhs, e.Rhs}
	case *ast.StringConcatOpExpr:
		operands = joined(e)
	case *ast.UnaryMinusOpExpr:
		operands = []ast.Expr{e.Expr}
	case *ast.UnaryLenOpExpr:
		operands = []ast.Expr{e.Expr}
	case *ast.FuncCallExpr:
		if operands = e.Args; e.Func == nil {
			operands = append([]ast.Expr{e.Receiver}, e.Args...)
		}
	}
	if i < len(operands) {
		return operands[i]
	}
	return nil
}

// subject names operand i in a message.
func (f frame) subject(i int, otherwise string) string {
	return quote(asWritten(f.operand(i)), otherwise)
}

// callee returns what the running node calls, or nil.
func (f frame) callee() ast.Expr {
	if call, ok := f.node.(*ast.FuncCallExpr); ok {
		return callee(call)
	}
	return nil
}

func callee(call *ast.FuncCallExpr) ast.Expr {
	if call.Func == nil {
		return &ast.AttrGetExpr{Object: call.Receiver, Key: &ast.StringExpr{Value: call.Method}}
	}
	return call.Func
}

// isGlobal reports whether e is a global, or a field of one.
func (f frame) isGlobal(e ast.Expr) bool {
	if field, ok := e.(*ast.AttrGetExpr); ok {
		e = field.Object
	}
	name, ok := e.(*ast.IdentExpr)
	return ok && f.chunk.globals[name]
}

var identifier = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// asWritten gives a name, a field, a call or a literal much as the script did. Anything else is "".
func asWritten(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.IdentExpr:
		return clip(e.Value)
	case *ast.NumberExpr:
		return clip(e.Value)
	case *ast.StringExpr:
		return strconv.Quote(clip(e.Value))
	case *ast.FuncCallExpr:
		if fn := asWritten(callee(e)); fn != "" {
			return fn + "(...)"
		}
	case *ast.AttrGetExpr:
		return fieldAsWritten(asWritten(e.Object), e.Key)
	}
	return ""
}

func fieldAsWritten(object string, key ast.Expr) string {
	if object == "" {
		object = "(...)"
	}
	if name, ok := key.(*ast.StringExpr); ok && identifier.MatchString(name.Value) {
		return object + "." + clip(name.Value)
	}
	if inner := asWritten(key); inner != "" {
		return object + "[" + inner + "]"
	}
	return object + "[...]"
}

func quote(code, otherwise string) string {
	if code == "" {
		return otherwise
	}
	return "`" + code + "`"
}

// clip shortens a script's text for a message.
func clip(text string) string {
	const longest = 60
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}
