package best_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/best"
	"lanista/cmd/internal/odds/sim"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
)

var (
	both   = []vm.Player{best.Seat, best.Seat}
	first  = []vm.Player{best.Seat, nil}
	second = []vm.Player{nil, best.Seat}
)

func weigh(t *testing.T, setup ruleset.Setup, players []vm.Player, method string) (*odds.Result, error) {
	setup.Players = players
	return odds.Options{Method: method, Sim: sim.Options{Seed: 1, Games: 2000}}.WeighOne(t.Context(), setup, nil)
}

func score(r *odds.Result) float64 { return r.Entrants[0].Win + r.Draw/2 }

func within(t *testing.T, got, want, margin float64) {
	t.Helper()
	if !(math.Abs(got-want) <= margin) {
		t.Errorf("got %.9f, want %.9f", got, want)
	}
}

// scores checks the first entrant's exact score, and that real games come near it.
func scores(t *testing.T, setup ruleset.Setup, players []vm.Player, want float64) *odds.Result {
	t.Helper()
	exact := must.Get(weigh(t, setup, players, odds.Exact))
	within(t, score(exact), want, 1e-8)
	played := must.Get(weigh(t, setup, players, odds.Simulated))
	within(t, score(played), want, 0.035)
	within(t, played.Means["round"], exact.Means["round"], 2*played.Margins.Means["round"])
	return exact
}

func pig(t *testing.T, goal int) ruleset.Setup {
	return trial.Write(t, `
[state]
entrant = { score = 0 }
game = { pot = 0, done = false }
[modes.game]
entrants = 2
sample = ["Ann", "Ben"]
round = [{ each = ["begin", { repeat = "throw", until = "game.done" }] }]
report = { game = ["round"] }
`, fmt.Sprintf(`
function hook.begin() game.done = false end
function hook.throw(me)
  local face = roll(me, "throw", "d6")
  if face == 1 then game.pot, game.done = 0, true return end
  game.pot = game.pot + face
  if me.score + game.pot >= %d then return win(me) end
  if ask(me, "go_on", { "hold", "throw" }) == "hold" then me.score, game.pot, game.done = me.score + game.pot, 0, true end
end
function bot.go_on() return game.pot >= 8 and "hold" or "throw" end
`, goal))
}

func TestPig(t *testing.T) {
	scores(t, pig(t, 10), both, 0.709424323)
	scores(t, pig(t, 25), both, 0.588109237)
	if must.HowMany(false, true) {
		within(t, score(must.Get(weigh(t, pig(t, 100), both, odds.Exact))), 0.530592725, 1e-8)
	}
}

func TestAveImperator(t *testing.T) {
	setup := trial.Open(t, "ave-imperator retiarius,experience=2 murmillo,experience=2")
	bots := score(must.Get(weigh(t, setup, nil, odds.Exact)))
	within(t, bots, 0.446780878, 1e-8)
	reply := must.Get(weigh(t, setup, first, odds.Exact))
	within(t, score(reply), 0.473888850, 1e-8)
	within(t, reply.Best.Bots[0].Loss, score(reply)-bots, 1e-7)
	if must.HowMany(false, true) {
		scores(t, setup, second, 0.420256878)
		scores(t, setup, both, 0.448639921)
	}
}

func TestTheBotsLossesAddUp(t *testing.T) {
	setup := pig(t, 20)
	bots, reply := must.Get(weigh(t, setup, nil, odds.Exact)), must.Get(weigh(t, setup, second, odds.Exact))
	within(t, reply.Best.Bots[0].Loss, score(bots)-score(reply), 1e-9)
	worst := reply.Best.Mistakes[0]
	must.Print(t, []any{worst.Entrant, worst.Bot.Value, worst.Best.Value}, "[Ben hold throw]")
}

// duel is a game of two, with one field each and one for the game.
func duel(t *testing.T, field, mode, lua string) ruleset.Setup {
	return trial.Write(t, "[state]\nentrant = { n = "+field+" }\ngame = { n = 0 }\n[modes.game]\nentrants = \"1-3\"\n"+mode, lua)
}

