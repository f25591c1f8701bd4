package sim

import (
	"cmp"

	"lanista/cmd/internal/odds/memo"
	"lanista/vm"
	"lanista/vm/state"
)

// An Event is a message that was said so many times in one game.
type Event struct {
	Message string
	Who     state.Piece // that it named as who, or state.Game to count them all
	Times   int
}

// A player plays the games of one Game on one goroutine.
type player struct {
	*memo.Player
	plain *vm.Lineup // only if events are counted, since they are not remembered
	log   []vm.Act   // of its last game
}

func (p *player) play(of *Game, seed, number uint64) ([]float64, error) {
	var errPlain error
	if p.plain != nil {
		game := p.plain.Start(seed, number)
		game.Log = p.log[:0]
		if errPlain = game.Run(); errPlain == nil {
			p.log = game.Log
			return of.measure(game.State().Store.(state.Values), nil), nil
		}
	}
	ending, err := p.Play(seed, number) // which can also tell a runaway from another fault
	if err = cmp.Or(err, errPlain); err != nil {
		return nil, err
	}
	return ending.Reading, nil
}

// hear counts the events of one game.
func (s *Sums) hear(log []vm.Act) {
	if log == nil {
		return
	}
	said := map[Event]int{}
	for i := range log {
		if act := &log[i]; act.Kind == vm.Said {
			said[Event{Message: act.Label}]++
			if who, _ := act.Values.Get("who").(vm.Identity); who.Piece != state.Game {
				said[Event{Message: act.Label, Who: who.Piece}]++
			}
		}
	}
	for event, times := range said {
		event.Times = times
		s.Events[event]++
	}
}
