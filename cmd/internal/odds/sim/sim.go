// Package sim estimates the odds of a game by playing it many times, on all cores.
// The same seed gives the same numbers however many cores there are.
package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"lanista/cmd/internal/odds/memo"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// The limits on a simulation.
const (
	MaxGames = 2_000_000_000
	MaxJobs  = 1024
)

// Options say what to play: games 1 to Games of Seed, each as vm.Lineup.Start plays it.
type Options struct {
	Seed  uint64
	Games int // 0 for as many as DefaultWork affords
	Jobs  int // 0 for all cores
}

// A Game is a setup to play, and what to measure at its end.
type Game struct {
	Setup   ruleset.Setup
	Playing entry.Players // who its Players are
	Measure memo.Measure
	Size    int   // how many numbers that gives
	Matches []int // for each number of the first Game, the same one of this, or -1
	Charted []int // the numbers whose values are each counted
	Events  bool  // count them, for which every game is played plainly
}

// measure gives a reading, and the game's rounds after it.
func (g *Game) measure(values state.Values, reading []float64) []float64 {
	return append(g.Measure(values, reading), float64(values[state.Round].(int)))
}

// A Failure is the first game that met a fault in the rules.
type Failure struct {
	Setup        ruleset.Setup
	Playing      entry.Players
	Seed, Number uint64
	Err          error
}

func (f *Failure) Error() string { return f.Err.Error() }

func (f *Failure) Unwrap() error { return f.Err }

// Runaway reports whether the game went on until a limit stopped it, and so is too long to be worth saving.
func (f *Failure) Runaway() bool { return errors.As(f.Err, new(memo.Runaway)) }

// Replay plays one game of a simulation plainly, with its log. After a fault, the game is as far as it got.
func Replay(setup ruleset.Setup, seed, number uint64) (*vm.Game, error) {
	lineup, err := setup.Lineup()
	if err != nil {
		return nil, err
	}
	game := lineup.Start(seed, number)
	return game, game.Run()
}

type simulation struct {
	Options
	games    []Game
	progress func(float64)
	batch    int

	mu      sync.Mutex
	next    int            // the batch to hand out
	early   map[int]*Tally // batches that wait for those before them
	total   *Tally
	spare   sync.Pool // of tallies that have been counted
	stopped bool      // no more batches are handed out
	closed  bool      // no more are counted
	caught  any
}

// Play plays each of some Games on the same dice. It tells progress often, and never twice at once, what share is played.
// If the context ends first, the tally is of the first games, or with none played the error is the context's.
// A fault in the rules is a *Failure.
func Play(ctx context.Context, games []Game, options Options, progress func(float64)) (*Tally, error) {
	s := &simulation{Options: options, games: games, progress: progress, early: map[int]*Tally{}}
	if s.Jobs = cmp.Or(s.Jobs, runtime.GOMAXPROCS(0)); s.Games == 0 {
		s.Games = Afford(DefaultWork, games...)
	}
	if s.Games < 1 || s.Games > MaxGames || s.Jobs < 1 || s.Jobs > MaxJobs {
		return nil, fmt.Errorf("a simulation has 1 to %d games and 1 to %d jobs", MaxGames, MaxJobs)
	}
	s.batch = min(max(s.Games/1024, 1), 512) // it must not depend on Jobs, since sums are rounded by batch
	teams, err := s.hire()
	if err != nil {
		return nil, err
	}
	s.total = s.newTally()
	var group sync.WaitGroup
	for _, players := range teams {
		group.Go(func() {
			defer s.catch()
			s.work(ctx, players)
		})
	}
	if group.Wait(); s.caught != nil {
		panic(s.caught)
	}
	if s.total.failure != nil {
		return nil, s.total.failure
	} else if s.total.Games == 0 {
		return nil, ctx.Err()
	}
	s.total.Partial = s.total.Games < s.Games
	return s.total, nil
}

// catch must be deferred. It keeps a job's panic for the caller's goroutine, where it can be recovered.
func (s *simulation) catch() {
	if caught := recover(); caught != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.caught, s.stopped = caught, true
	}
}

// hire returns a player of each Game for each job.
func (s *simulation) hire() ([][]player, error) {
	teams := make([][]player, min(s.Jobs, s.Games))
	for _, game := range s.games {
		memory := memo.New(game.Setup, memo.Size/len(s.games), game.measure)
		for job := range teams {
			quick, err := memory.Player()
			p := player{Player: quick}
			if err == nil && game.Events {
				p.plain, err = game.Setup.Lineup()
			}
			if err != nil {
				return nil, err
			}
			teams[job] = append(teams[job], p)
		}
	}
	return teams, nil
}

func (s *simulation) work(ctx context.Context, players []player) {
	readings := make([][]float64, len(players))
	for batch := s.exchange(0, nil); batch >= 0; {
		t := s.emptyTally()
		for n := batch*s.batch + 1; n <= min((batch+1)*s.batch, s.Games) && !t.cut; n++ {
			t.cut = ctx.Err() != nil || !s.play(players, uint64(n), readings, t)
		}
		batch = s.exchange(batch, t)
	}
}

// play adds one game to a tally, and reports whether it went well.
func (s *simulation) play(players []player, number uint64, readings [][]float64, t *Tally) bool {
	for i := range players {
		var err error
		if readings[i], err = players[i].play(&s.games[i], s.Seed, number); err != nil {
			t.failure = &Failure{s.games[i].Setup, s.games[i].Playing, s.Seed, number, err}
			return false
		}
	}
	t.Games++
	for i, reading := range readings {
		t.Sums[i].add(reading, readings[0], &s.games[i])
		t.Sums[i].hear(players[i].log)
	}
	return true
}

// exchange takes a finished batch and returns the next, or -1. Batches count in their order, so that
// the sums and the first failure do not depend on which job was quicker.
func (s *simulation) exchange(batch int, t *Tally) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t != nil {
		s.early[batch], s.stopped = t, s.stopped || t.cut
	}
	for due := s.total.Games / s.batch; !s.closed && s.early[due] != nil; due++ {
		s.total.merge(s.early[due])
		s.closed = s.early[due].cut
		s.spare.Put(s.early[due])
		delete(s.early, due)
	}
	s.progress(float64(s.total.Games) / float64(s.Games))
	if s.stopped || s.next*s.batch >= s.Games {
		return -1
	}
	s.next++
	return s.next - 1
}
