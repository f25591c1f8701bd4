package odds_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/trial"
)

const (
	frame = "[state.game]\nn = 0\n[state.entrant]\nx = 0\n[modes.m]\nentrants = 2\nreport = { game = [\"n\", \"round\"] }\n"
	once  = "max_rounds = 1\nround = [\"h\"]\n"
)

func TestMeansWorkedOutByHand(t *testing.T) {
	for _, c := range []struct {
		name, steps, lua string
		n                float64
	}{
		{"a die that explodes adds a fifth", once, `function hook.h() game.n = roll(game, "x", "d6!") end`, 4.2},
		{"faces", once, `function hook.h() local _, f = roll(game, "x", "2d6") if f[1] == f[2] then game.n = 1 end end`, 1.0 / 6},
		{"a weighted lot", once, `function hook.h() game.n = lot(game, "x", { 0, 4, 9, 4 }, { 2, 0.5, 0, 1.5 }) end`, 2},
		{"a range with no bot", once, `function hook.h(a) game.n = ask(a, "q", { min = -2, max = 9 }) end`, 3.5},
		{"a bot that rolls, or has no view", once, `function hook.h(a) game.n = ask(a, "q", { 0, 6 }) end
			function bot.q(me) if roll(me, "x", "d3") == 1 then return 6 end end`, 4},
		{"a bot sees what the hook has written", once, `function hook.h(a) a.x = roll(a, "x", "d2") game.n = ask(a, "q", { 1, 2 }) end
			function bot.q(me) return me.x end`, 1.5},
		{"a loop in Lua", once, `function hook.h() repeat game.n = game.n + 1 until roll(game, "x", "d2") == 2 end`, 2},
		{"rounds with no limit", `round = ["h"]`, `function hook.h() game.n = game.round if roll(game, "x", "d6") == 6 then draw() end end`, 6},
		{"a drunkard between 0 and 5", "max_rounds = 1\nsetup = [\"s\"]\n" + `round = [{ repeat = "h", until = "game.n in [0, 5]" }]`,
			`function hook.s() game.n = 2 end function hook.h() game.n = game.n + roll(game, "x", "d{-1,1}") end`, 2},
		{"together, each sees the other's old value", "max_rounds = 1\n" + `round = [{ each = "t", together = true }, "h"]`,
			`function hook.t(me, foe) me.x = foe.x + roll(me, "x", "d2") end function hook.h(a, b) game.n = a.x + b.x end`, 3},
		{"three inner games, each won 2 times in 3", "max_rounds = 3\n" + `round = [{ play = "i", after = "a" }]` + "\n[modes.i]\nentrants = 2\nround = [\"h\"]",
			`function hook.h(a, b) local d = roll(a, "x", "d4") if d > 2 then win(a) elseif d == 2 then win(b) end end
			function hook.a(first) if first.seat == 1 then game.n = game.n + 1 end end`, 2},
	} {
		t.Run(c.name, func(t *testing.T) {
			result, err := patient.WeighOne(t.Context(), trial.Write(t, frame+c.steps, c.lua), nil)
			if err != nil {
				t.Fatal(err)
			}
			if near(t, "n", result.Means["n"], c.n); math.Abs(result.Draw-1) > 2*exact.Tolerance || result.Unresolved > exact.Tolerance {
				t.Errorf("the chances come to %v, with %v unresolved", result.Draw, result.Unresolved)
			}
		})
	}
}

// Pig is solved here a second way, by improving a table of chances until it stands still.
func TestPigForTwo(t *testing.T) {
	const goal, hold = 20, 12
	var wins [goal][goal][hold]float64 // for the one to throw, by score, the other's score and the pot
	for range 200 {
		for i := range goal * goal * hold {
			mine, theirs, pot := i/hold/goal, i/hold%goal, i%hold
			sum := 1 - wins[theirs][mine][0]
			for next := pot + 2; next <= pot+6; next++ {
				switch {
				case mine+next >= goal:
					sum++
				case next >= hold:
					sum += 1 - wins[theirs][mine+next][0]
				default:
					sum += wins[mine][theirs][next]
				}
			}
			wins[mine][theirs][pot] = sum / 6
		}
	}
	result, err := patient.WeighOne(t.Context(), trial.Open(t, "../../../testdata/pig --set goal=20 --set hold_at=12"), nil)
	if err != nil {
		t.Fatal(err)
	}
	near(t, "the first player's chance", result.Entrants[0].Win, wins[0][0][0])
}

func TestFaultsHaveTheirLine(t *testing.T) {
	for _, c := range []struct{ name, steps, lua, want string }{
		{"rare", once, "function hook.h()\nif roll(game, 'x', '3d20') == 3 then\ngame.m = 1 end end", `rules.lua:3: game has no field "m"`},
		{"in a bot", once, "function hook.h(a) a.x = roll(a, 'x', 'd100') ask(a, 'q', { 1 }) end\nfunction bot.q(me)\nif me.x == 50 then return 2 end end", "rules.lua:2: bot.q answered 2"},
		{"in a formula", "max_rounds = 1\nround = ['s', 'h']\n[formulas]\nf = '1 / (game.n - 50)'", "function hook.s() game.n = roll(game, 'x', 'd100') end function hook.h() rule.f() end", "ruleset.toml:12: "},
		{"endless", `round = ["h"]`, "function hook.h() end", "no result after 10000 rounds"},
		{"sometimes endless", "max_rounds = 1\n" + `round = ["h", { repeat = "i", until = "game.n > 1" }]`, "function hook.h() game.n = roll(game, 'x', 'd100') end function hook.i() end", "has run 10000 times"},
	} {
		if _, err := patient.WeighOne(t.Context(), trial.Write(t, frame+c.steps, c.lua), nil); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
	}
}

func TestTooLargeNamesTheHook(t *testing.T) {
	for _, body := range []string{
		`for _ = 1, 9 do game.n = game.n + roll(game, "x", "d100") end`,
		`ask(game, "q", { min = 1, max = 900000000 })`,
		`local _, faces = roll(game, "x", "40d6") game.n = faces[1]`,
		`ask(game, "slow", { 1 })`,
	} {
		setup := trial.Write(t, frame+"max_rounds = 1\nround = ['small', 'h']", "function hook.small() end\nfunction hook.h() "+body+
			" end\nfunction bot.slow(me) for _ = 1, 9 do roll(me, 'x', 'd100') end end")
		_, err := odds.Weigh(t.Context(), odds.Options{Method: odds.Exact, Exact: exact.Options{Work: 20_000_000}}, setup)
		if !errors.As(err, new(*exact.TooLarge)) || !strings.Contains(err.Error(), "rules.lua:2: this game is too large for exact odds: hook h ") {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestSolveCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	if _, err := patient.WeighOne(ctx, trial.Open(t, "ave-imperator"), func(float64) { stop() }); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
