package outline

import (
	"lanista/vm/fault"
	"lanista/vm/rules/script"
)

// BotLines returns the lines of the functions that bots can call and hooks cannot.
func BotLines(program *script.Program) map[fault.Place]bool {
	w := newWalker(program)
	w.settle()
	byHooks := w.callable("hook", program.Hooks)
	lines := map[fault.Place]bool{}
	for f := range w.callable("bot", program.Bots) {
		for line := f.expr.Line(); line <= f.expr.LastLine() && !byHooks[f]; line++ {
			lines[fault.Place{File: f.file.name, Line: line}] = true
		}
	}
	return lines
}

func (w *walker) callable(registry string, places map[string]fault.Place) map[*function]bool {
	seen := map[*function]bool{}
	for name := range places {
		for _, v := range w.registered(registry, name, len(w.program.Layers)) {
			if v.kind == isFunction {
				v.function.gather(new(Uses), seen)
			}
		}
	}
	return seen
}
