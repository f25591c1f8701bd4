package formula

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"lanista/vm"
)

var loadFaults = map[string]string{
	"7 // 2": "floor(a / b)", "me.wounds = 2": "write ==", "1 ~= 2": "write !=", "1 => 2": "write >=",
	"d6 + 1": "roll no dice", "2d6": "roll no dice", "d%": "roll no dice", "roll('d6')": "roll no dice",
	"“a”": "straight quotes", "1,5": "with a point", "1 +": "ends too soon", " ": "is empty", "#entrants": "len(list)",
	"if true then 1 else 2 end": "CONDITION ? A : B", "'a' .. 'b'": "join texts with +", "1; 2": "one expression",
	"1 == 1 == 1": "cannot follow", "1 < 2 == 2": "cannot follow", "nil ?: 1": "a ?? b", "nil ?? 1 + 2": "add brackets",
	"atack": `did you mean "attack"?`, "wounds": "me.wounds?", "goal": "options.goal?", "me.kind == net": "put text in quotes",
	"flor(1)": `did you mean "floor"?`, "now()": "unknown function", "keys(tables)": "unknown function",
	"values(tables)": "unknown function", "$env": "unknown name", "'a' matches 'b'": "no matches", "me.name.upper()": "cannot be called",
	"floor(1, 2)": "write floor(x)", "all(entrants)": "argument is missing", "grade(5)": "wrong arguments",
	"attack(me, me, me, me)": "wrong arguments", "grade({rol: 5})": `did you mean "roll"?`, "count(entrants)": "len(list)",
	"me.wonds": `me.wonds: no such field; did you mean "wounds"?`, "foe?.wonds ?? 0": `"wounds"?`, "me.master.wonds": `"wounds"?`,
	"any(entrants, .wonds > 0)": `.wonds: no such field`, "first(standing).wonds": `"wounds"?`, "map(me.pets, .hungr)": `"hunger"?`,
	"map(chunk(group, 2), #[1].wonds)": `"wounds"?`, "let x = foe; x.wonds": `"wounds"?`, "entrants.wounds": "a list has no fields",
	"game.rond": `"round"?`, "options.gaol ?? 1": `no such option; did you mean "goal"?`, "tables.styls": `"styles"?`,
	"tables.styles.swod.attack": `tables.styles.swod: no such key; did you mean "sword"?`, "tables.styles[me.kind].atack": `"attack"?`,
	"lookup('dye', 1)": `"die"?`, "hex.cont(1)": `"count"?`, "pieces.loin": `"lion"?`, "base + 1": "replaces none",
	"entrants[0]": "count from 1", "1 ? 2 : 3": "x > 0", "'2' * 2": "without quotes", "(1 < 2) + 1": "? 1 : 0",
	"sortBy([1], #, 'down')": `"desc"`, "{a: 1, a: 2}": "twice", "let me = 1; 2": "already has a meaning", "1e99": "too large",
	strings.Repeat("(", 20000):       "longer than 10000",
	strings.Repeat("- ", 300) + "1":  "operations deep",
	strings.Repeat("1+", 3000) + "1": "operations deep",
}

func TestFaultsWhenLoading(t *testing.T) {
	set := testSet(t)
	for text, words := range loadFaults {
		_, err := set.Compile(Source{text, line(9)})
		wantFault(t, text, err, words)
	}
}

