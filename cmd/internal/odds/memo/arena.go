package memo

import (
	"sync"
	"sync/atomic"
)

// A budget is the bytes that may still be taken. Once it has refused, it always does.
type budget struct{ left atomic.Int64 }

func (b *budget) take(bytes int) bool { return !b.spent() && b.left.Add(-int64(bytes)) >= 0 }

func (b *budget) spent() bool { return b.left.Load() < 0 }

// An arena is numbered cells that hold no pointers, so they lie close and cost the collector nothing.
// Anyone may read; writers hold a lock, and link a part in only once it is whole. Cell 0 is never used.
type arena struct {
	budget // for the Go values that the cells refer to
	cells  []atomic.Int32
	used   int32
}

func newArena(cells, bytes int) *arena {
	a := &arena{cells: make([]atomic.Int32, cells), used: 1}
	a.left.Store(int64(bytes))
	return a
}

// claim returns the first of n fresh cells, or 0 if there is no room.
func (a *arena) claim(n int32) int32 {
	if int(a.used+n) > len(a.cells) {
		a.left.Store(-1)
		return 0
	}
	a.used += n
	return a.used - n
}

// A small map is a digital search tree: each entry has these cells, and the key's next bit picks the way on.
const (
	keyCell = iota
	valueCell
	forkCell
	entryCells = forkCell + 2
)

// find looks a key up in the map whose first entry is at.
func (a *arena) find(at, key int32) (value int32, ok bool) {
	for bits := turned(key); at != 0; bits >>= 1 {
		if a.cells[at+keyCell].Load() == key {
			return a.cells[at+valueCell].Load(), true
		}
		at = a.cells[at+forkCell+int32(bits&1)].Load()
	}
	return 0, false
}

// turned puts last the lowest bit, which in a code seldom tells two apart.
func turned(key int32) uint32 { return uint32(key)>>1 | uint32(key)<<31 }

// put adds a key to the map that hangs from link, unless it is there, and returns its value's cell. With no room that is nil.
func (a *arena) put(link *atomic.Int32, key, value int32) *atomic.Int32 {
	for bits := turned(key); link.Load() != 0; bits >>= 1 {
		at := link.Load()
		if a.cells[at+keyCell].Load() == key {
			return &a.cells[at+valueCell]
		}
		link = &a.cells[at+forkCell+int32(bits&1)]
	}
	if at := a.claim(entryCells); at != 0 {
		a.cells[at+keyCell].Store(key)
		a.cells[at+valueCell].Store(value)
		link.Store(at)
		return &a.cells[at+valueCell]
	}
	return nil
}

// A sharedList is a list that only grows.
type sharedList[T any] struct {
	mu    sync.Mutex
	items []T
}

func (s *sharedList[T]) add(item T) int32 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.items = append(s.items, item)
	return int32(len(s.items) - 1)
}

// A listReader is one goroutine's sight of a sharedList. It takes the lock only for an item newer than it has seen.
type listReader[T any] struct {
	list *sharedList[T]
	seen []T
}

func (v *listReader[T]) at(i int32) T {
	if int(i) >= len(v.seen) {
		v.refresh()
	}
	return v.seen[i]
}

func (v *listReader[T]) refresh() {
	v.list.mu.Lock()
	defer v.list.mu.Unlock()
	v.seen = v.list.items
}
