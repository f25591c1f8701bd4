package bundled_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lanista/cmd/internal/author/coverage"
	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// The goldens must pass, and must reach every row, formula, line and message.
func TestGoldens(t *testing.T) {
	eachRuleset(t, func(t *testing.T, rules *ruleset.Ruleset) {
		cases, err := suite.Of(rules.Home)
		if err != nil || len(cases) == 0 {
			t.Fatalf("found %d goldens: %v", len(cases), err)
		}
		var passed []suite.Result
		var runner suite.Runner
		for _, c := range cases {
			if result := runner.Run(c); result.Err != nil {
				t.Error(result.Err)
			} else {
				passed = append(passed, result)
			}
		}
		for _, item := range coverage.Of(rules, passed).Missed() {
			t.Errorf("%s: no golden reaches %s", item.Place, item.Name)
		}
	})
}

// Each mode is played straight through. Then it is played again with a stop at every question,
// where it is saved as text and restored into a fresh interpreter.
func TestSaveAndRestore(t *testing.T) {
	eachRuleset(t, func(t *testing.T, rules *ruleset.Ruleset) {
		for _, mode := range rules.Modes {
			if mode.Inner {
				continue
			}
			t.Run(mode.Name, func(t *testing.T) {
				t.Parallel()
				for seed, spent := uint64(1), 0; seed <= 5 && spent < linesToReplay; seed++ {
					spent += saveAndRestore(t, rules, mode, seed)
				}
			})
		}
	})
}

// Restoring at every question costs the square of a game's length, so long games are played with fewer seeds,
// and past this many lines a game goes on by copying its position.
var linesToReplay = must.HowMany(4_000, 150_000)

func saveAndRestore(t *testing.T, rules *ruleset.Ruleset, mode *ruleset.Mode, seed uint64) (spent int) {
	straight := lineUp(t, rules, mode.Name).Start(seed, 0)
	straight.Source = atRandom(seed)
	must.Do(t, straight.Run())
	answers := slices.DeleteFunc(slices.Clone(straight.Log), func(e vm.Act) bool { return e.Kind != vm.Answered })

	game := lineUp(t, rules, mode.Name).Start(seed, 0)
	for {
		game.Source = func(_ *vm.Game, need *vm.Need) (state.Value, error) {
			if need.Kind == vm.Answered {
				return nil, vm.ErrWait
			}
			return nil, nil
		}
		if must.Do(t, game.Run()); game.Done() {
			break
		}
		if spent += len(game.Log); spent < linesToReplay {
			game = restored(t, game)
		} else if len(answers)%16 == 0 {
			game = game.Copy()
		}
		must.Do(t, game.Answer(answers[0].Input()))
		answers = answers[1:]
	}
	if diff := cmp.Diff(strings.Split(record(straight), "\n"), strings.Split(record(game), "\n")); diff != "" {
		t.Errorf("%s, seed %d:\n%s", mode.Name, seed, diff)
	}
	if len(game.Log) < 10*linesToReplay {
		restored(t, game)
	}
	return spent
}

// atRandom leaves two questions in three to the bots, so that games still end, and answers the third by chance.
func atRandom(seed uint64) vm.Source {
	return func(_ *vm.Game, need *vm.Need) (state.Value, error) {
		seed = seed*6364136223846793005 + 1442695040888963407
		if need.Kind != vm.Answered || (seed>>60)%3 != 0 {
			return nil, nil
		}
		return need.Choice(int(seed>>33) % need.Count()), nil
	}
}

func record(game *vm.Game) string {
	return transcript.Record(game, ruleset.Of(game.Lineup).Rules.Home.Name, transcript.Seats{}, nil)
}

func restored(t *testing.T, game *vm.Game) *vm.Game {
	saved, err := transcript.Parse("saved", record(game))
	must.Do(t, err)
	resumed, err := session.Resume(saved, ruleset.Of(game.Lineup).Rules, nil, transcript.Options{})
	must.Do(t, err)
	return resumed.Game
}
