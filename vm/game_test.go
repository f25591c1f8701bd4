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

// said returns the events that a viewer hears.
func said(game *vm.Game, viewer vm.Viewer) string {
	var events []string
	for _, e := range game.Acts(viewer, 0) {
		if e.Kind == vm.Said {
			events = append(events, e.Label)
		}
	}
	return strings.Join(events, " ")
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
		must.Print(t, said(game, vm.Public), strings.Join(keys, " "))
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
		must.Print(t, said(g, vm.Public), "before between after")
	}
}

func TestViewsKeepSecrets(t *testing.T) {
	game := start(t, mode(`setup = { each = "x" }`), `function hook.x(me)
		me.hand = roll(me, "deal", "d6") + ask(me, "q", { 1 })
		say("open") say("for" .. me.name, {}, me) say("audit", {}, referee) say("slip", {}, nil) end`, "A", "B")
	must.Do(t, game.Run())
	must.Print(t, said(game, vm.Public), "open open")
	must.Print(t, said(game, "B"), "open open forB")
	must.Print(t, said(game, vm.Referee), "open forA audit slip open forB audit slip")
	type sees struct {
		Seed, HandOfA, HandOfB bool
		RawActs                int
	}
	for viewer, want := range map[vm.Viewer]sees{
		vm.Public:  {},
		"B":        {HandOfB: true, RawActs: 2},
		vm.Referee: {Seed: true, HandOfA: true, HandOfB: true, RawActs: 6},
	} {
		view := game.View(viewer)
		raw := slices.DeleteFunc(view.Acts, func(e vm.Act) bool { return e.Kind == vm.Said || e.Kind == vm.Ended })
		must.Equal(t, sees{view.Seed != nil, view.Pieces[0].Fields.Index("hand") >= 0, view.Pieces[1].Fields.Index("hand") >= 0, len(raw)}, want)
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
	must.Print(t, said(game, vm.Public), "asksA choseA asksB choseB")
}
