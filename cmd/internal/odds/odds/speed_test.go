package odds_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"lanista/cmd/internal/odds/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/trial"
)

const bout = "ave-imperator retiarius murmillo"

// seconds returns the processor time that work takes on one core.
func seconds(b *testing.B, work func() error) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	runtime.GC()
	before := odds.Busy()
	if err := work(); err != nil {
		b.Fatal(err)
	}
	return (odds.Busy() - before).Seconds()
}

func plainRate(b *testing.B, game string, games int) float64 {
	return float64(games) / seconds(b, func() error {
		lineup, err := trial.Open(b, game).Lineup()
		for n := 1; n <= games && err == nil; n++ {
			game := lineup.Start(1, uint64(n))
			game.Quiet = true
			err = game.Run()
		}
		return err
	})
}

func simulation(b *testing.B, game string, games, jobs int) func() error {
	return func() error {
		_, err := sim.Run(b.Context(), trial.Open(b, game), sim.Options{Seed: 1, Games: games, Jobs: jobs})
		return err
	}
}

// baselines returns the games a second of plain execution, and of any programs in $LANISTA_BASELINES.
func baselines(b *testing.B) map[string]float64 {
	rates := map[string]float64{"plain": plainRate(b, bout, 3000)}
	if folder := os.Getenv("LANISTA_BASELINES"); folder != "" {
		for program, file := range map[string]string{"python3": "duel.py", "lua5.4": "duel.lua"} {
			output, err := exec.CommandContext(b.Context(), program, filepath.Join(folder, file)).Output()
			_, figure, _ := strings.Cut(string(output), "games_per_second")
			var rate float64
			if _, errScan := fmt.Sscan(figure, &rate); err != nil || errScan != nil {
				b.Fatalf("%s %s: %v, %v", program, file, err, errScan)
			}
			rates[file] = rate
		}
	}
	return rates
}

// BenchmarkSpeed gives the figures of docs/speed.md. Each run loads the rules and starts with nothing remembered.
func BenchmarkSpeed(b *testing.B) {
	rates := baselines(b)
	for _, games := range []int{1_000_000, 100_000} {
		b.Run(fmt.Sprint("sim-", games), func(b *testing.B) {
			rate := float64(games) / mean(b, func() float64 { return seconds(b, simulation(b, bout, games, 1)) })
			b.ReportMetric(rate, "games/s")
			for name, baseline := range rates {
				b.ReportMetric(rate/baseline, "x-"+name)
			}
		})
	}
	b.Run("odds", func(b *testing.B) {
		taken := mean(b, func() float64 {
			return seconds(b, func() error {
				_, err := odds.Solve(b.Context(), trial.Open(b, bout), patient)
				return err
			})
		})
		for name, baseline := range rates {
			b.ReportMetric(taken*baseline, name+"-games")
		}
	})
	b.Run("two-cores", func(b *testing.B) {
		b.ReportMetric(mean(b, func() float64 { return onTheClock(b, 1) / onTheClock(b, 2) }), "x-one-core")
	})
	for name, large := range map[string]struct {
		game  string
		games int
	}{"hex-duel": {"gladiadores --mode duel", 1000}, "campaign": {"gladiadores --mode campaign", 40}} {
		b.Run(name, func(b *testing.B) {
			b.ReportMetric(mean(b, func() float64 {
				return float64(large.games) / seconds(b, simulation(b, large.game, large.games, 1)) / plainRate(b, large.game, large.games)
			}), "x-plain")
		})
	}
}

func onTheClock(b *testing.B, cores int) float64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	runtime.GC()
	began := time.Now()
	if err := simulation(b, bout, 1_000_000, cores)(); err != nil {
		b.Fatal(err)
	}
	return time.Since(began).Seconds()
}

func mean(b *testing.B, measure func() float64) (sum float64) {
	for b.Loop() {
		sum += measure()
	}
	return sum / float64(b.N)
}
