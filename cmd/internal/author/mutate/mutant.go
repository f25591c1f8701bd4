// Package mutate changes one thing at a time in a ruleset, to find the edits that no golden would notice.
package mutate

import (
	"fmt"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/rules/script/outline"
	"lanista/vm/rules/toml"
)

// A Mutant is a ruleset with one small change.
type Mutant struct {
	Path   string // in the TOML, or the name of a function
	Change string // as in: me.wounds {>= -> >} me.stamina
	Place  fault.Place

	marks []any // keys in a cover.Reach, the most telling first; none if any game may use the place
	// loose is set for a cell, which a game may also use with no mark, as when a row is handed on whole.
	loose bool
	bots  bool // as far as the rules' text shows, only bots use the place
	edit  func() (*toml.Node, []script.Source)
}

// Name tells a mutant from all the others, wherever its line may move.
func (m *Mutant) Name() string { return m.Path + ": " + m.Change }

// A lister gathers the mutants of a ruleset's own files.
type lister struct {
	rules   *ruleset.Ruleset
	own     *ruleset.Layer
	unnamed []string // the formulas of steps and entry rules
	mutants []*Mutant
	names   map[string]int
}

func list(rules *ruleset.Ruleset) []*Mutant {
	l := &lister{rules: rules, own: rules.Layers[len(rules.Layers)-1], names: map[string]int{}}
	l.addTOML()
	for i := range l.own.Scripts {
		l.addScript(i)
	}
	l.markBots()
	return l.mutants
}

func (l *lister) add(m Mutant) {
	name := m.Name()
	if l.names[name]++; l.names[name] > 1 {
		m.Change += fmt.Sprintf(" (%d)", l.names[name])
	}
	l.mutants = append(l.mutants, &m)
}

func (l *lister) addScript(i int) {
	source := l.own.Scripts[i]
	tokens := outline.Tokens(source)
	for n, token := range tokens {
		m := Mutant{Path: token.Within, Place: fault.Place{File: source.Name, Line: token.Line}}
		if m.Path == "" {
			m.Path = source.Name[strings.LastIndex(source.Name, "/")+1:]
		}
		for _, line := range slices.Compact(slices.Clone(token.Statements)) {
			m.marks = append(m.marks, fault.Place{File: source.Name, Line: line})
		}
		first, last := n, n
		for first > max(0, n-tokensShown) && tokens[first-1].Line == token.Line {
			first--
		}
		for last < min(len(tokens)-1, n+tokensShown) && tokens[last+1].Line == token.Line {
			last++
		}
		for change, text := range respell(source.Text, [2]int{token.From, token.To}, tokens[first].From, tokens[last].To, "~=") {
			m.Change, m.edit = change, func() (*toml.Node, []script.Source) {
				scripts := slices.Clone(l.own.Scripts)
				scripts[i].Text = text()
				return l.rules.Doc, scripts
			}
			l.add(m)
		}
	}
}
