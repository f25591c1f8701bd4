package mutate

import (
	"fmt"
	"slices"

	"lanista/vm/rules/formula"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// The keys of steps and modes that hold a formula, and those that hold steps.
var (
	stepFormulas = []string{"when", "until", "order", "groups"}
	stepLists    = append(turn.Kinds(), "after", "setup", "round", "finish")
)

// addTOML changes the merged rules, since there a variant's edits to lists and ranges have been worked out.
// It leaves alone what no transcript can state: the bounds on what is entered, and who is shown what.
func (l *lister) addTOML() {
	doc := l.rules.Doc
	for name, node := range doc.Get("options").All {
		l.addField("options."+name, node)
	}
	for sort, fields := range doc.Get("state").All {
		for name, node := range fields.All {
			l.addField("state."+sort+"."+name, node)
		}
	}
	for key, node := range doc.Get("board").All {
		l.addValue(Mutant{Path: "board." + key}, node, nil)
	}
	for _, section := range []string{"steps", "modes"} {
		for name, node := range doc.Get(section).All {
			l.addSteps(section+"."+name, node)
		}
	}
	l.addTables()
	l.addFormulas()
}

// swap adds a mutant that has another node in place of one.
func (l *lister) swap(m Mutant, node *toml.Node, other func() *toml.Node) {
	if l.own.Home.Holds(m.Place.File) {
		m.edit = func() (*toml.Node, []script.Source) { return l.rules.Doc.Swap(node, other()), l.own.Scripts }
		l.add(m)
	}
}

// addValue changes a number, a switch or dice, or a name for the next of names.
func (l *lister) addValue(m Mutant, node *toml.Node, names state.List) {
	if node == nil {
		return
	}
	others := otherNumbers(node.Value)
	switch v := node.Value.(type) {
	case bool:
		others = append(others, !v)
	case string:
		for _, text := range otherDice(v) {
			others = append(others, text)
		}
		if others == nil && len(names) > 1 {
			others = append(others, names[(names.Index(v)+1)%len(names)])
		}
	}
	for _, other := range others {
		m.Place, m.Change = node.Place, arrow(toml.Literal(node.Value), toml.Literal(other))
		l.swap(m, node, func() *toml.Node { return node.Holding(other) })
	}
}

func (l *lister) addField(path string, node *toml.Node) {
	if !node.IsTable() {
		l.addValue(Mutant{Path: path}, node, nil)
		return
	}
	choices, _ := node.Get("choices").Data("").(state.List)
	l.addValue(Mutant{Path: path}, node.Get("default"), choices)
	l.addValue(Mutant{Path: path + ".keep"}, node.Get("keep"), nil)
}

// addSteps takes a mode, a step or a list of steps.
func (l *lister) addSteps(path string, node *toml.Node) {
	for _, item := range node.Items {
		l.addSteps(path, item)
	}
	for key, field := range node.All {
		switch m := (Mutant{Path: path + "." + key}); {
		case slices.Contains(stepFormulas, key):
			l.addUnnamed(m.Path, field)
		case slices.Contains(stepLists, key):
			l.addSteps(path, field)
		case key == "max_rounds":
			l.addFormula(m, field)
		}
	}
}

func (l *lister) addFormulas() {
	shown := l.rules.OnlyShown()
	for name, node := range l.rules.Doc.Get("formulas").All {
		if !shown[name] {
			l.addFormula(marked("formulas."+name, "formulas."+name), inner(node, "is"))
		}
	}
	for name, terms := range l.rules.Doc.Get("modifiers").All {
		for key, term := range terms.All {
			path := "modifiers." + name + "." + key
			l.addFormula(marked(path, path), inner(term, "add"))
			l.addFormula(marked(path+".when", "modifiers."+name), term.Get("when"))
		}
	}
	for name, rule := range l.rules.Doc.Get("entry_rules").All {
		l.addUnnamed("entry_rules."+name, rule.Get("require"))
	}
}

func marked(path string, marks ...any) Mutant { return Mutant{Path: path, marks: marks} }

// inner returns what a value holds at a key, if it is written the long way.
func inner(node *toml.Node, key string) *toml.Node {
	if node.IsTable() {
		return node.Get(key)
	}
	return node
}

func (l *lister) addUnnamed(path string, node *toml.Node) {
	l.unnamed = append(l.unnamed, fmt.Sprint(node.Value))
	l.addFormula(marked(path, node.Place), node)
}

func (l *lister) addFormula(m Mutant, node *toml.Node) {
	text, isText := node.Data("").(string)
	if node != nil && !isText {
		l.addValue(m, node, nil)
		for _, item := range node.Items {
			if _, isName := item.Value.(string); !isName {
				l.addFormula(m, item)
			}
		}
	}
	tokens := formula.Tokens(text)
	for i, token := range tokens {
		from, to := tokens[max(0, i-tokensShown)][0], tokens[min(len(tokens)-1, i+tokensShown)][1]
		for change, text := range respell(text, token, from, to, "!=") {
			m.Place, m.Change = node.Place, change
			l.swap(m, node, func() *toml.Node { return node.Holding(text()) })
		}
	}
}

// A cell is a single value somewhere in a row of a table.
type cell struct {
	*toml.Node
	row, path, column string
}

func (l *lister) addTables() {
	for _, kind := range ruleset.TableKinds {
		for name, rows := range l.rules.Doc.Get(kind).All {
			var cells []cell
			for key, row := range rows.All {
				path := kind + "." + name + "." + key
				cells = appendCells(cells, cell{row, path, path, ""})
			}
			l.addCells(cells)
			if kind == "ranges" {
				l.addBoundaries(l.rules.Ranges[name], rows)
			}
		}
	}
}

func appendCells(cells []cell, c cell) []cell {
	for _, item := range c.Items {
		cells = appendCells(cells, cell{item, c.row, c.path, c.column})
	}
	for key, field := range c.All {
		cells = appendCells(cells, cell{field, c.row, c.path + "." + key, c.column + "." + key})
	}
	if c.Value != nil {
		cells = append(cells, c)
	}
	return cells
}

func (l *lister) addCells(cells []cell) {
	names, seen := map[string]state.List{}, map[[2]string]bool{}
	for _, c := range cells {
		if name, ok := c.Value.(string); ok && otherDice(name) == nil && !seen[[2]string{c.column, name}] {
			names[c.column], seen[[2]string{c.column, name}] = append(names[c.column], name), true
		}
	}
	for _, c := range cells {
		l.addValue(Mutant{Path: c.path, marks: []any{c.path, c.row}, loose: true}, c.Node, names[c.column])
	}
}

// addBoundaries gives the last number of each row to the next, and the other way about.
func (l *lister) addBoundaries(ranges *toml.Ranges, node *toml.Node) {
	path := "ranges." + ranges.Name + "."
	for i := 1; i < len(ranges.Rows); i++ {
		below, above := ranges.Rows[i-1], ranges.Rows[i]
		if state.Format(below.Value) == state.Format(above.Value) {
			continue
		}
		m := Mutant{Path: path + above.Key, Place: above.Place, marks: []any{path + above.Key, path + below.Key}, loose: true}
		if !l.own.Home.Holds(m.Place.File) {
			m.Place = below.Place
		}
		for _, start := range []int{above.Span.Low + 1, above.Span.Low - 1} {
			m.Change = "begins at " + arrow(fmt.Sprint(above.Span.Low), fmt.Sprint(start))
			low, high := toml.Span{Low: below.Span.Low, High: start - 1}, toml.Span{Low: start, High: above.Span.High}
			l.swap(m, node, func() *toml.Node { return node.Respan(below.Key, low).Respan(above.Key, high) })
		}
	}
}
