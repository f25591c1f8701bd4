package vm

import (
	"slices"

	"lanista/vm/dice"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// Luck keys each roll by seed, game, inner game, seat, label and count, so that no roll moves another.
type Luck struct {
	gameLuck            // of the game in hand
	outer    []gameLuck // the outermost first
	spare    []counter  // the table of the last inner game
}

type gameLuck struct {
	key      dice.Key
	started  uint64    // how many games it has played inside itself
	counters []counter // a hash table by purpose, since a map is too slow for remembered play
	used     int
}

// A counter is how often one purpose has drawn on a game's luck.
type counter struct {
	purpose, key dice.Key
	count        uint64
}

// A Purpose is what luck is wanted for: a seat, and the label of a roll, a lot or a question.
type Purpose struct {
	ID          dice.Key // tells purposes apart
	seat, label uint64
}

// PurposeOf returns the purpose of a need. Bots have luck of their own.
func PurposeOf(kind Kind, who state.Piece, label string) Purpose {
	if kind == Answered {
		label = "bot:" + label
	}
	p := Purpose{seat: uint64(who), label: dice.Label(label)}
	p.ID = dice.NewKey(p.seat, p.label)
	return p
}

// Start makes the luck that of one game of a seed, before its first roll.
func (l *Luck) Start(seed, number uint64) {
	l.gameLuck, l.outer = newGameLuck(dice.NewKey(seed, number), l.counters), l.outer[:0]
}

// newGameLuck reuses a table, unless that has grown so large that it would be slow to clear.
func newGameLuck(key dice.Key, table []counter) gameLuck {
	if table == nil || len(table) > 1024 {
		table = make([]counter, 32)
	}
	clear(table)
	return gameLuck{key: key, counters: table}
}

// Follow goes into an inner game as it begins, and out as it ends.
func (l *Luck) Follow(milestone turn.Milestone) {
	if last := l.depth() - 1; milestone == turn.InnerBegan {
		l.started++
		l.outer = append(l.outer, l.gameLuck)
		l.gameLuck, l.spare = newGameLuck(l.key.With(l.started), l.spare), nil
	} else if milestone == turn.Ended && last >= 0 {
		l.spare, l.gameLuck, l.outer = l.counters, l.outer[last], l.outer[:last]
	}
}

// Next returns the luck of a purpose's next roll.
func (l *Luck) Next(p *Purpose) dice.Stream {
	c := l.find(p.ID)
	if c.count == 0 {
		c = l.add(p, c)
	}
	c.count++
	return c.key.With(c.count - 1).Stream()
}

// find returns a purpose's counter, or the empty one that it would have.
func (g *gameLuck) find(id dice.Key) *counter {
	for i := id; ; i++ {
		if c := &g.counters[i&dice.Key(len(g.counters)-1)]; c.purpose == id || c.count == 0 {
			return c
		}
	}
}

// add gives a purpose its empty counter, or another if the table must grow.
func (g *gameLuck) add(p *Purpose, c *counter) *counter {
	if g.used++; 2*g.used > len(g.counters) {
		old := g.counters
		g.counters = make([]counter, 4*len(old))
		for _, moved := range old {
			if moved.count > 0 {
				*g.find(moved.purpose) = moved
			}
		}
		c = g.find(p.ID)
	}
	c.purpose, c.key = p.ID, g.key.With(p.seat).With(p.label)
	return c
}

func (l *Luck) depth() int { return len(l.outer) }

func (l *Luck) copy() Luck {
	c := Luck{gameLuck: l.gameLuck, outer: slices.Clone(l.outer)}
	c.counters = slices.Clone(c.counters)
	for i := range c.outer {
		c.outer[i].counters = slices.Clone(c.outer[i].counters)
	}
	return c
}
