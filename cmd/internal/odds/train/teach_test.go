package train_test

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/internal/odds/train"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
)

const pig = "../../../../testdata/pig"

func teach(t *testing.T, setup ruleset.Setup, options train.Options) *train.Course {
	t.Helper()
	course := must.Get(train.NewCourse(setup, options))
	must.Do(t, course.Teach(t.Context(), func(float64) {}))
	return course
}

// score returns a player's wins and half its draws, in one seat among the ruleset's bots.
func score(t *testing.T, setup ruleset.Setup, seat int, player vm.Player, games int) float64 {
	t.Helper()
	setup.Players = make([]vm.Player, len(setup.Entrants))
	setup.Players[seat] = player
	result := must.Get(odds.Options{Method: odds.Simulated, Sim: sim.Options{Seed: 99, Games: games}}.WeighOne(t.Context(), setup, nil))
	return result.Entrants[seat].Win + result.Draw/2
}

func mode(sample, round string) string {
	return fmt.Sprintf("[modes.game]\nentrants = '1-4'\nsample = [%s]\nround = [%s]\nmax_rounds = 1\n", sample, round)
}

const two = "'Ann', 'Ben'"

// The number to name is in a field, which may be a secret.
func guessing(secret bool) (toml, lua string) {
	return fmt.Sprintf("[state.game]\nnumber = { default = 0, secret = %v }\n", secret) + mode(two, "'guess'"), `
		function hook.guess()
			game.number = roll(game, 'number', 'd4')
			if ask(entrants[1], 'which', { min = 1, max = 4 }) == game.number then win(entrants[1]) else win(entrants[2]) end
		end`
}

func TestWhatIsLearned(t *testing.T) {
	open, guess := guessing(false)
	hidden, _ := guessing(true)
	for _, game := range []struct {
		name, toml, lua string
		seat            int
		least, most     float64
		verdict         train.Verdict
	}{
		{"a number that it sees", open, guess, 0, 0.9, 1, train.Learned},
		{"no secret", hidden, guess, 0, 0.2, 0.3, train.Nothing},
		{"no open order", "[state.entrant]\ncall = ''\n" + mode(two, "{ each = 'call', together = true }, 'show'"), `
			function hook.call(me) me.call = ask(me, 'call', { 'heads', 'tails' }) end
			function hook.show() if entrants[1].call == entrants[2].call then win(entrants[2]) else win(entrants[1]) end end`,
			1, 0.45, 0.55, train.Nothing},
		{"a wide range", mode(two, "'bid'"), `
			function hook.bid()
				local bid = ask(entrants[1], 'bid', { min = 0, max = 1000000 })
				if bid > 600000 and bid < 700000 then win(entrants[1]) else win(entrants[2]) end
			end`, 0, 0.9, 1, train.Learned},
		{"the weakest of three foes", "[state.entrant]\nguard = 0\n" + mode(two+", 'Cy', 'Di'", "'strike'"), `
			function hook.strike()
				local me, weakest = entrants[3], 6
				for _, foe in ipairs(foes(me)) do
					foe.guard = roll(foe, 'guard', 'd6')
					weakest = math.min(weakest, foe.guard)
				end
				local target = ask(me, 'target', foes(me))
				if target.guard == weakest then win(me) else win(target) end
			end`, 2, 0.9, 1, train.Learned},
		{"a hand of cards", "[state.entrant]\nhand = { default = [], secret = true }\n" + mode(two, "'claim'"), `
			local suits = { 'cups', 'coins', 'swords', 'clubs' }
			function hook.claim()
				local me, pair, odd = entrants[1], roll(game, 'pair', 'd4'), roll(game, 'odd', 'd3')
				local hand = { suits[pair], suits[pair] }
				table.insert(hand, roll(game, 'order', 'd3'), suits[(pair + odd - 1) % 4 + 1])
				me.hand = hand
				if ask(me, 'pair', suits) == suits[pair] then win(me) else win(entrants[2]) end
			end`, 0, 0.9, 1, train.Learned},
		{"a sure draw before a poor gamble", mode(two, "'dare'"), `
			function hook.dare()
				if ask(entrants[1], 'dare', { 'yes', 'no' }) == 'no' then return draw() end
				if roll(game, 'luck', 'd3') == 1 then win(entrants[1]) else win(entrants[2]) end
			end`, 0, 0.48, 0.5, ""},
	} {
		t.Run(game.name, func(t *testing.T) {
			setup := trial.Write(t, game.toml, game.lua)
			course := teach(t, setup, train.Options{Seed: 1, Games: 8000})
			if got := score(t, setup, game.seat, course.Player, 1000); got < game.least || got > game.most {
				t.Errorf("it scores %.3f, want %g to %g", got, game.least, game.most)
			}
			if game.verdict != "" {
				must.Equal(t, must.Get(course.Judge(t.Context())), game.verdict)
			}
		})
	}
}

