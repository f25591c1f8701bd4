// Package train teaches a player any game by self-play, and keeps it in a file.
//
// A player is a small network that scores each choice from features of what its asker may see. Teach plays it
// against itself, and after each batch of games moves it towards the answers that went better than it had hoped.
package train

import (
	"sync"

	"lanista/vm"
	"lanista/vm/state"
)

// A Player answers questions as it was taught. Goroutines may share one.
type Player struct {
	Games int // that it was taught by
	Seed  uint64

	rules    string // their fingerprint
	net      *network
	timeless bool               // the round has no bearing on its game, so it does not look, and best play can reply to it
	open     map[string]float64 // by question: the share of times that it was asked with nothing hidden
}

// boldness is how much surer a player is than it was while it had to try everything. Where something is hidden it is
// no surer, since the mix that it learned is what keeps it from being read.
const boldness = 4

// A mind is the room that one goroutine needs to answer.
type mind struct {
	eye
	thought
	items state.List
}

var minds = sync.Pool{New: func() any { return new(mind) }}

// Answer draws one of the choices by lot.
func (p *Player) Answer(world vm.World, q *vm.Question) (int, error) {
	if q.Count() == 1 {
		return 0, nil
	}
	m := minds.Get().(*mind)
	defer minds.Put(m)
	taken, err := m.choose(p, world, q)
	if err != nil {
		return 0, err
	}
	return m.offered[taken], nil
}

// choose returns the place of a choice in the mind's sight.
func (m *mind) choose(p *Player, world vm.World, q *vm.Question) (int, error) {
	m.timeless = p.timeless
	m.look(world, q)
	p.net.find(m.features)
	p.net.think(&m.sight, float64(boldness*p.open[q.Name]), &m.thought)
	m.items = m.items[:0]
	for _, i := range m.offered {
		m.items = append(m.items, q.Choice(i))
	}
	return world.Lot(q.Who, q.Name, m.items, m.chances)
}
