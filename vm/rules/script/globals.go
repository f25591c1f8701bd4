package script

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/hex"
	"lanista/vm/rules/board"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/state"
)

// install gives the sandbox the engine's globals.
func (in *Interpreter) install() {
	L := in.box.L
	in.pieceMeta, in.hexMeta = in.pieceMetatable(), in.hexMetatable()
	in.hooks, in.bots = in.newRegistry("hook"), in.newRegistry("bot")
	L.SetGlobal("game", in.toLua(state.Game, ""))
	L.SetGlobal("referee", in.toLua(state.Game, ""))
	L.SetGlobal("options", in.ruleData("options", in.Options))
	L.SetGlobal("tables", in.ruleData("tables", in.Tables))
	L.SetGlobal("rule", in.rules("rule", false))
	L.SetGlobal("terms", in.rules("terms", true))
	L.SetGlobal("hex", in.hexWords())
	L.SetGlobal("pieces", in.object(in.pooled, func(string, lua.LValue) { in.failf("pieces is read-only; use spawn, or set a piece's in_play") }))
	in.installActions()

	// entrants is looked up on each use, since an inner game has its own.
	meta := L.CreateTable(0, 1)
	meta.RawSetString("__index", in.function(func(L *lua.LState) lua.LValue {
		if L.Get(2) == lua.LString("entrants") {
			return in.playing()
		}
		return lua.LNil
	}))
	L.G.Global.Metatable = meta
}

func (in *Interpreter) playing() lua.LValue {
	now := in.access().Playing()
	same := len(now) > 0 && len(now) == len(in.entrants) && &now[0] == &in.entrants[0]
	if !same && (in.entrantsTable == nil || !slices.Equal(now, in.entrants)) {
		in.entrantsTable = in.listToLua(in.box.L.CreateTable(len(now), 0), now, isStored)
	}
	in.entrants = now
	return in.entrantsTable
}

func (in *Interpreter) pooled(sort string) lua.LValue {
	if !slices.Contains(in.Sorts, sort) {
		in.failf("pieces.%s: no mode has such pieces; %s", sort, fault.Hint(sort, in.Sorts))
	}
	in.must(in.bill(0))
	return in.toLua(in.access().Pooled(sort), "")
}

// strict makes a table read-only, and a name that it lacks an error.
func (in *Interpreter) strict(global string, t *lua.LTable, names []string) *lua.LTable {
	meta := in.box.L.CreateTable(0, 1)
	meta.RawSetString("__index", in.procedure(func(L *lua.LState) {
		key := sandbox.Text(L.Get(2))
		if L.Get(2) == lua.LNil {
			in.failf("%s[...] was given nothing; a record may lack a field, which lanista check would name", global)
		}
		in.failf("%s.%s: there is no such name; %s", global, key, fault.Hint(key, names))
	}))
	t.Metatable = meta
	return in.frozen(t, isRuleData)
}

func (in *Interpreter) ruleData(global string, record *state.Record) *lua.LTable {
	return in.strict(global, in.recordToLua(record, isRuleData), record.Names())
}

func (in *Interpreter) rules(global string, terms bool) *lua.LTable {
	t := in.box.L.NewTable()
	var names []string
	for _, name := range in.Formulas.Names() {
		if f := in.Formulas.Get(name); f.Modifiers || !terms {
			names = append(names, name)
			t.RawSetString(name, in.rule(global+"."+name, f, terms))
		}
	}
	return in.strict(global, t, names)
}

// rule takes me, foe and values, any of which may be left out.
func (in *Interpreter) rule(call string, f *formula.Formula, terms bool) lua.LValue {
	return in.function(func(L *lua.LState) lua.LValue {
		r := vm.Rule{Formula: f, Terms: terms}
		for n := 1; n <= L.GetTop(); n++ {
			switch kind := L.Get(n).Type(); {
			case kind == lua.LTNil:
			case kind == lua.LTTable || n > 2:
				r.Values = in.recordArg(call, n)
			case n == 1:
				r.Me = in.pieceArg(call, n)
			default:
				r.Foe = in.pieceArg(call, n)
			}
		}
		v, err := in.live().Rule(r)
		in.must(err)
		return in.toLua(v, "")
	})
}

func (in *Interpreter) hexWords() *lua.LTable {
	t, names := in.box.L.NewTable(), slices.Sorted(maps.Keys(board.Words))
	for _, name := range names {
		word, args := board.Words[name], []state.Value{}
		t.RawSetString(name, in.function(func(L *lua.LState) lua.LValue {
			args = args[:0]
			for i := range L.GetTop() {
				args = append(args, in.value(L.Get(i+1)))
			}
			v, err := word(in.access(), args)
			in.must(err)
			return in.toLua(v, "")
		}))
	}
	return in.strict("hex", t, names)
}

func (in *Interpreter) pieceMetatable() *lua.LTable {
	piece := func(L *lua.LState) state.Piece { return L.Get(1).(*lua.LUserData).Value.(state.Piece) }
	meta := in.box.L.CreateTable(0, 3)
	meta.RawSetString("__index", in.box.L.NewFunction(func(L *lua.LState) int {
		v, err := in.access().Read(piece(L), sandbox.Text(L.Get(2)))
		in.must(err)
		L.Push(in.toLua(v, isStored))
		return 1
	}))
	meta.RawSetString("__newindex", in.procedure(func(L *lua.LState) {
		in.must(in.access().Write(piece(L), sandbox.Text(L.Get(2)), in.value(L.Get(3))))
		in.must(in.bill(stepsPerItem))
	}))
	meta.RawSetString("__tostring", in.function(func(L *lua.LState) lua.LValue {
		return lua.LString(in.access().ID(piece(L)))
	}))
	return meta
}

func (in *Interpreter) hexMetatable() *lua.LTable {
	cell := func(L *lua.LState) hex.Hex { return L.Get(1).(*lua.LUserData).Value.(hex.Hex) }
	meta := in.box.L.CreateTable(0, 3)
	meta.RawSetString("__index", in.procedure(func(L *lua.LState) {
		in.failf("the hex %s has no field %s; use the hex functions, such as hex.occupant", cell(L), sandbox.Text(L.Get(2)))
	}))
	meta.RawSetString("__newindex", meta.RawGetString("__index"))
	meta.RawSetString("__tostring", in.function(func(L *lua.LState) lua.LValue { return lua.LString(cell(L).String()) }))
	return meta
}
