package exact

import (
	"errors"

	"lanista/cmd/internal/odds/memo"
)

const (
	// A forecast is made once so much work is done, and so many bytes of positions wait.
	forecastFrom = 100_000_000
	wideQueue    = 4000 * positionBytes

	fewestGames  = 1024
	moreGames    = 4            // times as many, which can show the square of that more work
	forecastWork = MaxWork / 16 // that it may take
)

// A forecast tells how much work a game needs. It plays some games side by side, and judges how many positions each stage has
// by how seldom two games are in the same one. That, and the work which it allows for each, are both at the low end.
type forecast struct {
	*worker
	waiting queue  // a position's chance is how many games are there
	hook    string // of the position last played
	needed  float64
	counted map[string]bool // stages, by progress
}

// foresee returns a *TooLarge if the game would plainly pass the limit. It leaves any fault for the solver to meet.
func (s *solver) foresee() error {
	if s.foreseen || s.spent.Load() < forecastFrom || s.waiting.bytes < wideQueue {
		return nil
	}
	s.foreseen = true
	explorer, err := s.crew[0].Helper()
	if err != nil {
		return err
	}
	f, limit := &forecast{worker: s.newWorker(explorer)}, float64(s.limit)
	f.Check = func() error {
		if f.Work > min(forecastWork, s.limit/4) {
			return errSpent
		}
		return s.ctx.Err()
	}
	for games := fewestGames; ; games *= moreGames {
		err := f.run(games, limit)
		if errors.Is(err, memo.ErrTooLarge) || f.needed > limit {
			return s.tooLarge(f.hook)
		} else if err != nil || f.needed*moreGames*moreGames < limit {
			return nil
		}
	}
}

// run plays so many games to their ends, or until more than enough work is known to be needed.
func (f *forecast) run(games int, enough float64) error {
	f.waiting, f.needed, f.counted = queue{}, 0, map[string]bool{}
	first, err := f.Start()
	if err != nil {
		return err
	}
	first.Chance = float64(games)
	f.arrive(first)
	for stage := f.waiting.pop(); stage != nil && err == nil && f.needed <= enough; stage = f.waiting.pop() {
		err = f.play(stage)
	}
	return err
}

func (f *forecast) arrive(a *memo.Arrival) {
	if !a.Done {
		f.waiting.add(f.keep(a), a.Chance)
	}
}

// play moves the games of a stage on by one hook.
func (f *forecast) play(stage *stage) error {
	clear(f.places)
	stage.next = len(stage.positions) // so that no game joins it
	var work, singles, pairs float64
	for _, at := range stage.positions {
		f.hook = at.stop.Hook()
		spent, err := f.Sample(at.stop, at.state, int(at.chance), f.arrive)
		if work += float64(spent); err != nil {
			return err
		} else if at.chance == 1 {
			singles++
		} else if at.chance == 2 {
			pairs++
		}
	}
	if f.counted[stage.progress] { // a later pass of a repeat may meet only positions that the solver has merged into the first
		return nil
	}
	f.counted[stage.progress] = true
	missed := singles * (singles - 1) / (2 * (pairs + 1)) // as Chao counts the species that a sample has not caught
	f.needed += float64(work * (1 + missed/float64(len(stage.positions))))
	return nil
}
