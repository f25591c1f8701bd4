package bundled_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/hex"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

var gladiatoriKinds = []string{"retiarius", "dimachaerus", "gaul", "murmillo", "hoplomachus"}

func gladiatoriPlay(t testing.TB, lineup *vm.Lineup, number int, source vm.Source) *vm.Game {
	game := lineup.Start(1, uint64(number))
	game.Quiet, game.Source = true, source
	if err := game.Run(); err != nil {
		t.Fatalf("game %d: %v", number, err)
	}
	return game
}

// A marshal looks at the arena after every hook.
type marshal struct{ vm.Scripts }

func (m marshal) Hook(world vm.World, name string, args state.List) error {
	if err := m.Scripts.Hook(world, name, args); err != nil {
		return err
	}
	arena, taken := state.Access{Layout: world.Layout(), Store: world}, map[hex.Hex]bool{}
	round, _ := arena.Read(state.Game, "round")
	for _, man := range arena.Playing() {
		position, _ := arena.Read(man.(state.Piece), "position")
		h, placed := position.(hex.Hex)
		mode, _ := arena.Read(state.Game, "mode")
		if fighting := arena.InPlay(man.(state.Piece)) && mode != "exchange"; round != 0 && placed != fighting {
			return fmt.Errorf("after %s, %s is at %v", name, arena.ID(man.(state.Piece)), position)
		}
		if placed && (taken[h] || !arena.Board.Has(h)) {
			return fmt.Errorf("after %s, %v is shared or off the board", name, h)
		}
		taken[h] = taken[h] || placed
	}
	for _, item := range arena.Pooled("item") {
		if position, _ := arena.Read(item.(state.Piece), "position"); !arena.Board.Has(position.(hex.Hex)) {
			return fmt.Errorf("after %s, kit lies off the board at %v", name, position)
		}
	}
	return nil
}

func TestGladiatoriKeepsTheArenaInOrder(t *testing.T) {
	for mode, lineups := range map[string][]string{
		"duel":     {"retiarius gaul", "retiarius retiarius", "dimachaerus murmillo", "hoplomachus retiarius"},
		"exchange": {"retiarius murmillo", "gaul hoplomachus"},
		"melee": {
			"retiarius gaul murmillo",
			"retiarius,team=red gaul,team=blue murmillo,team=red hoplomachus,team=blue",
			"retiarius retiarius gaul gaul dimachaerus dimachaerus murmillo hoplomachus",
			"retiarius,team=a gaul,team=a gaul,team=a dimachaerus,team=b retiarius,team=b murmillo,team=b hoplomachus gaul",
		},
	} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			rules := load(t, "gladiatori")
			for _, entrants := range lineups {
				lineup := lineUp(t, rules, mode, strings.Fields(entrants)...)
				lineup.Scripts = marshal{lineup.Scripts}
				for number := range must.HowMany(48, 2000) / len(lineups) {
					var source vm.Source
					if number%2 == 1 { // people do what no bot would
						source = atRandom(uint64(number))
					}
					checkOneSideWon(t, gladiatoriPlay(t, lineup, number, source))
				}
			}
		})
	}
}

func checkOneSideWon(t *testing.T, game *vm.Game) {
	winners, arena := game.Winners(), game.State()
	if len(winners) == 0 || game.Mode.Name == "exchange" {
		return
	}
	first := winners[0].(state.Piece)
	side, _ := arena.Read(first, "team")
	for _, man := range arena.Playing() {
		team, _ := arena.Read(man.(state.Piece), "team")
		if ally := man == first || side != "" && team == side; ally != (winners.Index(man) >= 0) || !ally && arena.InPlay(man.(state.Piece)) {
			t.Fatalf("game %d: %s is on the wrong side of the result", game.Number, arena.ID(man.(state.Piece)))
		}
	}
}

// The short run has few games, so it allows a wider spread than the 25 to 75 that the kits are chosen for.
func TestGladiatoriPairingsAreDecidedAndFair(t *testing.T) {
	t.Parallel()
	rules, games, most := load(t, "gladiatori"), must.HowMany(60, 1000), must.HowMany(85, 75)
	for i, a := range gladiatoriKinds {
		for _, b := range gladiatoriKinds[i:] {
			first, second := duelWins(t, lineUp(t, rules, "duel", a, b), games)
			if 5*(first+second) < 4*games || 100*max(first, second) > most*(first+second) {
				t.Errorf("%s and %s won %d and %d games of %d", a, b, first, second, games)
			}
		}
	}
}

func duelWins(t *testing.T, lineup *vm.Lineup, games int) (first, second int) {
	for number := range games {
		switch winners := gladiatoriPlay(t, lineup, number, nil).Winners(); {
		case winners.Index(state.Piece(1)) >= 0:
			first++
		case len(winners) > 0:
			second++
		}
	}
	return first, second
}

// Ann stands on C3 and faces north, with Bob two hexes ahead of her and Cy, her team-mate, between them.
const (
	tacticsRules = `format = 1
include = ["tactics"]
board = { shape = "hexagon", radius = 2 }
state.entrant = { position = { type = "hex" }, facing = { type = "facing" } }
modes.drill = { entrants = 4, setup = ["drill"] }`
	tacticsDrill = `
function hook.drill(ann, bob, _, dee)
  local around, turns = hex.reachable(ann, 1), { "left", "right" }
  assert(tactics.nearest_foe(ann) == bob, "of two as near, the first")
  assert(tactics.face(ann, bob, turns) == nil, "she faces him already")
  assert(tactics.face(ann, "A3", turns) == "left" and tactics.face(ann, "E3", turns) == "right", "the shorter turn")
  assert(tactics.face(ann, "A3", around) == nil, "no turn is offered")
  assert(tactics.head_for(ann, "C5", around) == hex.at("C4"), "straight there")
  assert(tactics.close_in(ann, around) == hex.at("B2"), "round Cy")
  assert(tactics.close_in(ann, turns) == "left", "the turn that leads round Cy")
  assert(tactics.close_in(ann, around, dee) == hex.at("D3"), "the foe named")
  assert(tactics.back_off(ann, bob, { hex.at("B2"), hex.at("C4") }) == hex.at("C4"), "away")
  assert(tactics.back_off(ann, bob, turns) == nil, "no step is offered")
  win(ann)
end`
)

func TestTactics(t *testing.T) {
	entrants := "Ann,position=C3,team=a Bob,position=C1 Cy,position=C2,team=a Dee,position=E4"
	lineup := lineUp(t, scratchRuleset(t, tacticsRules, tacticsDrill), "drill", strings.Fields(entrants)...)
	if len(gladiatoriPlay(t, lineup, 0, nil).Winners()) != 1 {
		t.Error("the drill was not run")
	}
}

func scratchRuleset(t *testing.T, rules, script string) *ruleset.Ruleset {
	folder := t.TempDir()
	must.Do(t, os.Mkdir(filepath.Join(folder, "scripts"), 0o755))
	must.Do(t, os.WriteFile(filepath.Join(folder, "ruleset.toml"), []byte(rules), 0o644))
	must.Do(t, os.WriteFile(filepath.Join(folder, "scripts", "script.lua"), []byte(script), 0o644))
	return load(t, folder)
}

func BenchmarkGladiatoriDuel(b *testing.B) {
	lineup := lineUp(b, load(b, "gladiatori"), "duel", "retiarius", "gaul")
	for number := 0; b.Loop(); number++ {
		gladiatoriPlay(b, lineup, number, nil)
	}
}
