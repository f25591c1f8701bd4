package exact

import (
	"slices"
	"strings"

	"lanista/cmd/internal/odds/memo"
)

// What waiting costs, roughly, in bytes.
const (
	positionBytes = 120
	stopBytes     = 1500
)

// A stage is the positions that wait at one point in the sequence of play.
type stage struct {
	progress  string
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

func (q *queue) add(a arrival, chance float64) {
	if q.open != nil && q.open.join(a, chance) {
		return
	}
	s := q.stage(a.place.progress)
	at, size := s.stops[a.place.key], 0
	if at == nil {
		at, size = &stop{a.place.Stop, map[string]int32{}}, stopBytes+8*len(a.place.key)
		s.stops[a.place.key] = at
	}
	i, ok := at.index[a.state]
	if !ok {
		i, size = int32(len(s.positions)), size+positionBytes+len(a.state)
		s.positions = append(s.positions, position{stop: at.Stop, state: a.state})
		at.index[a.state] = i
	}
	s.positions[i].chance += chance
	s.chance, s.bytes, q.bytes = s.chance+chance, s.bytes+size, q.bytes+size
}

// join merges an arrival into a position that has yet to be expanded, which saves a loop many passes.
func (s *stage) join(a arrival, chance float64) bool {
	if s.progress != a.place.progress || s.stops[a.place.key] == nil {
		return false
	}
	i, ok := s.stops[a.place.key].index[a.state]
	if ok = ok && int(i) >= s.next; ok {
		s.positions[i].chance += chance
	}
	return ok
}

func (q *queue) stage(progress string) *stage {
	i, ok := slices.BinarySearchFunc(q.stages, progress, func(s *stage, progress string) int { return strings.Compare(progress, s.progress) })
	if !ok {
		q.stages = slices.Insert(q.stages, i, &stage{progress: progress, stops: map[string]*stop{}})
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
