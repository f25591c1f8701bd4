package exact_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// ends returns the chance of each whole state that a game can end in, and the share of the limit on work that was spent.
func ends(t *testing.T, setup ruleset.Setup, options exact.Options) (chances map[float64]float64, spent float64, err error) {
	chances = map[float64]float64{}
	options.Clock = func() time.Duration { return 0 }
	options.Ended = func(reading []float64, chance float64) { chances[reading[0]] += chance }
	digest := func(values state.Values, reading []float64) []float64 {
		n := uint32(0)
		for _, b := range state.AppendKey(nil, state.List(values)) {
			n = 31*n + uint32(b)
		}
		return append(reading, float64(n))
	}
	_, _, err = exact.Solve(t.Context(), setup, digest, options, func(share float64) { spent = share })
	return chances, spent, err
}

func solved(t *testing.T, setup ruleset.Setup, options exact.Options) map[float64]float64 {
	t.Helper()
	chances, _, err := ends(t, setup, options)
	must.Do(t, err)
	return chances
}

const oneHook = `
[state.game]
n = 0
[ranges.row]
"<=0" = 7
"1+" = 8
[formulas]
twice = { takes = ["n"], is = "2 * n" }
open = { takes = ["n"], is = "n > game.round ? 1 : 3" }
[modes.m]
entrants = 2
setup = ["h"]
`

// Each is a whole number, if X and Y are.
var numbers = []string{
	"(X + Y)", "(X - Y)", "(X - Y + 1)", "(2 * X)", "(X * Y)", "(X * -1)", "(- X)", "(X % 3)", "math.floor(X / 2)", "math.floor(X * 0.5 + Y)",
	"(X < Y and X or 2)", "(X <= Y and 1 or Y)", "(X > Y and X or Y)", "(X >= 1.5 and 1 or 0)", "(X >= Y and 4 or 0)", "(X == Y and 1 or 0)", "(X ~= 2 and X or Y)",
	"(X == nil and 1 or 0)", `(X == "1" and 1 or 0)`, "(X <= math.huge - math.huge and 1 or 0)", "(not X and 1 or 0)", "math.max(X, Y)", `("1" + X)`, `#("" .. X)`,
	"(({ 5, 6, 7 })[X] or 0)", "(({ [X] = 1 })[Y] or 0)", "(({ [X] = 1 })[2] or 0)", "put(X)", "upTo(X)", "sorted(X, Y)", "(next({ 4, 5, 6 }, 1 + X % 2 * 0 + a - a) or 0)",
	"(next({ 4, 5, 6, 7 }, a) or 0)", "#type(X)", "#tostring(X)", `#table.concat({ X, Y })`, `#string.format("%d", X)`, "select(a, X, Y, 0)", "(X + 2 ^ 40 - 2 ^ 40)",
	"(a + bump() + X)", "(a * bump() - X)", "(a < bump() and X or 9)", "(a == bump() and X or 9)", "(a % bump() + X)", "math.floor(a / bump() + X)", "math.floor(a ^ bump())",
	`lookup("row", X)`, "rule.twice({ n = X })", "rule.open({ n = X })", `ask(game, "q", { X, 100 })`, `lot(game, "l", { X, Y })`, `(X + roll(game, "more", "d2"))`,
}

const helpers = `
local function put(x) local t = {} t[x] = 3 return t[1] or 0 end
local function upTo(x) local n = 0 for i = 1, x do n = n + i end return n end
local function sorted(x, y) local t = { x, y } table.sort(t) return t[1] end
`

func number(luck *rand.Rand, depth int) string {
	if depth == 0 {
		return string("abc"[luck.IntN(3)])
	}
	return filled(numbers[luck.IntN(len(numbers))], luck, depth-1)
}

func filled(form string, luck *rand.Rand, depth int) string {
	return strings.NewReplacer("X", number(luck, depth), "Y", number(luck, luck.IntN(depth+1))).Replace(form)
}

// A hook that asks for a piece's name is run plainly, on each way that its dice can fall.
func TestHiddenDiceGiveWhatSeenDiceDo(t *testing.T) {
	luck := rand.New(rand.NewPCG(1, 2))
	for i := range len(numbers) * must.HowMany(3, 30) {
		body := `local a, b, c = roll(game, "a", "d3"), roll(game, "b", "d4-2"), (roll(game, "c", "2d2"))
			local function bump() a = 1 + a % 3 return 2 end
			game.n = ` + filled(numbers[i%len(numbers)], luck, i/len(numbers)%3) + " end"
		hidden := solved(t, trial.Write(t, oneHook, helpers+"function hook.h() "+body), exact.Options{})
		seen := solved(t, trial.Write(t, oneHook, helpers+"function hook.h() tostring(game) "+body), exact.Options{})
		if !maps.EqualFunc(hidden, seen, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			t.Errorf("%s\nhidden: %v\nseen: %v", body, hidden, seen)
		}
	}
}

