package memo

import (
	"reflect"

	"lanista/vm/hex"
	"lanista/vm/state"
)

// recent holds the codes of some values that were met lately, since the dictionary is slow to ask.
// A formula gives the very same list each time that it is remembered, so lists and records go by their addresses.
type recent [2048]coded

type coded struct {
	value state.Value
	code  code
}

// place returns where a value would be held.
func (r *recent) place(v state.Value) *coded {
	var hash uint
	switch value := v.(type) {
	case string:
		hash = uint(state.Glance(value))
	case state.Piece:
		hash = 256 + uint(value)
	case hex.Hex:
		hash = 512 + uint(32*value.Q+value.R)
	case state.List, *state.Record:
		hash = uint(reflect.ValueOf(v).Pointer()) * 0x9E3779B1 >> 16
	}
	return &r[hash%uint(len(r))]
}
