package sandbox

import (
	"runtime"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// Each of these must be stopped by a portable limit, which the words show, and not by the clock.
func TestRunaways(t *testing.T) {
	for _, c := range []struct{ body, words string }{
		{`while true do end`, "steps"},
		{`repeat until false`, "steps"},
		{`for i=1,math.huge do end`, "steps"},
		{`local function f() return f() end f()`, "steps"},
		{`local function f() return 1+f() end f()`, "too deeply"},
		{`local function f() for _ in f do end end f()`, "too deeply"},
		{`local function f() table.sort({1,2},f) end f()`, "too deeply"},
		{`local function f(...) return 1,f(1,...) end f()`, "too deeply"},
		{`local function f(...) return f(1,...) end f()`, "steps"},
		{`local s=("x"):rep(1e10)`, "bytes long"},
		{`local s="x" while true do s=s..s end`, "bytes long"},
		{`local s=("x"):rep(1e6) s=("%s%s"):format(s,s)`, "bytes long"},
		{`local s=("x"):rep(1e6) s=table.concat({1,2,3},s)`, "bytes long"},
		{`local s,t=("x"):rep(1e6),{} for i=1,1e9 do t[i]=s..i end`, "memory"},
		{`local s=("x"):rep(1e6) while true do s=s:upper() end`, "memory"},
		{`local s=("1"):rep(1e6) while true do tonumber(s) end`, "steps"},
		{`local s=("a"):rep(1e6) while true do s:find("ab") end`, "steps"},
		{`local s=("a"):rep(200):find(".-.-.-b")`, "patterns aren't available"},
		{`local t={} t[2^26-1]=1`, "too large a place"},
		{`local t={[2^26-1]=1}`, "too large a place"},
		{`table.insert({},2^26-1,1)`, "too large a place"},
		{`table.insert({},-1e9,1)`, "steps"},
		{`local t while true do t={[1e6]=t or 1} end`, "memory"},
		{`local t while true do t={a={a={a=t}}} end`, "steps"},
		{`local t={} for i=1,1e6 do table.insert(t,1,i) end`, "steps"},
		{`local t={} for i=1,9000 do t[i]=-i end while true do table.sort(t) end`, "steps"},
		{`local t={unpack({},1,1e9)}`, "at once"},
		{`local t while true do t={t,unpack({},1,7000)} end`, "steps"},
		{`while true do local x=1.0001^1e18 end`, "steps"},
		{`while true do math.fmod(1e308,1e-308) end`, "steps"},
	} {
		t.Run(c.body, func(t *testing.T) {
			b := mustLoad(t, "function fine() return 1 end\nfunction main() "+c.body+" end", Options{})
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := call(b, "main")
			runtime.ReadMemStats(&after)
			wantFault(t, err, 2, c.words)
			if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 500 {
				t.Errorf("allocated %d MB", used)
			}
			wantResult(t, b, "fine", "1")
		})
	}
}

func TestLoadingIsBudgeted(t *testing.T) {
	_, err := load("\nwhile true do end", Options{})
	wantFault(t, err, 2, "steps")

	chunk, _ := Compile(Source{"rules.lua", `kept={kept} for i=2,90 do kept[i]=("x"):rep(1e6) end`}, Options{})
	b := New()
	if err := b.Load(chunk); err != nil {
		t.Fatal(err)
	}
	wantFault(t, b.Load(chunk), 1, "memory")
}

func TestBudgetIsExact(t *testing.T) {
	turns := func(opts Options) (count int) {
		b := mustLoad(t, `function main() while true do turn() end end`, opts, register("turn", func(*Box) { count++ }))
		_, err := call(b, "main")
		wantFault(t, err, 1, "steps")
		return count
	}
	// A turn is five instructions: load true, test it, get the global, call it, jump.
	if plain, watched := turns(Options{}), turns(Options{Watch: true}); plain != maxSteps/5 || watched != plain {
		t.Errorf("%d turns, and %d when watched; want %d", plain, watched, maxSteps/5)
	}
}

const busy = `function busy() for i=1,700000 do end return "ok" end` + "\n"

func TestInnerCallHasItsOwnBudget(t *testing.T) {
	b := mustLoad(t, busy+`function main() inner() inner() return busy() end
		function twice() busy() inner() busy() end`, Options{},
		register("inner", func(b *Box) { wantResult(t, b, "busy", "ok") }))
	wantResult(t, b, "main", "ok")
	_, err := call(b, "twice")
	wantFault(t, err, 1, "steps")
}

func TestInnerCallsShareMemory(t *testing.T) {
	b := mustLoad(t, `function big() return ("x"):rep(1e6) end function main() while true do inner() end end`, Options{}, relay("inner", "big"))
	_, err := call(b, "main")
	wantFault(t, err, 1, "memory")
}

func TestEndlessInnerCalls(t *testing.T) {
	_, err := call(mustLoad(t, `function main() inner() end`, Options{}, relay("inner", "main")), "main")
	wantFault(t, err, 1, "too deeply")
}

func TestClock(t *testing.T) {
	age := func(b *Box) { b.meter.clock.used += maxTime }
	b := mustLoad(t, busy+`function slow() age() inner() end
		function asleep() sleep() return busy() end`, Options{},
		register("age", age), relay("inner", "busy"),
		register("sleep", func(b *Box) { b.meter.clock.last = time.Now().Add(-time.Hour) }))
	_, err := call(b, "slow")
	wantFault(t, err, 1, "after 3s")
	wantResult(t, b, "asleep", "ok")
}

func TestOutsizedSource(t *testing.T) {
	repeat := strings.Repeat
	for _, c := range []struct{ text, words string }{
		{repeat(" ", maxSourceBytes+1), "KB"},
		{"x=" + repeat("{", 200_000) + repeat("}", 200_000), "nested"},
		{"x=" + repeat("not ", 100_000) + "1", "nested"},
		{"x=1" + repeat("+1", 200_000), "nested"},
		{"x=y" + repeat("..y", 100_000), "values"},
		{"function a" + repeat(".a", 200_000) + "() end", "nested"},
		{repeat("do ", 50_000) + repeat("end ", 50_000), "nested"},
		{"x={" + repeat("1,", 30_000) + "}", "values"},
		{repeat("function f() end ", 3000), "functions"},
		{"f(1" + repeat(",1", 300) + ")", "too many locals or values"},
		{repeat(" ", 200_000) + repeat("do end ", 40_000) + "!", "`!`"},
		{repeat("local a ", 300), "locals"},
	} {
		_, err := Compile(Source{"rules.lua", c.text}, Options{})
		wantFault(t, err, 1, c.words)
		if _, err := Parse(Source{"rules.lua", c.text}); c.words == "nested" {
			wantFault(t, err, 1, c.words)
		}
	}
}

func register(name string, fn func(*Box)) func(*Box) {
	return func(b *Box) {
		b.L.Register(name, func(*lua.LState) int { fn(b); return 0 })
	}
}

// relay registers a Go function that calls back a global one, and fails with it.
func relay(name, callee string) func(*Box) {
	return register(name, func(b *Box) {
		if _, err := call(b, callee); err != nil {
			b.Fail(err)
		}
	})
}
