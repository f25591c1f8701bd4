package outline

import (
	"reflect"
	"regexp"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"lanista/vm/rules/script"
	"lanista/vm/rules/script/sandbox"
)

// A Token is a word, number, text or mark of Lua.
type Token struct {
	From, To, Line int    // From and To are in bytes
	Within         string // the name of the function that it is in; "" at the top level
	Statements     []int  // the first lines of the statements that it may be part of
}

// As gopher-lua counts lines.
var lineEnd = regexp.MustCompile(`\r\n|\n\r|\r|\n`)

// Tokens returns those of a sound file.
func Tokens(source script.Source) []Token {
	starts := []int{0}
	for _, end := range lineEnd.FindAllStringIndex(source.Text, -1) {
		starts = append(starts, end[1])
	}
	tree, _ := sandbox.Parse(source)
	within, statements := functionNames(tree), map[int][]int{}
	gatherStatements(reflect.ValueOf(tree), 0, statements)
	scanner := parse.NewScanner(strings.NewReader(source.Text), source.Name)
	var tokens []Token
	for {
		t, err := scanner.Scan(&parse.Lexer{})
		if err != nil || t.Type == parse.EOF {
			return tokens
		}
		from, to := starts[t.Pos.Line-1]+t.Pos.Column-1, starts[scanner.Pos.Line-1]+scanner.Pos.Column
		tokens = append(tokens, Token{from, to, t.Pos.Line, within[t.Pos.Line], statements[t.Pos.Line]})
	}
}

// gatherStatements notes, for each line with a part of the tree on it, the statement that the part belongs to.
func gatherStatements(v reflect.Value, statement int, byLine map[int][]int) {
	switch v.Kind() {
	case reflect.Interface:
		gatherStatements(v.Elem(), statement, byLine)
	case reflect.Pointer:
		if node, ok := v.Interface().(ast.PositionHolder); ok && !v.IsNil() {
			if _, ok := node.(ast.Stmt); ok {
				statement = node.Line()
			}
			byLine[node.Line()] = append(byLine[node.Line()], statement)
		}
		gatherStatements(v.Elem(), statement, byLine)
	case reflect.Slice:
		for i := range v.Len() {
			gatherStatements(v.Index(i), statement, byLine)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanInterface() {
				gatherStatements(field, statement, byLine)
			}
		}
	}
}

// functionNames gives each line of a function at the top level its name.
func functionNames(tree []ast.Stmt) map[int]string {
	names := map[int]string{}
	for _, statement := range tree {
		var name string
		switch s := statement.(type) {
		case *ast.FuncDefStmt:
			name = script.Dotted(s.Name.Func) + script.Dotted(s.Name.Receiver)
			if s.Name.Method != "" {
				name += ":" + s.Name.Method
			}
		case *ast.LocalAssignStmt:
			name = s.Names[0] // only a local function has a last line
		}
		for line := statement.Line(); line <= statement.LastLine(); line++ {
			names[line] = name
		}
	}
	return names
}
