package sandbox

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// A library is a list of values by name, in the order in which pairs will give them.
type library []member

type member struct {
	name  string
	value lua.LValue
}

func (l library) addTo(t *lua.LTable) *lua.LTable {
	for _, m := range l {
		t.RawSetString(m.name, m.value)
	}
	return t
}

// stockLibrary is where gopher-lua's own functions are taken from. No script runs in it.
var stockLibrary = func() *lua.LState {
	state := lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 1, RegistrySize: 128})
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenMath, lua.OpenString} {
		open(state)
	}
	return state
}()

// stock is a function of gopher-lua's, behind a guard that checks its arguments and pays for its work.
// A function is written out only where the stock one is wrong, and says how.
func stock(from, name string, guard func(*Box)) member {
	fn := stockLibrary.GetField(stockLibrary.GetGlobal(from), name).(*lua.LFunction).GFunction
	return member{name, builtin(func(b *Box) int {
		guard(b)
		return fn(b.L)
	})}
}

func isLibrary(name string) bool {
	return name == "math" || name == "string" || name == "table" ||
		slices.ContainsFunc(baseLibrary, func(m member) bool { return m.name == name })
}

func (b *Box) openLibrary() {
	globals := baseLibrary.addTo(b.L.G.Global)
	build := func(l library) *lua.LTable { return l.addTo(b.L.CreateTable(0, len(l)+1)) }
	open := func(name string, l library) *lua.LTable {
		t := build(l)
		b.Freeze(t, "give your own functions names of their own")
		globals.RawSetString(name, t)
		return t
	}
	open("math", mathLibrary)
	open("table", tableLibrary)
	text := build(textOperators)
	text.RawSetString("__index", open("string", stringLibrary))
	b.L.SetMetatable(lua.LString(""), text)
	b.L.SetMetatable(lua.LNil, build(nilOperators))
}

// withheld says what to do without each part of Lua's library that is left out.
var withheld = func() map[string]string {
	advice := map[string]string{}
	for instead, names := range map[string][]string{
		"use roll or lot, so that the game can be replayed":          {"math.random", "math.randomseed"},
		"use say to tell what happens":                               {"print", "io"},
		"rules can't depend on the clock or the computer":            {"os", "debug", "collectgarbage", "gcinfo"},
		"test for the problem with `if` beforehand":                  {"pcall", "xpcall"},
		"use ask to wait for an answer":                              {"coroutine"},
		"use plain tables and functions":                             {"setmetatable", "getmetatable", "rawget", "rawset", "rawequal", "newproxy"},
		"name each global directly":                                  {"_G", "getfenv", "setfenv"},
		"put the file in scripts/, or under include in ruleset.toml": {"require", "module", "package", "dofile", "load", "loadfile", "loadstring", "string.dump"},
		"use string.find with plain text, and string.sub":            {"string.gsub", "string.match", "string.gmatch", "string.gfind"},
		"write x ^ y":           {"math.pow"},
		"write x % y":           {"math.mod"},
		"write #list":           {"table.setn"},
		"write unpack(list)":    {"table.unpack"},
		"use a loop with pairs": {"table.foreach", "table.foreachi"},
		"its results differ from one computer to another, so put the numbers in a table": {
			"math.exp", "math.log", "math.log10", "math.sin", "math.cos", "math.tan", "math.asin", "math.acos",
			"math.atan", "math.atan2", "math.sinh", "math.cosh", "math.tanh",
		},
		"use plain arithmetic": {"math.deg", "math.rad", "math.frexp", "math.ldexp"},
	} {
		for _, name := range names {
			advice[name] = instead
		}
	}
	return advice
}()

// Withheld explains a part of Lua's library that is left out, such as "math.random". For any other name it returns "".
func Withheld(name string) string {
	if instead, ok := withheld[name]; ok {
		return unavailable(name, instead)
	}
	return ""
}

// The arguments of library functions count from 1, and are converted as Lua 5.1 converts them.
// That is done in place, so that a stock function finds nothing left to convert in its own way.

func (b *Box) anyArg(n int) lua.LValue {
	if n > b.L.GetTop() {
		b.badArgument(n, "a value")
	}
	return b.L.Get(n)
}

func (b *Box) numberArg(n int) float64 {
	if value, ok := b.L.Get(n).(lua.LNumber); ok {
		return float64(value)
	}
	value, ok := b.asNumber(b.L.Get(n))
	if !ok {
		b.badArgument(n, "a number")
	}
	b.L.Replace(n, number(value))
	return value
}

// intArg clamps, since processors differ on what a huge number or NaN becomes.
func (b *Box) intArg(n int) int {
	const huge = 1 << 29
	value, whole := b.numberArg(n), 0
	if !math.IsNaN(value) {
		whole = int(max(-huge, min(value, huge)))
	}
	if float64(whole) != value {
		b.L.Replace(n, integer(whole))
	}
	return whole
}

func (b *Box) intArgOr(n, otherwise int) int {
	if b.L.Get(n) == lua.LNil {
		return otherwise
	}
	return b.intArg(n)
}

func (b *Box) textArg(n int) string {
	if value, ok := b.L.Get(n).(lua.LString); ok {
		return string(value)
	}
	value, ok := b.asText(b.L.Get(n))
	if !ok {
		b.badArgument(n, "text")
	}
	b.L.Replace(n, lua.LString(value))
	return value
}

func (b *Box) tableArg(n int) *lua.LTable {
	value, ok := b.L.Get(n).(*lua.LTable)
	if !ok {
		b.badArgument(n, "a table")
	}
	return b.Filled(value)
}
