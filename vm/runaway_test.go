package vm_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"lanista/cmd/trial/must"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

var keepIn = flag.String("runaways", "", "also write each runaway into this `folder`, to try the commands on")

// A runaway is a ruleset whose every part stays inside its own limit.
type runaway struct {
	name     string
	toml     string // below the mode's keys
	round    string // the mode's steps, if not "go"
	lua      string // the body of hook.go
	entrants int
	files    map[string]string
	want     string
}

const (
	inLua    = `scripts/a.lua:\d+: `
	inTOML   = `ruleset.toml:\d+: .*`
	work     = "the rules have done too much work"
	logged   = "the game's rolls, events and changes hold over"
	bigBoard = "[board]\nshape = 'hexagon'\nradius = 50\n"
	slow     = "count(1..400, count(1..400, # < 0) > 0)"
	longList = "local t = {} for i = 1, 19000 do t[i] = me end "
)

func files(n int, name, text string) map[string]string {
	all := map[string]string{}
	for file := range strings.FieldsSeq(must.Lines(n, name)) {
		all[file] = text
	}
	return all
}

var inPlay = []runaway{
	{name: "loop", lua: "while true do end", want: inLua + "the script is still running"},
	{name: "rounds", lua: "", want: inTOML + "(no result after|too much work)"},
	{name: "repeat", round: `{ repeat = "go", until = "false" }`, want: inTOML + "this repeat has run"},
	{name: "steps", round: `{ repeat = { repeat = "go", until = "true" }, until = "false" }`, want: inTOML + "this repeat has run"},
	{name: "hooks", lua: "for i = 1, 150000 do local x = i % 7 end", want: inLua + work},
	{name: "tables", lua: "for i = 1, 30000 do local t = { [me] = i, {} } end", want: inLua + work},
	{name: "texts", lua: `local s = ("x"):rep(500000) for i = 1, 100 do local u = s:upper() end`, want: inLua + work},
	{name: "formats", lua: `for i = 1, 5000 do local s = ("%d %s"):format(i, i / 3) .. i / 7 end`, want: inLua + work},
	{name: "sorts", lua: `local t = {} for i = 1, 5000 do t[i] = i * 7919 % 5003 end table.sort(t)`, want: inLua + work},
	{name: "fields", lua: "for i = 1, 100000 do local x = me.n end", want: inLua + work},
	{name: "bots", lua: `for i = 1, 9000 do ask(me, "q", { 1, 2 }) end end function bot.q() for i = 1, 300000 do end`, want: inLua + work},
	{name: "formulas", toml: "[formulas]\nf = '" + slow + "'", lua: "for i = 1, 9000 do rule.f() end", want: inTOML + "formulas.f: " + work},
	{name: "small-formulas", toml: "[formulas]\nf = 'me.n + 1'", lua: "for i = 1, 50000 do rule.f(me) end", want: work},
	{name: "when", round: `{ run = "go", when = "` + slow + ` > 0" }`, want: inTOML + work},
	{name: "order", entrants: 1000, round: `{ each = "go", order = "` + slow + `" }`, want: inTOML + work},
	{name: "groups", round: `{ play = "inner", groups = "` + slow + ` > 0 ? [] : []" }`, toml: "[modes.inner]\nentrants = 2\ninner = true", want: inTOML + work},
	{name: "together", entrants: 1000, round: `{ each = "go", together = true, order = "me.seat" }`, want: work},
	{name: "foes", entrants: 1000, lua: "for i = 1, 100 do foes(me) end", want: inLua + work},
	{name: "inner", entrants: 1000, round: `{ play = "inner" }`, toml: "[modes.inner]\nentrants = 1000\ninner = true", want: inTOML + "(" + work + "|" + logged + ")"},
	{name: "concat", toml: "[records.r]\na = { l = [" + strings.Repeat("1,", 50_000) + "] }\n[formulas]\nf = 'let l = tables.r.a.l; concat(" + strings.Repeat("l,", 3000) + "l)'",
		lua: "rule.f()", want: inTOML + "it builds a list of more than"},
	{name: "reachable", toml: bigBoard, lua: "for i = 1, 5 do hex.reachable(hex.centre(), 999, { facing = 0 }) end", want: inLua + work},
	{name: "path", toml: bigBoard, lua: `for i = 1, 9000 do hex.path(hex.centre(), "A1") end`, want: inLua + work},
	{name: "walk", toml: bigBoard, lua: "me.at = hex.centre() for i = 1, 5 do hex.walk(me, 300, {}, 9, 20) end", want: inLua + work},
	{name: "ring", toml: bigBoard, lua: "for i = 1, 9000 do hex.ring(hex.centre(), 1000) end", want: inLua + work},
	{name: "hexes", lua: `local h = hex.step("A1", 2, game.round % 900) for i = 1, 9000 do hex.step(hex.step(h, 3, i % 999), 1, i % 997) end`, want: inLua + work},
	{name: "rolls", lua: `while true do roll(me, "r", "d6") end`, want: inLua + "(the script is still|the game has had)"},
	{name: "many-rolls", lua: `for i = 1, 1000 do roll(me, "r", "d6") end`, want: inLua + "the game has had"},
	{name: "big-rolls", lua: `for i = 1, 1000 do roll(me, "r", "1000d6kh500") end`, want: inLua + "(" + work + "|" + logged + ")"},
	{name: "bot-rolls", lua: `ask(me, "q", { 1 }) end function bot.q(me) for i = 1, 50000 do roll(me, "r", "1000d{1,2,2,2,2,2,2,2,2,2}!") end`, want: inLua + work},
	{name: "new-dice", lua: `ask(me, "q", { 1 }) end function bot.q(me) for i = 1, 9000 do roll(me, "r", "d{1..9000,5}+" .. i) end`, want: inLua + work},
	{name: "events", lua: `for i = 1, 1000 do say("e") end`, want: inLua + "the game has had"},
	{name: "long-events", lua: longList + `for i = 1, 9 do say("e", { who = t }) end`, want: inLua + logged},
	{name: "long-texts", lua: `local s = ("x"):rep(300000) for i = 1, 9 do say("e", { who = s }) end`, want: inLua + logged},
	{name: "long-keys", lua: `local s = ("x"):rep(300000) for i = 1, 9 do say("e", { [s] = 1 }) end`, want: inLua + logged},
	{name: "long-fields", lua: longList + "for i = 1, 9 do t[1] = i me.list = t end", want: inLua + logged},
	{name: "shared-data", toml: "[records.r]\n" + must.Lines(5000, "k@ = { a = 1 }"), lua: `local t = {} for i = 1, 19000 do t[i] = tables.r end say("e", { who = t })`, want: inLua + "this value is too large"},
	{name: "audience", entrants: 1000, lua: `for i = 1, 100 do say("e", {}, entrants) end`, want: inLua + work},
	{name: "long-messages", files: map[string]string{"lang/en.toml": "e = '" + strings.Repeat("{who} and ", 3000) + "'"},
		lua: `for i = 1, 1000 do say("e", { who = me }) end`, want: inLua + work},
}

