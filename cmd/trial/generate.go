package trial

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Generate makes up a small ruleset that always ends, for Write. The same seed gives the same rules.
func Generate(seed uint64) (toml, lua string) {
	g := generator{rand.New(rand.NewPCG(seed, 0))}
	var script strings.Builder
	for hook := range hooks {
		fmt.Fprintf(&script, "function hook.h%d(me)\n  local x = 1\n", hook)
		for range 1 + g.IntN(2) {
			fmt.Fprintf(&script, "  %s\n  %s\n", g.pick(chances), g.pick(effects))
		}
		script.WriteString("end\n")
	}
	return fmt.Sprintf(frame, g.steps(plainSteps), g.steps(append(plainSteps, innerStep)), g.steps(plainSteps)), script.String() + fixedLua
}

const hooks = 3

type generator struct{ *rand.Rand }

func (g generator) pick(list []string) string {
	return strings.ReplaceAll(list[g.IntN(len(list))], "HOOK", fmt.Sprint("h", g.IntN(hooks)))
}

func (g generator) steps(from []string) string { return g.pick(from) + ", " + g.pick(from) }

const frame = `
[state.entrant]
a = 0
b = { default = 0, keep = true }
mood = { default = "calm", secret = true }
bag = []
[state.game]
pot = 0
again = false
[formulas]
sum = "me.a + me.b + game.pot"
twice = { takes = ["n"], is = "2 * n" }
over = { takes = ["n"], is = "n > me.a ? game.round : 0" }
[modes.outer]
entrants = 2
setup = [%s]
round = [%s, "judge"]
max_rounds = 2
finish = [{ run = "settle", when = "!game.over" }]
report = { entrant = ["a", "b"], game = ["round", "pot"] }
[modes.inner]
entrants = 2
round = [%s]
max_rounds = 1
finish = ["settle"]
`

var plainSteps = []string{
	`{ each = "HOOK" }`, `{ each = "HOOK", order = "me.a" }`, `{ each = "HOOK", when = "sum % 2 == 0" }`, `"HOOK"`,
	`{ each = "alone", together = true }`, `{ repeat = "toss", until = "!game.again" }`,
}

const innerStep = `{ play = "inner", after = "reward" }`

// Each leaves a whole number in x.
var chances = []string{
	`x = roll(me, "a", "d3")`,
	`x = roll(game, "a", "2d2") + me.a`,
	`x = roll(me, "wide", "d2*1000") / 1000`,
	`x = math.min(4, (roll(me, "boom", "d{1,1,1,2,2,2,2,2,2,3}!")))`,
	`local _, faces = roll(me, "faces", "2d2"); x = 2 * faces[1] - faces[2]`,
	`x = lot(me, "lot", { 1, 2, 1, 5 }, { 1, 0.5 + me.a, 2, 0 })`,
	`x = ask(me, "nobody", { min = 1, max = 2 + me.b })`,
	`x = ask(me, "sure", { 3, 1 })`,
	`x = ask(me, "dicey", { 0, 1, 2 }, { n = x })`,
	`x = rule.sum(me) + #me.bag`,
	`x = rule.over(me, { n = roll(me, "a", "d2") }) + rule.twice({ n = x })`,
}

var effects = []string{
	`me.a = (me.a + x) % 3`,
	`me.b = x % 2; x = rule.sum(me); game.pot = x % 2`,
	`if x > 1 then foes(me)[1].a = 0 else say("news", { who = me, x = x }) end`,
	`if x % 2 == 1 then me.mood = "wild"; me.bag = { me.a % 2 } end`,
	`if x == 3 and me.a > 0 and not game.over then win(me) end`,
	`game.pot = (x + #me.mood + game.pot) % 2`,
}

const fixedLua = `
function hook.alone(me, foe) me.a = (foe.a + ask(me, "nobody", { 0, 1 })) % 3 end
function hook.toss()
  game.again = roll(game, "toss", "d20") == 1
  if game.again then game.pot = 1 - game.pot end
end
function hook.reward(first) first.b = 1 - first.b end
function hook.judge(one, two) if one.a == 2 and two.a == 0 then win(one) end end
function hook.settle(one, two)
  if game.over then return end
  if one.a > two.a then win(one) elseif two.a > one.a then win(two) end
end
function bot.sure(me, choices) if me.mood == "wild" or rule.sum(me) > 1 then return choices[1] end return choices[2] end
function bot.dicey(me, choices, values)
  if roll(me, "whim", "d3") > 1 + values.n % 2 then return lot(me, "pick", choices, { 1, 2, 1 + me.a }) end
end
`
