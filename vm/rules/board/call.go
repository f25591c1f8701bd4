package board

import (
	"fmt"

	"lanista/vm/hex"
	"lanista/vm/state"
)

// A call is one use of a word. Its readers keep the first error and return a harmless value,
// so that a word can read all its arguments and look at err once.
type call struct {
	state.Access
	params []Param
	args   []state.Value
	err    error
}

func (c *call) failf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf(format, args...)
	}
}

func (c *call) arg(i int) state.Value {
	if i < len(c.args) {
		return c.args[i]
	}
	return nil
}

func (c *call) hex(i int) hex.Hex { return c.asHex(c.params[i].Name, c.arg(i)) }

func (c *call) facing(i int) int { return c.asFacing(c.params[i].Name, c.arg(i)) }

func (c *call) whole(i, least, most int) int {
	return c.asWhole(c.params[i].Name, c.arg(i), least, most)
}

func (c *call) asHex(name string, v state.Value) hex.Hex {
	switch v := v.(type) {
	case hex.Hex:
		return v
	case string:
		return c.labelled(v)
	case state.Piece:
		held, field := c.first(v, state.HexType)
		h, ok := held.(hex.Hex)
		if field == "" {
			c.lacks(v, state.HexType)
		} else if !ok {
			c.failf("%s is nowhere; set its %s first", c.ID(v), field)
		}
		return h
	}
	c.failf(`%s must be a hex, a label such as "C4" or a piece, not %s`, name, state.Describe(v))
	return hex.Hex{}
}

func (c *call) labelled(label string) hex.Hex {
	h, ok := hex.Parse(label)
	if !ok {
		c.failf(`%q is not the label of a hex; write the column's letter and the row's number, such as "C4"`, label)
	}
	return h
}

func (c *call) asFacing(name string, v state.Value) int {
	if p, ok := v.(state.Piece); ok {
		var field string
		if v, field = c.first(p, state.FacingType); field == "" {
			c.lacks(p, state.FacingType)
		}
	}
	facing, ok := v.(int)
	if !ok {
		c.failf("%s must be a whole number (0 is north, clockwise to 5) or a piece, not %s", name, state.Describe(v))
	}
	return hex.Turn(facing, 0)
}

// facingOr reads a facing; where none is given, it takes that of the first argument, if it is a piece.
func (c *call) facingOr(v state.Value) int {
	if _, ok := c.arg(0).(state.Piece); ok && v == nil {
		v = c.arg(0)
	}
	return c.asFacing("facing", v)
}

func (c *call) asWhole(name string, v state.Value, least, most int) int {
	n, ok := v.(int)
	switch {
	case !ok:
		c.failf("%s must be a whole number, not %s", name, state.Describe(v))
	case n < least:
		c.failf("%s must be at least %d, not %d", name, least, n)
	case n > most:
		c.failf("%s must be at most %d, not %d", name, most, n)
	default:
		return n
	}
	return 0
}

// first reads p's first declared field of a type. The name is "" if it has none.
func (c *call) first(p state.Piece, want state.Type) (v state.Value, name string) {
	sort := c.Sort(p)
	offset := sort.First(want)
	if offset == 0 {
		c.spend(len(sort.Fields) / 16)
		return nil, ""
	}
	c.spend(1 + offset/16)
	v, err := c.Store.Get(c.At(p, offset))
	if c.err == nil {
		c.err = err
	}
	return v, sort.Fields[offset].Name
}

func (c *call) lacks(p state.Piece, want state.Type) {
	c.failf("%s has no %s; declare a field of type %[2]q under [state.%[3]s]", c.ID(p), want, c.Sort(p).Name)
}

func list(hexes []hex.Hex) state.List {
	values := make(state.List, len(hexes))
	for i, h := range hexes {
		values[i] = boxed(h)
	}
	return values
}

// Making a hex into a Value allocates, so those of the usual boards are made once. They then also lie close in memory.
const boxedSide = 32

var ready = func() (all [boxedSide][boxedSide]state.Value) {
	for column := range all {
		for row := range all[column] {
			all[column][row] = hex.FromOffset(column, row)
		}
	}
	return all
}()

func boxed(h hex.Hex) state.Value {
	if column, row := h.Offset(); uint(column) < boxedSide && uint(row) < boxedSide {
		return ready[column][row]
	}
	return h
}