// Each table, option and formula here reaches the hooks in a way of its own.
const (
	everyWay = `
[options]
direct = 1
inFormula = 1
[state.entrant]
cap = { default = 0, max = 9 }
[state.game]
n = 0
[records]
kinds = { a = { skill = 1 }, b = { skill = 2 } }
things = { sword = { weight = 1 } }
atLoad = { x = { n = 1 } }
byName = { x = { n = 1 } }
rare = { x = { n = 1 } }
closed = { x = { n = 1 } }
roved = { x = { n = 1 } }
open = { x = { n = 1 } }
bots = { x = { n = 1 } }
plain = { x = { n = 1 } }
unread = { x = { n = 1 } }
[ranges.row]
roll = "d2"
1 = 1
2 = 2
[formulas]
inner = "tables.closed.x.n + options.inFormula"
outer = { takes = ["n"], is = "n + inner" }
reading = "me.skill + tables.open.x.n"
row = "me.skill > 0 ? tables.byName.x : 0"
roving = { takes = ["name"], is = "tables[name].x.n" }
[modifiers.sum]
one = { add = 1 }
[modes.m]
entrants = 2
kinds = "kinds"
sample = ["a", "b"]
pieces = { thing = { max = 1, kinds = "things" } }
setup = ["h", "seen"]
`
	everyWayLua = `
local atLoad = tables.atLoad.x.n
function hook.h(me, foe)
  local die = roll(me, "x", "d6")
  roll(me, "many", "d100") -- so that the dice are hidden
  game.n = 1
  local n = atLoad + options.direct + tables["by" .. "Name"].x.n + rule.outer({ n = 1 }) + rule.reading(me) + terms.sum().one + foe.skill
  if die == 6 then n = n + tables.rare.x.n end
  game.n = n + roll_on(me, "row") + ask(me, "q", { 1, 2, 3 }) + spawn("thing", { kind = "sword" }).weight + MORE
end
function hook.seen(me) game.n = game.n + #tostring(me) + tables.plain.x.n end
function bot.q() return tables.bots.x.n end
`
)

var changes = []string{
	"direct=2", "inFormula=2", "records.kinds.a.skill=3", "records.kinds.b.skill=3", "records.things.sword.weight=2", "records.atLoad.x.n=2",
	"records.byName.x.n=2", "records.rare.x.n=2", "records.closed.x.n=2", "records.roved.x.n=2", "records.open.x.n=2", "records.bots.x.n=2",
	"records.plain.x.n=2", "records.unread.x.n=2", "ranges.row.2=5", "formulas.inner=base + 1", "formulas.reading=4", "modifiers.sum.one.add=2",
	"state.entrant.cap.max=3",
}

func changed(t *testing.T, setup ruleset.Setup, sets ...string) ruleset.Setup {
	t.Helper()
	rules, err := ruleset.Load(setup.Rules.Home, sets...)
	must.Do(t, err)
	setup.Rules, setup.Mode = rules, must.Get(rules.Mode(setup.Mode.Name))
	return setup
}

func holdSharedEqual(t *testing.T, shared *exact.Shared, setup ruleset.Setup) {
	t.Helper()
	with, _, err := ends(t, setup, exact.Options{Shared: shared})
	if without, _, alone := ends(t, setup, exact.Options{}); !maps.Equal(with, without) || fmt.Sprint(err) != fmt.Sprint(alone) {
		t.Errorf("%v, %v: shared %v, %v; alone %v, %v", setup.Rules.Sets, setup.Entrants, with, err, without, alone)
	}
}

func TestSharingChangesNoFigure(t *testing.T) {
	luck := rand.New(rand.NewPCG(3, 4))
	for _, c := range []struct{ more, only string }{
		{"0", ""},
		{`rule.roving({ name = "roved" })`, "roved"},
		{`(function(all) return all.roved.x.n end)(tables)`, "roved"},
		{`(function() me.cap = 5 return 0 end)()`, "cap"},
		{`(rule.row(me) == tables.byName.x and 1 or 0) * roll_on(me, "row")`, "kinds"},
	} {
		base := trial.Write(t, everyWay, strings.Replace(everyWayLua, "MORE", c.more, 1))
		for _, change := range changes {
			if !strings.Contains(change, c.only) {
				continue
			}
			shared := new(exact.Shared)
			holdSharedEqual(t, shared, base)
			holdSharedEqual(t, shared, changed(t, base, change))
			renamed := changed(t, base, changes[luck.IntN(len(changes))])
			holdSharedEqual(t, shared, renamed)
			renamed.Entrants = slices.Clone(renamed.Entrants)
			renamed.Entrants[0].Name = "Longinus"
			holdSharedEqual(t, shared, renamed)
		}
	}
}

func TestSharingNoticesAnotherScript(t *testing.T) {
	shared := new(exact.Shared)
	for seed := range must.HowMany[uint64](4, 30) {
		toml, _ := trial.Generate(seed / 2)
		_, lua := trial.Generate(seed)
		holdSharedEqual(t, shared, trial.Write(t, toml, lua))
	}
}