func TestAllFaultsComeAtOnceAndTheRestWorks(t *testing.T) {
	modifiers := melee()
	modifiers.Terms[0].When.Text, modifiers.Terms[2].Add.Text = "me.sheld", "true"
	set, err := NewSet([]Definition{
		def("a", "b + 1"), def("b", "a(foe)"), def("wounds", "wounds"), def("good", "2"), def("good", "3"), def("foe", "1"), modifiers,
	}, testScope())
	want := `rules.toml:1: formulas.good: formulas.good (rules.toml:1) has the same name; rename one of them
rules.toml:1: formulas.foe: foe already has a meaning in formulas; choose another name
rules.toml:1: formulas.b: it depends on itself (a -> b -> a); break the circle
rules.toml:1: formulas.wounds: it depends on itself (wounds -> wounds); write me.wounds for the field
rules.toml:11: modifiers.melee.shield: me.sheld: no such field; did you mean "shield"?
rules.toml:13: modifiers.melee.hurt: a condition stands where a number is needed; write CONDITION ? 1 : 0`
	if fmt.Sprint(err) != want {
		t.Errorf("got\n%v\nwant\n%s", err, want)
	}
	if got, err := set.Get("good").Eval(vm.Call{}); got != 2 {
		t.Errorf("good = %v, %v", got, err)
	}
	_, err = set.Get("a").Eval(duel(t))
	wantFault(t, "a circle", err, "depends on itself")
	if want := []string{"a", "b", "wounds", "good", "melee"}; !slices.Equal(set.Names(), want) || set.Get("foe") != nil {
		t.Errorf("names are %v", set.Names())
	}
}

func replacing(parent Definition, text string) Definition {
	child := def(parent.Name, text)
	child.Base = &parent
	return child
}

func TestBase(t *testing.T) {
	set := load(t, replacing(replacing(def("a", "me.attack"), "base + 1"), "base * 10 + base(foe)"),
		replacing(def("b", "options.removed"), "7"), replacing(melee(), "base * 2"))
	for name, want := range map[string]int{"a": 64, "b": 7, "melee": -2} {
		if got, err := set.Get(name).Eval(duel(t)); got != want {
			t.Errorf("%s = %v, %v; want %d", name, got, err, want)
		}
	}
	_, err := NewSet([]Definition{replacing(def("a", "1"), "a + 1")}, testScope())
	wantFault(t, "its own name", err, "write base")
}

func TestFormulasShadowTheLesserNames(t *testing.T) {
	set := load(t, def("group", "1"), def("pieces", "{lion: 2}"), def("hex", "3"))
	if got, err := eval(set, vm.Call{}, "group + pieces.lion + hex"); got != 6 {
		t.Errorf("got %v, %v", got, err)
	}
}

func ladder(rungs int, text string) []Definition {
	defs := []Definition{def("f0", "0")}
	for i := 1; i < rungs; i++ {
		defs = append(defs, def(fmt.Sprint("f", i), fmt.Sprintf(text, i-1)))
	}
	return defs
}

func TestFormulasThatUseOneAnotherTooMuch(t *testing.T) {
	f := load(t, ladder(60, "f%d + f%[1]d")...).Get("f59")
	_, err := f.Eval(vm.Call{})
	wantFault(t, "doubling", err, "steps")
	_, err = f.Explain(vm.Call{})
	wantFault(t, "doubling, explained", err, "steps")

	load(t, ladder(MaxChain, "f%d")...)
	long := ladder(MaxChain+1, "f%d")
	for range 2 {
		_, err = NewSet(long, testScope())
		wantFault(t, "a long chain", err, "in a row")
		slices.Reverse(long)
	}
}

func TestNestedChainedComparisonsCompileOnce(t *testing.T) {
	text := strings.Repeat("(0 < ", 60) + "1" + strings.Repeat(" < 2 ? 1 : 0)", 60)
	if got, err := eval(testSet(t), vm.Call{}, text); got != 1 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestMentions(t *testing.T) {
	parent := def("a", "options.goal + b + me.wounds")
	set := load(t, replacing(parent, "base + lookup('die', me.wounds) + tables.styles[me.kind == 'net' ? 'net' : 'sword'].attack"), def("b", "game.round"))
	want := Mentions{
		Fields: []string{"attack", "kind", "wounds"}, Formulas: []string{"b"}, Tables: []string{"die", "styles"},
		Options: []string{"goal"}, Strings: []string{"die", "net", "sword"},
	}
	if got := set.Get("a").Mentions(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
