package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// A compiler turns the texts of one definition into closures.
type compiler struct {
	*loader
	formula *Formula
	def     *Definition
	base    *Formula
	at      origin
	text    []rune
	locals  []local // mirrors the top of run.locals
	depth   int
	found   fault.List
}

// A local is a name given by let, or "#".
type local struct {
	name  string
	shape shape
}

// faultf notes a fault. The part that it returns is never run, and causes no further fault.
func (c *compiler) faultf(format string, args ...any) part {
	c.found.Add(c.at.errorf(format, args...))
	return part{}
}

func (c *compiler) source(text string, at origin) part {
	c.at = at
	tree, err := parse(text)
	if err != nil {
		return c.faultf("%v", err)
	}
	c.text = []rune(text)
	return c.compile(tree)
}

func (c *compiler) compile(node ast.Node) part { return c.compileAs(node, false) }

// compileAs compiles a node. If it is lenient, a path that leads nowhere gives nil.
func (c *compiler) compileAs(node ast.Node, lenient bool) part {
	if c.depth >= MaxDepth {
		return c.faultf("the formula is more than %d operations deep; split it into several", MaxDepth)
	}
	c.depth++
	c.formula.cost++
	p := c.dispatch(node, lenient)
	p.node = node
	c.depth--
	return p
}

func (c *compiler) compileAll(nodes []ast.Node) []part {
	parts := make([]part, len(nodes))
	for i, node := range nodes {
		parts[i] = c.compile(node)
	}
	return parts
}

func (c *compiler) dispatch(node ast.Node, lenient bool) part {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return c.name(n.Value, lenient)
	case *ast.PointerNode:
		return c.pointer(n)
	case *ast.ChainNode:
		return c.compileAs(n.Node, true)
	case *ast.MemberNode:
		return c.member(n, lenient || isOptional(n))
	case *ast.UnaryNode:
		return c.unary(n)
	case *ast.BinaryNode:
		return c.binary(n, lenient)
	case *ast.ConditionalNode:
		return c.conditional(n)
	case *ast.VariableDeclaratorNode:
		return c.let(n)
	case *ast.BuiltinNode:
		return c.call(n.Name, n.Arguments)
	case *ast.CallNode:
		if name, ok := n.Callee.(*ast.IdentifierNode); ok {
			return c.call(name.Value, n.Arguments)
		}
		return c.word(n)
	case *ast.SequenceNode:
		return c.faultf("a formula is one expression, and a semicolon only ends a let; remove it")
	case *ast.SliceNode:
		return c.faultf("lists cannot be sliced with [a:b]; use take(list, n)")
	}
	return c.literal(node)
}

func (c *compiler) literal(node ast.Node) part {
	switch n := node.(type) {
	case *ast.NilNode:
		return constant(nil)
	case *ast.BoolNode:
		return constant(n.Value)
	case *ast.IntegerNode:
		return c.numeral(float64(n.Value))
	case *ast.FloatNode:
		return c.numeral(n.Value)
	case *ast.StringNode:
		c.formula.mentions.Strings = append(c.formula.mentions.Strings, n.Value)
		return constant(n.Value)
	case *ast.ArrayNode:
		return c.listOf(c.compileAll(n.Nodes))
	case *ast.MapNode:
		return c.record(n)
	}
	return c.faultf("this is no value that a formula knows; write a number, a text, a list or a record")
}

func (c *compiler) numeral(x float64) part {
	if x >= state.MaxNumber {
		return c.faultf("%v is too large to be exact; use a smaller number", x)
	}
	return constant(box(x))
}

func evaluate(r *run, parts []part) state.List {
	values := make(state.List, len(parts))
	for i := range parts {
		values[i] = parts[i].value(r)
	}
	return values
}

func (c *compiler) listOf(items []part) part {
	if !slices.ContainsFunc(items, func(p part) bool { return !p.constant }) {
		return constant(evaluate(nil, items))
	}
	return part{shape: common(items...).list(), value: func(r *run) state.Value { return r.built(evaluate(r, items)) }}
}

func (c *compiler) record(n *ast.MapNode) part {
	var keys []string
	var values []part
	for _, node := range n.Pairs {
		pair := node.(*ast.PairNode)
		key, ok := pair.Key.(*ast.StringNode)
		if !ok {
			return c.faultf("a record's key must be a plain name; write {name: value}")
		}
		if slices.Contains(keys, key.Value) {
			c.faultf("the record has %q twice; remove one", key.Value)
		}
		keys, values = append(keys, key.Value), append(values, c.compile(pair.Value))
	}
	keys = slices.Clip(keys)
	return part{value: func(r *run) state.Value {
		record := &state.Record{Keys: keys, Values: evaluate(r, values)}
		r.room(size(record))
		return record
	}}
}

func (c *compiler) conditional(n *ast.ConditionalNode) part {
	if n.Cond == n.Exp1 {
		return c.faultf("?: needs a value between ? and the colon; for a default write a ?? b")
	}
	test, yes, no := c.asTest(c.compile(n.Cond)), c.compile(n.Exp1), c.compile(n.Exp2)
	if yes.number != nil && no.number != nil {
		return numeric(choose(test, yes.number, no.number))
	}
	return part{shape: common(yes, no), value: choose(test, yes.value, no.value)}
}

func choose[T any](test testFunc, yes, no func(*run) T) func(*run) T {
	return func(r *run) T {
		if test(r) {
			return yes(r)
		}
		return no(r)
	}
}

func (c *compiler) let(n *ast.VariableDeclaratorNode) part {
	c.checkOwnName(n.Name)
	given := c.compile(n.Value)
	body := c.within(local{n.Name, given.shape}, n.Expr)
	return part{shape: body.shape, value: func(r *run) state.Value { return with(r, given.value(r), body.value) }}
}

// within compiles a node that sees one more local. It must be run by with.
func (c *compiler) within(l local, node ast.Node) part {
	c.locals = append(c.locals, l)
	p := c.compile(node)
	c.locals = c.locals[:len(c.locals)-1]
	return p
}

func with[T any](r *run, local state.Value, body func(*run) T) T {
	r.push(local)
	result := body(r)
	r.pop()
	return result
}
