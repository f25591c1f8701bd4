package memo

import (
	"encoding/binary"
	"math"
	"sync"

	"lanista/vm/state"
)

// A code stands for a value. An even one is twice a small whole number; an odd one points into a dictionary.
type code = int32

const (
	codeNil, codeFalse, codeTrue code = 1, 3, 5

	unknown  code = math.MinInt32 // a value that the dictionary had no room for
	smallest      = 1 << 29       // numbers this far from 0 go in the dictionary
)

// A dictionary gives each value one code. Goroutines share it.
type dictionary struct {
	budget
	codes  sync.Map
	values sharedList[state.Value]
}

func newDictionary(bytes int) *dictionary {
	d := &dictionary{}
	d.values.items = []state.Value{nil, false, true}
	d.left.Store(int64(bytes))
	return d
}

// A compoundKey is the key of a list or a record, which cannot be a key itself.
type compoundKey string

const recentBits = 12

type coded struct {
	value state.Value
	code  code
}

// A coder is one goroutine's use of a dictionary.
type coder struct {
	*dictionary
	reader  listReader[state.Value]
	scratch []byte
	recent  [1 << recentBits]coded // by address, since the dictionary is slow to ask, and a remembered formula gives the very same list
}

func (c *coder) code(v state.Value) code {
	switch v := v.(type) {
	case int:
		if -smallest < v && v < smallest {
			return code(v << 1)
		}
	case nil:
		return codeNil
	case bool:
		if v {
			return codeTrue
		}
		return codeFalse
	}
	box := state.BoxOf(v)
	held := &c.recent[uint64(box.Address)*0x9E3779B97F4A7C15>>(64-recentBits)]
	if state.BoxOf(held.value) != box {
		*held = coded{v, c.listed(v)}
	}
	return held.code
}

func (c *coder) listed(v state.Value) code {
	switch v := v.(type) {
	case state.List, *state.Record:
		c.scratch = state.AppendKey(c.scratch[:0], v)
		return c.lookUp(compoundKey(c.scratch), v, 16*len(c.scratch))
	case string:
		return c.lookUp(v, v, len(v))
	}
	return c.lookUp(v, v, 0)
}

func (c *coder) lookUp(key any, v state.Value, bytes int) code {
	found, ok := c.codes.Load(key)
	if !ok && !c.take(entryBytes+bytes) {
		return unknown
	} else if !ok {
		found, _ = c.codes.LoadOrStore(key, c.values.add(v)<<1|1)
	}
	return found.(code)
}

func (c *coder) value(of code) state.Value {
	if of&1 == 0 {
		return int(of >> 1)
	}
	return c.reader.at(of >> 1)
}

func appendText(key []byte, text string) []byte { return append(appendNumber(key, len(text)), text...) }

func appendNumber(key []byte, n int) []byte { return binary.AppendVarint(key, int64(n)) }

// pack appends the slots in which values differ from start. It reports false if one has no code.
func (c *coder) pack(key []byte, values, start state.Values) ([]byte, bool) {
	for slot, v := range values {
		if same(v, start[slot]) {
			continue
		}
		of := c.code(v)
		if of == unknown {
			return key, false
		}
		key = appendNumber(appendNumber(key, slot), int(of))
	}
	return key, true
}

// same is state.Equal, with the usual cases first.
func same(a, b state.Value) bool {
	switch a := a.(type) {
	case int:
		b, ok := b.(int)
		return ok && a == b
	case bool:
		b, ok := b.(bool)
		return ok && a == b
	case string:
		b, ok := b.(string)
		return ok && a == b
	}
	return state.Equal(a, b)
}

func (c *coder) unpack(packed string, values, start state.Values) {
	copy(values, start)
	for rest := []byte(packed); len(rest) > 0; {
		slot, n := binary.Varint(rest)
		of, m := binary.Varint(rest[n:])
		values[slot], rest = c.value(code(of)), rest[n+m:]
	}
}
