package exact

import (
	"bytes"
	"slices"

	"lanista/cmd/internal/odds/memo"
)

// What waiting costs, roughly, in bytes.
const (
	positionBytes = 120
	stopBytes     = 1500
)

// A stage is the positions that wait at one point in the sequence of play.
type stage struct {
	progress  []byte
	chance    float64
	positions []position // in the order of arrival, so that sums come out the same each time
	next      int        // how many of them have been expanded
	stops     map[string]*stop
	bytes     int
}

// A stop is one of a stage's places, which may differ in such things as the order of play.
type stop struct {
	*memo.Stop
	index map[string]int32 // into positions, by state
}

type position struct {
	stop   *memo.Stop
	state  string
	chance float64
}

// A queue gives out the earliest stage first. A repeat leads to an earlier one, and so is played out before what follows.
type queue struct {
	stages []*stage // the latest first
	open   *stage   // the one last given out
	bytes  int
}

func (q *queue) add(a *memo.Arrival, chance float64) {
	if q.open != nil && q.open.join(a, chance) {
		return
	}
	s := q.stage(a.Progress)
	at, size := s.stops[string(a.Stop)], 0
	if at == nil {
		at, size = &stop{a.Keep(), map[string]int32{}}, stopBytes+8*len(a.Stop)
		s.stops[string(a.Stop)] = at
	}
	i, ok := at.index[string(a.State)]
	if !ok {
		i, size = int32(len(s.positions)), size+positionBytes+len(a.State)
		s.positions = append(s.positions, position{stop: at.Stop, state: string(a.State)})
		at.index[s.positions[i].state] = i
	}
	s.positions[i].chance += chance
	s.chance, s.bytes, q.bytes = s.chance+chance, s.bytes+size, q.bytes+size
}

// join merges an arrival into a position that has yet to be expanded, which saves a loop many passes.
func (s *stage) join(a *memo.Arrival, chance float64) bool {
	if !bytes.Equal(s.progress, a.Progress) || s.stops[string(a.Stop)] == nil {
		return false
	}
	i, ok := s.stops[string(a.Stop)].index[string(a.State)]
	if ok = ok && int(i) >= s.next; ok {
		s.positions[i].chance += chance
	}
	return ok
}

func (q *queue) stage(progress []byte) *stage {
	i, ok := slices.BinarySearchFunc(q.stages, progress, func(s *stage, progress []byte) int { return bytes.Compare(progress, s.progress) })
	if !ok {
		q.stages = slices.Insert(q.stages, i, &stage{progress: slices.Clone(progress), stops: map[string]*stop{}})
	}
	return q.stages[i]
}

// pop returns nil once nothing waits.
func (q *queue) pop() *stage {
	last := len(q.stages) - 1
	if last < 0 {
		return nil
	}
	if q.open != nil {
		q.bytes -= q.open.bytes
	}
	q.open = q.stages[last]
	q.stages = slices.Delete(q.stages, last, last+1)
	return q.open
}
