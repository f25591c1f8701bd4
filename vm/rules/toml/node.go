// Package toml reads rule data from TOML. Every value keeps its file and line, through the joining of
// a ruleset's files and the merging of a variant over its parent.
package toml

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// A Node is a scalar, a list or a table. It never changes once returned. A nil *Node is nothing.
type Node struct {
	Value    state.Value // a scalar: a bool, an int, a float64 that is a fraction, or a string
	Items    []*Node     // a list; not nil even if it is empty
	Keys     []string    // a table's keys, in the order written
	Place    fault.Place // for a table that a variant changed, the variant's line
	House    bool        // it is a house rule
	Replaced *Node       // the parent's node, if a variant put this one in its place
	From, To int         // the bytes of its value, or else of its [header], in a text with no BOM or CR; 0 if it has neither

	fields map[string]*Node
	marked bool // house_rule was written in this very table
}

func newTable(at fault.Place) *Node { return &Node{Place: at, fields: map[string]*Node{}} }

// IsTable reports whether n is a table.
func (n *Node) IsTable() bool { return n != nil && n.fields != nil }

// IsList reports whether n is a list.
func (n *Node) IsList() bool { return n != nil && n.Items != nil }

// Names returns a table's keys in the order of the file.
func (n *Node) Names() []string {
	if n == nil {
		return nil
	}
	return n.Keys
}

// Get returns the value of key, or nil.
func (n *Node) Get(key string) *Node {
	if n == nil {
		return nil
	}
	return n.fields[key]
}

// At follows a path of keys, and returns nil if it leads nowhere.
func (n *Node) At(path ...string) *Node {
	for _, key := range path {
		n = n.Get(key)
	}
	return n
}

// All yields a table's keys and values in order.
func (n *Node) All(yield func(string, *Node) bool) {
	if n == nil {
		return
	}
	for _, key := range n.Keys {
		if !yield(key, n.fields[key]) {
			return
		}
	}
}

// Data returns n as a value. path is n's own, such as "records.styles"; items of a list are numbered from 1.
func (n *Node) Data(path string) state.Value {
	switch {
	case n == nil:
		return nil
	case n.IsList():
		list := make(state.List, len(n.Items))
		for i, item := range n.Items {
			list[i] = item.Data(below(path, strconv.Itoa(i+1)))
		}
		return list
	case n.IsTable():
		record := &state.Record{Path: path}
		for key, field := range n.All {
			record.Add(key, field.Data(below(path, key)))
			record.Places = append(record.Places, field.Place)
		}
		return record
	}
	return n.Value
}

// Describe names n in an error: "a table", "the number 3".
func (n *Node) Describe() string {
	switch {
	case n == nil:
		return "nothing"
	case n.IsTable():
		return "a table"
	case n.IsList():
		return "a list"
	}
	switch n.Value.(type) {
	case string:
		return fmt.Sprintf("the text %q", short(n.Value.(string)))
	case int, float64:
		return "the number " + Literal(n.Value)
	}
	return state.Describe(n.Value)
}

// put sets a key of a table that is still being built.
func (n *Node) put(key string, field *Node) {
	if n.fields[key] == nil {
		n.Keys = append(n.Keys, key)
	}
	n.fields[key] = field
}

// drop deletes a key of a table that is still being built.
func (n *Node) drop(key string) {
	delete(n.fields, key)
	n.Keys = slices.DeleteFunc(n.Keys, func(k string) bool { return k == key })
}

// clone returns a copy whose own keys may be changed. What lies below is shared.
func (n *Node) clone() *Node {
	c := *n
	c.Keys, c.fields = slices.Clone(n.Keys), maps.Clone(n.fields)
	return &c
}

// emptied returns a copy of a table with no keys.
func (n *Node) emptied() *Node {
	c := *n
	c.Keys, c.fields = nil, map[string]*Node{}
	return &c
}

// asItems returns a list's items, or a lone value as the only item.
func (n *Node) asItems() []*Node {
	switch {
	case n == nil:
		return nil
	case n.IsList():
		return n.Items
	}
	return []*Node{n}
}

func below(path, key string) string {
	if path == "" {
		return key
	}
	return path + "." + key
}

// short cuts a user's text down to what an error can quote.
func short(text string) string {
	const most = 60
	if cut := fmt.Sprintf("%.*s", most, text); len(cut) < len(text) {
		return cut + "..."
	}
	return text
}
