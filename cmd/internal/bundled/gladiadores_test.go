package bundled_test

import (
	"fmt"
	"testing"

	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/hex"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// playGladiadores lets bots play. In every fourth game some answers are left to chance, to reach what bots never do.
func playGladiadores(t *testing.T, lineup *vm.Lineup, seed uint64) *vm.Game {
	t.Helper()
	game, chance := lineup.Start(seed, 0), atRandom(seed)
	game.Source = func(g *vm.Game, need *vm.Need) (state.Value, error) {
		if need.Name == "report_winner" { // a bot would pass, and leave typed results untried
			return need.Choice(len(g.Log) % need.Count()), nil
		}
		if err := checkSand(g); err != nil || seed%4 != 0 {
			return nil, err
		}
		return chance(g, need)
	}
	if err := game.Run(); err != nil || !game.Done() {
		t.Fatalf("seed %d: %v", seed, err)
	}
	return game
}

// checkSand holds that no two fighters share a hex, that nothing is off the board, and that no chain is overstretched.
func checkSand(g *vm.Game) error {
	now, taken := g.State(), map[hex.Hex]bool{}
	for _, v := range now.Pooled("weapon") {
		if at, _ := now.Read(v.(state.Piece), "at"); at != nil && !g.Board.Has(at.(hex.Hex)) {
			return fmt.Errorf("a weapon lies off the board, at %v", at)
		}
	}
	for _, v := range now.Playing() {
		man := v.(state.Piece)
		field, _ := now.Read(man, "at")
		at, placed := field.(hex.Hex)
		if !placed || !now.InPlay(man) {
			continue
		}
		if taken[at] || !g.Board.Has(at) {
			return fmt.Errorf("%s stands at %v, which is taken or off the board", now.ID(man), at)
		}
		taken[at] = true
		if partner, _ := now.Read(man, "chained_to"); partner != nil {
			if there, _ := now.Read(partner.(state.Piece), "at"); at.Distance(there.(hex.Hex)) > 2 {
				return fmt.Errorf("%s is at %v, and his chain does not reach %v", now.ID(man), at, there)
			}
		}
	}
	return nil
}

func TestGladiadoresFights(t *testing.T) {
	for _, c := range [][]string{
		{"duel"}, {"first_blood"}, {"pairs"}, {"venatio"}, {"melee"}, {"tournament"}, {"league"},
		{"duel", "matinee=true"}, {"pairs", "chained=true", "matinee=true"}, {"venatio", "matinee=true", "matinee_by_lot=true"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			lineup, games, decided := lineUp(t, load(t, "gladiadores", c[1:]...), c[0]), must.HowMany[uint64](8, 2000), uint64(0)
			for seed := range games {
				if len(playGladiadores(t, lineup, seed).Winners()) > 0 {
					decided++
				}
			}
			if t.Logf("%d of %d decided", decided, games); 5*decided < 4*games {
				t.Error("that is under four in five")
			}
		})
	}
}

// botsDo counts the events and the kinds bought in some games between bots alone.
func botsDo(t *testing.T, mode string, games uint64, sets ...string) map[string]int {
	t.Helper()
	lineup, seen := lineUp(t, load(t, "gladiadores", sets...), mode), map[string]int{}
	for seed := range games {
		game := lineup.Start(seed, 0)
		if err := game.Run(); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		for _, e := range game.Log {
			if seen[e.Label]++; e.Label == "buys" {
				seen[e.Values.Get("who").(vm.Identity).Kind]++
			}
		}
	}
	return seen
}

func TestGladiadoresChainedBots(t *testing.T) {
	seen := botsDo(t, "pairs", 20, "chained=true", "matinee=true")
	if seen["circles"] > 0 || seen["strikes_own_chain"] == 0 {
		t.Errorf("they walk in %d circles, and strike their chains %d times", seen["circles"], seen["strikes_own_chain"])
	}
}

func TestGladiadoresBotsBuyAnySlave(t *testing.T) {
	seen := botsDo(t, "campaign", 3, "bouts=1", "records.fighters.boar.beast=false")
	if seen["boar"] == 0 || seen["gladiator"] == 0 {
		t.Errorf("they buy %d of the new kind and %d of the old", seen["boar"], seen["gladiator"])
	}
}

func TestGladiadoresAccounts(t *testing.T) {
	for _, miniatures := range []string{"miniatures=false", "miniatures=true"} {
		t.Run(miniatures, func(t *testing.T) {
			t.Parallel()
			lineup := lineUp(t, load(t, "gladiadores", miniatures), "campaign")
			for seed := range must.HowMany[uint64](4, 200) {
				if err := audit(playGladiadores(t, lineup, seed)); err != nil {
					t.Fatalf("seed %d: %v", seed, err)
				}
			}
		})
	}
}

// audit keeps its own books from the events alone. They must agree with each ledger shown and with the purses at
// the end, no purse may move without an event straight after, and bets must only move money between lanistas.
func audit(game *vm.Game) error {
	books, bets := map[state.Piece]int{}, 0
	for i, e := range game.Log {
		change, isBooking := e.Values.Get("change").(int)
		switch {
		case e.Kind == vm.Changed && e.Label == "purse" && game.Log[i+1].Values.Get("change") != e.Value.(int)-books[e.Who.Piece]:
			return fmt.Errorf("entry %d: %s's purse went from %d to %v with no event", i, e.Who.ID, books[e.Who.Piece], e.Value)
		case isBooking:
			books[e.Values.Get("lanista").(vm.Identity).Piece] += change
			if e.Label == "pays_bet" || e.Label == "collects_bet" {
				bets += change
			}
		case e.Label == "ledger" && (bets != 0 || e.Values.Get("purse") != books[e.Values.Get("who").(vm.Identity).Piece]):
			return fmt.Errorf("entry %d: the ledger shows %v; the events give %v, and the bets net %d", i, e.Values.Get("purse"), books, bets)
		}
	}
	for _, v := range game.State().Playing() {
		if purse, _ := game.State().Read(v.(state.Piece), "purse"); purse != books[v.(state.Piece)] {
			return fmt.Errorf("a purse ends at %v, and the events give %d", purse, books[v.(state.Piece)])
		}
	}
	return nil
}

// BenchmarkGladiadoresResume reads and resumes a saved campaign of 100 bouts, beside the cost of playing it.
func BenchmarkGladiadoresResume(b *testing.B) {
	lineup := lineUp(b, load(b, "gladiadores", "bouts=100"), "campaign")
	play := func(seed uint64) *vm.Game {
		game := lineup.Start(seed, 0)
		if err := game.Run(); err != nil || seed > 20 {
			b.Fatalf("no campaign lasted 100 bouts, up to seed %d: %v", seed, err)
		}
		return game
	}
	var game *vm.Game
	for seed, bouts := uint64(1), state.Value(0); bouts != 100; seed++ { // a campaign may end early, in ruin
		game = play(seed)
		bouts, _ = game.State().Read(state.Game, "bouts")
	}
	text := record(game)
	b.Run("play", func(b *testing.B) {
		for b.Loop() {
			play(game.Seed)
		}
	})
	b.Run("resume", func(b *testing.B) {
		for b.Loop() {
			saved, err := transcript.Parse("saved", text)
			if err == nil {
				_, err = session.Resume(saved, ruleset.Of(game.Lineup).Rules, nil, transcript.Options{})
			}
			if err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(len(game.Log)), "entries")
	})
}
