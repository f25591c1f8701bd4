package script

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/script/sandbox"
)

// Whispers returns the calls of say that may have an audience, as sandbox.MayPass does.
func (p *Program) Whispers() []fault.Place {
	return sandbox.MayPass(slices.Concat(p.plain...), "say", 3)
}
