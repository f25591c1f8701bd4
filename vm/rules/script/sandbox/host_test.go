package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm"
	"lanista/vm/fault"
)

func TestFailures(t *testing.T) {
	var act func(*Box)
	b := mustLoad(t, "function main()\n  return act()\nend", Options{}, register("act", func(b *Box) { act(b) }))
	for words, act1 := range map[string]func(*Box){
		"no such die":     func(b *Box) { b.Fail(errors.New("no such die")) },
		"no place":        func(b *Box) { b.Fail(&fault.Fault{Text: "no place"}) },
		"string expected": func(b *Box) { b.L.CheckString(1) },
		"got table":       func(b *Box) { b.L.RaiseError("got %v", b.L.NewTable()) },
		"internal error":  func(*Box) { panic("oops") },
	} {
		act = act1
		_, err := call(b, "main")
		wantFault(t, err, 2, words)
	}
	for _, want := range []error{fmt.Errorf("waiting: %w", vm.ErrStop), fault.Place{File: "a.toml", Line: 9}.Errorf("no row")} {
		act = func(b *Box) { b.Fail(want) }
		if _, err := call(b, "main"); !errors.Is(err, want) || err.Error() != want.Error() {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if _, err := call(b, "missing"); err == nil || b.L.GetTop() != 0 || b.Where() != (fault.Place{}) {
		t.Errorf("after calling nil: %v, with %d values left, at %v", err, b.L.GetTop(), b.Where())
	}
}

func TestInnerErrorLeavesUpvaluesAttached(t *testing.T) {
	b := mustLoad(t, `function bad() return nil + 1 end
	function main()
		local n = 0
		local function add() n = n + 1 end
		add() try() add()
		return n
	end`, Options{}, register("try", func(b *Box) {
		_, err := call(b, "bad")
		wantFault(t, err, 1, "arithmetic")
		if line := b.Where().Line; line != 5 {
			t.Errorf("back on line %d, want 5", line)
		}
	}))
	wantResult(t, b, "main", "2")
}

func TestHostMetatables(t *testing.T) {
	fields := map[lua.LValue]lua.LValue{}
	b := mustLoad(t, `function main() me.wounds = 2 me.wounds = me.wounds + 1 return me.wounds end`, Options{}, func(b *Box) {
		me, meta, globals := b.L.NewUserData(), b.L.NewTable(), b.L.NewTable()
		me.Metatable = b.L.SetFuncs(meta, map[string]lua.LGFunction{
			"__index":    func(state *lua.LState) int { return b.give(fields[state.Get(2)]) },
			"__newindex": func(state *lua.LState) int { fields[state.Get(2)] = state.Get(3); return 0 },
		})
		b.L.G.Global.Metatable = b.L.SetFuncs(globals, map[string]lua.LGFunction{"__index": func(*lua.LState) int { return b.give(me) }})
	})
	wantResult(t, b, "main", "3")
}

func TestFirstOnly(t *testing.T) {
	for body, want := range map[string]string{
		`roll()`: "first", `local x = roll()`: "first", `local x = roll() + 1`: "first", `type(roll(), 1)`: "first",
		`return (roll())`: "first", `local a, b = 1, roll()`: "first", `local t = {x = roll()}`: "first",
		`local a, b = roll()`: "all", `local a, b a, b = roll()`: "all", `return roll()`: "all",
		`select("#", roll())`: "all", `local t = {roll()}`: "all", `local roll = roll roll()`: "all",
	} {
		var got string
		b := mustLoad(t, "function main() "+body+" end", Options{FirstOnly: []string{"roll"}}, func(b *Box) {
			b.L.Register("roll", func(*lua.LState) int { got = "all"; return b.give(integer(1)) })
			b.L.Register("roll$1", func(*lua.LState) int { got = "first"; return b.give(integer(1)) })
		})
		if _, err := call(b, "main"); err != nil || got != want {
			t.Errorf("%s: called for %q (%v), want %q", body, got, err, want)
		}
	}
}

const watched = `local t = {7, k = 8}
function main()
  if t.k == 1 then
    return
  end
  -- a comment
  for _ in pairs(t) do end
  for _ in ipairs(t) do end
end`

func TestWatch(t *testing.T) {
	var heard []string
	b := mustLoad(t, watched, Options{Watch: true})
	b.OnLine = func(p fault.Place) { heard = append(heard, p.String()) }
	b.OnIndex = func(_ *lua.LTable, key lua.LValue) { heard = append(heard, Text(key)) }
	wantResult(t, b, "main", "nil")
	if got, want := strings.Join(heard, " "), "rules.lua:3 k rules.lua:7 1 k rules.lua:8 1"; got != want {
		t.Errorf("heard %s, want %s", got, want)
	}
}

func TestLinesAndParse(t *testing.T) {
	src := Source{"rules.lua", "\uFEFF" + watched}
	if chunk, err := Compile(src, Options{}); err != nil || !slices.Equal(chunk.Lines(), []int{1, 2, 3, 4, 7, 8}) {
		t.Errorf("lines of %+v, %v", chunk, err)
	}
	if tree, err := Parse(src); err != nil || len(tree) != 2 || tree[1].Line() != 2 {
		t.Errorf("tree %v, %v", tree, err)
	}
}

func TestChunkIsShared(t *testing.T) {
	chunk, err := Compile(Source{"rules.lua", "function main() " + answers[0].body + " end function bad() x() end"}, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			b := New()
			if err := b.Load(chunk); err != nil {
				t.Error(err)
			}
			b.Seal()
			_, err := call(b, "bad")
			wantFault(t, err, 1, "`x`")
			wantResult(t, b, "main", answers[0].want)
		})
	}
	group.Wait()
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New()
	}
}

const benchmarked = `function empty() end
function stopped() stop() end
function hook()
  local a, b = {skill = 3}, {skill = 4}
  local attack = {}
  for _, man in ipairs {a, b} do attack[man] = math.max(1, man.skill * 2 - 3) end
  if attack[b] > attack[a] then a.wounds = math.floor(attack[b] / 2) % 3 end
  return a.wounds
end`

// BenchmarkCall has gopher-lua, with no guards, as its baseline.
func BenchmarkCall(b *testing.B) {
	box := mustLoad(b, benchmarked, Options{}, register("stop", func(b *Box) { b.Fail(vm.ErrStop) }))
	stock := lua.NewState()
	stock.Register("stop", func(state *lua.LState) int { state.RaiseError("stop"); return 0 })
	if err := stock.DoString(benchmarked); err != nil {
		b.Fatal(err)
	}
	for _, name := range []string{"empty", "stopped", "hook"} {
		guarded, bare := box.L.GetGlobal(name), stock.GetGlobal(name)
		b.Run(name+"/sandbox", func(b *testing.B) {
			for b.Loop() {
				_, _ = box.Call(guarded)
			}
		})
		b.Run(name+"/stock", func(b *testing.B) {
			for b.Loop() {
				_ = stock.CallByParam(lua.P{Fn: bare, Protect: true})
			}
		})
	}
}
