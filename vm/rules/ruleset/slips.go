package ruleset

import (
	"fmt"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/script"
	"lanista/vm/rules/toml"
)

// An edit is a layer that lies over others, or else all the changes of --set.
type edit struct {
	before, after *toml.Node // the merged TOML
	layer         int        // how many lie below it
}

// A suspect looks like a slip for something of the parent's. It is one unless the rules use it as it stands.
type suspect struct {
	*fault.Fault
	used func(*Usage) bool
}

// A search finds the suspects of one edit.
type search struct {
	*loader
	edit
	found []suspect
}

func (s *search) suspect(f *fault.Fault, used func(*Usage) bool) {
	s.found = append(s.found, suspect{f, used})
}

// made reports whether a place is in the edit.
func (s *search) made(at fault.Place) bool {
	if s.layer == len(s.Layers) {
		return at == SetPlace
	}
	return s.Layers[s.layer].Home.Holds(at.File)
}

// stands reports whether what the edit put at a path is still there, after those that follow it.
func (s *search) stands(path ...string) bool { return s.Doc.At(path...) != nil }

// refuseSlips finds the edits that would do nothing, such as atack for attack. Working out what the rules use is slow,
// so it is done only for suspects, and first without the bundled scripts, since a variant mostly uses its own names.
func (l *loader) refuseSlips() {
	if l.Program == nil {
		return
	}
	var suspects []suspect
	for _, e := range l.edits {
		s := &search{loader: l, edit: e}
		for _, look := range []func(){s.entries, s.terms, s.tables, s.texts, s.routines, s.helpers} {
			look()
		}
		suspects = append(suspects, s.found...)
	}
	suspects = l.terrainSlips(suspects)
	for _, program := range []*script.Program{l.unbundled(), l.Program} {
		if len(suspects) == 0 {
			return
		}
		u := newUsage(l.Ruleset, program)
		for _, e := range l.edits[:max(len(l.edits)-1, 0)] {
			u.readDoc(e.after) // what a later edit has removed was a use when it was written
		}
		suspects = slices.DeleteFunc(suspects, func(s suspect) bool { return !u.Whole || s.used(u) })
	}
	for _, s := range suspects {
		l.faults.Add(s.Fault)
	}
}

func (l *loader) unbundled() *script.Program {
	program := *l.Program
	program.Layers = slices.Clone(program.Layers)
	for i, layer := range l.Layers {
		if layer.Shared || layer.Home.builtIn {
			program.Layers[i] = nil
		}
	}
	return &program
}

// Declared says what the entries under a heading are called, for those that the rules use by name.
var Declared = map[string]string{
	"formulas": "formula", "modifiers": "formula", "options": "option", "steps": "list of steps", "state": "field",
	"records": "table", "ranges": "table", "matrix": "table",
}

// IsDrawn reports whether an entry is a field that the board reads for itself: a hex, a facing or a link.
func IsDrawn(field *toml.Node) bool {
	kind, _ := field.Get("type").Data("").(string)
	return kind == "hex" || kind == "facing" || kind == "piece" && field.Get("link") != nil
}

// A named is such an entry.
type named struct {
	path []string
	node *toml.Node
}

func (n named) name() string { return n.path[len(n.path)-1] }

func namedIn(doc *toml.Node) (all []named) {
	for heading, entries := range doc.All {
		for name, node := range entries.All {
			if heading == "state" {
				for field, node := range node.All {
					all = append(all, named{[]string{heading, name, field}, node})
				}
			} else if Declared[heading] != "" {
				all = append(all, named{[]string{heading, name}, node})
			}
		}
	}
	return all
}

// entries finds a new formula, table, option, field or list of steps with nearly the name of one of the parent's,
// or with its very name under another heading.
func (s *search) entries() {
	inherited := namedIn(s.before)
	names, homes := map[string][]string{}, map[string][]string{}
	for _, old := range inherited {
		what := Declared[old.path[0]]
		names[what], homes[old.name()] = append(names[what], old.name()), old.path[:len(old.path)-1]
	}
	for _, entry := range namedIn(s.after) {
		heading, name := entry.path[0], entry.name()
		if s.before.At(entry.path...) != nil || !s.stands(entry.path...) || IsDrawn(entry.node) {
			continue
		}
		what, at := Declared[heading], entry.node.Place
		used := func(u *Usage) bool { return u.Uses(heading, name) || heading == "steps" && u.Bare[name] }
		if slices.Contains(headKeys, name) {
			s.suspect(at.Errorf("%s must come before the first [table]; move it to the top of %s", name, MainFile), used)
		} else if home := homes[name]; home != nil {
			s.suspect(at.Errorf("nothing uses the %s %q; to change the parent's %s, put it under [%s]", what, name, Declared[home[0]], dotted(home)), used)
		} else if near := fault.Nearest(name, names[what]); near != "" {
			s.suspect(at.Errorf("nothing uses the %s %q; did you mean the parent's %q?", what, name, near), used)
		}
	}
}

// terms finds a new modifier that adds 0, which can only have been meant to switch off one of the parent's.
func (s *search) terms() {
	for name, terms := range s.after.Get("modifiers").All {
		old := s.before.At("modifiers", name)
		for key, term := range terms.All {
			add := fmt.Sprint(term.Main("add").Data(""))
			if old.Get(key) != nil || add != "0" || s.Doc.At("modifiers", name, key) != term {
				continue
			}
			if near := fault.Nearest(key, old.Names()); near != "" {
				s.faults.Addf(term.Place, "modifiers.%s.%s: this new modifier adds nothing; did you mean the parent's %q?", name, key, near)
			}
		}
	}
}
