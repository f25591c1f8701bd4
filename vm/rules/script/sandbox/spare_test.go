package sandbox

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestAReusedRecordShowsNothingOfTheLastCall(t *testing.T) {
	chunk, err := Compile(Source{Name: "t.lua", Text: `
		local function make(a, b) return { a = a, b = b } end
		local function show(t) local s = "" for k, v in pairs(t) do s = s .. k .. tostring(v) end return s end
		function f(n)
			local t, u = make(n, 0), make(n + 1, 0)
			if n == 1 then t.c = 1 elseif n == 2 then t.a = nil elseif n == 3 then table.insert(u, 7) end
			if n == 4 then u = make(nil, 1); u.a = 2 end
			return show(t) .. " " .. show(u)
		end`}, Options{})
	box := New()
	if err != nil || box.Load(chunk) != nil {
		t.Fatal(err)
	}
	box.Seal()
	wanted := []string{"a0b0 a1b0", "a1b0c1 a2b0", "b0 a3b0", "a3b0 17a4b0", "a4b0 b1a2"}
	for _, n := range []int{0, 1, 0, 2, 2, 0, 3, 0, 4, 1, 0} {
		if got, err := box.Call(box.L.GetGlobal("f"), lua.LNumber(n)); err != nil || got.String() != wanted[n] {
			t.Errorf("f(%d) is %v, want %s: %v", n, got, wanted[n], err)
		}
	}
}
