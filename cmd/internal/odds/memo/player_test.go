package memo_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"lanista/cmd/internal/odds/memo"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func unmeasured(state.Values, []float64) []float64 { return nil }

func plainly(t *testing.T, setup ruleset.Setup, games int) (endings []string) {
	lineup, err := setup.Lineup()
	if err != nil {
		t.Fatal(err)
	}
	for n := range games {
		game := lineup.Start(7, uint64(n))
		if game.Quiet = true; game.Run() != nil {
			endings = append(endings, game.Run().Error())
		} else {
			endings = append(endings, state.Format(state.List(game.State().Store.(state.Values))))
		}
	}
	return endings
}

// holdEqual has two players share a memory of each size, and go through the games as often as it takes to make plans.
func holdEqual(t *testing.T, setup ruleset.Setup, games, passes int, sizes ...int) (endings []string) {
	t.Helper()
	endings = plainly(t, setup, games)
	for _, size := range sizes {
		memory := memo.New(setup, size, unmeasured)
		var group sync.WaitGroup
		for job := range 2 {
			player, err := memory.Player()
			if err != nil {
				t.Fatal(err)
			}
			group.Go(func() {
				for i := job; i < games*passes; i += 2 {
					if got := ending(player, i%games); got != endings[i%games] {
						t.Errorf("with %d bytes, game %d ends\n%s\nand plainly\n%s", size, i%games, got, endings[i%games])
						return
					}
				}
			})
		}
		group.Wait()
	}
	return endings
}

func ending(player *memo.Player, n int) string {
	end, err := player.Play(7, uint64(n))
	if err != nil {
		return err.Error()
	}
	return state.Format(state.List(end.Values))
}

func TestRememberedIsPlainInGeneratedRules(t *testing.T) {
	for seed := range must.HowMany[uint64](15, 40) {
		toml, lua := trial.Generate(seed)
		if holdEqual(t, trial.Write(t, toml, lua), 40, 4, 1<<20, 10_000<<(seed%5), int(seed%2)*3000); t.Failed() {
			t.Fatalf("seed %d:\n%s\n%s", seed, toml, lua)
		}
	}
}

// flipped returns the flags that turn the other way as many of a ruleset's switches as a mode's entry rules allow.
func flipped(rules *ruleset.Ruleset, mode string) string {
	var sets []string
	for _, option := range rules.OptionFields {
		on, isSwitch := option.Default.(bool)
		more := append(slices.Clip(sets), fmt.Sprintf("%s=%t", option.Name, !on))
		if tried, err := ruleset.Load(rules.Home, more...); isSwitch && err == nil {
			if _, err := entry.Lineup(tried, mode); err == nil {
				sets = more
			}
		}
	}
	return strings.Join(append([]string{""}, sets...), " --set ")
}

// The long run has a memory as large as sim's and one that soon fills, and tries the optional rules too.
func TestRememberedIsPlainInEveryBundledMode(t *testing.T) {
	const small = 200_000
	for _, name := range ruleset.Bundled() {
		rules := trial.Open(t, name).Rules
		for _, mode := range rules.Modes {
			if mode.Inner {
				continue
			}
			t.Run(name+"/"+mode.Name, func(t *testing.T) {
				line := name + " --mode " + mode.Name
				if os.Getenv("LANISTA_LONG") == "" {
					holdEqual(t, trial.Open(t, line), 2, 2, small)
					return
				}
				holdEqual(t, trial.Open(t, line), 300, 2, memo.Size, small)
				holdEqual(t, trial.Open(t, line+flipped(rules, mode.Name)), 100, 2, memo.Size)
			})
		}
	}
}

func TestRememberedIsPlainOncePlansAreMade(t *testing.T) {
	holdEqual(t, trial.Open(t, "ave-imperator"), must.HowMany(600, 1500), 3, memo.Size)
}

func TestFaultsAndLimitsComeAsInPlay(t *testing.T) {
	const mode = "[state.game]\nn = 0\n[state.entrant]\nplan = { default = 0, secret = true }\n[modes.m]\nentrants = 2\n"
	for _, c := range []struct{ name, steps, lua, want string }{
		{"a slip on some dice", `round = ["h"]`, `function hook.h() game.n = 2 / (roll(game, "x", "d3") - 1) draw() end`, "rules.lua:1: "},
		{"a value that no event can hold", `round = ["h"]`, `function hook.h() say("x", { n = 1, f = math.max }) draw() end`, "cannot be kept or passed on"},
		{"no result", `round = ["h"]`, `function hook.h() roll(game, "x", "d2") end`, "no result after 10000 rounds"},
		{
			"a repeat that only sometimes ends in time", "max_rounds = 1\n" + `round = [{ repeat = "h", until = "game.n == 1" }]`,
			`function hook.h() game.n = math.min(2, (roll(game, "x", "d8000"))) end`, "has run 10000 times",
		},
		{"a circle with no chance", `round = [{ repeat = "h", until = "false" }]`, `function hook.h() game.n = 1 - game.n end`, "has run 10000 times"},
		{"too many events", "max_rounds = 600\n" + `round = ["h"]`, `function hook.h() for _ = 1, 1000 do say("x") end end`, "rolls, events and changes"},
		{"a bot that peeps", `round = [{ each = "h" }]`, "function hook.h(me) ask(me, 'q', { 1 }) end\nfunction bot.q(me) return foes(me)[1].plan end", "is secret"},
		{"a write to another", `round = [{ each = "h", together = true }]`, `function hook.h(_, foe) foe.plan = 1 end`, "together step"},
	} {
		t.Run(c.name, func(t *testing.T) {
			games := 1
			if strings.Contains(c.name, "some") {
				games = 8
			}
			if endings := holdEqual(t, trial.Write(t, mode+c.steps, c.lua), games, 2, memo.Size); !strings.Contains(fmt.Sprint(endings), c.want) {
				t.Errorf("no game met %q: %v", c.want, endings)
			}
		})
	}
}
