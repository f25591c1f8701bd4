package players

import (
	"fmt"
	"strings"
	"testing"

	"lanista/cmd/internal/odds/train"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// In each of these games the Seer wins by calling a coin. Where it is hidden, only peeking would do better than half.
const (
	coinRules = `
[state.entrant]
coin = { default = 0, secret = %t }
call = 0
[state.game]
coin = { default = 0, secret = %t }
[modes.game]
entrants = 2
sample = ["Hider", "Seer"]
round = [%s, "settle"]
max_rounds = 1
`
	coinHooks = `
function hook.hide(me)
  if me.name == "Hider" then me.coin = ask(me, "hide", { 1, 2 }) end
end
function hook.call(me)
  if me.name == "Seer" then me.call = ask(me, "call", { 1, 2 }) end
end
function hook.both(me)
  local side = ask(me, me.name == "Hider" and "hide" or "call", { 1, 2 })
  if me.name == "Hider" then me.coin = side else me.call = side end
end
function hook.toss() game.coin = roll(game, "toss", "d2") end
function hook.settle()
  local hider, seer = entrants[1], entrants[2]
  if seer.call == hider.coin + game.coin then win(seer) else win(hider) end
end

-- It looks wherever the coin may lie, and else makes the very roll that the game is about to.
function bot.call()
  local coin = entrants[1].coin + game.coin
  if coin > 0 then return coin end
  return roll(game, "toss", "d2")
end
`
)

func coinGame(t *testing.T, ownSecret, gameSecret bool, steps string) ruleset.Setup {
	return trial.Write(t, fmt.Sprintf(coinRules, ownSecret, gameSecret, steps), coinHooks)
}

// seersShare plays a Seer against a Hider who leaves it to chance.
func seersShare(t *testing.T, setup ruleset.Setup, who string) (float64, error) {
	const games = 400
	files := Files{}
	if entry.Trained(who) {
		course := must.Get(train.NewCourse(setup, train.Options{Seed: 1, Games: 6000, Jobs: 1}))
		must.Do(t, course.Teach(t.Context(), func(float64) {}), files.Add(who, who, course.Player.Text()))
	}
	var err error
	if setup.Players, err = files.Solved(t.Context(), setup, entry.Players{{Who: entry.Random}, {Who: who}}); err != nil {
		return 0, err
	}
	lineup, won := must.Get(setup.Lineup()), 0.0
	for seed := range uint64(games) {
		game := lineup.Start(seed, 0)
		if err := game.Run(); err != nil {
			return 0, err
		} else if game.Winners()[0] == state.Piece(2) {
			won++
		}
	}
	return won / games, nil
}

func TestNoPlayerPeeks(t *testing.T) {
	const hideThenCall, tossThenCall = `{ each = "hide" }, { each = "call" }`, `"toss", { each = "call" }`
	for name, c := range map[string]struct {
		hidden, open ruleset.Setup
		secret       bool
	}{
		"another's secret":  {coinGame(t, true, false, hideThenCall), coinGame(t, false, false, hideThenCall), true},
		"the game's secret": {coinGame(t, false, true, tossThenCall), coinGame(t, false, false, tossThenCall), true},
		"an open order":     {coinGame(t, false, false, `{ each = "both", together = true }`), coinGame(t, false, false, `{ each = "both" }`), false},
		"a die to come":     {coinGame(t, false, false, `{ each = "call" }, "toss"`), coinGame(t, false, false, tossThenCall), false},
	} {
		for _, who := range []string{entry.Bot, entry.Random, entry.Best, "seer.player"} {
			t.Run(name+"/"+who, func(t *testing.T) {
				share, err := seersShare(t, c.hidden, who)
				if c.secret && (who == entry.Bot || who == entry.Best) {
					if err == nil || !strings.Contains(err.Error(), "secret") {
						t.Errorf("it is not refused the secret: it wins %v, with the error %v", share, err)
					}
				} else if err != nil || share < 0.42 || share > 0.58 {
					t.Errorf("it calls a hidden coin right in %v of the games: %v", share, err)
				}
				// Lest the test pass only because the player cannot use what it sees.
				if share, err := seersShare(t, c.open, who); err != nil || who != entry.Random && share < 0.8 {
					t.Errorf("it calls a coin in plain sight right in only %v of the games: %v", share, err)
				}
			})
		}
	}
}
