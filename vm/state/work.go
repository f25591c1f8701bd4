package state

import "errors"

// Limits on all that one game does. A step is about as much as one Lua instruction.
const (
	MaxWork       = 100_000_000 // with the games inside it
	MaxSingleWork = 30_000_000  // in a mode that plays no others
)

// ErrWork says that a game has spent all that it may.
var ErrWork = errors.New("the rules have done too much work for one game; look for a loop that never ends")

// Work counts the steps that a game has taken: in Lua, formulas, dice, the board and the sequence of play.
// Limits on those parts would multiply, so whatever costs more than a step is added here. It is the same on every machine.
type Work struct{ Spent, Most int }

// Add counts steps, for the next Spend to judge.
func (w *Work) Add(steps int) { w.Spent += steps }

// Affords reports whether so many steps more would be within the limit.
func (w *Work) Affords(steps int) bool { return w.Spent+steps <= w.Most }

// Spend counts steps, and returns ErrWork once there have been too many.
func (w *Work) Spend(steps int) error {
	if w.Add(steps); w.Spent > w.Most {
		return ErrWork
	}
	return nil
}

// BytesPerItem is how much text counts as one item in the size of a value.
const BytesPerItem = 16

// Size counts the items inside v, and gives up past most. Values can share parts, so a full count could take for ever.
func Size(v Value, most int) (n int) {
	switch v := v.(type) {
	case string:
		return len(v) / BytesPerItem
	case List:
		for i := 0; i < len(v) && n <= most; i++ {
			n += 1 + Size(v[i], most-n)
		}
	case *Record:
		if v != nil && v.Path != "" {
			return v.size
		}
		for i := 0; i < len(v.Names()) && n <= most; i++ {
			n += 1 + len(v.Keys[i])/BytesPerItem + Size(v.Values[i], most-n)
		}
	}
	return n
}

// Weight is what rule data counts for inside another value: less than its Size, since it is mostly just referred to.
func (r *Record) Weight() int { return r.size / 16 }
