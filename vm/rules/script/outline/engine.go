package outline

import (
	"maps"
	"slices"
	"strings"
	"sync"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"lanista/vm/rules/script"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/state"
)

// Library returns the names in the part of Lua's library that scripts have, such as "ipairs", "math" and "math.floor".
var Library = sync.OnceValue(func() []string {
	var names []string
	sandbox.New().L.G.Global.ForEach(func(key, v lua.LValue) {
		names = append(names, key.String())
		if t, ok := v.(*lua.LTable); ok {
			t.ForEach(func(member, _ lua.LValue) { names = append(names, key.String()+"."+member.String()) })
		}
	})
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "$") })
})

// global returns a global that no script defines.
func (w *walker) global(e *ast.IdentExpr) set {
	switch name := e.Value; {
	case name == "game" || name == "referee":
		return just(isGame)
	case name == "entrants":
		return just(isPieces)
	case slices.Contains(script.Globals, name) || slices.Contains(Library(), name):
		return set{{kind: isEngine, text: name, layer: w.in.file.layer}}
	case !w.noting:
		return nil // a file further on may define it
	}
	use := Use{e.Value, w.place(e), true, w.tested[e]}
	w.note(func(u *Uses) { u.Globals = append(u.Globals, use) })
	return just(isUnknown)
}

// member returns a member of one of the engine's globals.
func (w *walker) member(global value, use Use) set {
	key, inner := set{{kind: isText, text: use.Name}}, set{{kind: isEngine, text: global.text + "." + use.Name, layer: global.layer}}
	switch global.text {
	case "tables":
		w.note(func(u *Uses) { u.Tables = append(u.Tables, use) })
		return w.cells(value{data: w.program.Tables}, key)
	case "options":
		w.note(func(u *Uses) { u.Options = append(u.Options, use) })
		return just(isUnknown) // --set may change it
	case "pieces":
		w.note(func(u *Uses) { u.Sorts = append(u.Sorts, use) })
		return just(isPieces)
	case "hook":
		w.note(func(u *Uses) { u.Calls = append(u.Calls, use) })
		return w.registered("hook", use.Name, len(w.program.Layers))
	case "bot":
		return w.registered("bot", use.Name, len(w.program.Layers))
	case "base", "base.bot":
		return w.base(global, use, inner)
	case "rule":
		w.note(func(u *Uses) { u.Formulas = append(u.Formulas, use) })
	case "terms":
		w.note(func(u *Uses) { u.Terms = append(u.Terms, use) })
	case "hex":
		w.note(func(u *Uses) { u.Words = append(u.Words, use) })
	case "math", "string", "table":
		if use.Name = inner[0].text; use.Certain && !slices.Contains(Library(), use.Name) {
			w.note(func(u *Uses) { u.Globals = append(u.Globals, use) })
		}
	default:
		return just(isUnknown)
	}
	return inner
}

// base follows the interpreter: where functions share a name, it is the one of the sort that speaks of it.
func (w *walker) base(global value, use Use, inner set) set {
	hooks, bots := w.registered("hook", use.Name, global.layer), w.registered("bot", use.Name, global.layer)
	var all, globals set
	if v := w.globals[use.Name]; v != nil {
		all = v.holds
		globals = slices.DeleteFunc(slices.Clone(all), func(v value) bool { return v.kind != isFunction || v.function.file.layer >= global.layer })
	}
	within := func(s set) bool { return slices.Contains(s, value{kind: isFunction, function: w.in}) }
	choices := []set{hooks, bots, globals}
	switch {
	case global.text == "base.bot":
		choices = []set{bots}
	case within(w.registered("bot", wildcard, global.layer+1)):
		choices = []set{bots, hooks, globals}
	case within(all):
		choices = []set{globals, hooks, bots}
	}
	if i := slices.IndexFunc(choices, func(s set) bool { return len(s) > 0 }); i >= 0 {
		return choices[i]
	} else if global.text == "base" && use.Name == "bot" {
		return inner
	}
	w.note(func(u *Uses) { u.Bases = append(u.Bases, use) })
	return nil
}

// register defines a hook or a bot, and notes what the engine hands it.
func (w *walker) register(registry, name string, values set) {
	at := slot{registry, name, w.in.file.layer}
	if w.slots[at] == nil {
		w.slots[at] = new(set)
	}
	w.flow(w.slots[at], values)
	for _, v := range values {
		for i := 0; v.kind == isFunction && i < len(v.function.params); i++ {
			given := isPiece
			if registry == "bot" && i > 0 {
				given = isUnknown
			}
			w.flow(&v.function.params[i].holds, just(given))
		}
	}
}

// registered returns the hooks or bots of a name that are in force once so many layers have loaded.
func (w *walker) registered(registry, name string, layers int) set {
	var found set
	if !strings.Contains(name, wildcard) {
		for layer := layers - 1; layer >= 0; layer-- {
			if values := w.slots[slot{registry, name, layer}]; values != nil {
				return *values
			}
		}
	}
	var slots []slot
	for at := range maps.Keys(w.slots) {
		if at.registry == registry && at.layer < layers && (matches(name, at.name) || matches(at.name, name)) {
			slots = append(slots, at)
		}
	}
	slices.SortFunc(slots, func(a, b slot) int {
		return 2*len(w.program.Layers)*strings.Compare(a.name, b.name) + a.layer - b.layer
	})
	for _, at := range slots {
		found = union(found, *w.slots[at])
	}
	return found
}

