package ruleset

import (
	"maps"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/toml"
)

// fewestNames is how many texts of a column must be names of one sort before that is a pattern.
const fewestNames = 2

// A Stranger is a text that names nothing, in a column whose other texts are the rows of one table, or the names of tables.
type Stranger struct {
	Text string

	path      string
	at        fault.Place
	changed   bool
	inherited bool // so is its column
	known     []string
}

// Fault says what is wrong with it.
func (s Stranger) Fault() *fault.Fault {
	return s.at.Errorf("%s: there is no %q; %s", s.path, s.Text, fault.Hint(s.Text, s.known))
}

// Speaks reports whether a script or a formula has a text, and so may give it a meaning of its own, as with "none".
func (u *Usage) Speaks(text string) bool { return u.Texts[text] || u.Bare[text] }

// Strangers returns those at the places that are changed.
func (r *Ruleset) Strangers(changed func(fault.Place) bool) (all []Stranger) {
	for _, kind := range []string{"records", "ranges"} {
		for name, rows := range r.Doc.Get(kind).All {
			columns := map[string][]Stranger{}
			for id, row := range rows.All {
				for key, cell := range row.All {
					columns[key] = append(columns[key], textsIn(dotted([]string{kind, name, id, key}), cell, changed)...)
				}
			}
			for _, key := range slices.Sorted(maps.Keys(columns)) {
				all = append(all, r.strangersIn(columns[key])...)
			}
		}
	}
	return all
}

func textsIn(path string, node *toml.Node, changed func(fault.Place) bool) (all []Stranger) {
	if text, _ := node.Value.(string); text != "" {
		all = append(all, Stranger{Text: text, path: path, at: node.Place, changed: changed(node.Place)})
	}
	for _, item := range node.Items {
		all = append(all, textsIn(path, item, changed)...)
	}
	return all
}

func (r *Ruleset) strangersIn(column []Stranger) (strangers []Stranger) {
	if !slices.ContainsFunc(column, func(s Stranger) bool { return s.changed }) {
		return nil
	}
	inherited := slices.ContainsFunc(column, func(s Stranger) bool { return !s.changed })
	pools := [][]string{r.Tables.Names()}
	for _, kind := range []string{"records", "matrix"} {
		for _, rows := range r.Doc.Get(kind).All {
			pools = append(pools, rows.Keys)
		}
	}
	known := Unique(slices.DeleteFunc(pools, func(pool []string) bool { return !drawnFrom(pool, column, inherited) })...)
	isKnown := SetOf(known)
	for _, s := range column {
		if s.inherited, s.known = inherited, known; len(known) > 0 && s.changed && !isKnown[s.Text] {
			strangers = append(strangers, s)
		}
	}
	return strangers
}

// drawnFrom goes by the parent's texts. With no parent to go by, each text must be in the pool or nearly so.
func drawnFrom(pool []string, column []Stranger, inherited bool) bool {
	found, inPool := map[string]bool{}, SetOf(pool)
	for _, s := range column {
		if inPool[s.Text] {
			found[s.Text] = true
		} else if !s.changed || !inherited && fault.Nearest(s.Text, pool) == "" {
			return false
		}
	}
	return len(found) >= fewestNames
}

// SetOf is for looking up many names in a long list.
func SetOf(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}
