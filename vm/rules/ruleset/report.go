package ruleset

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/formula"
	"lanista/vm/state"
)

// A Report lists the values that odds and sim average at the end of a game: each is a field, or else a formula.
type Report struct {
	Entrant, Game []string
	Formulas      map[string]*formula.Formula // by their text
}

func (l *loader) readReport(mode *Mode, report section) {
	report.only("entrant", "game")
	mode.Report.Formulas = map[string]*formula.Formula{}
	read := func(key string, sort *state.Sort) (texts []string) {
		for _, name := range report.names(key) {
			f, err := l.Reportable(sort, formula.Source{Text: name.text, Place: name.at}, report.pathTo(key))
			if l.faults.Add(err); err == nil {
				texts = append(texts, name.text)
			}
			if f != nil {
				mode.Report.Formulas[name.text] = f
			}
		}
		return Unique(texts)
	}
	mode.Report.Entrant, mode.Report.Game = read("entrant", mode.Entrant), read("game", mode.Game)
}

// Reportable checks a value that is to be reported of a sort, and returns its formula, or nil if it is a field.
// A fault begins with what asked for it.
func (r *Ruleset) Reportable(sort *state.Sort, src formula.Source, asker string) (*formula.Formula, error) {
	switch field := sort.Field(src.Text); {
	case field == nil && identifier.MatchString(src.Text) && r.Formulas.Get(src.Text) == nil:
		return nil, src.Place.Errorf("%s: there is no field or formula %q; %s", asker, src.Text, fault.Hint(src.Text, slices.Concat(sort.Names(), r.Formulas.Names())))
	case field == nil:
		return r.Formulas.Compile(src)
	case field.Type != state.NumberType && field.Type != state.BooleanType:
		return nil, src.Place.Errorf("%s: %s cannot be averaged; report only numbers and true-or-false fields", asker, src.Text)
	}
	return nil, nil
}
