package formula

import (
	"fmt"
	"slices"
	"strings"

	"github.com/expr-lang/expr/ast"

	"lanista/vm/fault"
	"lanista/vm/state"
)

func (c *compiler) checkOwnName(name string) {
	if slices.Contains(reserved, name) {
		c.faultf("%s already has a meaning in formulas; choose another name", name)
	}
}

// isOwn reports whether the ruleset has given name a meaning here.
func (c *compiler) isOwn(name string) bool {
	_, isLocal := c.local(name)
	return isLocal || slices.Contains(c.def.Takes, name) || c.formulas[name] != nil
}

func (c *compiler) name(name string, lenient bool) part {
	if p, ok := c.local(name); ok {
		return p
	}
	if slices.Contains(c.def.Takes, name) {
		return taken(name, lenient)
	}
	if name == "base" || c.formulas[name] != nil {
		return c.callFormula(name, nil)
	}
	pieces := shape{kind: aPiece, lists: 1}
	switch name {
	case "me":
		return part{shape: pieces.item(), value: func(r *run) state.Value { return r.me }}
	case "foe":
		return part{shape: pieces.item(), value: (*run).opponent}
	case "game":
		return part{shape: shape{kind: theGame}, value: constant(state.Game).value}
	case "entrants":
		return part{shape: pieces, value: entrants}
	case "group":
		return part{shape: pieces, value: group}
	case "options":
		return root(theOptions, c.scope.Options)
	case "tables":
		return root(theTables, c.scope.Tables)
	}
	return c.faultf("unknown name %q; %s", name, c.nameAdvice(name))
}

func root(kind kind, record *state.Record) part {
	return part{shape: shape{kind: kind, data: []state.Value{record}}, value: constant(record).value, cell: record}
}

func entrants(r *run) state.Value { return r.game().Playing() }

func group(r *run) state.Value {
	if r.group == nil {
		return entrants(r)
	}
	return r.group
}

func (c *compiler) local(name string) (part, bool) {
	for i, l := range slices.Backward(c.locals) {
		if l.name == name {
			back := len(c.locals) - i
			return part{shape: l.shape, value: func(r *run) state.Value { return r.locals[len(r.locals)-back] }}, true
		}
	}
	return part{}, false
}

func (c *compiler) pointer(n *ast.PointerNode) part {
	if p, ok := c.local("#" + n.Name); ok {
		return p
	}
	return c.faultf("unknown name #%s; write # for the item, and .field for its field", n.Name)
}

func taken(name string, lenient bool) part {
	return part{value: func(r *run) state.Value {
		i := r.values.Index(name)
		if i < 0 && lenient {
			return nil
		}
		if i < 0 {
			r.failf("it takes %s, which was not given; %s", name, takenAdvice(name, r.values))
		}
		v := r.values.Values[i]
		if r.trace != nil {
			r.trace.add(state.Use{Name: name, Value: v}, "")
		}
		return v
	}}
}

func takenAdvice(name string, given *state.Record) string {
	if near := fault.Nearest(name, given.Names()); near != "" {
		return fmt.Sprintf("is %q a slip for it?", near)
	}
	return "pass it among the values"
}

func (c *compiler) nameAdvice(name string) string {
	_, isFunction := functions[name]
	switch {
	case diceName.MatchString(name):
		return diceAdvice
	case name == "pieces":
		return "write pieces.SORT"
	case name == "hex":
		return "write hex.WORD(...)"
	case slices.Contains(c.scope.PieceFields, name):
		return "did you mean me." + name + "?"
	case slices.Contains(c.scope.GameFields, name):
		return "did you mean game." + name + "?"
	case c.scope.Options.Index(name) >= 0:
		return "did you mean options." + name + "?"
	case c.scope.Tables.Index(name) >= 0:
		return "did you mean tables." + name + "?"
	case isFunction:
		return "it is a function, so write " + name + "(...)"
	}
	known := slices.Concat(c.def.Takes, c.names, reserved, strings.Fields("group pieces true false nil"))
	for _, l := range c.locals {
		known = append(known, l.name)
	}
	if fault.Nearest(name, known) == "" {
		return "put text in quotes, or define it as a formula, or list it in takes"
	}
	return fault.Hint(name, known)
}

// pooled compiles pieces.SORT.
func (c *compiler) pooled(property ast.Node) part {
	sort, ok := property.(*ast.StringNode)
	if !ok {
		return c.faultf("pieces needs the name of a sort; write pieces.SORT")
	}
	name := sort.Value
	if !slices.Contains(c.scope.Sorts, name) {
		return c.faultf("pieces.%s: no such sort; %s", name, fault.Hint(name, c.scope.Sorts))
	}
	return part{shape: shape{kind: aPiece, lists: 1}, value: func(r *run) state.Value {
		r.spend(len(r.game().Pool(name)))
		return r.state.Pooled(name)
	}}
}
