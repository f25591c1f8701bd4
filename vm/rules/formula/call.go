package formula

import (
	"maps"
	"math"
	"slices"

	"github.com/expr-lang/expr/ast"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// A builder makes a function's closure from its compiled arguments.
type builder func(c *compiler, args []part) part

type function struct {
	usage       string
	least, most int
	build       builder
}

const many = math.MaxInt

var functions = map[string]function{
	"lookup":    {"table, n", 2, 2, lookup},
	"foes":      {"piece", 1, 1, foes},
	"floor":     {"x", 1, 1, ofNumber(math.Floor)},
	"ceil":      {"x", 1, 1, ofNumber(math.Ceil)},
	"round":     {"x", 1, 1, ofNumber(roundHalfUp)},
	"int":       {"x", 1, 1, ofNumber(math.Trunc)},
	"abs":       {"x", 1, 1, ofNumber(math.Abs)},
	"clamp":     {"x, lowest, highest", 3, 3, clamp},
	"min":       {"a, b, ...", 1, many, extreme(math.Min)},
	"max":       {"a, b, ...", 1, many, extreme(math.Max)},
	"mean":      {"list", 1, 1, mean},
	"len":       {"list", 1, 1, length},
	"first":     {"list", 1, 1, end(func(l state.List) state.Value { return l[0] })},
	"last":      {"list", 1, 1, end(func(l state.List) state.Value { return l[len(l)-1] })},
	"uniq":      {"list", 1, 1, rearrange(uniq)},
	"reverse":   {"list", 1, 1, rearrange(reverse)},
	"flatten":   {"list", 1, 1, flatten},
	"concat":    {"list, list, ...", 1, many, concat},
	"take":      {"list, n", 2, 2, take},
	"chunk":     {"list, n", 2, 2, chunk},
	"all":       {"list, condition", 2, 2, all},
	"any":       {"list, condition", 2, 2, someIs(true)},
	"none":      {"list, condition", 2, 2, someIs(false)},
	"one":       {"list, condition", 2, 2, one},
	"count":     {"list, condition", 1, 2, count},
	"filter":    {"list, condition", 2, 2, filter},
	"find":      {"list, condition", 2, 2, find},
	"findIndex": {"list, condition", 2, 2, findIndex},
	"map":       {"list, value", 2, 2, mapped},
	"sum":       {"list, value", 1, 2, sum},
	"sortBy":    {"list, value", 2, 3, sortBy},
	"groupBy":   {"list, value", 2, 2, groupBy},
}

func (c *compiler) call(name string, nodes []ast.Node) part {
	f, ok := functions[name]
	switch {
	case !ok && (name == "base" || c.formulas[name] != nil):
		return c.callFormula(name, nodes)
	case !ok && (name == "roll" || name == "random"):
		return c.faultf("unknown function %q; %s", name, diceAdvice)
	case !ok:
		return c.faultf("unknown function %q; %s", name, fault.Hint(name, append(slices.Sorted(maps.Keys(functions)), c.names...)))
	case len(nodes) < f.least || len(nodes) > f.most:
		return c.faultf("wrong number of arguments for %s (%d); write %[1]s(%[3]s)", name, len(nodes), f.usage)
	}
	args := make([]part, len(nodes))
	for i, node := range nodes {
		if each, ok := node.(*ast.PredicateNode); ok {
			args[i] = c.predicate(each, args[0].shape.item())
		} else {
			args[i] = c.compile(node)
		}
	}
	return f.build(c, args)
}

func (c *compiler) callFormula(name string, nodes []ast.Node) part {
	f, args := c.callee(name), c.compileAll(nodes)
	switch {
	case f == nil:
		return part{}
	case len(args) == 0:
		return part{shape: f.shape, value: func(r *run) state.Value { return r.use(f) }}
	case len(args) > 3 || slices.ContainsFunc(args, func(p part) bool { return p.number != nil || p.test != nil }):
		return c.faultf("wrong arguments for %s; write %[1]s(me, foe, {name: value}), or leave some of those out", name)
	}
	c.checkValues(f, nodes[len(nodes)-1])
	return part{shape: f.shape, value: func(r *run) state.Value {
		inner := r.frameFor(args)
		outer := r.frame
		r.frame = inner
		v := r.use(f)
		r.frame = outer
		return v
	}}
}

func (c *compiler) callee(name string) *Formula {
	if name == "base" && (c.formulas[name] == nil || c.def.Name == name) {
		return c.parent()
	}
	c.formula.mentions.Formulas = append(c.formula.mentions.Formulas, name)
	if f := c.formulas[name]; c.need(f) {
		return f
	}
	return nil
}

// checkValues faults a misspelt key. Other keys may be meant for the formulas that f uses.
func (c *compiler) checkValues(f *Formula, node ast.Node) {
	record, ok := node.(*ast.MapNode)
	if !ok {
		return
	}
	var given []string
	for _, pair := range record.Pairs {
		if key, ok := pair.(*ast.PairNode).Key.(*ast.StringNode); ok {
			given = append(given, key.Value)
		}
	}
	for _, key := range given {
		if near := fault.Nearest(key, f.Takes); near != "" && !slices.Contains(given, near) {
			c.faultf("%s takes no %q; did you mean %q?", f.Name, key, near)
		}
	}
}

// frameFor evaluates a formula's arguments: me, then foe, with a record of values allowed last.
func (r *run) frameFor(args []part) frame {
	next := r.frame
	for i := range args {
		v := args[i].value(r)
		switch values, isRecord := v.(*state.Record); {
		case isRecord && i == len(args)-1:
			next.values = values
		case i == 0:
			r.piece(v, args[i].node)
			next.me, next.foe, next.foeKnown = v, nil, false
		case i == 2:
			r.wrong(v, args[i].node, "a record of values", "write {name: value}")
		case v != nil:
			r.piece(v, args[i].node)
			next.foe, next.foeKnown = v, true
		}
	}
	return next
}

// A word adds its own cost to the game's work. This much also counts toward the one evaluation.
const stepsPerWord = 4

// word compiles hex.WORD(...).
func (c *compiler) word(n *ast.CallNode) part {
	member := n.Callee.(*ast.MemberNode)
	name := member.Property.(*ast.StringNode).Value
	if !isName(member.Node, "hex") {
		return c.faultf("%s cannot be called; write a function or a formula by its name alone, as %s(...)", spell(member), name)
	}
	word, args := c.scope.Words[name], c.compileAll(n.Arguments)
	if word == nil {
		return c.faultf("hex.%s: no such word; %s", name, fault.Hint(name, slices.Sorted(maps.Keys(c.scope.Words))))
	}
	return part{value: func(r *run) state.Value {
		below := len(r.args)
		for i := range args {
			arg := args[i].value(r)
			r.args = append(r.args, arg)
		}
		v, err := word(r.state, r.args[below:])
		r.args = r.args[:below]
		r.check(err)
		r.spend(stepsPerWord * (1 + size(v)))
		return v
	}}
}

func lookup(c *compiler, args []part) part {
	table, number, find := args[0], c.asWhole(args[1]), c.scope.Lookup
	if name, ok := table.node.(*ast.StringNode); ok {
		c.formula.mentions.Tables = append(c.formula.mentions.Tables, name.Value)
		if !slices.Contains(c.scope.Ranges, name.Value) {
			return c.faultf("lookup: no ranges table %q; %s", name.Value, fault.Hint(name.Value, c.scope.Ranges))
		}
	}
	if find == nil {
		return c.faultf("lookup: there are no ranges tables; add one under [ranges]")
	}
	return part{value: func(r *run) state.Value {
		given := table.value(r)
		name, ok := given.(string)
		if !ok {
			r.wrong(given, table.node, "the name of a ranges table", "put the name in quotes")
		}
		v, use, err := find(name, number(r))
		r.check(err)
		if r.trace != nil {
			r.trace.add(use, "")
		}
		return v
	}}
}

func foes(_ *compiler, args []part) part {
	return part{shape: shape{kind: aPiece, lists: 1}, value: func(r *run) state.Value {
		p := r.piece(args[0].value(r), args[0].node)
		r.spend(r.game().Entrants)
		return r.state.Foes(p)
	}}
}
