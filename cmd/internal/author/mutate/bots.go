package mutate

import (
	"maps"
	"slices"
	"strings"

	"lanista/vm/rules/formula"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
)

// A usage is the formulas and tables that some part of a ruleset can read, by name.
type usage struct {
	rules            *ruleset.Ruleset
	formulas, tables map[string]bool
}

func usageOf(rules *ruleset.Ruleset, routines map[string]*outline.Routine) usage {
	u := usage{rules, map[string]bool{}, map[string]bool{}}
	for _, routine := range routines {
		for _, use := range slices.Concat(routine.Formulas, routine.Terms) {
			u.addFormulas(matching(use, rules.Formulas.Names()))
		}
		for _, use := range routine.Tables {
			names := rules.Tables.Names()
			if slices.Contains(routine.Ranges, use) {
				names = slices.Collect(maps.Keys(rules.Ranges))
			}
			u.addTables(matching(use, names))
		}
		for _, field := range routine.Fields {
			for _, path := range field.Paths {
				_, name := owner(path)
				u.tables[name] = true
			}
		}
	}
	return u
}

func matching(use outline.Use, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !use.Matches(name) })
}

// owner returns the first two parts of a path.
func owner(path string) (section, name string) {
	section, rest, _ := strings.Cut(path, ".")
	name, _, _ = strings.Cut(rest, ".")
	return section, name
}

func (u usage) addTables(names []string) {
	for _, name := range names {
		u.tables[name] = true
	}
}

func (u usage) addFormulas(names []string) {
	for _, name := range names {
		if !u.formulas[name] {
			u.formulas[name] = true
			u.addMentions(u.rules.Formulas.Get(name))
		}
	}
}

func (u usage) addMentions(f *formula.Formula) {
	mentions := f.Mentions()
	u.addTables(mentions.Tables)
	u.addFormulas(mentions.Formulas)
}

func (u usage) has(path string) bool {
	section, name := owner(path)
	if slices.Contains(ruleset.TableKinds, section) {
		return u.tables[name]
	}
	return (section == "formulas" || section == "modifiers") && u.formulas[name]
}

// markBots finds what only bots use. A golden holds every answer, so that cannot fail one.
func (l *lister) markBots() {
	scripts, lines := outline.Of(l.rules.Program), outline.BotLines(l.rules.Program)
	bots, rules := usageOf(l.rules, scripts.Bots), usageOf(l.rules, scripts.Hooks)
	for _, text := range l.unnamed {
		f, _ := l.rules.Formulas.Compile(formula.Source{Text: text}) // it has compiled before
		rules.addMentions(f)
	}
	for _, mode := range l.rules.Modes {
		rules.tables[mode.Kinds] = true
		for _, pool := range mode.Pieces {
			rules.tables[pool.Kinds] = true
		}
	}
	for _, m := range l.mutants {
		m.bots = lines[m.Place] || bots.has(m.Path) && !rules.has(m.Path)
	}
}
