package toml

import (
	"slices"

	"lanista/vm/state"
)

// Swap returns n with another node in place of old, wherever that lies below it, in lists too.
func (n *Node) Swap(old, other *Node) *Node {
	if n == old {
		return other
	}
	for i, item := range n.Items {
		if swapped := item.Swap(old, other); swapped != item {
			list := *n
			list.Items = slices.Clone(n.Items)
			list.Items[i] = swapped
			return &list
		}
	}
	for key, field := range n.All {
		if swapped := field.Swap(old, other); swapped != field {
			return With(n, swapped, key)
		}
	}
	return n
}

// Holding returns a scalar with another value.
func (n *Node) Holding(v state.Value) *Node {
	other := *n
	other.Value = v
	return &other
}

// Respan returns a ranges table in which a row covers another span. A row that covers nothing is dropped.
func (n *Node) Respan(key string, span Span) *Node {
	ranges := n.clone()
	if ranges.drop(key); span.Low <= span.High {
		ranges.put(span.String(), n.Get(key))
	}
	return ranges
}
