package vm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

const fields = `
[state.entrant]
n = 0
hand = { default = 0, secret = true }
total = { default = 0, keep = true }
[state.game]
pot = 0
`

// start returns a game between A, B and C, or the entrants given.
func start(t *testing.T, toml, lua string, entrants ...string) *vm.Game {
	t.Helper()
	files := fstest.MapFS{"ruleset.toml": {Data: []byte(toml)}, "scripts/x.lua": {Data: []byte(lua)}}
	rules, err := ruleset.Load(ruleset.Home{Name: "g", Files: files})
	must.Do(t, err)
	if entrants == nil {
		entrants = []string{"A", "B", "C"}
	}
	rows, err := entry.ParseArgs(entrants)
	must.Do(t, err)
	setup, err := entry.Setup(rules, "", rows)
	must.Do(t, err)
	lineup, err := setup.Lineup()
	must.Do(t, err)
	return lineup.Start(1, 0)
}

func mode(keys string) string { return fields + "[modes.m]\nentrants = \"1-9\"\n" + keys }

// said returns the events that a viewer hears, and the results.
func said(game *vm.Game, viewer vm.Viewer) string {
	var events []string
	for _, e := range game.Acts(viewer, 0) {
		switch e.Kind {
		case vm.Said:
			events = append(events, e.Label)
		case vm.Ended:
			events = append(events, fmt.Sprint("end", len(e.Value.(state.List))))
		}
	}
	return strings.Join(events, " ")
}

const hooks = `
function hook.name(me) say(me.name) end
function hook.all(...) local s = "" for _, p in ipairs { ... } do s = s .. p.name end say(s) end
function hook.round() say("r" .. game.round) end
function hook.add() game.pot = game.pot + 1 say("p" .. game.pot) end
function hook.wins(me) win(me) say("won") end
function hook.out(me) me.in_play = false end
function hook.foe(me, foe) if foe then say(me.name .. foe.name) else say(me.name) end end
function hook.grow(me) me.n = me.n + 1 me.total = me.total + 1 end
function hook.show(me) say(me.name .. me.n .. me.total) end
function hook.last(...) local all = { ... } win(all[#all]) end
function hook.picks(me) say(choose(me, "lone", { "x" })) say(choose(me, "pair", { "y", "z" })) end
function bot.lone() error("asked") end
function bot.pair() return "z" end
function hook.copy(me) local other = entrants[me.seat % #entrants + 1] me.n = other.n end
`

