package sandbox

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"lanista/vm/fault"
)

const inArithmetic = "used in arithmetic"

var kinds = map[lua.LValueType]string{
	lua.LTNil: "nil", lua.LTBool: "true or false", lua.LTNumber: "a number", lua.LTString: "text",
	lua.LTFunction: "a function", lua.LTTable: "a table", lua.LTUserData: "an object",
}

// What gopher-lua says when an instruction fails.
var (
	placePrefix   = regexp.MustCompile(`^:\d+:`)
	address       = regexp.MustCompile(`\b(table|function|userdata): 0x[[:xdigit:]]+`)
	badIndex      = regexp.MustCompile(`^attempt to index a non-table object\((\w+)\)`)
	badArithmetic = regexp.MustCompile(`^cannot perform \w+ operation between (\w+) and (\w+)`)
	badComparison = regexp.MustCompile(`^attempt to compare (\w+) with (\w+)`)
)

// explain words what gopher-lua or a Go function threw, while the frames still stand.
func (b *Box) explain(thrown any) string {
	raised, ok := thrown.(*lua.ApiError)
	if !ok {
		if thrown == "lua callstack overflow" {
			return tooDeep
		}
		return fmt.Sprintf("internal error: %v; please report it", thrown)
	}
	message := strings.TrimPrefix(Text(raised.Object), b.Where().File)
	return b.reword(strings.TrimSpace(placePrefix.ReplaceAllString(message, "")))
}

func (b *Box) reword(message string) string {
	if m := badIndex.FindStringSubmatch(message); m != nil {
		return b.notIndexable(typeNamed(m[1]))
	}
	if m := badArithmetic.FindStringSubmatch(message); m != nil {
		if m[1] == "number" {
			return b.blame(1, typeNamed(m[2]), inArithmetic)
		}
		return b.blame(0, typeNamed(m[1]), inArithmetic)
	}
	if m := badComparison.FindStringSubmatch(message); m != nil {
		return b.notComparable(typeNamed(m[1]), typeNamed(m[2]))
	}
	switch message {
	case "attempt to call a non-function object":
		return b.notCallable(false)
	case "__len undefined":
		return b.running(0).subject(0, "this value") + " is not a list or text, so it can't be counted with `#`"
	case "__unm undefined":
		return b.running(0).subject(0, "this value") + " is not a number, so it can't be " + inArithmetic
	case "stack overflow", "registry overflow":
		return tooDeep
	}
	return address.ReplaceAllString(message, "$1")
}

func typeNamed(name string) lua.LValueType {
	for kind := range kinds {
		if kind.String() == name {
			return kind
		}
	}
	return lua.LTUserData
}

// blame says that operand i of the running node is of a kind that can't be put to some use.
func (b *Box) blame(i int, kind lua.LValueType, use string) string {
	f := b.running(0)
	return b.misuse(f, f.operand(i), kind, "it can't be "+use)
}

func (b *Box) misuse(f frame, culprit ast.Expr, kind lua.LValueType, consequence string) string {
	name := asWritten(culprit)
	text := fmt.Sprintf("%s is %s, so %s", quote(name, "a value here"), kinds[kind], consequence)
	if kind != lua.LTNil {
		return text
	}
	if instead, ok := withheld[name]; ok && f.isGlobal(culprit) {
		return unavailable(name, instead)
	}
	if near := b.nearSpelling(f, culprit); near != "" {
		return fmt.Sprintf("%s; did you mean `%s`?", text, near)
	}
	return text + "; check its spelling, and that it has been given a value"
}

func unavailable(name, instead string) string {
	return fmt.Sprintf("`%s` isn't available; %s", name, instead)
}

// nearSpelling looks among the globals, or the fields of a global table.
func (b *Box) nearSpelling(f frame, culprit ast.Expr) string {
	if !f.isGlobal(culprit) {
		return ""
	}
	t, name, prefix := b.L.G.Global, asWritten(culprit), ""
	if field, ok := culprit.(*ast.AttrGetExpr); ok {
		prefix = asWritten(field.Object) + "."
		if t, ok = t.RawGetString(asWritten(field.Object)).(*lua.LTable); !ok || !strings.HasPrefix(name, prefix) {
			return ""
		}
	}
	var known []string
	for key, _ := t.Next(lua.LNil); key != lua.LNil; key, _ = t.Next(key) {
		if text, ok := key.(lua.LString); ok && !strings.Contains(string(text), "$") {
			known = append(known, string(text))
		}
	}
	if near := fault.Nearest(name[len(prefix):], known); near != "" {
		return prefix + near
	}
	return ""
}

func (b *Box) notIndexable(kind lua.LValueType) string {
	f, consequence := b.running(0), "it has no fields"
	if field, ok := f.node.(*ast.AttrGetExpr); ok {
		if kind == lua.LTString {
			consequence = "it can't be changed"
		} else if key, ok := field.Key.(*ast.StringExpr); ok {
			consequence = fmt.Sprintf("it has no field `%s`", clip(key.Value))
		}
	}
	return b.misuse(f, f.operand(0), kind, consequence)
}

func (b *Box) notCallable(isNil bool) string {
	f := b.running(0)
	if loop, ok := f.node.(*ast.GenericForStmt); ok {
		name := cmp.Or(asWritten(loop.Exprs[0]), "list")
		return fmt.Sprintf("`for ... in` can't go through this by itself; write ipairs(%s) or pairs(%[1]s)", name)
	}
	callee := f.callee()
	if call, ok := f.node.(*ast.FuncCallExpr); ok && isNil && withheld["string."+call.Method] != "" {
		return unavailable("string."+call.Method, withheld["string."+call.Method])
	}
	if isNil {
		return b.misuse(f, callee, lua.LTNil, "it can't be called")
	}
	return quote(asWritten(callee), "this value") + " is not a function, so it can't be called"
}

func (b *Box) notComparable(left, right lua.LValueType) string {
	f := b.running(0)
	if e, ok := f.node.(*ast.RelationalOpExpr); ok && e.Operator[0] == '>' {
		left, right = right, left // a > b runs as b < a
	}
	if i := slices.Index([]lua.LValueType{left, right}, lua.LTNil); i >= 0 {
		return b.blame(i, lua.LTNil, "compared")
	}
	return fmt.Sprintf("%s (%s) can't be compared with %s (%s); compare two numbers, or two texts",
		f.subject(0, "one value"), kinds[left], f.subject(1, "another"), kinds[right])
}

// badArgument fails because argument n of the running library function is not what it wants.
func (b *Box) badArgument(n int, wanted string) {
	f := b.running(0)
	fn := quote(asWritten(f.callee()), "this function")
	if n > b.L.GetTop() {
		b.failf("%s needs %s as value %d, and got none", fn, wanted, n)
	}
	b.failf("%s", b.misuse(f, f.operand(n-1), b.L.Get(n).Type(), fmt.Sprintf("it can't be given to %s, which needs %s", fn, wanted)))
}
