package formula

import (
	"testing"

	"github.com/expr-lang/expr"
	"github.com/expr-lang/expr/vm"

	"lanista/vm/state"
)

// Any text gives a value or a placed fault, and Explain agrees with Eval.
func FuzzFormula(f *testing.F) {
	for text := range values {
		f.Add(text)
	}
	for _, faults := range []map[string]string{loadFaults, runFaults} {
		for text := range faults {
			f.Add(text)
		}
	}
	set, call := testSet(f), duel(f)
	f.Fuzz(func(t *testing.T, text string) {
		formula, _ := set.Compile(Source{text, line(9)})
		v, err := formula.Eval(call)
		if err != nil {
			wantFault(t, text, err, "")
			return
		}
		if x, ok := v.(float64); ok {
			if normal, _ := state.Number(x); normal != v {
				t.Errorf("%s gives the float %v", text, x)
			}
		}
		if use, err := formula.Explain(call); err != nil || !state.Equal(use.Value, v) {
			t.Errorf("%s gives %v, but is explained as %v, %v", text, v, use.Value, err)
		}
	})
}

// The baseline is expr's own machine, reading plain maps.
func BenchmarkEval(b *testing.B) {
	const text = "me.attack + me.seat - me.wounds - floor((game.round - 1) / 5)"
	b.Run("closures", func(b *testing.B) {
		f, call := load(b, def("f", text)).Get("f"), duel(b)
		for b.Loop() {
			if _, err := f.Eval(call); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("expr", func(b *testing.B) {
		env := map[string]any{"me": map[string]any{"attack": 5, "seat": 1, "wounds": 2}, "game": map[string]any{"round": 7}}
		program, err := expr.Compile(text, expr.Env(env))
		var machine vm.VM
		for err == nil && b.Loop() {
			_, err = machine.Run(program, env)
		}
		if err != nil {
			b.Fatal(err)
		}
	})
}