func TestSequence(t *testing.T) {
	for _, c := range []struct{ name, keys, entrants, want string }{
		{"rounds", `setup = "round"; round = "round"; max_rounds = 2; finish = "round"`, "A", "r0 r1 r2 r2 end0"},
		{"order, ties by entry", `setup = { each = "name", order = "me.n" }`, "A,n=1 B,n=2 C,n=1", "B A C end0"},
		{"order by a list", `setup = { each = "name", order = "[me.n, me.seat]" }`, "A,n=1 B,n=2 C,n=1", "B C A end0"},
		{"when for each", `setup = { each = "name", when = "me.seat != 2" }`, "A B C", "A C end0"},
		{"out of play", `setup = [{ each = "out", when = "me.seat == 1" }, { each = "foe" }, "all"]`, "A B C", "BC CB ABC end0"},
		{"teams", `setup = { each = "foe" }`, "A,team=x B,team=x C", "AC BC C end0"},
		{"repeat runs once at least", `setup = [{ repeat = "add", until = "true" }, { repeat = "add", until = "game.pot == 3" }]`, "A", "p1 p2 p3 end0"},
		{"a result abandons the steps", `round = [{ each = ["wins", "name"] }, "add"]; finish = "round"`, "A B", "won r1 end1"},
		{"a result in setup", `setup = ["wins", "add"]; round = "add"; finish = "round"`, "A", "won r0 end1"},
		{"finish runs on", `finish = ["wins", "add"]`, "A", "won p1 end1"},
		{"choose spares a lone choice", `setup = "picks"`, "A", "x z end0"},
		{"tied", `setup = { tied = ["all", { each = "name", when = "len(group) > 1" }], order = "me.n" }`, "A,n=1 B,n=2 C,n=1", "B AC A C end0"},
		{"together", `setup = [{ each = "copy", together = true }, { each = "show" }]`, "A,n=1 B,n=2 C,n=3", "A20 B30 C10 end0"},
		{
			"inner games", `setup = ["add", { play = "in", groups = "[take(entrants, 2), [entrants[1], entrants[3]]]", after = "all" }, { each = "show" }, "add"]
			[modes.in]; entrants = 2; round = ["add", { each = "grow" }, "last"]`,
			"A,n=5 B C", "p1 p1 end1 BA p1 end1 CA A62 B11 C11 p2 end0",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			game := start(t, mode(strings.ReplaceAll(c.keys, "; ", "\n")), hooks, strings.Fields(c.entrants)...)
			must.Do(t, game.Run())
			must.Print(t, said(game, vm.Public), c.want)
		})
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range []struct{ step, lua, want string }{
		{"", "me.nn = 1", `x.lua:2: entrant has no field "nn"; did you mean "n"?`},
		{"", "me.n = 1 / 2", "x.lua:2: n must be whole"},
		{"", "me.n = 'x'", `x.lua:2: n must be a whole number, not "x"`},
		{"", "me.n = 1 / me.n", "x.lua:2: "},
		{"", "game.round = 3", "x.lua:2: round is kept by the engine"},
		{"", "win(me) draw()", "x.lua:2: the game has a result already"},
		{"", "count = count + 1", "[state]"},
		{"", "seen[1] = true", "[state]"},
		{"", "hidden = 1", "[state]"},
		{"", "hook.x = function() end", "[state]"},
		{"", "table.sort(entrants, function(a, b) return a.seat > b.seat end)", "read-only"},
		{"", "say('x', { n = options.gaol })", "x.lua:2: options.gaol: there is no such name"},
		{"", "roll(me, 'd6')", "x.lua:2: argument 3 of roll must be dice"},
		{"", "ask(me, 'q', {})", `x.lua:2: the question "q" has 0 answers`},
		{"", "ask(me, 'peek', { 1 })", "x.lua:3: A's bot cannot read B.hand"},
		{"", "ask(me, 'write', { 1 })", "x.lua:4: a bot only looks"},
		{"", "ask(me, 'stray', { 1 })", "x.lua:5: bot.stray answered 2"},
		{"", "while true do end", "x.lua:2: the script is still running"},
		{`round = { each = "x", together = true }`, "game.pot = 1", "x.lua:2: in a together step"},
		{`round = "x"`, "", "ruleset.toml:8: modes.m has no result after 10000 rounds"},
		{`setup = { repeat = "x", until = "false" }`, "", "ruleset.toml:10: this repeat has run 10000 times"},
		{`setup = { run = "x", when = "game.pot" }`, "", "ruleset.toml:10: the formula gave 0"},
	} {
		if c.step == "" {
			c.step = `setup = { each = "x" }`
		}
		lua := "local count, seen = 0, {}\nfunction hook.x(me) " + c.lua + " end\n" +
			"function bot.peek() return entrants[2].hand end\nfunction bot.write(me) me.n = 1 end\nfunction bot.stray() return 2 end"
		if err := start(t, mode(c.step), lua).Run(); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s:\ngot  %v\nwant %s", c.step, c.lua, err, c.want)
		}
	}
}

func rolls(game *vm.Game, except string) (faces []string) {
	for _, e := range game.Log {
		if e.Kind == vm.Rolled && e.Label != except {
			faces = append(faces, fmt.Sprint(e.Who.ID, e.Label, e.Faces))
		}
	}
	return faces
}

func TestAnExtraRollMovesNoOtherDie(t *testing.T) {
	play := func(extra string) *vm.Game {
		game := start(t, mode("round = { each = \"x\" }\nmax_rounds = 20"),
			"function hook.x(me) roll(me, 'a', 'd100') "+extra+" roll(me, 'a', '3d6') roll(game, 'b', 'd20') end\n"+
				"function bot.q(me) return roll(me, 'a', 'd2') end")
		must.Do(t, game.Run())
		return game
	}
	plain := rolls(play(""), "")
	if len(slices.Compact(slices.Sorted(slices.Values(plain)))) < 100 {
		t.Fatalf("the dice hardly vary: %v", plain)
	}
	must.Print(t, rolls(play("roll(me, 'extra', '2d6') ask(me, 'q', { 1, 2 })"), "extra"), fmt.Sprint(plain))
}