func TestSharingSavesWork(t *testing.T) {
	shared := new(exact.Shared)
	_, alone, _ := ends(t, trial.Open(t, "ave-imperator"), exact.Options{Shared: shared})
	for _, line := range []string{"retiarius,name=Flamma murmillo", "--set records.styles.murmillo.defence=2", "--set records.bodies.man.defence=-1"} {
		setup := trial.Open(t, "ave-imperator "+line)
		if with, spent, _ := ends(t, setup, exact.Options{Shared: shared}); spent > alone*0.9 {
			t.Errorf("%s: it spent %g of the limit, and %g alone", line, spent, alone)
		} else if !maps.Equal(with, solved(t, setup, exact.Options{})) {
			t.Errorf("%s differs", line)
		}
	}
}

func TestFiguresDoNotDependOnJobs(t *testing.T) {
	for _, line := range []string{"ave-imperator retiarius,experience=1 murmillo", "../../../../testdata/pig --set goal=20"} {
		setup := trial.Open(t, line)
		if !maps.Equal(solved(t, setup, exact.Options{Jobs: 1}), solved(t, setup, exact.Options{Jobs: 3})) {
			t.Errorf("%s differs", line)
		}
	}
}

func TestWhatIsPlainlyTooLargeIsRefusedEarly(t *testing.T) {
	lines := []string{"gladiatori", "gladiadores", "ave-imperator --set records.dice.combat.roll=d100"}
	more := []string{"gladiatori --mode melee", "gladiadores --mode campaign", "ludi-circenses --mode games"}
	for _, line := range must.HowMany(lines, append(lines, more...)) {
		if _, spent, err := ends(t, trial.Open(t, line), exact.Options{Jobs: 1}); !errors.As(err, new(*exact.TooLarge)) || spent > 0.05 {
			t.Errorf("%s: %v, with %.2f of the limit spent", line, err, spent)
		}
	}
}

func TestDiceAreNotHiddenWhereThatOnlyCosts(t *testing.T) {
	const sums = ` local n, total = game.n, 0 for i = 1, 2000 do if i + n > 2 * n then total = total + i - n end end game.n = total % 2 end`
	spent := func(body string) float64 {
		lua := `function hook.s() game.n = roll(game, "n", "d30") end function hook.h() ` + body
		_, spent, err := ends(t, trial.Write(t, oneField+"setup = ['s', 'h']", lua), exact.Options{})
		must.Do(t, err)
		return spent
	}
	for _, body := range []string{sums, `game.n = roll(game, "x", "d30")` + sums} {
		if hidden, seen := spent(body), spent("tostring(game) "+body); hidden > 1.3*seen {
			t.Errorf("%s\nspent %g of the limit, and %g with the dice seen", body, hidden, seen)
		}
	}
}

const oneField = "[state.game]\nn = 0\n[modes.m]\nentrants = 2\n"

func TestItemsThatAreAlikeShareAWay(t *testing.T) {
	const lua = `function hook.h() local bag = {} for i = 1, 80 do bag[i] = i % 2 end for _ = 1, 4 do game.n = game.n + lot(game, "x", bag) end end`
	chances := solved(t, trial.Write(t, oneField+"setup = ['h']", lua), exact.Options{Work: 10_000_000})
	if got := slices.Sorted(maps.Values(chances)); !slices.Equal(got, []float64{1. / 16, 1. / 16, 4. / 16, 4. / 16, 6. / 16}) {
		t.Error(got)
	}
}

func TestALongRepeatIsNotCountedForEachPass(t *testing.T) {
	solved(t, trial.Write(t, "[state.game]\nn = 0\nfuel = 0\n[modes.m]\nentrants = 2\nsetup = ['n', 'fuel', { repeat = 'burn', until = 'game.fuel >= 400' }, 'done']",
		`function hook.n() game.n = roll(game, "n", "d200") end function hook.fuel() game.fuel = roll(game, "fuel", "d400") end
		function hook.burn() game.fuel = game.fuel + 1 end function hook.done() game.n = 0 end`), exact.Options{Work: exact.MaxWork / 8})
}

// The first is wide and then narrow, and the second is long with few positions in each stage.
func TestWhatOnlyLooksLargeIsSolved(t *testing.T) {
	const frame = oneField + "setup = ['wide', 'narrow']\nround = ['h']\nmax_rounds = 200\n"
	for _, c := range []struct{ die, kept string }{{"d20000", "0"}, {"d8000", "game.n % 100"}} {
		solved(t, trial.Write(t, frame, `function hook.wide() game.n = roll(game, "x", "`+c.die+`") end
			function hook.narrow() game.n = `+c.kept+` end function hook.h() game.n = (game.n + roll(game, "x", "d2")) % 100 end`), exact.Options{})
	}
}
