package ruleset

import (
	"maps"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/board"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/script"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// The keys of a formula, a modifier, an entry rule and a ruling.
var (
	FormulaKeys   = []string{"is", "takes"}
	TermKeys      = []string{"add", "when"}
	EntryRuleKeys = []string{"require", "modes", "values"}
	RulingKeys    = []string{"option"}
)

func (l *loader) readFormulas(top section) {
	var defs []formula.Definition
	formulas := top.table("formulas")
	for name := range formulas.node.All {
		formulas.checkName(name)
		is, rest := formulas.long(name, "is")
		rest.only(FormulaKeys...)
		if is == nil {
			formulas.errorf(name, `this has no formula; add is = "..."`)
		}
		defs = append(defs, l.definition(name, rest.texts("takes"), versions(is)))
	}
	modifiers := top.table("modifiers")
	for name, terms := range modifiers.tables {
		if modifiers.checkName(name); formulas.node.Get(name) != nil {
			modifiers.errorf(name, "a formula has this name, at %s; rename one", formulas.node.Get(name).Place)
			continue
		}
		defs = append(defs, l.modifiers(name, terms))
	}
	var err error
	l.Formulas, err = formula.NewSet(defs, l.scope())
	l.faults.Add(err)
}

// versions returns a formula's text, and then those of each parent that it replaced.
func versions(is *toml.Node) []*toml.Node {
	var found []*toml.Node
	for ; is != nil; is = is.Replaced {
		found = append(found, is)
	}
	return found
}

func (l *loader) definition(name string, takes []string, versions []*toml.Node) formula.Definition {
	def := formula.Definition{Name: name, Takes: takes, Is: formula.Source{Text: "0"}}
	if len(versions) > 0 {
		def.Place, def.Is = versions[0].Place, l.source(versions[0], "formulas."+name)
	}
	if len(versions) > 1 {
		def.Base = new(l.definition(name, takes, versions[1:]))
	}
	return def
}

func (l *loader) modifiers(name string, terms section) formula.Definition {
	def := formula.Definition{Name: name, Place: terms.node.Place, Modifiers: true}
	for key, node := range terms.node.All {
		if key == "takes" && !node.IsTable() {
			def.Takes = terms.texts(key)
			continue
		}
		add, rest := terms.long(key, "add")
		if rest.only(TermKeys...); add == nil {
			terms.errorf(key, "this modifier adds nothing; write %s = { add = 1 }", key)
			continue
		}
		term := formula.Term{Name: key, Add: l.source(add, rest.path)}
		if when := rest.node.Get("when"); when != nil {
			term.When = l.source(when, rest.pathTo("when"))
		}
		def.Terms = append(def.Terms, term)
	}
	return def
}

// source reads a formula. A bare number, true, false or list is one too.
func (l *loader) source(node *toml.Node, path string) formula.Source {
	text, ok := node.Value.(string)
	if node.IsTable() {
		l.faults.Addf(node.Place, "%s: this must be a formula in quotes, not a table", path)
		text = "0"
	} else if !ok {
		text = state.Format(node.Data(""))
	}
	return formula.Source{Text: text, Place: node.Place}
}

// formula compiles the formula at a key, or returns nil if there is none.
func (l *loader) formula(s section, key string) *formula.Formula {
	node := s.node.Get(key)
	if node == nil {
		return nil
	}
	f, err := l.Formulas.Compile(l.source(node, s.pathTo(key)))
	l.faults.Add(err)
	return f
}

func (l *loader) scope() formula.Scope {
	fields := map[string]bool{}
	for _, mode := range l.Modes {
		for _, sort := range append([]*state.Sort{mode.Entrant}, mode.Sorts...) {
			for _, name := range sort.Names() {
				fields[name] = true
			}
		}
	}
	ranges := l.Ranges
	return formula.Scope{
		Options: l.Options, Tables: l.Tables, Sorts: l.Sorts, Words: board.Words,
		GameFields: l.sort("game", "").Names(), PieceFields: slices.Sorted(maps.Keys(fields)),
		Ranges: slices.Sorted(maps.Keys(ranges)),
		Lookup: func(name string, n int) (state.Value, state.Use, error) { return script.Lookup(ranges, name, n) },
	}
}

func (l *loader) readEntryRules(rules section) {
	for name, s := range rules.tables {
		s.only(EntryRuleKeys...)
		rule := EntryRule{Name: name, Require: l.formula(s, "require")}
		if s.node.Get("require") == nil {
			s.errorf("require", `this requires nothing; add require = "..."`)
		}
		for _, mode := range s.names("modes") {
			if known := l.modeNames(); !slices.Contains(known, mode.text) {
				l.faults.Addf(mode.at, "%s.modes: there is no mode %q; %s", s.path, mode.text, fault.Hint(mode.text, known))
			}
			rule.Modes = append(rule.Modes, mode.text)
		}
		values := s.table("values")
		for key := range values.node.All {
			rule.Values = append(rule.Values, NamedFormula{key, l.formula(values, key)})
		}
		l.EntryRules = append(l.EntryRules, rule)
	}
}

func (l *loader) readRulings(rulings section) {
	for name, s := range rulings.tables {
		s.only(RulingKeys...)
		l.Rulings = append(l.Rulings, Ruling{name, s.oneOf("option", "option", l.Options.Keys)})
	}
}
