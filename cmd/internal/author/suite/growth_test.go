package suite_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"
	"time"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// growing returns a game with so many rows in each table, entrants and rounds.
func growing(rows, entrants, rounds int) fstest.MapFS {
	return fstest.MapFS{
		"ruleset.toml": {Data: fmt.Appendf(nil, `[state.entrant]
score = 0
[modes.m]
entrants = %d
kinds = "kinds"
round = [{ each = "throw", together = true }, { each = "tell", order = "me.score" }]
max_rounds = %d
[records.kinds]
%s[ranges.die]
roll = "d%d"
%s`, entrants, rounds, must.Lines(rows, "k@x = { bonus = @ }"), rows, must.Lines(rows, "$ = @"))},
		"scripts/a.lua": {Data: []byte(`function hook.throw(me) me.score = me.score + roll_on(me, "die") + me.bonus end
function hook.tell(me) say("has", { who = me, score = me.score }) end`)},
		"lang/en.toml": {Data: []byte(`has = "{who} has {score}."`)},
	}
}

// record loads a game, plays it, tells it and returns its transcript.
func record(files fstest.MapFS) (*ruleset.Ruleset, string) {
	rules := must.Get(ruleset.Load(ruleset.Home{Name: "growing", Files: files}))
	game := must.Get(must.Get(entry.Setup(rules, "", nil)).Lineup()).Start(1, 0)
	teller := story.Teller{Rules: must.Get(rules, game.Run()), Words: must.Get(rules.Words(nil))}
	teller.Tell(game.View(vm.Public).Acts)
	return rules, transcript.Record(game, "growing", transcript.Seats{}, nil)
}

func whole(files fstest.MapFS) func() {
	return func() {
		rules, text := record(files)
		saved := must.Get(transcript.Parse("saved", text))
		must.Get(must.Get(saved.Update(rules)), saved.Test(rules, transcript.Options{}))
	}
}

func goldens(b *testing.B, n int) func() {
	files, dir := growing(20, 2, 10), filepath.Join(b.TempDir(), "growing")
	_, text := record(files)
	for i := range n {
		files[fmt.Sprintf("testdata/%d.golden", i)] = &fstest.MapFile{Data: []byte(text)}
	}
	must.Get(dir, os.CopyFS(dir, files))
	return func() {
		var runner suite.Runner
		for _, c := range must.Get(suite.Find(disk.Files, dir)) {
			must.Get(c, runner.Run(c).Err)
		}
	}
}

// BenchmarkGrowth reports what ten times the usual job costs, as a multiple of the usual one. The two take turns.
func BenchmarkGrowth(b *testing.B) {
	for _, job := range []struct {
		name string
		make func(times int) func()
	}{
		{"rows", func(times int) func() { return whole(growing(1000*times, 2, 10)) }},
		{"entrants", func(times int) func() { return whole(growing(20, 64*times, 5)) }},
		{"transcript", func(times int) func() { return whole(growing(20, 2, 300*times)) }},
		{"goldens", func(times int) func() { return goldens(b, 100*times) }},
	} {
		b.Run(job.name, func(b *testing.B) {
			usual, large := job.make(1), job.make(10)
			var tenUsual, oneLarge float64
			for b.Loop() {
				tenUsual += cost(usual, 10)
				oneLarge += cost(large, 1)
			}
			b.ReportMetric(10*oneLarge/tenUsual, "x-usual")
		})
	}
}

func cost(job func(), times int) float64 {
	runtime.GC()
	before := time.Now()
	for range times {
		job()
	}
	return float64(time.Since(before))
}
