package ruleset

import (
	"slices"

	"lanista/vm"
	"lanista/vm/fault"
)

// readSheets reads the formulas that sheets show, by sort.
func (l *loader) readSheets(sorts section) {
	known := append([]string{"entrant", "game"}, l.Sorts...)
	shown := map[string][]vm.Shown{}
	for _, mode := range l.Modes {
		mode.Shown, known = shown, append(known, mode.SortName)
	}
	for sort, formulas := range sorts.tables {
		if !slices.Contains(known, sort) {
			formulas.errorf("", "no mode has pieces of this sort; %s", fault.Hint(sort, once(known)))
		}
		for name := range formulas.node.All {
			formulas.checkName(name)
			shown[sort] = append(shown[sort], vm.Shown{Name: name, Formula: l.formula(formulas, name)})
		}
	}
}