const (
	two     = "sample = [\"Ann\", \"Ben\"]\n"
	atOnce  = two + `round = [{ each = "pick", together = true }, "settle"]` + "\n"
	inTurn  = two + `round = [{ each = "pick" }, "settle"]` + "\n"
	oneTime = "max_rounds = 1\n"

	// Ann wins on two ones, and half the time on two twos. A three always loses.
	pennies = `
function hook.pick(me) me.n = ask(me, "pick", { 1, 2, 3 }) end
function hook.settle(a, b)
  if a.n == 3 and b.n == 3 then draw()
  elseif b.n == 3 or a.n == 1 and b.n == 1 or a.n == 2 and b.n == 2 and roll(a, "coin", "d2") == 1 then win(a)
  else win(b) end
end
function bot.pick(me) return roll(me, "whim", "d2") end`
)

func TestTogether(t *testing.T) {
	setup := duel(t, "0", atOnce+oneTime, pennies)
	for _, q := range scores(t, setup, both, 1.0/3).Best.Questions {
		for i, want := range []float64{1.0 / 3, 2.0 / 3, 0} {
			within(t, q.Choices[i].Taken, want, 1e-9)
			must.Equal(t, q.Choices[i].Never, want == 0)
		}
	}
	scores(t, setup, second, 0.25) // one who saw the bot's order would concede nothing
	scores(t, duel(t, "0", inTurn+oneTime, pennies), second, 0)
}

func TestOwnDiceInATogetherStep(t *testing.T) {
	// Ann alone sees her die. Ben wins by calling her number, which she may raise by one from a 1.
	scores(t, duel(t, "0", atOnce+oneTime, `
function hook.pick(me)
  if me.name == "Ben" then me.n = ask(me, "call", { 1, 2 }) return end
  local die = roll(me, "die", "d3")
  local raise = ask(me, "raise", { 0, 1 })
  me.n = die == 1 and 1 + raise or 1
end
function hook.settle(a, b) win(a.n == b.n and b or a) end`), both, 1.0/3)
}

func TestATogetherStepThatComesRound(t *testing.T) {
	// Ann wins on two ones. On two twos she wins half the time, and else they go again.
	// With w = 1/2 + v/2 for two twos, v = w/(1+w), whose root is the square root of 2, less 1.
	scores(t, duel(t, "0", atOnce, `
function hook.pick(me) me.n = ask(me, "pick", { 1, 2 }) end
function hook.settle(a, b)
  if a.n ~= b.n then win(b) elseif a.n == 1 or roll(a, "coin", "d2") == 1 then win(a) end
end`), both, math.Sqrt2-1)
}

func TestSecretOrdersAreStillSolved(t *testing.T) {
	scores(t, duel(t, "{ default = 0, secret = true }", atOnce+oneTime, pennies), both, 1.0/3)
}

func TestADieThatOnlyTheHookHolds(t *testing.T) {
	scores(t, duel(t, "0", two+`round = ["guess"]`, `
function hook.guess(a, b)
  local _, faces = roll(a, "dice", "2d3")
  local card = lot(a, "card", { 0, 0, 3 })
  win(ask(a, "guess", { min = 1, max = 6 }) == faces[1] + card and a or b)
end`), first, 1)
}

func TestWaitingIsNoWayToWin(t *testing.T) {
	const gamble = `
function hook.pick(me)
  if me.name == "Ben" or game.n > 0 or ask(me, "go", { "wait", "go" }) == "wait" then return end
  if roll(me, "die", "d4") <= %d then win(me) else game.n = 1 end
end
function hook.settle(a, b)
  if game.n == 1 and roll(b, "slow", "d6") == 1 then if roll(b, "back", "d2") == 1 then win(b) else game.n = 0 end end
end`
	scores(t, duel(t, "0", inTurn, fmt.Sprintf(gamble, 2)), both, 2.0/3)
	scores(t, duel(t, "0", atOnce, `
function hook.pick(me) me.n = ask(me, "go", { 0, 1 }) end
function hook.settle(a) if a.n == 1 then win(a) end end`), both, 1)
	refused(t, duel(t, "0", inTurn, fmt.Sprintf(gamble, 1)), "may never end")
}

