package state

import (
	"math"
	"unsafe"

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

// code is quick for the value that the slot had last time, which it mostly has.
func (c *Cache) code(slot int32, v Value) code {
	last := &c.last[slot]
	if BoxOf(last.value) != BoxOf(v) {
		c.recode(last, v)
	}
	return last.code
}

func (c *Cache) recode(last *coded, v Value) { *last = coded{v, c.encode(v)} }

func (c *Cache) encode(v Value) code {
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
	return c.list(v)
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

// A Box is the type and the address of a value. While the value is held, another with the same Box is equal to it.
// Comparing boxes is much quicker than Equal, since it need not ask what the type is.
type Box struct{ Type, Address uintptr }

// BoxOf returns the two words of which Go makes a Value.
func BoxOf(v Value) Box { return *(*Box)(unsafe.Pointer(&v)) }
