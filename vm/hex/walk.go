package hex

// A Walker steps only forward, and pays the cost of each hex, and a point for each sixth of a turn that is not free.
type Walker struct {
	From   Hex
	Facing int
	Points int
	Spare  int // free turns in hand
	Unpaid int // hexes to enter before each further one earns a free turn; negative if none ever does
}

// A stride is a walker on entering a hex.
type stride struct {
	Walker
	cell   int
	before int // the position, from 1, of the last stride into the same cell
}

// Walk returns the other hexes that a walker can enter, those fewest steps away first.
// It enters only open hexes, and goes no further from one that halts it.
func (b *Board) Walk(w Walker, open, halts func(Hex) bool) []Hex {
	start, ok := b.cell(w.From)
	if !ok {
		return nil
	}
	strides, last := append(make([]stride, 0, 16), stride{w, start, 0}), make([]int32, len(b.has))
	last[start] = 1
	found := make([]Hex, 0, 16)
	for i := 0; i < len(strides); i++ {
		here := strides[i].Walker
		for _, by := range [...]int{0, 1, -1, 2, -2, 3} {
			next := here.step(by)
			if next.Points < 0 {
				break
			}
			cell, ok := b.cell(next.From)
			if ok && b.terrain != nil {
				cost := b.terrain[cell].Cost
				next.Points -= cost - 1
				ok = cost != Blocked && next.Points >= 0
			}
			if !ok || outdone(strides, int(last[cell]), next) || !open(next.From) {
				continue
			}
			if last[cell] == 0 {
				found = append(found, next.From)
			}
			if next.Points > 0 && halts(next.From) {
				next.Points = 0
			}
			strides = append(strides, stride{next, cell, int(last[cell])})
			last[cell] = int32(len(strides))
		}
	}
	return found
}

// step turns by so many sixths and enters the hex ahead, for one point.
func (w Walker) step(by int) Walker {
	free := min(abs(by), w.Spare)
	w.Facing = Turn(w.Facing, by)
	w.From, w.Points, w.Spare = w.From.Step(w.Facing, 1), w.Points-1-(abs(by)-free), w.Spare-free
	if w.Unpaid == 0 {
		w.Spare++
	} else if w.Unpaid > 0 {
		w.Unpaid--
	}
	return w
}

// outdone reports whether an earlier stride into the same hex can go wherever w can. A point is as good as a free turn.
func outdone(strides []stride, last int, w Walker) bool {
	for ; last > 0; last = strides[last-1].before {
		old := &strides[last-1]
		turns := min(Turn(old.Facing, -w.Facing), Turn(w.Facing, -old.Facing))
		lost := turns + max(old.Unpaid-w.Unpaid, 0)
		if w.Points == 0 || old.Points-max(lost-old.Spare, 0) >= w.Points && old.Points+old.Spare-lost >= w.Points+w.Spare {
			return true
		}
	}
	return false
}
