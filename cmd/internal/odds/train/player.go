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

	rules string // their fingerprint
	net   *network
}

// A mind is the room that one goroutine needs to answer.
type mind struct {
	eye
	thought
	items state.List
}

var minds = sync.Pool{New: func() any { return new(mind) }}

// Answer draws a choice by lot, since a player that never mixed its choices could be read.
func (p *Player) Answer(world vm.World, q *vm.Question) (int, error) {
	if q.Count() == 1 {
		return 0, nil
	}
	m := minds.Get().(*mind)
	defer minds.Put(m)
	taken, err := m.choose(p.net, world, q)
	if err != nil {
		return 0, err
	}
	return m.offered[taken], nil
}

// choose returns the place of a choice in the mind's sight.
func (m *mind) choose(net *network, world vm.World, q *vm.Question) (int, error) {
	m.look(world, q)
	net.find(m.features)
	net.think(&m.sight, &m.thought)
	m.items = m.items[:0]
	for _, i := range m.offered {
		m.items = append(m.items, q.Choice(i))
	}
	return world.Lot(q.Who, q.Name, m.items, m.chances)
}
