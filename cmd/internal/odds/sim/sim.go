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
	"lanista/cmd/internal/odds/odds"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// The limits on a simulation.
const (
	MaxGames = 2_000_000_000
	MaxJobs  = 1024
)

// DefaultGames gives a chance to within about a third of a percentage point.
const DefaultGames = 100_000

// Options say what to play: games 1 to Games of Seed, each as vm.Lineup.Start plays it.
type Options struct {
	Seed     uint64
	Games    int              // 0 for DefaultGames
	Jobs     int              // 0 for all cores
	Progress func(played int) // is called often, and never twice at once
}

// Sharing returns the options with a Progress that tells what share of the games has been played.
func (o Options) Sharing(progress func(float64)) Options {
	games := float64(cmp.Or(o.Games, DefaultGames))
	o.Progress = func(played int) { progress(float64(played) / games) }
	return o
}

// A Failure is the first game that met a fault in the rules.
type Failure struct {
	Setup        ruleset.Setup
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

// Run simulates a game. If the context ends first, the result is Partial, or with no game played the error is the context's.
// A fault in the rules is a *Failure.
func Run(ctx context.Context, setup ruleset.Setup, options Options) (*odds.Result, error) {
	s, err := simulate(ctx, options, setup)
	if err != nil {
		return nil, err
	}
	return s.result(0), nil
}

// Paired is two games that were simulated on the same dice.
type Paired struct {
	Before, After *odds.Result
	Margins       odds.Figures // of the change from one to the other
	Differ        bool         // some game gave the two different figures
}

// Pair simulates two games with as many entrants on the same dice, which narrows the margins of the change.
func Pair(ctx context.Context, a, b ruleset.Setup, options Options) (*Paired, error) {
	s, err := simulate(ctx, options, a, b)
	if err != nil {
		return nil, err
	}
	return s.paired(), nil
}

type simulation struct {
	Options
	setups  []ruleset.Setup
	gauges  []*odds.Gauge
	matches []int // for each number of the first gauge, the same one of the second, or -1
	batch   int

	mu      sync.Mutex
	next    int            // the batch to hand out
	early   map[int]*tally // batches that wait for those before them
	total   *tally
	spare   sync.Pool // of tallies that have been counted
	stopped bool      // no more batches are handed out
	closed  bool      // no more are counted
	caught  any
}

func simulate(ctx context.Context, options Options, setups ...ruleset.Setup) (*simulation, error) {
	s := &simulation{Options: options, setups: setups, early: map[int]*tally{}}
	s.Games, s.Jobs = cmp.Or(s.Games, DefaultGames), cmp.Or(s.Jobs, runtime.GOMAXPROCS(0))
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
	} else if s.total.games == 0 {
		return nil, ctx.Err()
	}
	return s, nil
}

// catch must be deferred. It keeps a job's panic for the caller's goroutine, where it can be recovered.
func (s *simulation) catch() {
	if caught := recover(); caught != nil {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.caught, s.stopped = caught, true
	}
}

// hire returns a player of each setup for each job.
func (s *simulation) hire() ([][]*memo.Player, error) {
	teams := make([][]*memo.Player, min(s.Jobs, s.Games))
	for _, setup := range s.setups {
		lineup, err := setup.Lineup()
		if err != nil {
			return nil, err
		}
		gauge := odds.NewGauge(lineup)
		s.gauges = append(s.gauges, gauge)
		memory := memo.New(setup, memo.Size/len(s.setups), func(values state.Values, reading []float64) []float64 {
			return append(gauge.Read(values, reading), float64(values[state.Round].(int)))
		})
		for job := range teams {
			player, err := memory.Player()
			if err != nil {
				return nil, err
			}
			teams[job] = append(teams[job], player)
		}
	}
	if len(s.gauges) == 2 {
		s.matches = s.gauges[0].Match(s.gauges[1])
	}
	return teams, nil
}

func (s *simulation) work(ctx context.Context, players []*memo.Player) {
	readings := make([][]float64, len(players))
	if s.matches != nil {
		readings = append(readings, make([]float64, len(s.matches)))
	}
	for batch := s.exchange(0, nil); batch >= 0; {
		t := s.emptyTally()
		for n := batch*s.batch + 1; n <= min((batch+1)*s.batch, s.Games) && !t.cut; n++ {
			t.cut = ctx.Err() != nil || !s.play(players, uint64(n), readings, t)
		}
		batch = s.exchange(batch, t)
	}
}

// play adds one game to a tally, and reports whether it went well.
func (s *simulation) play(players []*memo.Player, number uint64, readings [][]float64, t *tally) bool {
	var rounds [2]int
	for i, player := range players {
		ending, err := player.Play(s.Seed, number)
		if err != nil {
			t.failure = &Failure{s.setups[i], s.Seed, number, err}
			return false
		}
		last := len(ending.Reading) - 1
		readings[i], rounds[i] = ending.Reading[:last], int(ending.Reading[last])
	}
	for i, match := range s.matches {
		if match >= 0 {
			readings[2][i] = readings[1][match] - readings[0][i]
		}
	}
	t.add(readings, rounds[:len(players)])
	return true
}

// exchange takes a finished batch and returns the next, or -1. Batches count in their order, so that
// the sums and the first failure do not depend on which job was quicker.
func (s *simulation) exchange(batch int, t *tally) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t != nil {
		s.early[batch], s.stopped = t, s.stopped || t.cut
	}
	for due := s.total.games / s.batch; !s.closed && s.early[due] != nil; due++ {
		s.total.merge(s.early[due])
		s.closed = s.early[due].cut
		s.spare.Put(s.early[due])
		delete(s.early, due)
	}
	if s.Progress != nil {
		s.Progress(s.total.games)
	}
	if s.stopped || s.next*s.batch >= s.Games {
		return -1
	}
	s.next++
	return s.next - 1
}
