package sandbox

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

const kept = `total = 0 shared = {inner = {1}}
local count, seen, keys = 0, {2, 1}, {[{}] = true}
local function counter() local n = 0 return function() n = n + 1 end end local bump = counter()
`

func TestSealedStateIsReadOnly(t *testing.T) {
	for _, c := range []struct {
		body  string
		line  int
		words string
	}{
		{`total = 1`, 4, "`total`"},
		{`fresh = 1`, 4, "`fresh`"},
		{`function helper() end`, 4, "`helper`"},
		{`count = count + 1`, 4, "`count`"},
		{`local a a, count = 1, 2`, 4, "`count`"},
		{`(function() count = 1 end)()`, 4, "`count`"},
		{`bump()`, 3, "`n`"},
		{`seen[1] = nil`, 4, "`seen`"},
		{`seen.new = 1`, 4, "`seen`"},
		{`shared.inner[1] = 2`, 4, "`shared.inner`"},
		{`function shared:f() end`, 4, "`shared`"},
		{`local key = next(keys) key.x = 1`, 4, "`key`"},
		{`table.insert(seen, 1)`, 4, "`seen`"},
		{`table.remove(seen)`, 4, "`seen`"},
		{`table.sort(seen)`, 4, "`seen`"},
	} {
		_, err := call(mustLoad(t, kept+"function main() "+c.body+" end", Options{}), "main")
		wantFault(t, err, c.line, c.words)
		wantFault(t, err, c.line, "[state] in ruleset.toml")
	}
}

func TestWhatACallMakesIsWritable(t *testing.T) {
	b := mustLoad(t, kept+`function main()
		local n, t, step = 0, {shared}, counter()
		local function add() n = n + 1 t[n + 1] = n end
		add() add() step()
		return n .. #t
	end`, Options{})
	wantResult(t, b, "main", "23")
	wantResult(t, b, "main", "23")
}

func TestSealReachesWhatOnlyTheHostHolds(t *testing.T) {
	var held lua.LValue
	b := mustLoad(t, `local n = 0 hold(function() n = 1 end) function write(t) t.deep.x = 1 end`, Options{},
		register("hold", func(b *Box) { held = b.L.Get(1) }))
	_, err := b.Call(held)
	wantFault(t, err, 1, "`n`")

	root := b.L.NewTable()
	root.RawSetString("deep", b.L.NewTable())
	wantResult(t, b, "write", "nil", root)
	b.Seal(root)
	_, err = call(b, "write", root)
	wantFault(t, err, 1, "`t.deep` is read-only")
}

func TestFreezeKeepsAMetatable(t *testing.T) {
	b := mustLoad(t, `function read(t) return t.pi end function write(t) t.x = 1 end`, Options{})
	plain, backed, meta := b.L.NewTable(), b.L.NewTable(), b.L.NewTable()
	meta.RawSetString("__index", b.L.GetGlobal("math"))
	backed.Metatable = meta
	for table, pi := range map[*lua.LTable]string{plain: "nil", backed: "3.1415926535898"} {
		b.Freeze(table, "edit the TOML")
		b.Seal(table)
		wantResult(t, b, "read", pi, table)
		_, err := call(b, "write", table)
		wantFault(t, err, 1, "`t` is read-only; edit the TOML")
	}
}

func TestOrderIsFixed(t *testing.T) {
	b := mustLoad(t, `function keys()
		local t, out = {z = 1, "one", m = 2, a = 3}, {}
		t[true], t.m = 4, nil
		for k in pairs(t) do out[#out + 1] = tostring(k) end
		return table.concat(out, " ")
	end
	function sorted()
		local t = {}
		for i = 1, 16 do t[i] = i end
		table.sort(t, function(a, b) return a % 2 < b % 2 end)
		return table.concat(t, " ")
	end`, Options{})
	for range 100 {
		wantResult(t, b, "keys", "1 z a true")
	}
	wantResult(t, b, "sorted", "2 4 6 8 10 12 14 16 1 3 5 7 9 11 13 15")
}