var beforePlay = []runaway{
	{name: "entry-rules", entrants: 1000, toml: "[entry_rules.e]\nrequire = 'len(1..9999) > 0 && " + strings.Repeat("len(take(entrants, 1)) > 0 && ", 3) + "me.seat in reverse(reverse(1..9999)) && all(1..90, len(reverse(entrants)) > 0)'", want: inTOML + work},
	{name: "diamond", round: `"s0"`, toml: "[steps]\n" + must.Lines(60, `s@ = ["s$", { run = "s$", when = "`+strings.Repeat("1 + ", 150)+`1 > 0" }]`) + `s60 = "go"`, want: inTOML + "more than 20000 steps"},
	{name: "deep-steps", round: `"s0"`, toml: "[steps]\n" + must.Lines(15000, `s@ = "s$"`) + `s15000 = "go"`, want: inTOML + "stand inside one another"},
	{name: "modes", toml: must.Lines(5000, "[modes.m@]\nlike = 'm'"), want: inTOML + "more than 100 modes"},
	{name: "mode-circle", round: `{ play = "m" }`, want: inTOML + "leads back to m"},
	{name: "many-fields", toml: "[state.game]\n" + must.Lines(5000, "f@ = 0"), want: inTOML + "more than 1000 fields"},
	{name: "pools", toml: "[modes.m.pieces]\n" + must.Lines(5000, "p@ = 1000"), want: inTOML + "more than 20 sorts"},
	{name: "slots", toml: "[modes.m.pieces]\na = 1000\nb = 1000\n[state.a]\n" + must.Lines(900, "f@ = 0") + "[state.b]\n" + must.Lines(900, "f@ = 0"), want: inTOML + "use smaller pools"},
	{name: "slow-loads", files: files(400, "scripts/b@.lua", "for i = 1, 400000 do end"), want: `scripts/b\d+.lua:1: the scripts take over`},
	{name: "slow-compiles", files: files(100, "scripts/b@.lua", "local t = {\n"+must.Lines(4000, "'a@', @.5,")+"}"), want: `scripts/b\d+.lua:1: with this file`},
	{name: "many-files", files: files(2000, "tables/t@.toml", ""), want: `tables/t\d+.toml:1: .*more than 500 files`},
	{name: "options", toml: "[options]\n" + must.Lines(5000, "o@ = true"), want: inTOML + "more than 1000 options"},
	{name: "large-dice", toml: must.Lines(200, "[ranges.r@]\nroll = 'd1000000'\n'1+' = 1"), want: inTOML + "dice take too long to check"},
	{name: "large-file", files: map[string]string{"lang/en.toml": strings.Repeat("#\n", 3<<20)}, want: "lang/en.toml:1: .*more than 4 MB"},
	{name: "sparse", toml: "[matrix.m]\n" + must.Lines(2000, "k@ = { j@ = 1 }"), want: inTOML + "rows times its columns"},
	{name: "chapters", toml: must.Lines(3000, "[book.c@]"), want: inTOML + "more than 2000 chapters"},
	{name: "include", files: map[string]string{"ruleset.toml": `include = ["../x"]`}, want: inTOML + "nothing shared is called"},
}