// Heads pays the matcher half as often as tails, so each side's best mix is two heads in three, and the matcher scores a third.
func TestHiddenChoicesStayMixed(t *testing.T) {
	const want = 2.0 / 3
	for _, call := range []string{"heads", "tails"} {
		setup := trial.Write(t, "[state.entrant]\ncall = ''\n"+mode(two, "{ each = 'call', together = true }, 'show'"), `
			function hook.call(me) me.call = ask(me, 'call', { 'heads', 'tails' }) end
			function hook.show()
				local ann, ben = entrants[1], entrants[2]
				if ann.call == ben.call and (ann.call == 'tails' or roll(game, 'coin', 'd2') == 1) then win(ben) else win(ann) end
			end
			function bot.call() return '`+call+`' end`)
		if got := score(t, setup, 0, teach(t, setup, train.Options{Seed: 1, Games: 8000}).Player, 2000); math.Abs(got-want) > 0.08 {
			t.Errorf("against %s it scores %.3f, want %.3f", call, got, want)
		}
	}
}

func TestStallingIsTold(t *testing.T) {
	setup := trial.Write(t, "[modes.game]\nentrants = 2\nsample = ["+two+"]\nround = [{ each = 'turn' }]\n", `
		function hook.turn(me) if ask(me, 'go', { 'wait', 'attack' }) == 'attack' then win(foes(me)[1]) end end`)
	must.Equal(t, must.Get(teach(t, setup, train.Options{Seed: 1, Games: 1500}).Judge(t.Context())), train.Stalls)
}

func TestARoundThatAPlayerNeverEndsIsStopped(t *testing.T) {
	setup := trial.Write(t, mode(two, "'dither'"), `
		function hook.dither() while ask(entrants[1], 'number', { min = 0, max = 1000000 }) ~= 500001 do end end
		function bot.number() return 500001 end`)
	must.Equal(t, teach(t, setup, train.Options{Seed: 1, Games: 1}).Player.Games, 1)
}

// The sum is the same on every processor. It changes with the features or the learning, and then so do users' players.
func TestTheSeedAloneMakesThePlayer(t *testing.T) {
	sum := func(seed uint64, jobs int) string {
		course := teach(t, trial.Open(t, pig+" --set goal=20"), train.Options{Seed: seed, Games: 300, Jobs: jobs})
		_, weights, _ := strings.Cut(course.Player.Text(), `"weights"`)
		return fmt.Sprintf("%.4x", sha256.Sum256([]byte(weights)))
	}
	const want = "17a178d4"
	must.Equal(t, sum(1, 1), want)
	must.Equal(t, sum(1, 5), want)
	if sum(2, 1) == want {
		t.Error("another seed gives the same player")
	}
}

func TestAStoppedCourseKeepsWhatItHasLearned(t *testing.T) {
	toml, lua := guessing(false)
	setup := trial.Write(t, toml, lua)
	course := must.Get(train.NewCourse(setup, train.Options{Seed: 1, Games: 1_000_000}))
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	err := course.Teach(ctx, func(share float64) {
		if share > 0.008 {
			stop()
		}
	})
	kept := must.Get(train.Parse("kept", course.Player.Text()))
	if got := score(t, setup, 0, kept, 500); !errors.Is(err, context.Canceled) || kept.Games > 12_000 || got < 0.5 {
		t.Errorf("after %d games and %v it scores %.3f", kept.Games, err, got)
	}
}

func TestItPlaysOnAfterAnEdit(t *testing.T) {
	toml, lua := guessing(false)
	setup := trial.Write(t, toml, lua)
	player := teach(t, setup, train.Options{Seed: 1, Games: 8000}).Player
	must.Equal(t, player.TaughtOn(trial.Write(t, toml, lua).Rules), true)
	for _, edited := range []ruleset.Setup{
		trial.Write(t, strings.Replace(toml, "number =", "earlier = 3\nnumber =", 1), lua),
		trial.Write(t, toml, lua+"\nfunction bot.which() return 1 end"),
	} {
		if got := score(t, edited, 0, player, 500); player.TaughtOn(edited.Rules) || got < 0.9 {
			t.Errorf("it scores %.3f, and TaughtOn is %v", got, player.TaughtOn(edited.Rules))
		}
	}
}

func TestItBeatsTheBotInPig(t *testing.T) {
	setup := trial.Open(t, pig+must.HowMany(" --set goal=30 --set hold_at=10", ""))
	player := teach(t, setup, train.Options{Seed: 1, Games: must.HowMany(4000, 0)}).Player
	games := must.HowMany(2000, 20_000)
	if got := (score(t, setup, 0, player, games) + score(t, setup, 1, player, games)) / 2; got < 0.52 {
		t.Errorf("it scores %.3f over both seats", got)
	}
}

// The file was saved with format 1, and is never made again.
func TestAStoredPlayerPlaysAsItDid(t *testing.T) {
	player := must.Get(train.Parse("pig", string(must.Get(os.ReadFile("testdata/format-1.player")))))
	must.Print(t, fmt.Sprintf("%.3f", score(t, trial.Open(t, pig+" --set goal=30 --set hold_at=10"), 1, player, 1000)), "0.624")
}

func TestTheRoundIsSeenWhereARuleReadsIt(t *testing.T) {
	setup := trial.Write(t, "[modes.game]\nentrants = 2\nsample = ["+two+"]\nround = ['turn']\n", `
		function hook.turn()
			local now = ask(entrants[1], 'when', { 'now', 'later' }) == 'now'
			if now and game.round == 2 then win(entrants[1]) elseif now or game.round > 2 then win(entrants[2]) end
		end`)
	if got := score(t, setup, 0, teach(t, setup, train.Options{Seed: 1, Games: 2000}).Player, 200); got < 0.9 {
		t.Errorf("it scores %.3f", got)
	}
}
