package formula

import (
	"errors"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/state"
)

type list = state.List

var values = map[string]state.Value{
	"-7 % 2": 1, "7 % -2": -1, "5.5 % -2": -0.5, "6 / 2": 3, "0.5 + 0.5": 1, "2.0": 2, "-0.0": 0, "1 == 1.0": true,
	"2 ** -1": 0.5, "-2 ** 2": -4, "2 ^ 3 ^ 2": 512, "0.1 * 10 - 1": 0, "5000 * -3": -15000,
	"round(2.5)": 3, "round(0.49999999999999994)": 0, "int(-2.7)": -2, "ceil(2.1)": 3, "abs(-3)": 3, "max([1, 4.5])": 4.5,
	"1 < 3 < 2": false, "3 < 2 < 1 / 0": false, "'a' < 'b'": true, "(1 == 2) == false": true, "1 < 2 && 2 >= 2": true,
	"!nil": true, "nil || true": true, "false && 1 / 0 > 0": false, "false ?? 1": false,
	"if false { 1 } else if true { 'b' } else { 3 }": "b", "'a//b'": "a//b", "len('città')": 5,
	"let a = 1; let b = (let a = 5; a + 1); a * 10 + b": 16, "[1, [2]] == [1, [2]]": true, "3..1": list{},
	"me.attack + foe.attack": 8, "me.master.name": "Bob", "foe.master?.name": nil, "foe.master.seat ?? 9": 9, "me['wounds']": 2,
	"me.hunger ?? 0": 0, "game.round": 7, "options.goal": 100, "tables.costs[1 + 2]": 30,
	"tables.matchups[me.kind][foe.kind]": -2, "tables.matchups[foe.kind][me.kind] ?? 0": 0,
	"tables.matchups[foe.kind]?.[me.kind]": nil, "tables.styles.gaul ?? tables.styles.celt ?? 1": 1, "[1][2] ?? 0": 0,
	"me.kind in tables.styles": true, "3 in tables.costs": true, "'x' not in ['x']": false, "foe in entrants": true,
	"entrants[2]": bob, "group": list{ann, bob, cy}, "foes(me)": list{bob}, "map(pieces.lion, .hunger)": list{7},
	"attack": 4, "attack(foe) * 10 + attack": 24, "edge(foe)": -2, "edge(foe, foe)": 0, "edge(me, nil)": 2,
	"grade({roll: 5})": 11, "grade(foe, me, {roll: 5})": 12, "map(standing, attack(#))": list{4, 2},
	"count + round + round(0.5) + count([true, nil])": 85, "duration(foe)": 2, "melee": -1, "melee(foe)": 0,
	"lookup('die', 2)": 20, "hex.count(me, 1)": 2, "first([])": nil, "last(1..3)": 3, "take([1], 5)": list{1}, "sum([])": 0,
	"any([], # > 0)": false, "none(1..2, # > 2)": true, "one(1..3, # > 1)": false, "all(1..3, # < 3)": false,
	"find(1..2, # > 2)": nil, "findIndex(1..2, # > 2)": nil, "sortBy(entrants, .kind)": list{ann, cy, bob},
	"groupBy(entrants, .kind)": list{list{ann, cy}, list{bob}}, "map([{x: 1}], .x)": list{1},
	"sortBy(1..40, # % 2, 'desc') == concat(filter(1..40, # % 2 == 1), filter(1..40, # % 2 == 0))": true,
	"map(entrants, let a = #; count(entrants, .attack < a.attack))":                                list{1, 0, 1},
}

func TestValues(t *testing.T) {
	set, call := testSet(t), duel(t)
	for text, want := range values {
		if got, err := eval(set, call, text); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s = %#v, %v; want %#v", text, got, err, want)
		}
	}
}

func TestTheManualsExamples(t *testing.T) {
	page, err := os.ReadFile("../../../docs/formulas.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\| `([^`]+)` \\| `([^`]+)` \\|").FindAllStringSubmatch(string(page), -1)
	if len(rows) < 30 {
		t.Fatalf("found only %d examples", len(rows))
	}
	for _, row := range rows {
		got, err := eval(testSet(t), vm.Call{}, row[1])
		if err != nil || state.Format(got) != strings.Replace(row[2], "nil", "nothing", 1) {
			t.Errorf("%s = %v, %v; the manual says %s", row[1], got, err, row[2])
		}
	}
	for name := range functions {
		if !regexp.MustCompile("[`(]" + name + "[`(]").Match(page) {
			t.Errorf("the manual lacks %s", name)
		}
	}
}

