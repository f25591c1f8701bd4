package ruleset

import (
	"slices"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/toml"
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
			formulas.errorf("", "no mode has pieces of this sort; %s", fault.Hint(sort, Unique(known)))
		}
		for name := range formulas.node.All {
			formulas.checkName(name)
			shown[sort] = append(shown[sort], vm.Shown{Name: name, Formula: l.formula(formulas, name)})
		}
	}
}

// OnlyShown returns the formulas that sheets and reports use and play does not, which no transcript can test.
func (r *Ruleset) OnlyShown() map[string]bool {
	only, rest := map[string]bool{}, *r
	var names []string
	for _, shown := range r.Modes[0].Shown {
		for _, s := range shown {
			names = append(names, s.Formula.(*formula.Formula).Mentions().Formulas...)
		}
	}
	rest.Doc, _ = toml.Remove(r.Doc, "sheet", fault.Place{}) // with none, it is as it was
	for _, mode := range r.Modes {
		for _, f := range mode.Report.Formulas {
			names = append(names, f.Mentions().Formulas...)
		}
		rest.Doc, _ = toml.Remove(rest.Doc, toml.Dotted("modes", mode.Name, "report"), fault.Place{})
	}
	for names != nil {
		u, unused := NewUsage(&rest), []string(nil)
		for _, name := range names {
			if doc, err := toml.Remove(rest.Doc, "formulas."+name, fault.Place{}); err == nil && !u.Uses("formulas", name) {
				rest.Doc, only[name], unused = doc, true, append(unused, name)
			}
		}
		if unused == nil {
			break
		}
		for _, name := range unused {
			names = append(names, r.Formulas.Get(name).Mentions().Formulas...)
		}
	}
	return only
}