func (r runaway) folder() fstest.MapFS {
	if r.round == "" {
		r.round = `"go"`
	}
	folder := fstest.MapFS{
		"ruleset.toml": {Data: fmt.Appendf(nil, `[state.entrant]
n = 0
list = []
at = { type = "hex" }
facing = { type = "facing" }
[modes.m]
entrants = %d
round = [%s]
%s
`, max(r.entrants, 2), r.round, r.toml)},
		"scripts/a.lua":     {Data: []byte("function hook.go(me)\n" + r.lua + "\nend\n")},
		"testdata/a.golden": {Data: []byte("lanista 1\nexpect game.over = true\n")},
	}
	for name, text := range r.files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return folder
}

// play leaves a game a twenty-fifth of its limits. If a cost went uncounted, the game would meet some other limit first.
func (r runaway) play() error {
	rules, err := ruleset.Load(ruleset.Home{Name: r.name, Files: r.folder()})
	if err != nil {
		return err
	}
	setup, err := entry.Setup(rules, "", nil)
	if err != nil {
		return err
	}
	lineup, err := setup.Lineup()
	if err != nil {
		return err
	}
	game := lineup.Start(1, 0)
	game.Leave(25)
	return game.Run()
}

func TestRunaways(t *testing.T) {
	for _, r := range append(inPlay, beforePlay...) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			if *keepIn != "" {
				if err := os.CopyFS(filepath.Join(*keepIn, r.name), r.folder()); err != nil {
					t.Fatal(err)
				}
			}
			got := fmt.Sprint(r.play())
			if !regexp.MustCompile(`^`+r.name+`/\S+:\d+: `).MatchString(got) || !regexp.MustCompile(r.want).MatchString(got) {
				t.Errorf("got %.300s\nwant %s", got, r.want)
			}
		})
	}
}
