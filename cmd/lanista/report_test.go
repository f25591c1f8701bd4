package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

func eventOf(t *testing.T, rules *ruleset.Ruleset, mode string, rows []entry.Row, seed uint64) *session.Session {
	t.Helper()
	setup, err := entry.Setup(rules, mode, rows)
	if err != nil {
		t.Fatal(err)
	}
	lineup, err := setup.Lineup()
	if err != nil {
		t.Fatal(err)
	}
	words, _ := rules.Words([]string{"en"})
	game, _ := session.New(lineup.Start(seed, 0), transcript.Seats{}, words)
	return game
}

// publicReports returns the report as text, as Markdown and as JSON.
func publicReports(t *testing.T, game *session.Session) string {
	t.Helper()
	r, err := game.Report(vm.Public, 0)
	if err != nil {
		t.Fatal(err)
	}
	_, text := r.Drawing()
	for _, line := range append(r.Lines(), r.Sheets...) {
		text = append(text, line.Text)
	}
	data, err := json.MarshalIndent(r.Data(), "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(append(text, r.Markdown(), string(data)), "\n")
}

// resultsOf lists who met, was placed, crashed, died, fell to a plot or was caught, from the referee's log and not from the report.
func resultsOf(game *vm.Game) string {
	var results []any
	for _, e := range game.Log {
		switch {
		case e.Kind == vm.Began, e.Kind == vm.Ended:
			results = append(results, e.Kind, e.Value)
		case e.Kind == vm.Changed && (strings.Contains(" place crashed dead caught ", " "+e.Label+" ") || e.Label == "victim_of"):
			results = append(results, e.Who.ID, e.Label, e.Value)
		}
	}
	return fmt.Sprint(results...)
}

func TestPublicReportsDependOnNoSecret(t *testing.T) {
	luck := rand.New(rand.NewPCG(1, 2))
	fighter := func(int) string { return fmt.Sprintf("tactic=%d", 1+luck.IntN(3)) }
	chariot := func(i int) string {
		plot := []string{"", "", ",final_immunity=true", ",final_defence=100", ",final_action=sabotage,final_target=veneta,final_stake=300"}
		if i == 2 {
			plot = plot[:4]
		}
		return fmt.Sprintf("tactic=%d,final_tactic=%d,sesterces=%d%s", 1+luck.IntN(6), 1+luck.IntN(6), 900+luck.IntN(900), plot[luck.IntN(len(plot))])
	}
	for _, c := range []struct {
		rules, mode string
		kinds       []string
		owners      []int
		secrets     func(int) string
	}{
		{"ludi-munera", "munera", []string{"secutor,votes=2", "thraex", "murmillo"}, []int{1, 1, 2}, fighter},
		{"ludi-munera", "venationes", []string{"lion", "thraex,votes=1", "bear"}, []int{1, 1, 2}, fighter},
		{"ludi-circenses", "games", []string{"albata", "russata", "veneta"}, []int{1, 2, 3}, chariot},
	} {
		rules, err := ruleset.Open(disk.Files, c.rules)
		if err != nil {
			t.Fatal(err)
		}
		reports, pairs := map[string]string{}, 0
		for range 150 {
			var args []string
			for i, kind := range c.kinds {
				args = append(args, fmt.Sprintf("%s,owner=Owner %d,email=%d@example.org,%s", kind, c.owners[i], luck.Int(), c.secrets(i)))
			}
			rows, _ := entry.ParseArgs(args)
			game := eventOf(t, rules, c.mode, rows, luck.Uint64())
			if err := game.Game.Run(); err != nil {
				t.Fatal(err)
			}
			results, got := resultsOf(game.Game), publicReports(t, game)
			if earlier, ok := reports[results]; !ok {
				reports[results] = got
			} else if pairs++; earlier != got {
				t.Fatalf("%s: the same results give two reports:\n%s", c.mode, cmp.Diff(earlier, got))
			}
		}
		if pairs < 50 {
			t.Errorf("%s: only %d pairs of events had the same results", c.mode, pairs)
		}
	}
}

func TestSampleEventsStopAfterEachRound(t *testing.T) {
	for _, name := range ruleset.Bundled() {
		rules, err := ruleset.Open(disk.Files, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, mode := range rules.Modes {
			if text, err := entry.SampleFile(rules, mode); err == nil {
				file, err := entry.ParseFile(rules, mode.Name, "sample.csv", []byte(text))
				if err != nil || file.Faults != nil || file.Notes != nil {
					t.Fatalf("%s %s: %v %v %v", name, mode.Name, err, file.Faults, file.Notes)
				}
				for seed := range uint64(1) {
					stopAfterEachRound(t, eventOf(t, rules, mode.Name, file.Rows, seed), eventOf(t, rules, mode.Name, file.Rows, seed))
				}
			}
		}
	}
}

func stopAfterEachRound(t *testing.T, whole, game *session.Session) {
	for round := 1; !game.Game.Done(); round++ {
		game.Game.Rounds = round
		if err := game.Game.Run(); err != nil {
			t.Fatal(err)
		}
		posted := publicReports(t, game)
		saved, err := transcript.Parse("event.golden", game.Text("event.golden"))
		if err == nil {
			game, err = session.Resume(saved, game.Rules, game.Words, transcript.Options{})
		}
		if err != nil {
			t.Fatal(err)
		} else if got := publicReports(t, game); got != posted {
			t.Fatalf("after round %d, the saved event tells another story:\n%s", round, cmp.Diff(posted, got))
		}
	}
	if err := whole.Game.Run(); err != nil || whole.Text("a") != game.Text("a") {
		t.Fatalf("%v; played a round at a time, the event differs:\n%s", err, cmp.Diff(whole.Text("a"), game.Text("a")))
	}
}