// engine returns the result of one of the engine's functions, or nil for one that it does not follow.
func (w *walker) engine(name string, c invocation) *set {
	result := just(isUnknown)
	switch name {
	case "roll":
		w.noteRolls(w.uses(c, 1), only(c.arg(2)))
		result = set{{kind: isRolled, text: only(c.arg(2))}}
	case "roll_on":
		result = w.rows(c, 1, true)
	case "lookup":
		result = w.rows(c, 0, false)
	case "lot":
		w.noteRolls(w.uses(c, 1), "")
		result = w.items(c.arg(2))
	case "ask", "choose":
		result = w.items(c.arg(2))
		for _, m := range w.messages(c, 1, 3) {
			m.Choices = result.names()
			w.note(func(u *Uses) { u.Questions = append(u.Questions, m) })
		}
	case "say":
		for _, m := range w.messages(c, 0, 1) {
			w.note(func(u *Uses) { u.Messages = append(u.Messages, m) })
		}
	case "spawn":
		w.spawn(c)
		result = just(isPiece)
	case "foes", "hex.pieces_at", "hex.foes_at":
		result = just(isPieces)
	case "hex.occupant":
		result = just(isPiece)
	case "table.insert", "table.remove", "table.sort":
		result = w.tableCall(name, c)
	default:
		if !strings.HasPrefix(name, "rule.") && !strings.HasPrefix(name, "terms.") {
			return nil
		}
	}
	return &result
}

// tableCall follows the values that a function of the table library moves.
func (w *walker) tableCall(name string, c invocation) set {
	switch name {
	case "table.insert":
		w.store(c.arg(0), just(isScalar), c.arg(max(len(c.expr.Args)-1, 0)), c.expr)
	case "table.remove":
		return w.items(c.arg(0))
	case "table.sort":
		for _, v := range c.arg(1) {
			if v.kind == isFunction {
				w.enter(v.function, invocation{beyond: w.items(c.arg(0))})
			}
		}
	}
	return just(isUnknown)
}

// only returns the one text that s can be, or "".
func only(s set) string {
	if names := s.names(); s.only(isText) && len(names) == 1 && !strings.Contains(names[0], wildcard) {
		return names[0]
	}
	return ""
}

// uses returns the names that an argument may be.
func (w *walker) uses(c invocation, i int) []Use {
	var expr ast.Expr = c.expr
	if c.expr.Func != nil && i < len(c.expr.Args) {
		expr = c.expr.Args[i]
	}
	var uses []Use
	for _, name := range c.arg(i).names() {
		uses = append(uses, w.use(name, expr))
	}
	return uses
}

func (w *walker) noteRolls(labels []Use, dice string) {
	for _, label := range labels {
		w.note(func(u *Uses) { u.Rolls = append(u.Rolls, Roll{label, dice}) })
	}
}

// rows returns the rows of the ranges tables that an argument may name.
func (w *walker) rows(c invocation, i int, rolled bool) set {
	var uses []Use
	if len(c.arg(i)) > 0 || w.noting {
		uses = w.uses(c, i)
	}
	for _, v := range c.arg(i) {
		if v.kind == isData {
			uses = append(uses, w.use(strings.TrimPrefix(v.data.Path, "ranges."), c.expr))
		}
	}
	var found set
	for _, use := range uses {
		w.note(func(u *Uses) { u.Ranges, u.Tables = append(u.Ranges, use), append(u.Tables, use) })
		dice := ""
		if ranges := w.program.Ranges[use.Name]; ranges == nil {
			found = union(found, just(isUnknown))
		} else {
			dice, _ = w.program.Tables.Get(use.Name).(*state.Record).Get("roll").(string)
			for _, row := range ranges.Rows {
				found = union(found, w.fromData(row.Value))
			}
		}
		if rolled {
			w.noteRolls([]Use{use}, dice)
		} else if !slices.Equal(c.arg(1), set{{kind: isRolled, text: dice}}) {
			w.note(func(u *Uses) { u.Shifted = append(u.Shifted, use) })
		}
	}
	return found
}

func (w *walker) messages(c invocation, name, values int) []Message {
	if !w.noting {
		return nil
	}
	m := Message{Open: !w.settled || len(c.arg(values)) == 0}
	for _, v := range c.arg(values) {
		keys := v.data.Names()
		if v.kind == isTable {
			keys = v.table.keys
		}
		m.Keys = append(m.Keys, keys...)
		m.Open = m.Open || v.kind == isUnknown || v.kind == isTable && v.table.open
	}
	var messages []Message
	for _, m.Use = range w.uses(c, name) {
		messages = append(messages, m)
	}
	return messages
}

func (w *walker) spawn(c invocation) {
	for _, use := range w.uses(c, 0) {
		w.note(func(u *Uses) { u.Sorts = append(u.Sorts, use) })
	}
	if c.expr.Func == nil || len(c.expr.Args) < 2 {
		return
	}
	if fields, ok := c.expr.Args[1].(*ast.TableExpr); ok {
		for _, field := range fields.Fields {
			if key, ok := field.Key.(*ast.StringExpr); ok {
				w.noteField(just(isPiece), w.eval(key), key, true)
			}
		}
	}
}
