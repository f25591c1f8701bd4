package vm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"lanista/cmd/trial"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// played returns all that happens in some games of one lineup, with the work of each and any fault.
func played(setup ruleset.Setup, games int, prepare func(*state.Layout)) (stories []string, work []int) {
	lineup := must.Get(setup.Lineup())
	prepare(lineup.Layout)
	for n := range uint64(games) {
		game := lineup.Start(3, n%8) // the same games come round again, and are then all remembered
		story := new(strings.Builder)
		fmt.Fprintln(story, game.Run())
		for _, act := range game.Log {
			fmt.Fprintln(story, act.Kind, act.Who.ID, act.Label, state.Format(act.Value), state.Format(act.Values))
		}
		stories, work = append(stories, story.String()), append(work, game.Work())
	}
	return stories, work
}

func TestACacheChangesNoGameAndNoLimit(t *testing.T) {
	setups := []ruleset.Setup{trial.Open(t, "gladiatori"), trial.Open(t, "gladiadores")}
	for seed := range must.HowMany[uint64](5, 40) {
		toml, lua := trial.Generate(seed)
		setups = append(setups, trial.Write(t, toml, lua))
	}
	for i, setup := range setups {
		for _, most := range []int{vm.MaxWork, 60_000, 1500} {
			want, wantWork := played(setup, 12, func(l *state.Layout) { l.Work.Most, l.Cache.Room = most, 0 })
			for _, room := range []int{state.CacheBytes, 20_000} {
				got, work := played(setup, 12, func(l *state.Layout) { l.Work.Most, l.Cache.Room = most, room })
				for n := range want {
					if got[n] != want[n] || work[n] != wantWork[n] {
						t.Fatalf("rules %d, limit %d, room %d: game %d takes %d steps\n%s\nand with no cache %d\n%s", i, most, room, n, work[n], got[n], wantWork[n], want[n])
					}
				}
			}
		}
	}
}

const tablesToml = `
[options]
waste = %d
[state.game]
kept = [3, 1, 2]
[formulas]
list = "[3, 1, 2, game.round]"
record = "{a: game.round, b: [1, 2], c: {d: 1}}"
echo = { takes = ["v"], is = "v" }
[modes.m]
entrants = 1
round = [{ each = "h" }]
max_rounds = 3
`

const tablesLua = `
function bot.q(_, choices, values)
  table.sort(choices)
  values.z, values.more = #values.t, { 1, { a = 2 } }
  local keys = 0
  for _ in pairs(values) do keys = keys + 1 end
  return choices[1 + keys %% #choices]
end
function hook.h(me)
  for _ = 1, options.waste do local _ = {} end
  local t, u = {}, { a = 1 }
%s
end`

// What can be done to the table T.
var tableDeeds = []string{
	"T = {}", "T = { 2, 1 }", "T = { a = 1, b = roll(me, 'd', 'd3') }", "T = { a = 1, b = nil, c = {} }", "T = { b = nil }",
	"T = rule.list()", "T = rule.record()", "T = { unpack(game.kept) }", "T = rule.echo({ v = T })", "t, u = u, t",
	"T.a = 5", "T.b = nil", "T.e = 'x'", "T.a_name_of_over_sixteen_bytes = 1", "T[1] = 9", "T[#T + 1] = 4", "T[#T] = nil",
	"for i = 1, 40 do T['k' .. i] = i end", "for _ = 1, 30 do local _ = T.a end",
	"table.sort(T)", "table.insert(T, 1, 7)", "table.remove(T)",
	"say('s', { n = #T, a = T.a, first = T[1], key = (next(T)), count = select('#', unpack(T)) })",
	"for k, v in pairs(T) do say('s', { k = k, v = v }) end",
	"say('s', { t = T })", "say('s', { t = T })", "say('s', { t = rule.echo({ v = T }) })",
	"say('s', { answer = ask(me, 'q', { 3, 2, 1 }, { t = T }) })",
	"say('s', { some = ask(me, 'several', { from = { 1, 2, 3 }, max = 2 }) })",
}

// A hook that first wastes every spare table gets only gopher-lua's own.
func TestSpareTablesAreLikeNewOnes(t *testing.T) {
	for seed := range must.HowMany[uint64](40, 600) {
		random, body := rand.New(rand.NewPCG(seed, 0)), ""
		for range 12 {
			body += strings.ReplaceAll(tableDeeds[random.IntN(len(tableDeeds))], "T", []string{"t", "u"}[random.IntN(2)]) + "\n"
		}
		play := func(waste int) []string {
			lua := fmt.Sprintf(tablesLua, body+"say('s', { t = t }) say('s', { u = u })")
			stories, _ := played(trial.Write(t, fmt.Sprintf(tablesToml, waste), lua), 2, func(*state.Layout) {})
			return stories
		}
		if got, want := fmt.Sprint(play(0)), fmt.Sprint(play(2000)); got != want {
			t.Fatalf("%s\ngives\n%s\nand with new tables\n%s", body, got, want)
		}
	}
}

func TestARowIsTheSameHoweverItIsReached(t *testing.T) {
	setup := trial.Write(t, `
[ranges.hits]
1-2 = { harm = 1 }
[formulas]
named = "tables.hits['1-2']"
found = "lookup('hits', 2)"
[modes.m]
entrants = 1
setup = ["h"]`, `function hook.h() assert(rule.named() == rule.found() and rule.found() == lookup("hits", 1)) end`)
	stories, _ := played(setup, 2, func(*state.Layout) {})
	for _, story := range stories {
		if !strings.HasPrefix(story, "<nil>") {
			t.Error(story)
		}
	}
}
