package dice

// A Sum is a whole number that depends on rolls which have not been looked at. It never changes.
type Sum struct {
	Terms []Term // by roll, ascending
	Plus  int
}

// A Term is so many times the total of one roll. Rolls are numbered in the order in which they were made.
type Term struct{ Roll, Times int }

// A Test is something to be found out about a Sum.
type Test uint8

// The tests. Those of yes or no give 1 or 0.
const (
	Value Test = iota
	IsZero
	IsNegative
)

// Of returns what a test finds of a sum that comes to n.
func (t Test) Of(n int) int {
	switch {
	case t == Value:
		return n
	case t == IsZero && n == 0, t == IsNegative && n < 0:
		return 1
	}
	return 0
}

// Add returns s with so many times another.
func (s Sum) Add(times int, other Sum) Sum {
	sum, mine := Sum{s.Terms, s.Plus + times*other.Plus}, s.Terms
	if len(other.Terms) == 0 {
		return sum
	}
	sum.Terms = make([]Term, 0, len(mine)+len(other.Terms))
	for _, term := range other.Terms {
		for term.Times *= times; len(mine) > 0 && mine[0].Roll <= term.Roll; mine = mine[1:] {
			if mine[0].Roll == term.Roll {
				term.Times += mine[0].Times
			} else {
				sum.Terms = append(sum.Terms, mine[0])
			}
		}
		if term.Times != 0 {
			sum.Terms = append(sum.Terms, term)
		}
	}
	sum.Terms = append(sum.Terms, mine...)
	return sum
}
