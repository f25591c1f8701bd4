package state

import (
	"math"
	"slices"

	"lanista/vm/hex"
)

// Limits on a Cache.
const (
	CacheBytes = 16 << 20 // about; it fills up and then stays as it is
	mostReads  = 64       // slots that one result depends on
	mostItems  = 256      // in the value of one of them
	longestKey = 2048
)

// A Cache remembers what formulas and bots gave, by their arguments and the slots that they read.
// Which slot is read next follows from the values so far, so each key has a tree of reads with results at its leaves.
type Cache struct {
	Room int // bytes

	roots   map[string]int32
	nodes   []node
	forks   map[uint64]int32 // by node and code, every branch but a node's first
	results []Result
	codes   map[string]code
	last    []coded // by slot
	scratch []byte
}

// A node reads a slot. Its first branch is for one code, and leads to the next node. A leaf has ^slot for its result.
type node struct {
	slot int32
	code code
}

// A Result is a value, and all that it cost, so that a game meets its limits at the same point whether or not it is worked out.
type Result struct {
	Value Value
	Work  int
	Lua   *LuaCost // nil for a formula
}

// LuaCost is the part of a bot's work that also counts toward the limits of the hook that asked.
type LuaCost struct {
	Offer        int // steps to hand it the question
	Steps, Bytes int
}

// Find returns the result for a key and the state, or nil. It reads just the slots that working it out would, or the first of them.
func (c *Cache) Find(key []byte, store Store) *Result {
	for at, ok := c.roots[string(key)]; ok; {
		n := c.nodes[at]
		if n.slot < 0 {
			return &c.results[^n.slot]
		}
		v, err := store.Get(int(n.slot))
		if err != nil {
			break
		}
		if code := c.code(n.slot, v); code == n.code {
			at++
		} else {
			at, ok = c.forks[fork(at, code)]
		}
	}
	return nil
}

func fork(at int32, c code) uint64 { return uint64(at)<<32 | uint64(c) }

// Keep remembers a result that Find did not have.
func (c *Cache) Keep(key []byte, reads *Reads, result Result) {
	if c.Room <= 0 || reads.spoilt || len(key) > longestKey {
		return
	} else if c.roots == nil {
		c.roots, c.forks = map[string]int32{}, map[uint64]int32{}
	}
	for i, v := range reads.values {
		if reads.nodes[i].code = c.code(reads.nodes[i].slot, v); reads.nodes[i].code == noCode {
			return
		}
	}
	path := append(reads.nodes, node{slot: ^int32(len(c.results))})
	if path = c.graft(key, path); path != nil {
		c.nodes, c.results = append(c.nodes, path...), append(c.results, result)
		c.Room -= 96 + 8*len(path) + 32*Size(result.Value, c.Room)
	}
}

// graft links the end of nodes to where a path leaves its key's tree, and returns the rest of the path.
func (c *Cache) graft(key []byte, path []node) []node {
	end := int32(len(c.nodes))
	at, ok := c.roots[string(key)]
	if !ok {
		c.roots[string(key)], c.Room = end, c.Room-len(key)
		return path
	}
	for ; c.nodes[at].slot == path[0].slot; path = path[1:] {
		if branch := fork(at, path[0].code); path[0].code == c.nodes[at].code {
			at++
		} else if at, ok = c.forks[branch]; !ok {
			c.forks[branch] = end
			return path[1:]
		}
	}
	return nil
}

// A code stands for a value: its last three bits say of what sort, and the rest which.
type code uint32

const (
	noCode code = iota // too large, or there was no room for it
	nilCode
	boolCode
	numberCode
	pieceCode
	hexCode
	listedCode
)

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
			return 1<<3 | boolCode
		}
		return boolCode
	case int:
		if math.MinInt32>>3 <= v && v <= math.MaxInt32>>3 {
			return code(v)<<3 | numberCode
		}
	case Piece:
		return code(v)<<3 | pieceCode
	case hex.Hex:
		if q, r := uint(v.Q+1<<13), uint(v.R+1<<13); q|r < 1<<14 {
			return code(q<<14|r)<<3 | hexCode
		}
	}
	for int(slot) >= len(c.last) {
		c.last = append(c.last, coded{})
	}
	last := &c.last[slot]
	if !identical(last.value, v) {
		*last = coded{v, c.list(v)}
	}
	return last.code
}

// identical is quicker than Equal, and may fail to tell that two lists or records are the same.
func identical(a, b Value) bool {
	if a, isList := a.(List); isList {
		b, ok := b.(List)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
	}
	return a == b
}

func (c *Cache) list(v Value) code {
	if Size(v, mostItems) > mostItems {
		return noCode
	}
	c.scratch = AppendKey(c.scratch[:0], v)
	found, ok := c.codes[string(c.scratch)]
	if !ok && c.Room > 0 {
		if c.codes == nil {
			c.codes = map[string]code{}
		}
		found = code(len(c.codes))<<3 | listedCode
		c.codes[string(c.scratch)], c.Room = found, c.Room-48-len(c.scratch)
	}
	return found
}

// Reads is a Store that notes which slots of another are read.
type Reads struct {
	Store
	nodes  []node
	values []Value
	spoilt bool
}

// Start forgets all earlier reads.
func (r *Reads) Start(store Store) { *r = Reads{store, r.nodes[:0], r.values[:0], false} }

// Spoil says that the result depends on more than the reads, and is not to be kept.
func (r *Reads) Spoil() { r.spoilt = true }

// Get notes the first read of each slot.
func (r *Reads) Get(slot int) (Value, error) {
	v, err := r.Store.Get(slot)
	if !r.spoilt && !slices.Contains(r.nodes, node{slot: int32(slot)}) {
		r.nodes, r.values = append(r.nodes, node{slot: int32(slot)}), append(r.values, v)
		r.spoilt = err != nil || len(r.nodes) > mostReads
	}
	return v, err
}
