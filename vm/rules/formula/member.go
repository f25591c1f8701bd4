package formula

import (
	"cmp"
	"strconv"

	"github.com/expr-lang/expr/ast"

	"lanista/vm/fault"
	"lanista/vm/state"
)

const fromOne = "lists count from 1, so there is no item %d; use [1] or first(list), and last(list)"

// isOptional reports whether a path has ?. anywhere in it.
func isOptional(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.ChainNode:
		return true
	case *ast.MemberNode:
		return isOptional(n.Node)
	}
	return false
}

func isName(node ast.Node, name string) bool {
	n, ok := node.(*ast.IdentifierNode)
	return ok && n.Value == name
}

// An access is one step of a path: .name or [key].
type access struct {
	of, key ast.Node
	lenient bool
	options *state.Record
}

func (c *compiler) member(n *ast.MemberNode, lenient bool) part {
	if isName(n.Node, "pieces") && !c.isOwn("pieces") {
		return c.pooled(n.Property)
	}
	of := c.compileAs(n.Node, lenient)
	a, from := &access{of: n.Node, key: n.Property, lenient: lenient, options: c.scope.Options}, of.value
	if key, ok := n.Property.(*ast.StringNode); ok {
		name := key.Value
		record, _ := of.cell.(*state.Record)
		cell := record.Get(name)
		return part{shape: c.checkKey(of, name, lenient), cell: cell, value: func(r *run) state.Value {
			if cell != nil && r.trace == nil {
				return cell
			}
			return a.named(r, from(r), name)
		}}
	}
	if i, ok := n.Property.(*ast.IntegerNode); ok && i.Value == 0 && of.shape.lists > 0 {
		c.faultf(fromOne, 0)
	}
	key := c.compile(n.Property).value
	return part{shape: of.shape.item(), value: func(r *run) state.Value { return a.indexed(r, from(r), key(r)) }}
}

func (a *access) named(r *run, of state.Value, name string) state.Value {
	switch of := of.(type) {
	case state.Piece:
		return a.field(r, of, name)
	case *state.Record:
		return a.cell(r, of, name)
	}
	if of != nil || !a.lenient {
		r.wrong(of, a.of, "a piece or a table", "it has no "+strconv.Quote(name)+", so test it first, or write ?. if it may be nothing")
	}
	return nil
}

func (a *access) indexed(r *run, of, key state.Value) state.Value {
	if a.lenient && (of == nil || key == nil) {
		return nil
	}
	if list, ok := of.(state.List); ok {
		return a.item(r, list, key)
	}
	name, ok := asKey(key)
	if !ok {
		r.wrong(key, a.key, "a key", "use a text, such as me.kind, or a whole number")
	}
	r.spend(size(key))
	return a.named(r, of, name)
}

// asKey lets a whole number stand for a key, since TOML's keys are all text.
func asKey(v state.Value) (string, bool) {
	if n, ok := v.(int); ok {
		return strconv.Itoa(n), true
	}
	name, ok := v.(string)
	return name, ok
}

func (a *access) item(r *run, list state.List, key state.Value) state.Value {
	switch i, ok := key.(int); {
	case !ok:
		r.wrong(key, a.key, "a whole number", "the items of a list are numbered from 1")
	case i < 1:
		r.failf(fromOne, i)
	case i <= len(list):
		return list[i-1]
	case !a.lenient:
		r.failf("%s has no item %d, as its length is %d; test len first, or give a default with ??", spell(a.of), i, len(list))
	}
	return nil
}

func (a *access) field(r *run, p state.Piece, name string) state.Value {
	game := r.game()
	if a.lenient && game.Sort(p).Field(name) == nil {
		return nil
	}
	v, err := game.Read(p, name)
	r.check(err)
	if r.trace != nil {
		r.trace.add(state.Use{Name: spellField(a.of, name), Who: p, Value: v, Place: r.fieldPlace(p, name, v)}, "")
	}
	return v
}

func (a *access) cell(r *run, record *state.Record, key string) state.Value {
	i := record.Index(key)
	if i < 0 {
		if !a.lenient {
			r.failf("%s has no %q; %s", cmp.Or(a.path(record), spell(a.of)), key, fault.Hint(key, record.Names()))
		}
		return nil
	}
	v := record.Values[i]
	if r.trace != nil {
		if _, isBranch := v.(*state.Record); !isBranch && a.path(record) != "" {
			r.trace.add(state.Use{Name: a.path(record) + "." + key, Value: v, Place: placeOf(record, i)}, "")
		}
	}
	return v
}

// path returns where in the rules a record stands, or "" if it is not rule data.
func (a *access) path(record *state.Record) string {
	switch record {
	case nil:
		return ""
	case a.options:
		return "options"
	}
	return record.Path
}
