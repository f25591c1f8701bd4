package toml

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm/fault"
	"lanista/vm/state"
)

func read(t testing.TB, name, text string) *Node {
	t.Helper()
	node, err := Parse(name, text)
	if err != nil {
		t.Fatal(err)
	}
	return node
}

func spell(n *Node) string { return Literal(n.Data("")) }

func fails(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, want := range words {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestValuesKeepTheirOrderAndKind(t *testing.T) {
	root := read(t, "f", `z = 1
a = [2.0, 0.5, true, 'x\y', [], {}, 0x10, 1_000]
"è\u0021".b = 1979-05-27
at = 07:32:00`)
	must.Equal(t, spell(root), `{ z = 1, a = [2, 0.5, true, "x\\y", [], { }, 16, 1000], "è!" = { b = "1979-05-27" }, at = "07:32:00" }`)
	must.Equal(t, root.Get("a").Items[0].Value, any(2))
	must.Equal(t, root.Get("z").Describe()+", "+root.Get("a").Describe()+", "+root.Describe(), "the number 1, a list, a table")
}

func TestNilNodeIsNothing(t *testing.T) {
	var n *Node
	for range n.All {
		t.Error("nothing has a key")
	}
	must.Equal(t, n.IsTable() || n.IsList() || n.At("a", "b") != nil || n.Data("") != nil, false)
	must.Equal(t, n.Describe(), "nothing")
}

// Each number in this file is the line that it stands on.
const lined = `a = 1 # a comment with [ { " in it
text = """
[not.a.header]
x = "" \
""""
b.c = 6
[modes.bout]
round = [
  { each = [9, { repeat = 9 },
    10], when = 10 },   # ]

  { each = { run = 12 } },
  { each = [[13], '#]'] },
]
[[entrants]]
n = 16
[entrants.kit]
n = 18
[[entrants]]
n = 20
kit = {
  n = 22,
}
`

func TestEveryNodeHasItsLine(t *testing.T) {
	for _, text := range []string{lined, "\uFEFF" + strings.ReplaceAll(lined, "\n", "\r\n")} {
		root, numbers := read(t, "f", text), 0
		var check func(n *Node)
		check = func(n *Node) {
			if line, ok := n.Value.(int); ok {
				numbers++
				must.Equal(t, n.Place, fault.Place{File: "f", Line: line})
			}
			for _, item := range n.Items {
				check(item)
			}
			for _, field := range n.All {
				check(field)
			}
		}
		check(root)
		must.Equal(t, numbers, 12)
		must.Equal(t, root.Get("entrants").Items[1].Place.Line, 19)
		must.Equal(t, root.Get("text").Value, any("[not.a.header]\nx = \"\" \""))
	}
}

func TestDataKnowsWhereItWasWritten(t *testing.T) {
	styles := read(t, "f", "[styles.gaul]\nattack = 3\nmove = 1").Get("styles").Data("records.styles")
	gaul := styles.(*state.Record).Get("gaul").(*state.Record)
	must.Equal(t, fmt.Sprint(gaul.Path, gaul.Places), "records.styles.gaul[f:2 f:3]")
}

var slips = map[string]string{
	"agilità = 3":                   `2: the key agilità has more than a-z, digits, _ and -; put it in quotes: "agilità"`,
	"[records.agilità]":             `in quotes: "agilità"`,
	"6+ = 1":                        `in quotes: "6+"`,
	"<=0 = 1":                       `in quotes: "<=0"`,
	"-1..1 = 1":                     `in quotes: "-1..1"`,
	"x = { long sword = 1 }":        `in quotes: "long sword"`,
	"x = 2d6":                       `2: 2d6 is not a number, true or false; put text, dice and ranges in quotes: "2d6"`,
	"x = [1,\n d6+1]":               `3: d6+1 is not a number`,
	"x = 1-5":                       `in quotes: "1-5"`,
	"x = a big hit # ouch":          `in quotes: "a big hit"`,
	"x = 01":                        `starts with a zero; write 1, or "01" if it is text`,
	"x = 1,5":                       `write 1.5 for a fraction`,
	"x = { a = 1,5 }":               `write a fraction with a point`,
	"x = .5":                        `write 0.5`,
	"x = −2":                        `write -2`,
	"x = 2,":                        `write 2`,
	"x = \"a\",":                    `stray ","`,
	"x = True":                      `write true`,
	"x = { a = FALSE }":             `write false`,
	"x = “hit, hard”":               `curly quotes`,
	"x = [‘a’]":                     `curly quotes`,
	"“6+” = 1":                      `curly quotes`,
	"x = \"hit”":                    `curly quotes do not count`,
	"x = \"hit\ny = 1":              `2: this text has no closing "`,
	`x = "say "hi" now"`:            `write a quote inside text as \"`,
	`x = "C:\Users\me"`:             `in a path use /`,
	`x = "C:\temp"`:                 `in a path use /`,
	`extends = "rules\new"`:         `in a path use /`,
	"x\u00a0= 1":                    `invisible space`,
	"x =":                           `a value is missing`,
	"My house rules":                `2: My house rules has no = after its key`,
	"x = [\"a\"\n\"b\"]":            `2: a comma or a ] is missing`,
	"x = [1,\n2,\n":                 `2: this [ is never closed`,
	"x = [1,\ny = 2":                `3: y = 2 stands where a value should`,
	"[a\nx = 1":                     `2: this header is not closed`,
	"x = 1\nx = 2":                  `3: x is defined twice, first at line 2`,
	"a.b = 1\na = 2":                `3: a is defined twice, first as a table at line 2`,
	"a = 2\na.b = 1":                `put it in quotes: "a.b"`,
	"[a.b]\nc = 1\n[a]\nb = 2":      `5: a.b is defined twice`,
	"x = [{ a.b = 1, a = 2 }]":      `x.a is defined twice`,
	"x = { a = [1], a = [2] }":      `x.a is defined twice`,
	"x = { a = 1 }\nx.b = 2":        `add the key between those braces`,
	"[a]\n[b]\n[a]":                 `4: a is defined twice; delete this heading, and put what is below it under the one at line 2`,
	"x = 9007199254740993":          `not a usable number`,
	"x = [1,\n-inf]":                `3: -inf is not a usable number`,
	"x = nan":                       `not a usable number`,
	"x = 1__0":                      `2: this is not valid TOML`,
	"house_rule = \"yes\"":          `write true or false`,
	"a = 2d6\nb = True\nc = 1\n6+=": "f:2: 2d6 is not a number, true or false; put text, dice and ranges in quotes: \"2d6\"\nf:3: True",
}

func TestSlipsGetPlainHints(t *testing.T) {
	for text, want := range slips {
		_, err := Parse("f", "# rules\n"+text)
		fails(t, err, want)
	}
}

func TestLimitsComeBeforeTheLibrary(t *testing.T) {
	const n = 100_000
	for text, want := range map[string]string{
		"a = " + strings.Repeat("{a=", n):          "nested more than",
		"a = " + strings.Repeat("[", n):            "nested more than",
		strings.Repeat("a.", n) + "a = 1":          "nested more than",
		"[" + strings.Repeat("a.", n) + "a]":       "nested more than",
		"a = " + strings.Repeat("{a.a.a.a=", 20):   "nested more than",
		"[" + strings.Repeat("a", n) + "]":         "longer than",
		"a = [" + strings.Repeat("[],", MaxValues): "more than 250000 values",
	} {
		_, err := Parse("f", text)
		fails(t, err, "f:1: ", want)
	}
}

func TestHouseRulesMarkAllBelow(t *testing.T) {
	root := read(t, "f", "[a]\nx = [{ y = 1 }]\nhouse_rule = true\n[b]\nc = { house_rule = true }\nd = { house_rule = false }")
	must.Equal(t, spell(root), "{ a = { x = [{ y = 1 }] }, b = { c = { }, d = { } } }")
	must.Equal(t, root.At("a", "x").Items[0].Get("y").House && root.Get("a").House && root.At("b", "c").House, true)
	must.Equal(t, root.House || root.Get("b").House || root.At("b", "d").House, false)
}

func TestParseValue(t *testing.T) {
	for text, want := range map[string]string{
		"3": "3", "-0.5": "-0.5", "true": "true", `"3"`: `"3"`, `[1, "a"]`: `[1, "a"]`, "{a=1}": "{ a = 1 }",
		"2d6": `"2d6"`, "": `""`, "inf": `"inf"`, "1,5": `"1,5"`, "3 # of them": `"3 # of them"`, "1\nb = 2": `"1\nb = 2"`,
	} {
		got := Literal(text) // what is not one value is taken as plain text
		if node, err := parseValue(text, fault.Place{}); err == nil {
			got = Literal(node.Data(""))
		}
		must.Equal(t, got, want)
	}
}

func TestLiteralsReadBack(t *testing.T) {
	for _, text := range []string{"", "a b", `C:\temp`, "C:\temp", "\a\x1b\x7f\r\n\"'", "è€\u202e", "a.b"} {
		root := read(t, "f", Key(text)+" = "+Literal(state.List{text, 1e-7}))
		must.Equal(t, state.Equal(root.Get(text).Data(""), state.List{text, 1e-7}), true)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(lined)
	for text := range slips {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		root, err := Parse("f", text)
		if err != nil {
			must.Equal(t, errors.As(err, new(*fault.Fault)), true)
			return
		}
		var again strings.Builder
		for key, node := range root.All {
			fmt.Fprintf(&again, "%s = %s\n", Key(key), spell(node))
		}
		if back, err := Parse("f", again.String()); err == nil {
			must.Equal(t, spell(back), spell(root))
		}
		before := spell(root)
		_, _ = Merge(root, root)
		must.Equal(t, spell(root), before)
	})
}
