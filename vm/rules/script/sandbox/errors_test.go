package sandbox

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestRuntimeErrors(t *testing.T) {
	for body, words := range map[string]string{
		`tostrng(1)`:                       "`tostrng` is nil, so it can't be called; did you mean `tostring`?",
		`return math.flor(1)`:              "did you mean `math.floor`?",
		`t.n()`:                            "`t.n` is not a function",
		`t:go()`:                           "`t.go` is nil",
		`t.no:go()`:                        "`t.no` is nil, so it has no fields",
		`return t.n + t.bonus`:             "`t.bonus` is nil, so it can't be used in arithmetic",
		`return t[1] * 2`:                  "`t[1]` is nil",
		`return 2 % t`:                     "`t` is a table",
		`return "1" + none`:                "`none` is nil",
		`return 1 + s`:                     "`s` is text",
		`return -none`:                     "`none` is nil",
		`return -t`:                        "`t` is not a number",
		`return #none`:                     "`none` is nil",
		`return #t.n`:                      "`t.n` is not a list or text",
		`return s .. 1 .. t.name`:          "`t.name` is nil, so it can't be joined",
		`return t.foe.wounds`:              "`t.foe` is nil, so it has no field `wounds`",
		`t.foe.wounds = 1`:                 "`t.foe` is nil, so it has no field `wounds`",
		`return none[t]`:                   "`none` is nil",
		`s.x = 1`:                          "`s` is text",
		`t[none] = 1`:                      "`none` is nil, so it can't be used as a key",
		`t[math.huge * 0] = 1`:             "nan",
		`return t.n > t.limit`:             "`t.limit` is nil, so it can't be compared",
		`return t.limit <= 1`:              "`t.limit` is nil",
		`return s >= t.n`:                  "`s` (text) can't be compared with `t.n` (a number)",
		`for i = 1, t.count do end`:        "`t.count` is nil",
		`for k, v in t do end`:             "write ipairs(t) or pairs(t)",
		`for k in ipairs(t.list) do end`:   "`t.list` is nil, so it can't be given to `ipairs`, which needs a table",
		`return s:rep(t)`:                  "`t` is a table",
		`return math.max()`:                "`math.max` needs a number",
		`return ("%s"):format(t)`:          "`t` is a table",
		`return ("5% off"):format()`:       "got none",
		`return ("%y"):format(1)`:          "can't read",
		`return table.concat{t}`:           "item 1 is a table",
		`table.sort{1, "a"}`:               "can't compare a number with text",
		`return 1 / 0`:                     "division by zero",
		`return 1 / (t.n - 1)`:             "division by zero",
		`return 1 % 0`:                     "division by zero",
		`return math.fmod(1, 0)`:           "division by zero",
		`return 0 ^ -1`:                    "division by zero",
		`return 2 ^ 0.3`:                   "whole power",
		`error("no 100% sure thing")`:      "no 100% sure thing",
		`error(t)`:                         "called `error`",
		`assert(false, "too few")`:         "too few",
		`return math.random(6)`:            "`math.random` isn't available; use roll",
		`print(1)`:                         "`print` isn't available; use say",
		`return os.time()`:                 "`os` isn't available",
		`io.write(1)`:                      "`io` isn't available",
		`pcall(error)`:                     "`pcall` isn't available",
		`require "x"`:                      "`require` isn't available",
		`loadstring("")`:                   "`loadstring` isn't available",
		`setmetatable(t, t)`:               "`setmetatable` isn't available",
		`return s:gsub("a", "b")`:          "`string.gsub` isn't available",
		`return string.match(s, "a")`:      "`string.match` isn't available",
		`local print print()`:              "`print` is nil",
		`string.rep = nil`:                 "`string` is read-only",
		`(function() error("x", 2) end)()`: "x",
	} {
		for _, opts := range []Options{{}, {Watch: true}} {
			_, err := evaluate("local t, s, none = {n = 1}, 'abc';\n"+body, opts)
			wantFault(t, err, 2, words)
		}
	}
}

func TestNothingLeaks(t *testing.T) {
	got, err := evaluate(`return tostring({})..tostring(type)..tostring(os==nil and math.random==nil and ("").__index==nil)`, Options{})
	if got != "tablefunctiontrue" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestSyntaxErrors(t *testing.T) {
	for _, c := range []struct {
		text  string
		line  int
		words string
	}{
		{"\nif a != b then end", 2, "write `~=`"},
		{"if a <> b then end", 1, "write `~=`"},
		{"if a => b then end", 1, "write `>=`"},
		{"if a && b then end", 1, "`and`"},
		{"if !a then end", 1, "`not`"},
		{"if a = b then end", 1, "write `==`"},
		{"x = 1\nme.wounds += 1", 2, "no `+=`"},
		{"x -= 1", 1, "x = x - 1"},
		{"x++", 1, "no `++`"},
		{"x = 7 // 2", 1, "math.floor"},
		{"x = 1\n// a note", 2, "-- to start a comment"},
		{"# a note", 1, "start one with --"},
		{"x = 1\nsay(“hit”)", 2, "curly quote"},
		{"x = 1 – 2", 1, "dash"},
		{"x =\u00a01", 1, "U+00A0"},
		{"agilità = 1", 1, "letters a to z"},
		{"roll(me, 2d6)", 1, `"2d6"`},
		{"x = 1e+", 1, "not a number"},
		{"x = 'abc\ny = 2", 1, "closing quote"},
		{"\n--[[ note\n\n", 2, "never closed"},
		{"function f()\n  if a\n    b()\n  end\nend", 2, "needs `then`"},
		{"for i = 1, 2\n  b()\nend", 1, "needs `do`"},
		{"function f()\n  if a then\n    b()\nend\n\nfunction g()\nend\n", 2, "no `end`"},
		{"\nfunction f()\n  b()\n", 2, "no `end`"},
		{"if a then\n  b()\nelse if c then\n  d()\nend", 3, "`elseif`"},
		{"if a then\nelif b then\nend", 2, "`elseif`"},
		{"f()\nend", 2, "nothing to close"},
		{"t = {\n  a = 1\n  b = 2\n}", 3, "missing comma"},
		{"f(1,\n", 1, "no `)`"},
		{"for i = 1, 2 do\n  continue\nend", 2, "no `continue`"},
		{"\ngoto done", 2, "no `goto`"},
		{"\nbreak", 2, "not inside a loop"},
		{"function f() return ... end", 1, "`...`"},
		{"\nfunction roll() end", 2, "`roll` is built in"},
		{"function f()\n  x, type = 1, 2\nend", 2, "`type` is built in"},
	} {
		_, err := Compile(Source{"rules.lua", c.text}, Options{Reserved: []string{"roll"}})
		wantFault(t, err, c.line, c.words)
	}
}

func TestDamagedSourceGetsAPlace(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	scraps := []string{"", "end ", "(", "'", "[[", "\r", "=", "--[=", "\xff", "..", " nil ", "then ", "\x00", "0x", "\n\r"}
	for seed := range uint64(*programs) {
		text := program(seed)
		cut := random.IntN(len(text) - 4)
		_, err := evaluate(text[:cut]+scraps[random.IntN(len(scraps))]+text[cut+random.IntN(4):], Options{})
		if err != nil && (!hasPlace(err) || strings.Contains(err.Error(), "internal") || strings.HasPrefix(err.Error(), "rules.lua: ")) {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}
