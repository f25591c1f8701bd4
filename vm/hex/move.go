package hex

import "slices"

// Blocked is the cost of a hex that cannot be entered. Any negative cost means the same.
const Blocked = -1

// MaxPoints bounds what a move may cost.
const MaxPoints = 1_000_000_000

// A Cost gives the points that it takes to enter a hex of the board.
type Cost func(Hex) int

// Reachable returns the other hexes that can be reached from a hex of the board for so many points:
// the cheapest first, and then in the order of Hexes.
func (b *Board) Reachable(from Hex, points int, cost Cost) []Hex {
	s := search{board: b, facings: 1, points: points}
	return s.reachable(from, 0, cost)
}

// ReachableFacing is Reachable for one who only steps forward, and pays turn for each sixth of a turn.
func (b *Board) ReachableFacing(from Hex, facing, points, turn int, cost Cost) []Hex {
	s := search{board: b, facings: 6, points: points, turn: turn}
	return s.reachable(from, Turn(facing, 0), cost)
}

// Path returns the hexes entered on a cheapest way between two hexes of the board, or nil if there is none.
func (b *Board) Path(from, to Hex, cost Cost) []Hex {
	goal, ok := b.cell(to)
	s := search{board: b, facings: 1, points: MaxPoints}
	if !ok || !s.start(from, 0) {
		return nil
	}
	for node, ok := s.next(cost); node != goal; node, ok = s.next(cost) {
		if !ok {
			return nil
		}
	}
	var path []Hex
	for node := goal; b.hex(node) != from; node = int(s.marks[node].before) {
		path = append(path, b.hex(node))
	}
	slices.Reverse(path)
	return path
}

// Costs returns what the cheapest way from a hex to each other one costs, or Blocked where there is none.
func (b *Board) Costs(from Hex, cost Cost) Cost {
	s := search{board: b, facings: 1, points: MaxPoints}
	for more := s.start(from, 0); more; {
		_, more = s.next(cost)
	}
	return func(h Hex) int {
		if cell, ok := b.cell(h); ok && s.marks != nil && s.marks[cell].seen {
			return int(s.marks[cell].cost)
		}
		return Blocked
	}
}

// A search is Dijkstra's, over nodes numbered cell*facings + facing.
type search struct {
	board   *Board
	facings int // 1 if facing makes no difference
	points  int
	turn    int
	marks   []mark
	queue   []int64 // cost<<32 | node, ascending; nearly all join near the end, so it needs no heap
}

type mark struct {
	cost, before int32
	seen         bool
}

func (s *search) start(from Hex, facing int) bool {
	cell, ok := s.board.cell(from)
	if ok {
		s.points = min(s.points, MaxPoints)
		s.marks, s.queue = make([]mark, len(s.board.has)*s.facings), make([]int64, 0, 64)
		node := cell*s.facings + facing
		s.offer(node, node, 0)
	}
	return ok
}

func (s *search) reachable(from Hex, facing int, cost Cost) []Hex {
	if !s.start(from, facing) {
		return nil
	}
	var found []int64 // cost<<32 | cell
	listed := make([]bool, len(s.board.has))
	for node, ok := s.next(cost); ok; node, ok = s.next(cost) {
		if cell := node / s.facings; !listed[cell] && s.board.hex(cell) != from {
			listed[cell], found = true, append(found, int64(s.marks[node].cost)<<32|int64(cell))
		}
	}
	slices.Sort(found) // steps that cost nothing arrive out of order
	hexes := make([]Hex, len(found))
	for i, entry := range found {
		hexes[i] = s.board.hex(int(int32(entry)))
	}
	return hexes
}

// next settles the cheapest node that is left, and returns it.
func (s *search) next(cost Cost) (int, bool) {
	for len(s.queue) > 0 {
		entry := s.queue[0]
		s.queue = s.queue[1:]
		if node := int(int32(entry)); s.marks[node].cost == int32(entry>>32) {
			s.leave(node, cost)
			return node, true
		}
	}
	return -1, false
}

func (s *search) leave(node int, cost Cost) {
	facing := node % s.facings
	for direction, to := range s.board.hex(node / s.facings).Neighbours() {
		if s.facings > 1 && direction != facing {
			continue
		}
		if cell, ok := s.board.cell(to); ok {
			s.offer(node, cell*s.facings+facing, cost(to))
		}
	}
	if s.facings > 1 {
		s.offer(node, node-facing+Turn(facing, 1), s.turn)
		s.offer(node, node-facing+Turn(facing, -1), s.turn)
	}
}

// offer queues a step if it can be afforded and is the best way yet to its node.
func (s *search) offer(from, to, price int) {
	spent := int(s.marks[from].cost)
	if price < 0 || price > s.points-spent || s.marks[to].seen && int(s.marks[to].cost) <= spent+price {
		return
	}
	s.marks[to] = mark{int32(spent + price), int32(from), true}
	entry := int64(spent+price)<<32 | int64(to)
	at, _ := slices.BinarySearch(s.queue, entry)
	s.queue = slices.Insert(s.queue, at, entry)
}
