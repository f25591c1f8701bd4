package memo

import (
	"lanista/vm/dice"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// A luckName is a roller and a label. The forest numbers them, so that no roll needs a map.
type luckName struct {
	who   state.Piece
	label string
}

// Past so many labels, games are left to the kernel.
const mostStreams = 1 << 16

func (f *forest) stream(name luckName) (int32, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	id, ok := f.streams[name]
	if !ok && len(f.streams) < mostStreams {
		id, ok = int32(len(f.streams)), true
		f.streams[name] = id
	}
	return id, ok
}

// luck gives the same streams as the kernel's: by seed, game, inner game, seat, label and count.
type luck struct {
	gameLuck
	outer []gameLuck
	spare [][]tally
}

type gameLuck struct {
	key     dice.Key
	started uint64 // inner games
	tallies []tally
}

type tally struct {
	key   dice.Key
	count uint64
}

func (l *luck) reset(seed, number uint64) {
	for len(l.outer) > 0 {
		l.leave()
	}
	clear(l.tallies)
	l.key, l.started = dice.NewKey(seed, number), 0
}

func (l *luck) follow(passed []turn.Milestone) {
	for _, milestone := range passed {
		if milestone == turn.InnerBegan {
			l.enter()
		} else if milestone == turn.Ended && len(l.outer) > 0 {
			l.leave()
		}
	}
}

func (l *luck) enter() {
	l.started++
	l.outer = append(l.outer, l.gameLuck)
	l.gameLuck = gameLuck{key: l.key.With(l.started)}
	if last := len(l.spare) - 1; last >= 0 {
		l.tallies, l.spare = l.spare[last], l.spare[:last]
	}
}

func (l *luck) leave() {
	clear(l.tallies)
	last := len(l.outer) - 1
	l.spare, l.gameLuck, l.outer = append(l.spare, l.tallies), l.outer[last], l.outer[:last]
}

func (l *luck) next(o *op) dice.Stream {
	for int(o.stream) >= len(l.tallies) {
		l.tallies = append(l.tallies, tally{})
	}
	t := &l.tallies[o.stream]
	if t.count == 0 {
		t.key = l.key.With(uint64(o.luck.who)).With(o.label)
	}
	t.count++
	return t.key.With(t.count - 1).Stream()
}

// streamLuck rolls for a bot.
type streamLuck struct{ stream dice.Stream }

func (s *streamLuck) Roll(_ state.Piece, _ string, expr *dice.Expr, _ bool) (int, []int, error) {
	total, faces := expr.Roll(&s.stream)
	return total, faces, nil
}

func (s *streamLuck) Lot(_ state.Piece, _ string, _ state.List, weights []float64) (int, error) {
	return s.stream.Pick(weights), nil
}
