package state

import (
	"strings"

	"lanista/vm/hex"
)

// A Notation is one way to write values on a line. All of them write a list as [a, b].
type Notation struct {
	Scalar      func(Value) string // for all but lists and records
	Pair        func(key, value string) string
	Open, Close string // around the pairs of a record
	Empty       string // for a record with none
}

// Print writes a value.
func (n Notation) Print(v Value) string {
	var parts []string
	switch v := v.(type) {
	case List:
		for _, item := range v {
			parts = append(parts, n.Print(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case *Record:
		for key, item := range v.All {
			parts = append(parts, n.Pair(key, n.Print(item)))
		}
		if parts == nil {
			return n.Empty
		}
		return n.Open + strings.Join(parts, ", ") + n.Close
	}
	return n.Scalar(v)
}

// Format shows a value much as TOML would.
func Format(v Value) string { return FormatWith(v, formatScalar) }

// FormatWith is Format, with another way to show what is neither a list nor a record.
func FormatWith(v Value, scalar func(Value) string) string {
	pair := func(key, value string) string { return key + " = " + value }
	return Notation{Scalar: scalar, Pair: pair, Open: "{ ", Close: " }", Empty: "{  }"}.Print(v)
}

func formatScalar(v Value) string {
	if at, ok := v.(hex.Hex); ok {
		return at.String()
	}
	return Describe(v)
}
