// Package speech finds out what a game says: which messages a player meets first, what their placeholders hold, and
// which names go together. It reads the rules, and listens to a few games and to the rulebook.
package speech

import (
	"maps"
	"slices"

	"lanista/vm"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// Speech is what is known so far of a game's words.
type Speech struct {
	Met, Printed []string // the ids that are asked for in play and in the rulebook, in that order
	Book         string   // the rulebook, in HTML
	Sets         []*Set
	Persons      []string // the kinds of entrant

	rules   *ruleset.Ruleset
	noted   map[string]bool // those in Met
	samples map[string]*state.Record
	held    map[place]*Holding
	asked   map[string]*Set
}

// A Set is names of which any may stand where one does.
type Set struct {
	Names    []string
	Chosen   string // what they are, if a player chooses among them
	Question string // that offers them, if any
	Field    string // that holds them, if any
	kinds    bool
	with     []string // the engine's words that go with its question
}

// A place is a placeholder of a message, or of any message for "".
type place struct{ id, name string }

// A Holding is what a placeholder is given.
type Holding struct {
	Names  []string
	Sample state.Value // nil if it was never heard
	Person bool        // an entrant, who may have a name and a gender
	List   bool
	pieces bool
}

// Of reads rules that have loaded, and the questions of their scripts.
func Of(rules *ruleset.Ruleset, questions []outline.Message) *Speech {
	s := &Speech{rules: rules, noted: map[string]bool{}, samples: map[string]*state.Record{}, held: map[place]*Holding{}, asked: map[string]*Set{}}
	for _, q := range questions {
		if q.Certain { // a helper that asks several questions has the choices of them all
			s.offer(q.Name, slices.DeleteFunc(slices.Clone(q.Choices), func(name string) bool { return outline.Use{Name: name}.Dynamic() }))
		}
	}
	for _, mode := range rules.Modes {
		s.Persons = ruleset.Unique(s.Persons, mode.Entrant.Kinds.Names())
		for _, sort := range append([]*state.Sort{mode.Entrant, mode.Game}, mode.Sorts...) {
			s.add(&Set{Names: sort.Kinds.Names(), Chosen: "kinds of " + sort.Name, kinds: true})
			for _, field := range sort.Declared() {
				s.add(&Set{Names: field.ChoiceNames(), Chosen: "choices for the field " + field.Name, Field: field.Name})
			}
		}
	}
	for _, shape := range append([]string{"modifiers"}, ruleset.TableKinds...) {
		for _, table := range rules.Doc.Get(shape).All {
			s.addTable(table)
		}
	}
	return s
}

func (s *Speech) add(set *Set) {
	same := func(other *Set) bool { return other.Chosen == set.Chosen && slices.Equal(other.Names, set.Names) }
	if len(set.Names) > 0 && !slices.ContainsFunc(s.Sets, same) {
		s.Sets = append(s.Sets, set)
	}
}

// offer adds to the choices of a question.
func (s *Speech) offer(question string, names []string) {
	if s.asked[question] == nil {
		s.asked[question] = &Set{Chosen: "answers to " + question, Question: question}
		s.Sets = append(s.Sets, s.asked[question])
	}
	s.asked[question].Names = ruleset.Unique(s.asked[question].Names, names)
}

// addTable takes a table's rows as one set, and each of its columns as another.
func (s *Speech) addTable(table *toml.Node) {
	s.add(&Set{Names: table.Names()})
	columns := map[string][]string{}
	for _, row := range table.All {
		if text, ok := row.Value.(string); ok {
			columns[""] = append(columns[""], text)
		}
		for key, cell := range row.All {
			if text, ok := cell.Value.(string); ok {
				columns[key] = append(columns[key], text)
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(columns)) {
		s.add(&Set{Names: ruleset.Unique(columns[key])})
	}
}

// Sample returns the values that a message was first given, or nil.
func (s *Speech) Sample(id string) *state.Record { return s.samples[id] }

// Holds returns what a placeholder of a message may be given. For a message that has not been heard, that is what
// others have under the same name.
func (s *Speech) Holds(id, name string) Holding {
	var h Holding
	if heard := s.held[place{id, name}]; heard != nil {
		h = *heard
	} else if heard := s.held[place{"", name}]; heard != nil {
		h = *heard
		h.List = name == "entrants"
	} else {
		h.Person, h.List = name == "who" || name == "foe" || name == "entrants", name == "entrants"
	}
	h.Names = s.widen(h, name)
	return h
}

// widen adds the rest of the sets that have the most of what was heard.
func (s *Speech) widen(h Holding, name string) []string {
	var best []string
	most := 1
	for _, set := range s.Sets {
		n := len(slices.DeleteFunc(slices.Clone(h.Names), func(name string) bool { return !slices.Contains(set.Names, name) }))
		switch {
		case h.pieces && !set.kinds:
		case n > most:
			best, most = slices.Clone(set.Names), n
		case n == most || h.Sample == nil && set.Field == name:
			best = append(best, set.Names...)
		}
	}
	if h.Person {
		best = append(best, s.Persons...)
	}
	return ruleset.Unique(h.Names, best)
}

// mostNames bounds what is remembered of one placeholder, which may be given any text.
const mostNames = 100

// take notes a value that a placeholder was given.
func (s *Speech) take(h *Holding, v state.Value) {
	if list, isList := v.(state.List); h.Sample == nil || isList && len(list) > 1 && !h.List {
		h.Sample = v
	}
	names := []string{}
	switch v := v.(type) {
	case state.List:
		h.List = h.List || len(v) > 1
		for _, item := range v[:min(len(v), mostNames)] {
			s.take(h, item)
		}
	case vm.Identity:
		names, h.pieces, h.Person = append(names, v.Kind), true, h.Person || v.Kind == "" || slices.Contains(s.Persons, v.Kind)
	case string:
		names = append(names, v)
	case *state.Record:
		if names = v.Names(); v.Row() != "" {
			names = []string{v.Row()}
		}
	}
	for _, name := range names {
		if name != "" && len(h.Names) < mostNames && !slices.Contains(h.Names, name) {
			h.Names = append(h.Names, name)
		}
	}
}
