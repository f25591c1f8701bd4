package toml

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm/fault"
)

var flag = fault.Place{File: "--set"}

// variant merges, and checks that neither side changed.
func variant(t *testing.T, parentText, childText string) (*Node, error) {
	t.Helper()
	parent, child := read(t, "parent", parentText), read(t, "child", childText)
	before := spell(parent) + spell(child)
	merged, err := Merge(parent, child)
	must.Equal(t, spell(parent)+spell(child), before)
	return merged, err
}

func TestJoin(t *testing.T) {
	a, err := Join(nil, read(t, "a", "[t]\nx = 1\ny = 2"))
	must.Equal(t, err, nil)
	joined, err := Join(a, read(t, "b", "house_rule = true\n[t]\nx = 3\ny.k = 4\nz = 5"))
	fails(t, err, "b:3: t.x is defined twice, first at a:2", "b:4: t.y is defined twice, first at a:3")
	must.Equal(t, spell(joined), "{ t = { x = 1, y = 2, z = 5 } }")
	must.Equal(t, spell(a), "{ t = { x = 1, y = 2 } }")
	must.Equal(t, fmt.Sprint(joined.House, joined.Get("t").House, joined.At("t", "x").House, joined.At("t", "z").House), "false false false true")
}

func TestTablesMergeAndTheRestReplaces(t *testing.T) {
	merged, err := variant(t, "gaul = { attack = 1, move = 2, kit = [1, 2] }", "house_rule = true\ngaul = { kit = [3], attack = 6, drop = 1 }")
	must.Equal(t, err, nil)
	must.Equal(t, spell(merged), "{ gaul = { attack = 6, move = 2, kit = [3], drop = 1 } }")
	attack, move := merged.At("gaul", "attack"), merged.At("gaul", "move")
	must.Equal(t, fmt.Sprint(attack.Place, attack.House, attack.Replaced.Value, attack.Replaced.Place), "child:2 true 1 parent:1")
	must.Equal(t, move.House || move.Replaced != nil || merged.Get("gaul").House, false)
}

func TestRowsTakeOverTheirNumbers(t *testing.T) {
	const parent = "[ranges.r]\nroll = 'd10'\n'<=1' = 'a'\n2-6 = { x = 1, y = 2 }\n'7+' = 'c'"
	for child, want := range map[string]string{
		"4 = 'n'":                 `"<=1" = "a", 2-3 = { x = 1, y = 2 }, 4 = "n", 5-6 = { x = 1, y = 2 }, "7+" = "c"`,
		"0-8 = 'n'":               `"<=-1" = "a", 0-8 = "n", "9+" = "c"`,
		"'02-06' = { y = 3 }":     `"<=1" = "a", 02-06 = { x = 1, y = 3 }, "7+" = "c"`,
		"'2+' = { x = 0, y = 3 }": `"<=1" = "a", "2+" = { x = 0, y = 3 }`,
	} {
		merged, err := variant(t, parent, "[ranges.r]\n"+child)
		must.Equal(t, err, nil)
		must.Equal(t, spell(merged.At("ranges", "r")), `{ roll = "d10", `+want+" }")
	}
	merged, _ := variant(t, parent, "[ranges.r]\n4 = 'n'")
	must.Equal(t, merged.At("ranges", "r", "5-6").Place.String(), "parent:4")
	must.Equal(t, merged.At("ranges", "r", "4").Replaced.Place.String(), "parent:4")
}

func TestEachNumberGetsTheVariantsRowOrElseTheParents(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var want [30]string
		rows := func(name string, skip int) string {
			text := "[ranges.r]\n"
			for low, high := 0, 0; low < len(want); low = high + 1 {
				if high = min(low+random.IntN(6), len(want)-1); random.IntN(3) >= skip {
					text += fmt.Sprintf("%d-%d = '%s%[1]d'\n", low, high, name)
					for n := low; n <= high; n++ {
						want[n] = fmt.Sprint(name, low)
					}
				}
			}
			return text
		}
		merged, _ := variant(t, rows("p", 0), rows("c", 2))
		ranges, err := NewRanges("r", merged.At("ranges", "r"))
		must.Equal(t, err, nil)
		for n := range want {
			row, _ := ranges.Find(n)
			must.Equal(t, row.Value, any(want[n]))
		}
	}
}

const steps = `r = ["a", { each = "b" }, { run = ["c", { each = { repeat = "d" } }] }]`

