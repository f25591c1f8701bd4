package worded

import (
	"slices"
	"strings"
	"testing"

	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func identities(names string) (list state.List) {
	for name := range strings.FieldsSeq(names) {
		list = append(list, vm.Identity{ID: name, Name: name})
	}
	return list
}

// logOf plays stages of games, each written as "entrants: those placed, in order".
func logOf(stages ...[]string) (log []vm.Act) {
	for i, games := range stages {
		log = append(log, vm.Act{Kind: vm.Round, Label: "cup", Value: i + 1})
		for _, game := range games {
			seats, places, over := strings.Cut(game, ":")
			log = append(log, vm.Act{Kind: vm.Began, Label: "game", Value: identities(seats), Depth: 1})
			placed := identities(places)
			for j, who := range placed {
				log = append(log, vm.Act{Kind: vm.Changed, Who: who.(vm.Identity), Label: "place", Value: j + 1, Depth: 1})
			}
			if over {
				log = append(log, vm.Act{Kind: vm.Ended, Value: placed[:min(len(placed), 1)], Depth: 1})
			}
		}
	}
	return log
}

func among(entrants string) Game {
	g := Game{Rules: new(ruleset.Ruleset), Words: lang.New(nil, []string{"en"}, "")}
	for _, who := range identities(entrants) {
		g.View.Pieces = append(g.View.Pieces, vm.Sheet{Identity: who.(vm.Identity)})
	}
	g.View.Entrants = len(g.View.Pieces)
	return g
}

func drawn(entrants string, between bool, stages ...[]string) string {
	g := among(entrants)
	return "\n" + strings.Join(g.bracket(logOf(stages...), between).Draw(g.Words), "\n")
}

func TestDrawings(t *testing.T) {
	for _, c := range []struct{ name, got, want string }{
		{"a tie, a bye and wide letters", drawn("武蔵 Bo Cy", false, []string{"武蔵 Bo:", "武蔵 Bo: Bo"}, []string{"Bo Cy: Cy"}), `
武蔵 ─────┐
          ├─ Bo (after 1 tie) ─┐
Bo ───────┘                    │
                               ├─ Cy
Cy (bye) ──────────────────────┘`},
		{"stopped between rounds", drawn("Al Bo Cy", true, []string{"Al Bo:"}), `
Al ───────┐
          ├─ no winner
Bo ───────┘

Cy (bye)`},
		{"stopped in a game, where waiting is no bye", drawn("Al Bo Cy Di", false, []string{"Al Bo"}), `
Al ─┐
    ├─ unfinished
Bo ─┘`},
		{"heats", drawn("Al Bo Cy Di", false, []string{"Al Bo Cy:", "Al Bo Cy: Cy Al"}, []string{"Cy Di: Di Cy"}), `
Round 1
  game: no winner
    –  Al
    –  Bo
    –  Cy
  game, played again
    1  Cy
    2  Al
    –  Bo
  Through without playing: Di

Round 2
  game
    1  Di
    2  Cy`},
		{"a loser who plays again makes no tree", drawn("Al Bo", false, []string{"Al Bo: Al"}, []string{"Al Bo: Bo"}), `
Round 1
  game
    1  Al
    –  Bo

Round 2
  game
    1  Bo
    –  Al`},
	} {
		if c.got != c.want {
			t.Errorf("%s:%s\nwant:%s", c.name, c.got, c.want)
		}
	}
}

func TestOnlyAnEliminationIsATree(t *testing.T) {
	out := func(name string) vm.Act {
		return vm.Act{Kind: vm.Changed, Who: vm.Identity{ID: name}, Label: "in_play", Value: false}
	}
	end := func(winners string) vm.Act { return vm.Act{Kind: vm.Ended, Value: identities(winners)} }
	one, two := logOf([]string{"Al Bo: Al"}), logOf([]string{"Al Bo: Al", "Cy Di: Cy"})
	for _, c := range []struct {
		name, entrants string
		log            []vm.Act
		want           bool
	}{
		{"a lone match", "Al Bo", slices.Concat(one, []vm.Act{out("Bo"), end("Al")}), false},
		{"an outsider", "Al", slices.Concat(one, []vm.Act{out("Bo")}), false},
		{"losers who stay in play", "Al Bo Cy Di", two, false},
		{"two winners", "Al Bo Cy Di", slices.Concat(two, []vm.Act{out("Bo"), out("Di"), end("Al Cy")}), false},
		{"losers who go out", "Al Bo Cy Di", slices.Concat(two, []vm.Act{out("Bo"), out("Di")}), true},
	} {
		if got := among(c.entrants).bracket(c.log, true).Knockout; got != c.want {
			t.Errorf("%s: Knockout is %t", c.name, got)
		}
	}
}
