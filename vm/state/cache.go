package state

import (
	"math/bits"
	"slices"
)

// Limits on a Cache.
const (
	CacheBytes = 16 << 20 // about; it fills up and then stays as it is
	mostReads  = 64       // slots that one result depends on
	longestKey = 2048
)

// A Cache remembers what formulas and bots gave, by their arguments and the slots that they read.
// Which slot is read next follows from the values so far, so each key has a tree of reads with results at its leaves.
// Waiting for memory is most of its time, so the trees are packed, and hold codes in place of values.
type Cache struct {
	Room int // bytes

	trees []tree // the first stands for none
	short links  // to the trees of short keys
	long  map[string]int32
	coder
}

type tree struct {
	nodes []node
	links links // along every branch but a node's first
}

// A node reads a slot. Its first branch is for one code, and leads to the next node.
// A leaf has ^work for its slot, and the code of its result.
type node struct {
	slot int32
	code code
}

// Find returns the result for a key and the state, and the work that it took, so that a game can meet its limits
// at the same point. It reads just the slots that working the result out would, or the first of them.
func (c *Cache) Find(key []byte, store Store) (result Value, work int, ok bool) {
	values, direct := store.(Values)
	t := c.tree(key)
	for at := int32(0); t != nil; {
		n := t.nodes[at]
		if n.slot < 0 {
			return c.listed[n.code>>sortBits], int(^n.slot), true
		}
		var v Value
		var err error
		if direct {
			v = values[n.slot]
		} else if v, err = store.Get(int(n.slot)); err != nil {
			break
		}
		if code := c.code(n.slot, v); code == n.code {
			at++
		} else if at = t.links.get(branch(at, code)); at == 0 {
			break
		}
	}
	return nil, 0, false
}

// Keep remembers a result that Find did not have.
func (c *Cache) Keep(key []byte, reads *Reads, result Value, work int) {
	if c.Room <= 0 || reads.spoilt || len(key) > longestKey {
		return
	}
	path := reads.nodes
	for i, v := range reads.values {
		for int(path[i].slot) >= len(c.last) {
			c.last = append(c.last, coded{nil, nilCode})
		}
		path[i].code = c.code(path[i].slot, v)
	}
	path = append(path, node{^int32(work), c.list(result)})
	if slices.ContainsFunc(path, func(n node) bool { return n.code == noCode }) {
		return
	} else if t := c.tree(key); t != nil {
		c.Room -= 48 + 12*t.graft(path)
		return
	} else if c.trees == nil {
		c.trees, c.long = []tree{{}}, map[string]int32{}
	}
	if short(key) == 0 {
		c.long[string(key)] = int32(len(c.trees))
	} else {
		c.short.put(short(key), int32(len(c.trees)))
	}
	c.trees, c.Room = append(c.trees, tree{nodes: slices.Clone(path)}), c.Room-128-len(key)-8*len(path)
}

// graft adds what is new of a path, and returns how many nodes that is.
func (t *tree) graft(path []node) int {
	for at := int32(0); path[0].slot >= 0 && t.nodes[at].slot == path[0].slot; path = path[1:] {
		if other := branch(at, path[0].code); path[0].code == t.nodes[at].code {
			at++
		} else if at = t.links.get(other); at == 0 {
			t.links.put(other, int32(len(t.nodes)))
			t.nodes = append(t.nodes, path[1:]...)
			return len(path) - 1
		}
	}
	return 0
}

func (c *Cache) tree(key []byte) *tree {
	var i int32
	if packed := short(key); packed != 0 {
		i = c.short.get(packed)
	} else {
		i = c.long[string(key)]
	}
	if i == 0 {
		return nil
	}
	return &c.trees[i]
}

// short packs a key into a number. It gives 0 if the key is too long.
func short(key []byte) (packed uint64) {
	if len(key) > 7 {
		return 0
	}
	for _, b := range key {
		packed = packed<<8 | uint64(b)
	}
	return uint64(len(key))<<56 | packed
}

func branch(at int32, c code) uint64 { return uint64(at)<<32 | uint64(c) }

// links is a hash table with no key 0. It waits for memory once where a map does twice.
type links struct {
	table []link
	used  int
}

type link struct {
	key uint64
	to  int32
}

func (l *links) get(key uint64) int32 {
	if l.table == nil {
		return 0
	}
	return l.find(key).to
}

// find returns a key's link, or the empty one that it would have.
func (l *links) find(key uint64) *link {
	i, _ := bits.Mul64(key*0x9E3779B97F4A7C15, uint64(len(l.table)))
	for l.table[i].key != key && l.table[i].key != 0 {
		i = (i + 1) & uint64(len(l.table)-1)
	}
	return &l.table[i]
}

func (l *links) put(key uint64, to int32) {
	if l.used++; 3*l.used > 2*len(l.table) {
		old := l.table
		l.table = make([]link, max(2*len(old), 4))
		for _, moved := range old {
			if moved.key != 0 {
				*l.find(moved.key) = moved
			}
		}
	}
	*l.find(key) = link{key, to}
}

// Reads is a Store that notes which slots of another are read.
type Reads struct {
	Store
	nodes  []node
	values []Value
	seen   uint64 // a bit for each slot that is read, shared with every 64th
	spoilt bool
}

// Start forgets all earlier reads.
func (r *Reads) Start(store Store) { *r = Reads{store, r.nodes[:0], r.values[:0], 0, false} }

// Spoil says that the result depends on more than the reads, and is not to be kept.
func (r *Reads) Spoil() { r.spoilt = true }

// Get notes the first read of each slot.
func (r *Reads) Get(slot int) (Value, error) {
	v, err := r.Store.Get(slot)
	if bit := uint64(1) << (slot % 64); !r.spoilt && (r.seen&bit == 0 || !slices.Contains(r.nodes, node{slot: int32(slot)})) {
		r.nodes, r.values, r.seen = append(r.nodes, node{slot: int32(slot)}), append(r.values, v), r.seen|bit
		r.spoilt = err != nil || len(r.nodes) > mostReads
	}
	return v, err
}
