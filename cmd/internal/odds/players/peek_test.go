package players

import (
	"fmt"
	"strings"
	"testing"

	"lanista/cmd/internal/odds/train"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// In each of these games the Seer wins by calling a coin. Where it is hidden, only peeking would do better than half.
const (
	coinRules = `
[state.entrant]
coin = { default = 0, secret = %t }
hand = { default = [], face_down = %t }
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
local function coin_of(hider)
  local card = hider.hand[1]
  return hider.coin + game.coin + (card == "heads" and 1 or card == "tails" and 2 or 0)
end
function hook.hide(me)
  if me.name == "Hider" then me.coin = ask(me, "hide", { 1, 2 }) end
end
function hook.deal(me)
  if me.name == "Hider" then me.hand = { ask(me, "hide", { "heads", "tails" }) } end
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
  if seer.call == coin_of(hider) then win(seer) else win(hider) end
end
`
	// The bot looks wherever the coin may lie, and else makes the very roll that the game is about to.
	coinBot = `
function bot.call()
  if coin_of(entrants[1]) > 0 then return coin_of(entrants[1]) end
  return roll(game, "toss", "d2")
end
`
)

type coinGame struct{ steps, secret string }

func (g coinGame) setup(t *testing.T, who string) ruleset.Setup {
	lua := coinHooks
	if who == entry.Bot {
		lua += coinBot // train would meet its fault
	}
	return trial.Write(t, fmt.Sprintf(coinRules, g.secret == "own", g.secret == "hand", g.secret == "game", g.steps), lua)
}

// seersShare plays a Seer against a Hider who leaves it to chance.
func seersShare(t *testing.T, g coinGame, who string) (float64, error) {
	const games = 400
	setup, files := g.setup(t, who), Files{}
	if entry.Trained(who) {
		course := must.Get(train.NewCourse(setup, train.Options{Seed: 1, Games: 3000, Jobs: 1}))
		must.Do(t, course.Teach(t.Context(), func(float64) {}), files.Add(who, who, course.Player.Text()))
	}
	var err error
	if setup.Players, err = files.Solved(t.Context(), setup, entry.Players{{Who: entry.Random}, {Who: who}}, nil); err != nil {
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
	const hide, deal, toss = `{ each = "hide" }, { each = "call" }`, `{ each = "deal" }, { each = "call" }`, `"toss", { each = "call" }`
	for name, c := range map[string]struct{ hidden, open coinGame }{
		"another's secret":  {coinGame{hide, "own"}, coinGame{steps: hide}},
		"a card face down":  {coinGame{deal, "hand"}, coinGame{steps: deal}},
		"the game's secret": {coinGame{toss, "game"}, coinGame{steps: toss}},
		"an open order":     {coinGame{steps: `{ each = "both", together = true }`}, coinGame{steps: `{ each = "both" }`}},
		"a die to come":     {coinGame{steps: `{ each = "call" }, "toss"`}, coinGame{steps: toss}},
	} {
		for _, who := range []string{entry.Bot, entry.Random, entry.Best, "seer.player"} {
			t.Run(name+"/"+who, func(t *testing.T) {
				share, err := seersShare(t, c.hidden, who)
				if secret := c.hidden.secret; secret != "" && (who == entry.Best || who == entry.Bot && secret != "hand") {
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

func TestBestPlayDoesNotSeeAPersonsOpenOrder(t *testing.T) {
	setup := coinGame{steps: `{ each = "both", together = true }`}.setup(t, entry.Best)
	setup.Players = must.Get(Files{}.Solved(t.Context(), setup, entry.Players{{Who: entry.Person}, {Who: entry.Best}}, nil))
	lineup, wins := must.Get(setup.Lineup()), 0
	for seed := range uint64(50) {
		for side := 1; side <= 2; side++ {
			game := lineup.Start(seed, 0)
			game.Source = func(_ *vm.Game, need *vm.Need) (state.Value, error) {
				if need.Name == "hide" {
					return side, nil
				}
				return nil, nil
			}
			if must.Do(t, game.Run()); game.Winners()[0] == state.Piece(2) {
				wins++
			}
		}
	}
	must.Equal(t, wins, 50) // on one seed it calls the same, whichever side is hidden
}
