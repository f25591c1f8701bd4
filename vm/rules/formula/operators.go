package formula

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/expr-lang/expr/ast"

	"lanista/vm/state"
)

func (c *compiler) binary(n *ast.BinaryNode, lenient bool) part {
	if links := chain(n); links != nil {
		return c.ordering(links)
	}
	if n.Operator == "??" {
		return fallback(c.compileAs(n.Left, true), c.compileAs(n.Right, lenient))
	}
	left, right := c.compile(n.Left), c.compile(n.Right)
	switch n.Operator {
	case "&&", "and":
		a, b := c.asTest(left), c.asTest(right)
		return logical(func(r *run) bool { return a(r) && b(r) })
	case "||", "or":
		a, b := c.asTest(left), c.asTest(right)
		return logical(func(r *run) bool { return a(r) || b(r) })
	case "==", "!=":
		return c.equality(n, left.value, right.value)
	case "in":
		return logical(func(r *run) bool { return r.contains(left.value(r), right.value(r), n.Right) })
	case "..":
		return c.span(left, right)
	case "+":
		return c.plus(left, right)
	case "-", "*", "/", "%", "**", "^":
		return c.arithmetic(n.Operator, left, right)
	}
	return c.faultf("formulas have no %s; use == or in", n.Operator)
}

func fallback(first, second part) part {
	return part{shape: common(first, second), value: func(r *run) state.Value {
		if v := first.value(r); v != nil {
			return v
		}
		return second.value(r)
	}}
}

func (c *compiler) equality(n *ast.BinaryNode, a, b valueFunc) part {
	// expr reads a == b == c as (a == b) == c, which is never what was meant.
	if left, ok := n.Left.(*ast.BinaryNode); ok && (left.Operator == "==" || left.Operator == "!=" || chain(left) != nil) {
		before := string(c.text[:min(n.Location().From, len(c.text))])
		if !strings.HasSuffix(strings.TrimRightFunc(before, unicode.IsSpace), ")") {
			return c.faultf("%s cannot follow another comparison; write a == b && b == c, or add brackets", n.Operator)
		}
	}
	same := n.Operator == "=="
	return logical(func(r *run) bool { return r.equal(a(r), b(r)) == same })
}

func (r *run) contains(item, in state.Value, from ast.Node) bool {
	if record, ok := in.(*state.Record); ok {
		key, isKey := asKey(item)
		r.spend(size(item))
		return isKey && record.Index(key) >= 0
	}
	list := r.list(in, from)
	r.spend(len(list))
	return slices.ContainsFunc(list, func(other state.Value) bool { return r.equal(item, other) })
}

// orders says which results of a comparison (less, same, greater) each operator accepts.
var orders = map[string][3]bool{
	"<": {true, false, false}, "<=": {true, true, false}, ">=": {false, true, true}, ">": {false, false, true},
}

// chain returns the comparisons in a < b <= c, or nil if node is something else.
// The parser gives it as a < b && b <= c, with the one node b in both.
func chain(node ast.Node) []*ast.BinaryNode {
	n, ok := node.(*ast.BinaryNode)
	if !ok {
		return nil
	}
	if _, ok := orders[n.Operator]; ok {
		return []*ast.BinaryNode{n}
	}
	last, ok := n.Right.(*ast.BinaryNode)
	if n.Operator != "&&" || !ok {
		return nil
	}
	if links := chain(n.Left); links != nil && links[len(links)-1].Right == last.Left {
		return append(links, last)
	}
	return nil
}

// ordering evaluates each operand once, and stops at the first comparison that fails.
func (c *compiler) ordering(links []*ast.BinaryNode) part {
	operands, accepts := []part{c.compile(links[0].Left)}, [][3]bool{}
	for _, link := range links {
		operands, accepts = append(operands, c.compile(link.Right)), append(accepts, orders[link.Operator])
	}
	if len(links) == 1 && (operands[0].number != nil || operands[1].number != nil) {
		a, b, accept := c.asNumber(operands[0]), c.asNumber(operands[1]), accepts[0]
		return logical(func(r *run) bool { return accept[1+cmp.Compare(a(r), b(r))] })
	}
	return logical(func(r *run) bool {
		a := operands[0].value(r)
		for i, link := range links {
			b := operands[i+1].value(r)
			if !accepts[i][1+r.compare(a, b, link.Left, link.Right)] {
				return false
			}
			a = b
		}
		return true
	})
}

// compare orders two numbers or two texts.
func (r *run) compare(a, b state.Value, fromA, fromB ast.Node) int {
	if first, ok := a.(string); ok {
		if second, ok := b.(string); ok {
			r.spend(size(a))
			return strings.Compare(first, second)
		}
	}
	return cmp.Compare(r.number(a, fromA), r.number(b, fromB))
}
