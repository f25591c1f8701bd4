package script

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm/rules/script/sandbox"
)

// The sorts of function that a variant can replace. They may share a name.
const (
	asHook = iota
	asBot
	asGlobal
)

// functions holds those of each sort, by name.
type functions [3]map[string]lua.LValue

func (in *Interpreter) functions() functions {
	globals := map[string]lua.LValue{}
	in.box.L.G.Global.ForEach(func(name, value lua.LValue) {
		if function, ok := value.(*lua.LFunction); ok && !function.IsG {
			globals[name.String()] = function
		}
	})
	return functions{maps.Clone(in.hooks.functions), maps.Clone(in.bots.functions), globals}
}

// base returns what a layer knows by that name: the functions as they stood before it. base.bot has the bots alone.
func (in *Interpreter) base(layer int) *lua.LTable {
	old, L := in.functions(), in.box.L
	base, bots, meta := L.NewTable(), L.NewTable(), L.CreateTable(0, 1)
	for _, name := range slices.Sorted(maps.Keys(old[asBot])) {
		bots.RawSetString(name, old[asBot][name])
	}
	meta.RawSetString("__index", in.function(func(L *lua.LState) lua.LValue {
		name := sandbox.Text(L.Get(2))
		for _, sort := range []int{in.writtenAs(layer, name), asHook, asBot, asGlobal} {
			if function := old[sort][name]; function != nil {
				return function
			}
		}
		if name == "bot" {
			return bots
		}
		return lua.LNil
	}))
	base.Metatable = meta
	for _, t := range []*lua.LTable{base, bots} {
		in.box.Freeze(t, "to replace one of the parent's functions, write it again under its own name, as in function hook.NAME()")
	}
	return base
}

// writtenAs returns the sort of the innermost running function that a layer has by this name, or else of what play called.
func (in *Interpreter) writtenAs(layer int, name string) int {
	for level := 1; layer < len(in.defined); level++ {
		frame, ok := in.box.L.GetStack(level)
		if !ok {
			break
		}
		running, _ := in.box.L.GetInfo("f", frame, nil)
		for sort, named := range in.defined[layer] {
			if function := named[name]; function != nil && function == running {
				return sort
			}
		}
	}
	if in.answering {
		return asBot
	}
	return asHook
}