func TestListEdits(t *testing.T) {
	const last = `{ run = ["c", { each = { repeat = "d" } }] }`
	for _, c := range [][3]string{
		{steps, `r = { append = ["y"], prepend = "x" }`, `["x", "a", { each = "b" }, ` + last + `, "y"]`},
		{steps, `r = { insert = ["x", "y"], after = "b" }`, `["a", { each = "b" }, "x", "y", ` + last + `]`},
		{steps, `r = { insert = { each = "x" }, before = "c", drop = ["a", "b"] }`, `[{ run = [{ each = "x" }, "c", { each = { repeat = "d" } }] }]`},
		{steps, `r = { insert = "x", before = "d", drop = ["b", "c"] }`, `["a", { run = [{ each = ["x", { repeat = "d" }] }] }]`},
		{`r = ["a", "b"]`, `r = { insert = "x", before = "a", drop = ["a"] }`, `["x", "b"]`},
		{`r = ["a", "b"]`, `r = { insert = "a", after = "b", drop = ["a"] }`, `["b", "a"]`},
		{`r = ["a"]`, `r = [{ append = ["b"] }, { insert = "x", before = "b" }]`, `["a", "x", "b"]`},
		{`r = [1]`, `r.drop = [1]`, `[]`},
		{`r = "a"`, `r.append = ["b"]`, `["a", "b"]`},
		{`r = { each = "a" }`, `r.append = ["b"]`, `[{ each = "a" }, "b"]`},
		{``, `r.new.append = ["b"]`, `{ new = ["b"] }`},
		{``, `r = { drop = 2 }`, `{ drop = 2 }`},
		{steps, `r = { play = "bout", after = "a" }`, `{ play = "bout", after = "a" }`},
		{steps, `r = []`, `[]`},
	} {
		merged, err := variant(t, c[0], c[1])
		must.Equal(t, err, nil)
		must.Equal(t, spell(merged.Get("r")), c[2])
	}
}

func TestBadListEdits(t *testing.T) {
	for child, want := range map[string]string{
		`r = { drop = ["stirke"] }`:            `child:1: r: the parent's list has no "stirke"; did you mean "strike"?`,
		`r = { insert = "x", after = "rest" }`: `"rest" is in the parent's list 2 times (parent:1 and parent:2)`,
		`r = { insert = "x" }`:                 `insert needs one place`,
		`r = { append = "x", after = "rest" }`: `go only with insert`,
		`r = { apend = ["x"] }`:                `did you mean "append"?`,
		`r = { insert = "x", befor = "rest" }`: `did you mean "before"?`,
		`r = ["x", { append = ["y"] }]`:        `mixes edits with ordinary items`,
		`r = { drop = [{ each = "rest" }] }`:   `a table cannot name an item`,
		`q = { insert = "x", after = "rest" }`: `the parent has no list here`,
	} {
		_, err := variant(t, "r = ['rest', 'strike',\n{ each = ['rest'] }]", child)
		fails(t, err, want)
	}
}

const rules = `kit = ["net"]
[records.styles]
gaul = { attack = 1, damage = "d6" }
[ranges.r]
"-1..1" = { x = 1 }
"02-06" = "d6"`

func TestRemove(t *testing.T) {
	root := read(t, "f", rules)
	before := spell(root)
	for path, gone := range map[string][]string{
		"records.styles.gaul": {"records", "styles", "gaul"},
		"ranges.r.2-6":        {"ranges", "r", "02-06"},
		"ranges.r.-1..1":      {"ranges", "r", "-1..1"},
		`ranges.r."-1..1".x`:  {"ranges", "r", "-1..1", "x"},
	} {
		rest, err := Remove(root, path, flag)
		must.Equal(t, err, nil)
		must.Equal(t, rest.At(gone...) == nil && rest.At(gone[:len(gone)-1]...).IsTable(), true)
	}
	for path, want := range map[string]string{
		"records.styles.gual": `--set: records.styles.gual: there is no "gual"; did you mean "gaul"?`,
		"kit.net":             "kit is a list", "": "there is no", "ranges.r.3": `there is no "3"`,
	} {
		_, err := Remove(root, path, flag)
		fails(t, err, want)
	}
	must.Equal(t, spell(root), before)
}

func TestSet(t *testing.T) {
	root := read(t, "f", rules)
	for _, c := range [][3]string{
		{"records.styles.gaul.attack", "3", "attack = 3,"},
		{"records.styles.gaul.damage", "3", `damage = "3"`},
		{"records.styles.gaul.damage", `"2d6"`, `damage = "2d6"`},
		{"records.styles.gaul.damage", `"a" == me.kind`, `damage = "\"a\" == me.kind"`},
		{"records.styles.gaul", "{ attack = 2 }", `{ attack = 2, damage = "d6" }`},
		{"ranges.r.6+", "4", `2-5 = "d6", "6+" = "4"`},
		{"ranges.r.9", "4", `9 = 4`},
		{"ranges.r.-1..1.x", "4", `"-1..1" = { x = 4 }`},
		{"kit", `{ append = ["axe"] }`, `["net", "axe"]`},
	} {
		set, err := Set(root, c[0], c[1], flag)
		must.Equal(t, err, nil)
		fails(t, fmt.Errorf("%s", spell(set)), c[2])
	}
	set, _ := Set(root, "records.styles.gaul.attack", "3", flag)
	attack := set.At("records", "styles", "gaul", "attack")
	must.Equal(t, fmt.Sprint(attack.Place, attack.Replaced.Place), "--set f:3")
	_, err := Set(root, "records.styles.gaul.atack", "3", flag)
	fails(t, err, `did you mean "attack"?`)
	_, err = Set(root, "kit", "[net, axe]", flag)
	fails(t, err, `in quotes: "axe"`)
}
