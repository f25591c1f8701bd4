package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

const sealedAdvice = "use a `local` inside the function, or declare it under [state] in ruleset.toml"

// Seal makes read-only every global, every table made or local captured while loading, and every
// table that can be reached from those or from roots.
func (b *Box) Seal(roots ...lua.LValue) {
	if !b.sealed {
		b.sealed, b.captured = true, map[*lua.Upvalue]bool{}
	}
	globals := b.L.G.Global
	seen := map[lua.LValue]bool{}
	pending := slices.Concat(b.loaded, roots, []lua.LValue{globals})
	b.loaded = nil
	visit := func(value lua.LValue) {
		switch value.(type) {
		case *lua.LTable, *lua.LFunction:
			pending = append(pending, value)
		}
	}
	for len(pending) > 0 {
		value := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !seen[value] {
			seen[value] = true
			b.sealOne(value, visit)
		}
	}
}

func (b *Box) sealOne(value lua.LValue, visit func(lua.LValue)) {
	switch value := value.(type) {
	case *lua.LFunction:
		if !value.IsG {
			b.functions = append(b.functions, value)
		}
		for _, variable := range value.Upvalues {
			b.captured[variable] = true
			visit(variable.Value())
		}
	case *lua.LTable:
		// No script can hold the table of globals, so its metatable is left to the host.
		if _, already := frozen(value); !already && value != b.L.G.Global {
			b.Freeze(value, sealedAdvice)
		}
		value.ForEach(func(key, entry lua.LValue) {
			visit(key)
			visit(entry)
		})
		if meta, ok := value.Metatable.(*lua.LTable); ok {
			visit(meta.RawGetString("__index"))
		}
	}
}

// Freeze makes t read-only to scripts, with why as the advice in the error. Go can still write to it.
//
// The mark is why itself, in the place of the metatable, where gopher-lua ignores all but tables.
// If t has a metatable, the mark goes on that, and so on all that share it. Set a metatable first.
func (b *Box) Freeze(t *lua.LTable, why string) {
	if meta, ok := t.Metatable.(*lua.LTable); ok {
		t = meta
	}
	t.Metatable = lua.LString(why)
}

func frozen(t *lua.LTable) (why lua.LString, ok bool) {
	if meta, ok := t.Metatable.(*lua.LTable); ok {
		t = meta
	}
	why, ok = t.Metatable.(lua.LString)
	return why, ok
}

// checkWritable takes t to be the first operand of the running node. Every write to a table must pass it.
func (b *Box) checkWritable(t *lua.LTable) {
	b.touch(t)
	if why, ok := frozen(t); ok {
		b.failf("%s is read-only; %s", b.running(0).subject(0, "this table"), string(why))
	}
}

var setGlobal = builtin(func(b *Box) int {
	name := b.L.Get(1)
	if b.sealed {
		b.failf("`%s` is a global, which can't be set once the scripts have loaded; %s", name.String(), sealedAdvice)
	}
	b.L.G.Global.RawSet(name, b.L.Get(2))
	return 0
})

// checkUpvalue comes before a store in the named local of an enclosing function.
var checkUpvalue = builtin(func(b *Box) int {
	name, fn := b.L.Get(1).String(), b.running(0).fn
	if b.captured[fn.Upvalues[slices.Index(fn.Proto.DbgUpvalues, name)]] {
		b.failf("`%s` was made while the scripts loaded, and is now read-only; %s", name, sealedAdvice)
	}
	return 0
})
