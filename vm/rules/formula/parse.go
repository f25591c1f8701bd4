package formula

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"
)

const diceAdvice = "formulas roll no dice; roll in a hook, and pass the total in with takes"

var (
	quoted   = regexp.MustCompile(`(?s)"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`[^`]*`" + `|/\*.*?\*/`)
	diceName = regexp.MustCompile(`^[dD]\d+((kh|kl|dh|dl)\d*)?$`)
	token    = regexp.MustCompile(`unexpected token \w+\((".*")\)`)
)

// slips are likely causes of a syntax error, looked for outside quotes.
var slips = []struct {
	pattern *regexp.Regexp
	advice  string
}{
	{regexp.MustCompile(`[“”‘’]`), `use straight quotes, ' or ", not curly ones`},
	{regexp.MustCompile(`~=|<>`), `write != for "is not"`},
	{regexp.MustCompile(`=>|=<|[≥≤]`), `write >= or <=`},
	{regexp.MustCompile(`\b\d+[dD][\d%{]|\b[dD][%{]|\b[dD]\d+!([^=]|$)`), diceAdvice},
	{regexp.MustCompile(`\bthen\b|\?[^.?:][^:]*$`), `write CONDITION ? A : B`},
	{regexp.MustCompile(`[×÷−–]`), `write * to multiply, / to divide and - to subtract`},
	{regexp.MustCompile(`\{\s*\w+\s*=[^=]`), `write a record as {name: value}`},
}

// adviceAt is the advice for a token that the parser did not expect.
var adviceAt = map[string]string{
	`"="`: "write == to compare",
	`"&"`: "write && or and",
	`","`: "write a fraction with a point, as 1.5, and check the number of arguments",
	`"#"`: "# is the item inside a function such as filter; for a length write len(list)",
	`"."`: ".field works only inside a function such as filter; write me.field",
}

func parse(text string) (ast.Node, error) {
	if len(text) > MaxSource {
		return nil, fmt.Errorf("the formula is longer than %d characters; split it into several", MaxSource)
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("the formula is empty; write a value, such as 0")
	}
	bare := quoted.ReplaceAllString(text, " ")
	if strings.Contains(bare, "//") { // expr would drop the rest of the line as a comment
		return nil, errors.New("// does not divide here; write floor(a / b), or /* ... */ for a comment")
	}
	tree, err := parser.Parse(text)
	var syntax *file.Error
	if errors.As(err, &syntax) {
		return nil, syntaxError(syntax, bare)
	}
	return tree.Node, err
}

func syntaxError(e *file.Error, bare string) error {
	what, advice := e.Message, "look for a missing operator, bracket or quote"
	if match := token.FindStringSubmatch(what); match != nil {
		what = "unexpected " + match[1]
		if known, ok := adviceAt[match[1]]; ok {
			advice = known
		}
	}
	for _, slip := range slips {
		if slip.pattern.MatchString(bare) {
			advice = slip.advice
			break
		}
	}
	switch {
	case strings.HasSuffix(what, "token EOF"):
		return fmt.Errorf("the formula ends too soon; %s", advice)
	case strings.Contains(what, "coalesce"):
		what, advice = "?? is mixed with another operator", "add brackets, as in (a ?? 0) + 1"
	case strings.HasPrefix(what, "expected at least"):
		what, advice = "an argument is missing", "give a list and what to work out for each item, as in any(entrants, .in_play)"
	}
	return fmt.Errorf("%s at character %d; %s", what, e.From+1, advice)
}

// spell returns a name, path or call much as it was written, for errors and explanations.
// expr's own String can take exponential time, since chained comparisons share nodes.
func spell(node ast.Node) string {
	switch n := node.(type) {
	case *ast.IdentifierNode, *ast.IntegerNode, *ast.StringNode, *ast.PointerNode:
		return n.String()
	case *ast.ChainNode:
		return spell(n.Node)
	case *ast.PredicateNode:
		return spell(n.Node)
	case *ast.BuiltinNode:
		return n.Name + "(...)"
	case *ast.CallNode:
		return spell(n.Callee) + "(...)"
	case *ast.MemberNode:
		if name, ok := n.Property.(*ast.StringNode); ok {
			return spellField(n.Node, name.Value)
		}
		return spell(n.Node) + "[" + spell(n.Property) + "]"
	}
	return unspelt
}

const unspelt = "(...)"

func spellField(of ast.Node, name string) string {
	if _, ok := of.(*ast.PointerNode); ok {
		return "." + name
	}
	return spell(of) + "." + name
}

// Tokens returns where each word, number, text and mark of a sound formula begins and ends, in bytes.
func Tokens(text string) [][2]int {
	var offsets []int // of each character, which is what expr counts
	for at := range text + " " {
		offsets = append(offsets, at)
	}
	tokens, _ := lexer.Lex(file.NewSource(text))
	var spans [][2]int
	for _, t := range tokens {
		if t.Kind != lexer.EOF {
			spans = append(spans, [2]int{offsets[t.From], offsets[t.To]})
		}
	}
	return spans
}