func TestARoundThatIsRead(t *testing.T) {
	const patience = `function hook.pick(me) if ask(me, "go", { false, true }) then game.n = 1 end end
function hook.settle(a) if game.n == 1 then draw() end end
function hook.prize(a) win(a) end`
	scores(t, duel(t, "0", `sample = ["Ann"]
round = [{ run = "prize", when = "game.round == 3" }, { each = "pick" }, "settle"]`, patience), first[:1], 1)
	refused(t, duel(t, "0", `sample = ["Ann"]
round = [{ run = "prize", when = "game.round < 0" }, { each = "pick" }, "settle"]`, patience), "game.round is read")
}

func refused(t *testing.T, setup ruleset.Setup, reason string) {
	t.Helper()
	_, err := weigh(t, setup, both, odds.Exact)
	if !errors.As(err, new(*best.Refusal)) || !strings.Contains(err.Error(), reason) || !strings.Contains(err.Error(), "lanista train") {
		t.Errorf("got %v, want a refusal with %q", err, reason)
	}
}

func TestRefusals(t *testing.T) {
	const secret = "{ default = 0, secret = true }"
	refused(t, duel(t, secret, inTurn+oneTime, pennies), "depends on a secret")
	refused(t, duel(t, secret, strings.Replace(atOnce, "Ben", "Ben,n=2", 1)+oneTime, pennies), "Ben.n is a secret")
	refused(t, duel(t, "0", strings.Replace(atOnce, `"Ben"`, `"Ben", "Cy"`, 1), pennies), "3 sides")
	refused(t, duel(t, "0", two+`round = ["end"]`, `hook["end"] = function(a, b) win({ a, b }) end`), "both sides can win")
	refused(t, duel(t, "0", two+`round = ["nag"]`, `function hook.nag(a) while ask(a, "more", { true, false }) do end win(a) end`), "hook nag")
}

// The best reply, less what the bot is said to lose, must be what exact odds give the bot.
func TestGeneratedGames(t *testing.T) {
	solved := 0
	for seed := range uint64(must.HowMany(15, 300)) {
		toml, lua := trial.Generate(seed)
		setup := trial.Write(t, toml, lua)
		bots, err := weigh(t, setup, nil, odds.Exact)
		reply, errBest := weigh(t, setup, first, odds.Exact)
		if err != nil || errors.As(errBest, new(*best.Refusal)) {
			continue
		}
		must.Do(t, errBest)
		if solved++; len(reply.Best.Bots) > 0 || len(reply.Best.Questions) == 0 {
			loss := 0.0
			for _, bot := range reply.Best.Bots {
				loss += bot.Loss
			}
			within(t, score(reply)-loss, score(bots), 1e-6)
		}
		within(t, score(must.Get(weigh(t, setup, first, odds.Simulated))), score(reply), 0.045)
	}
	if solved < 5 {
		t.Errorf("only %d were solved", solved)
	}
}

func TestMixesLeaveNoBetterReply(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		m, width, grain := make(best.Matrix, 1+random.IntN(9)), 1+random.IntN(9), 2+random.IntN(3)*random.IntN(500)
		for i := range m {
			for range width {
				m[i] = append(m[i], float64(random.IntN(grain))/float64(grain))
			}
		}
		low, high := m.Bounds(m.Mixes())
		within(t, low, high, 1e-10)
	}
}

func TestBetters(t *testing.T) {
	m := best.Matrix{{1, 0}, {0, 1}, {0.4, 0.4}, {1, -1}, {0.5, 0.5}}
	must.Print(t, [][]int{m.Betters(0), m.Betters(3), m.Betters(4), m[:3].Betters(2)}, "[[] [0] [] [0 1]]")
}

func TestATeamIsOneSide(t *testing.T) {
	setup := duel(t, "0", `sample = ["Ann,team=red", "Ben,team=red", "Cy"]
round = [{ each = "pick", together = true }, "settle"]`, `
function hook.pick(me) me.n = ask(me, "pick", { 1, 2 }) end
function hook.settle(a, b, c) win(a.n == b.n and a.n ~= c.n and { a, b } or c) end`)
	scores(t, setup, []vm.Player{best.Seat, best.Seat, vm.Random}, 0.5)
	if _, err := weigh(t, setup, []vm.Player{best.Seat, best.Seat, best.Seat}, odds.Exact); err == nil || !strings.Contains(err.Error(), "as one") {
		t.Errorf("two who cannot see each other's orders mix as one: %v", err)
	}
}