var runFaults = map[string]string{
	"1 / 0": "division by zero", "1 % foe.wounds": "as foe.wounds is 0", "0 ** -1": "division by zero",
	"8 ** 0.3": "a whole power", "(-4) ** 0.5": "no square root", "9 ** 999999999999": "too large", "2 ** 52 + 2 ** 52 + 1": "too large",
	"me.wounds ? 1 : 0": "me.wounds is 2, not true or false; compare it", "me.shield + 1": "write CONDITION ? 1 : 0",
	"foe.master + 1": "foe.master is nothing, not a number", "me.wounds + foe.master": "foe.master is nothing",
	"me.wounds < foe.master": "foe.master is nothing", "foe.master.seat": "foe.master is nothing, not a piece",
	"me.kind + me.wounds": "me.wounds is 2, not text", "me.hunger": `entrant has no field "hunger"`,
	"tables.styles['swo' + 'd']":                `records.styles has no "swod"; did you mean "sword"?`,
	"tables.matchups[me.kind][me.kind]":         `matrix.matchups.net has no "net"`,
	"[1][tables.costs[4]] ?? 0":                 `records.costs has no "4"`,
	"[1][0] ?? 1":                               "lists count from 1",
	"entrants[4]":                               "entrants has no item 4",
	"grade":                                     "formulas.grade: it takes roll, which was not given",
	"attack(foe.master)":                        "foe.master is nothing, not a piece",
	"attack(me, foe, me)":                       "not a record of values",
	"lookup('die', 7)":                          "no row covers it",
	"lookup('die', 1.5)":                        "a whole number",
	"min([])":                                   "an empty list",
	"clamp(1, 6, 2)":                            "is above its highest",
	"chunk([1], 0)":                             "give 1 or more",
	"take([1], -1)":                             "give 0 or more",
	"1 in me.kind":                              "not a list",
	"sortBy(entrants, .shield)":                 ".shield is",
	"1..1000000000000":                          "more than 10000 items",
	"map(1..5000, 1..3)":                        "more than 10000 items",
	"all(1..999, all(1..999, all(1..9, !nil)))": "more than 1000000 steps",
	"let a = [me];" + strings.Repeat("let a = [a, a];", 60) + "a == a":    "more than 10000 items",
	"let a = {x: 1};" + strings.Repeat("let a = {x: a, y: a};", 60) + "a": "more than 10000 items",
	"let a = [1];" + strings.Repeat("let a = concat(a, a);", 60) + "a":    "more than 10000 items",
	"let a = 'x';" + strings.Repeat("let a = a + a;", 60) + "a":           "more than 1000000 steps",
}

func TestFaultsInPlay(t *testing.T) {
	set, call := testSet(t), duel(t)
	for text, words := range runFaults {
		f, err := set.Compile(Source{text, line(9)})
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		_, err = f.Eval(call)
		wantFault(t, text, err, words)
	}
}

func TestWhatACallGives(t *testing.T) {
	set, call := testSet(t), duel(t)
	call.Foe, call.Group, call.Values = cy, list{bob}, data("", 0, "attack", 9, "roll", 1)
	got, err := eval(set, call, "[foe, group, attack, grade, grade(foe), bonus ?? 0]", "attack", "bonus")
	if want := (list{cy, list{bob}, 9, 3, 5, 0}); err != nil || !state.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
	_, err = set.Get("edge").Eval(vm.Call{State: call.State, Me: cy})
	wantFault(t, "two foes", err, "rules.toml:1: formulas.edge: there is no foe here")
	_, err = set.Get("edge").Eval(vm.Call{State: call.State})
	wantFault(t, "no me", err, "there is no me here")
	_, err = set.Get("fatigue").Eval(vm.Call{})
	wantFault(t, "no state", err, "no game is in play")
}

func TestConditions(t *testing.T) {
	set, call := testSet(t), duel(t)
	nothing, _ := set.Compile(Source{Text: "foe.master ? 1 : 2"})
	if got, err := nothing.Eval(call); got != 2 || err != nil {
		t.Errorf("nothing counts as false, but gave %v, %v", got, err)
	}
	number, _ := set.Compile(Source{Text: "(me.shield ? 4 : false) ? 1 : 2", Place: fault.Place{File: "rules.toml", Line: 9}})
	_, err := number.Eval(call)
	wantFault(t, "a number", err, "4 stands where true or false is needed")
}

var errSecret = errors.New("that is secret")

// A watcher notes reads, and refuses Bob's wounds.
type watcher struct {
	state.Access
	reads []string
}

func (w *watcher) Set(int, state.Value) error { panic("a formula wrote to the state") }

func (w *watcher) Get(slot int) (state.Value, error) {
	p, field := w.Owner(slot)
	if w.reads = append(w.reads, field.Name); p == bob && field.Name == "wounds" {
		return nil, errSecret
	}
	return w.Store.Get(slot)
}

func TestReadsAreLazyInOrderAndMayBeRefused(t *testing.T) {
	set, call := testSet(t), duel(t)
	w := &watcher{Access: call.State}
	call.State.Store = w
	if _, err := eval(set, call, "(me.seat < me.wounds < me.attack || foe.shield) ? game.round : me.name"); err != nil {
		t.Fatal(err)
	}
	if want := []string{"seat", "wounds", "attack", "round"}; !slices.Equal(w.reads, want) {
		t.Errorf("read %v, want %v", w.reads, want)
	}
	_, err := eval(set, call, "foe?.wounds ?? 0")
	wantFault(t, "a secret", err, "rules.toml:9: that is secret")
	if !errors.Is(err, errSecret) {
		t.Errorf("the cause is lost in %v", err)
	}
}

func TestASetIsSharedBetweenGoroutines(t *testing.T) {
	set := testSet(t)
	var group sync.WaitGroup
	for range 4 {
		call := duel(t)
		group.Go(func() {
			for range 200 {
				if got, err := eval(set, call, "sum(standing, attack(#) + melee(#))"); got != 5 {
					t.Errorf("got %v, %v", got, err)
				}
			}
		})
	}
	group.Wait()
}

func TestArithmeticDoesNotAllocate(t *testing.T) {
	call := duel(t)
	f, _ := testSet(t).Compile(Source{Text: "me.kind in ['net', 'x'] ? melee - attack / 3 * 3 + count([1, 2], # > me.seat) : 0"})
	if n := testing.AllocsPerRun(200, func() { _, _ = f.Eval(call) }); n > 0 {
		t.Errorf("%v allocations", n)
	}
}
