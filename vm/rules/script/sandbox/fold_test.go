package sandbox

import (
	"fmt"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestFoldingChangesNoResultFaultOrStep(t *testing.T) {
	const parent = `one, two = { x = 1, inner = { x = 3 } }, { x = 2 }; function g() return "parent" end; function f(a) return %s end`
	for body, want := range map[string]string{
		"one.x + one.inner.x":  "4 4",
		"(a and two or one).x": "2 1",
		"(function(t) if a then t = two end return t.x end)(one)": "2 1", // a jump lands between the table and its field
		"(function() return one.inner.x end)()":                   "3 3",
		"(function(one) return one.x end)(two)":                   "2 2",
		"({ one, a and two.x })[2]":                               "2 false",
		"g()":                                                     "variant variant",
		"one.y":                                                   "nil nil",
		"one[a and 'x' or 'y']":                                   "1 nil",
		"a and one.inner.y.z or math.floor(2.5)":                  "nil 2",
	} {
		run := func(fold bool) (results, rest string) {
			box := New()
			for _, text := range []string{fmt.Sprintf(parent, body), `function g() return "variant" end`} {
				chunk, err := Compile(Source{Name: "t.lua", Text: text}, Options{})
				if err != nil || box.Load(chunk) != nil {
					t.Fatal(body, err)
				}
			}
			if box.Seal(); fold {
				box.Fold()
			}
			yes, err := box.Call(box.L.GetGlobal("f"), lua.LTrue)
			rest = fmt.Sprint(err, box.Steps())
			no, err := box.Call(box.L.GetGlobal("f"), lua.LFalse)
			return Text(yes) + " " + Text(no), fmt.Sprint(rest, err, box.Steps())
		}
		_, wantRest := run(false)
		if got, rest := run(true); got != want || rest != wantRest {
			t.Errorf("%s gives %s and %s; want %s and %s", body, got, rest, want, wantRest)
		}
	}
}
