package state

import (
	"math"

	"lanista/vm/hex"
)

// A code stands for a value in a Cache: its last bits say of what sort, and the rest which.
type code uint32

const (
	sortBits  = 3
	mostItems = 256 // in a value that has a code
)

const (
	noCode code = iota // too large, or there was no room for it
	nilCode
	boolCode
	numberCode
	pieceCode
	hexCode
	listedCode
)

type coder struct {
	listed  []Value
	codes   map[string]code // of those, by key
	last    []coded         // by slot
	scratch []byte
}

type coded struct {
	value Value
	code  code
}

func (c *Cache) code(slot int32, v Value) code {
	switch v := v.(type) {
	case nil:
		return nilCode
	case bool:
		if v {
			return 1<<sortBits | boolCode
		}
		return boolCode
	case int:
		if math.MinInt32>>sortBits <= v && v <= math.MaxInt32>>sortBits {
			return code(v)<<sortBits | numberCode
		}
	case Piece:
		return code(v)<<sortBits | pieceCode
	case hex.Hex:
		if q, r := uint(v.Q+1<<13), uint(v.R+1<<13); q|r < 1<<14 {
			return code(q<<14|r)<<sortBits | hexCode
		}
	}
	for int(slot) >= len(c.last) {
		c.last = append(c.last, coded{})
	}
	last := &c.last[slot]
	if !Identical(last.value, v) {
		*last = coded{v, c.list(v)}
	}
	return last.code
}

// list returns the code of a value's place in listed.
func (c *Cache) list(v Value) code {
	size := Size(v, mostItems)
	if size > mostItems {
		return noCode
	}
	c.scratch = AppendKey(c.scratch[:0], v)
	found, ok := c.codes[string(c.scratch)]
	if !ok && c.Room > 0 {
		if c.codes == nil {
			c.codes = map[string]code{}
		}
		found, c.listed = code(len(c.listed))<<sortBits|listedCode, append(c.listed, v)
		c.codes[string(c.scratch)], c.Room = found, c.Room-96-len(c.scratch)-32*size
	}
	return found
}

// Identical is quicker than Equal, and may fail to tell that two lists or records are the same.
func Identical(a, b Value) bool {
	switch a := a.(type) {
	case string:
		b, ok := b.(string)
		return ok && a == b
	case List:
		b, ok := b.(List)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
	}
	return a == b
}
