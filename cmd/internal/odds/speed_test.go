package odds_test

import (
	"runtime"
	"testing"
	"time"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
)

// seconds returns how long work takes by a clock, on so many cores.
func seconds(clock func() time.Duration, cores int, work func()) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	runtime.GC()
	before := clock()
	work()
	return (clock() - before).Seconds()
}

// weighing loads the rules, and starts with nothing remembered.
func weighing(b *testing.B, game string, options odds.Options) func() {
	return func() { must.Get(odds.Weigh(b.Context(), options, trial.Open(b, game))) }
}

func plainRate(b *testing.B, game string, games int) float64 {
	lineup := must.Get(trial.Open(b, game).Lineup())
	return float64(games) / seconds(disk.ProcessorTime, 1, func() {
		for n := range uint64(games) {
			game := lineup.Start(1, n+1)
			game.Quiet = true
			must.Do(b, game.Run())
		}
	})
}

func mean(b *testing.B, measure func() float64) (sum float64) {
	for b.Loop() {
		sum += measure()
	}
	return sum / float64(b.N)
}

// BenchmarkSim gives the games a second of each bundled game on one core, and how many times plain play that is.
func BenchmarkSim(b *testing.B) {
	for _, c := range []struct {
		game         string
		games, plain int
	}{
		{"ave-imperator", 1_000_000, 2000},
		{"ludi-munera", 1_000_000, 10_000},
		{"ludi-circenses", 100_000, 2000},
		{"gladiatori", 3000, 500},
		{"gladiadores", 3000, 500},
	} {
		b.Run(c.game, func(b *testing.B) {
			work := weighing(b, c.game, simulating(sim.Options{Seed: 1, Games: c.games}))
			rate := float64(c.games) / mean(b, func() float64 { return seconds(disk.ProcessorTime, 1, work) })
			b.ReportMetric(rate, "games/s")
			b.ReportMetric(rate/plainRate(b, c.game, c.plain), "x-plain")
		})
	}
}

// BenchmarkExact gives the time of one bout's exact odds, in games of plain play.
func BenchmarkExact(b *testing.B) {
	taken := mean(b, func() float64 { return seconds(disk.ProcessorTime, 1, weighing(b, "ave-imperator", patient)) })
	b.ReportMetric(taken*plainRate(b, "ave-imperator", 2000), "plain-games")
}

// BenchmarkTwoCores goes by the clock on the wall, and so needs a quiet computer.
func BenchmarkTwoCores(b *testing.B) {
	began, work := time.Now(), weighing(b, "ave-imperator", simulating(sim.Options{Seed: 1, Games: 1_000_000}))
	wall := func() time.Duration { return time.Since(began) }
	b.ReportMetric(mean(b, func() float64 { return seconds(wall, 1, work) / seconds(wall, 2, work) }), "x-one-core")
}
