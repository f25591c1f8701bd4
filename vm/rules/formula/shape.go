package formula

import (
	"slices"

	"github.com/expr-lang/expr/ast"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// A shape is what is known of a value when loading: enough to check the names that follow a dot.
type shape struct {
	kind  kind
	lists int           // how many lists it is wrapped in
	data  []state.Value // for rule data, each value that it may be
}

type kind int

const (
	unknown kind = iota
	aPiece
	theGame
	aField // whatever a field holds: a piece, rule data, or lists of them
	theOptions
	theTables
	ruleData
)

func (s shape) list() shape {
	s.lists++
	return s
}

// item returns the shape of one item of a list, or of a value under a key that is not yet known.
func (s shape) item() shape {
	switch {
	case s.lists > 0:
		s.lists--
		return s
	case s.kind == aField || s.kind == unknown:
		return s
	case s.kind == aPiece || s.kind == theGame:
		return shape{kind: aField}
	}
	inner := shape{kind: ruleData}
	for _, v := range s.data {
		inner.data = append(inner.data, contents(v)...)
	}
	return inner
}

func contents(v state.Value) []state.Value {
	if record, ok := v.(*state.Record); ok && record != nil {
		return record.Values
	}
	list, _ := v.(state.List)
	return list
}

// common returns the shape that all parts have, if they agree.
func common(parts ...part) shape {
	first := parts[0].shape
	for _, p := range parts {
		if p.shape.kind != first.kind || p.shape.lists != first.lists || p.shape.data != nil {
			return shape{}
		}
	}
	return first
}

// checkKey checks the name after a dot, and returns the shape of what it names.
func (c *compiler) checkKey(of part, name string, lenient bool) shape {
	s, mentioned := of.shape, &c.formula.mentions.Fields
	next := shape{kind: aField}
	switch {
	case s.kind == unknown:
		next = shape{}
	case s.lists > 0:
		c.faultf("%s: a list has no fields; pick an item, as in list[1], or use map(list, .%s)", spellField(of.node, name), name)
	case s.kind == theGame:
		c.checkName(of.node, name, "field", c.scope.GameFields)
	case s.kind == aPiece, s.kind == aField && !c.keys[name]:
		c.checkName(of.node, name, "field", c.scope.PieceFields)
	case s.kind == theOptions:
		next, mentioned = c.checkData(of, name, "option", false), &c.formula.mentions.Options
	case s.kind == theTables:
		next, mentioned = c.checkData(of, name, "table", false), &c.formula.mentions.Tables
	case s.kind == ruleData:
		next = c.checkData(of, name, "key", lenient)
	}
	*mentioned = append(*mentioned, name)
	return next
}

func (c *compiler) checkName(of ast.Node, name, noun string, known []string) {
	if !slices.Contains(known, name) {
		c.faultf("%s: no such %s; %s", spellField(of, name), noun, fault.Hint(name, known))
	}
}

// checkData faults a key that none of the records in question has.
func (c *compiler) checkData(of part, name, noun string, lenient bool) shape {
	next := shape{kind: ruleData}
	for _, v := range of.shape.data {
		if record, _ := v.(*state.Record); record.Index(name) >= 0 {
			next.data = append(next.data, record.Get(name))
		}
	}
	if next.data == nil && of.shape.data != nil && !lenient {
		c.checkName(of.node, name, noun, keysOf(of.shape.data))
	}
	return next
}

func keysOf(data []state.Value) []string {
	var keys []string
	for _, v := range data {
		record, _ := v.(*state.Record)
		keys = append(keys, record.Names()...)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}
