package turn

import (
	"encoding/binary"

	"lanista/vm/state"
)

// Moves returns how many steps have been begun.
func (c *Cursor) Moves() int { return c.moves }

// MoveTo puts the cursor where another is. Unlike Copy, it reuses its own memory.
func (c *Cursor) MoveTo(other *Cursor) {
	c.frames, c.moves = append(c.frames[:0], other.frames...), other.moves
}

// AppendProgress appends bytes that sort later as a game goes on, except where a repeat starts again.
// round is that of the game in hand.
func (c *Cursor) AppendProgress(key []byte, round int) []byte {
	for i := range c.frames {
		f := &c.frames[i]
		if f.step.Kind == rounds {
			key = binary.BigEndian.AppendUint32(key, uint32(c.roundAt(i, round)))
		}
		key = binary.BigEndian.AppendUint16(key, ^uint16(len(f.queue)))
		key = binary.BigEndian.AppendUint16(key, uint16(f.next))
	}
	return key
}

// roundAt returns the round of frame i's game, which an inner game has set aside.
func (c *Cursor) roundAt(i, round int) int {
	for ; i < len(c.frames); i++ {
		if f := &c.frames[i]; f.step.Kind == Play && f.saved != nil {
			return f.saved[state.Round].(int)
		}
	}
	return round
}

// Recount tells a cursor, taken from another game, how many moves this one has made.
// No repeat can have had more passes than that, so a limit is met no later than it would have been.
func (c *Cursor) Recount(moves int) {
	c.moves = moves
	for i := range c.frames {
		c.frames[i].passes = moves
	}
}