func TestPairsGoesInTheOrderOfTheFile(t *testing.T) {
	keys := strings.Fields("zeta alpha mu k9 b a y x omega c d e f g h")
	toml := mode("setup = \"x\"\n[records.t]\n" + strings.Join(keys, " = { v = 1 }\n") + " = { v = 1 }")
	for range 100 {
		game := start(t, toml, "function hook.x() for key in pairs(tables.t) do say(key) end end")
		must.Do(t, game.Run())
		must.Print(t, said(game, vm.Public), strings.Join(keys, " ")+" end0")
	}
}

func waitForAnswers(_ *vm.Game, need *vm.Need) (state.Value, error) {
	if need.Kind == vm.Answered {
		return nil, vm.ErrWait
	}
	return nil, nil
}

func TestAWaitingHookIsPlainData(t *testing.T) {
	game := start(t, mode(`setup = "x"`), `function hook.x(me)
		me.n = me.n + 1 say("before") game.pot = roll(me, "a", "d1000")
		me.n = me.n + ask(me, "q", { min = 10, max = 20 }) say("between")
		me.n = me.n + ask(me, "q", { 100, 200 }) say("after") end`, "A")
	game.Source = waitForAnswers
	must.Do(t, game.Run())
	view := game.View(vm.Public)
	must.Print(t, view.Pieces[0].Fields.Get("n"), "1")
	if game.Answer(21) == nil {
		t.Error("21 was taken for 10 to 20")
	}
	other := game.Copy()
	for g, answers := range map[*vm.Game][]int{game: {10, 100}, other: {20, 200}} {
		for _, answer := range answers {
			must.Do(t, g.Answer(answer))
			must.Do(t, g.Run())
		}
		must.Print(t, g.View(vm.Public).Pieces[0].Fields.Get("n"), fmt.Sprint(1+answers[0]+answers[1]))
		must.Print(t, g.View(vm.Public).Game.Fields.Get("pot"), fmt.Sprint(view.Game.Fields.Get("pot")))
		must.Print(t, said(g, vm.Public), "before between after end0")
	}
}

func TestViewsKeepSecrets(t *testing.T) {
	game := start(t, mode(`setup = { each = "x" }`), `function hook.x(me)
		me.hand = roll(me, "deal", "d6") + ask(me, "q", { 1 })
		say("open") say("for" .. me.name, {}, me) say("audit", {}, referee) say("slip", {}, nil) end`, "A", "B")
	must.Do(t, game.Run())
	must.Print(t, said(game, vm.Public), "open open end0")
	must.Print(t, said(game, "B"), "open open forB end0")
	must.Print(t, said(game, vm.Referee), "open forA audit slip open forB audit slip end0")
	for viewer, want := range map[vm.Viewer]string{vm.Public: "false false false 0", "B": "false false true 2", vm.Referee: "true true true 6"} {
		view := game.View(viewer)
		raw := slices.DeleteFunc(view.Acts, func(e vm.Act) bool { return e.Kind == vm.Said || e.Kind == vm.Ended })
		must.Print(t, fmt.Sprint(view.Seed != nil, view.Pieces[0].Fields.Index("hand") >= 0, view.Pieces[1].Fields.Index("hand") >= 0, len(raw)), want)
	}
}

func TestTogetherHoldsBackUntilAllHaveAnswered(t *testing.T) {
	game := start(t, "[state.entrant]\nn = 0\n[modes.m]\nentrants = 2\nsetup = { each = \"x\", together = true }",
		`function hook.x(me) me.n = 1 say("asks" .. me.name) me.n = ask(me, "q", { 7 }) say("chose" .. me.name) end`, "A", "B")
	game.Source = waitForAnswers
	must.Do(t, game.Run())
	must.Do(t, game.Answer(7))
	must.Do(t, game.Run())
	must.Print(t, len(game.View(vm.Public).Acts), "0")
	must.Print(t, said(game, "B"), "asksB")
	for _, sheet := range game.View(vm.Public).Pieces {
		must.Print(t, sheet.Fields.Get("n"), "0")
	}
	must.Do(t, game.Answer(7))
	must.Do(t, game.Run())
	must.Print(t, said(game, vm.Public), "asksA choseA asksB choseB end0")
}
