package vm

import (
	"slices"

	"lanista/vm/state"
)

// MaxAnswers bounds the answers of one question.
const MaxAnswers = 1_000_000_000

// Several is the ways to take from Least to Most items of a list. They are numbered, the smallest first, and never listed,
// so that a question for several is still one question with one answer. Items that are equal are not told apart.
type Several struct {
	From        state.List
	Least, Most int

	alike [][]int // the positions in From of each different item
	ways  [][]int // ways[i][n] is in how many ways n can be taken from alike[i:], up to just over MaxAnswers
}

// NewSeveral counts the ways. It takes steps in proportion to len(from) * most.
func NewSeveral(from state.List, least, most int) *Several {
	s := &Several{From: from, Least: max(least, 0), Most: max(min(most, len(from)), -1)}
	seen := map[string]int{}
	for at, item := range from {
		key := string(state.AppendKey(nil, item))
		if _, ok := seen[key]; !ok {
			seen[key], s.alike = len(s.alike), append(s.alike, nil)
		}
		s.alike[seen[key]] = append(s.alike[seen[key]], at)
	}
	s.ways = make([][]int, len(s.alike)+1)
	s.ways[len(s.alike)] = append([]int{1}, make([]int, s.Most+1)...)
	for i, copies := range slices.Backward(s.alike) {
		s.ways[i] = make([]int, s.Most+1)
		for n := range s.ways[i] {
			s.ways[i][n] = capped(s.ways[i+1][max(n-len(copies), 0) : n+1])
		}
	}
	return s
}

func capped(counts []int) (sum int) {
	for _, count := range counts {
		sum = min(sum+count, MaxAnswers+1)
	}
	return sum
}

// Count returns how many ways there are, or else more than MaxAnswers.
func (s *Several) Count() int { return capped(s.ways[0][min(s.Least, s.Most+1) : s.Most+1]) }

// Positions returns where in From the items of one way are, in order.
func (s *Several) Positions(way int) (positions []int) {
	n := s.Least
	for ; way >= s.ways[0][n]; n++ {
		way -= s.ways[0][n]
	}
	for i, copies := range s.alike {
		taken := min(len(copies), n)
		for ; way >= s.ways[i+1][n-taken]; taken-- {
			way -= s.ways[i+1][n-taken]
		}
		positions, n = append(positions, copies[:taken]...), n-taken
	}
	slices.Sort(positions)
	return positions
}

func (s *Several) items(way int) state.List {
	items := state.List{}
	for _, at := range s.Positions(way) {
		items = append(items, s.From[at])
	}
	return items
}

// way returns the number of a list of items in any order, or -1.
func (s *Several) way(v state.Value) int {
	items, isList := v.(state.List)
	n := len(items)
	if !isList || n < s.Least || n > s.Most {
		return -1
	}
	wanted := map[string]int{}
	for _, item := range items {
		wanted[string(state.AppendKey(nil, item))]++
	}
	way := capped(s.ways[0][s.Least:n])
	for i, copies := range s.alike {
		taken := min(wanted[string(state.AppendKey(nil, s.From[copies[0]]))], len(copies))
		way += capped(s.ways[i+1][max(n-len(copies), 0) : n-taken])
		n -= taken
	}
	if n > 0 {
		return -1
	}
	return way
}
