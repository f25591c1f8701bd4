package ruleset

import (
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/script"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// A clash is an edit that throws away one by a sibling: a variant that is laid before it, and that it does not extend.
type clash struct {
	*fault.Fault
	sibling, layer *Layer
	settles        func(*Layer) bool // reports whether a child of both says how it is to be
}

// remove lets two siblings delete the same thing.
func (l *loader) remove(layer *Layer, path name) {
	gone := func(other *Layer) bool {
		_, deletes := other.deletes([]string{path.text})
		return deletes && !layer.extends(other)
	}
	if has(l.Doc, path.text) || !slices.ContainsFunc(l.Layers, gone) {
		l.apply(toml.Remove(l.Doc, path.text, path.at))
	}
}

func has(doc *toml.Node, path string) bool {
	_, err := toml.Remove(doc, path, fault.Place{})
	return err == nil
}

// findClashes looks at a layer that has just been laid over before, and drops the clashes that it settles.
func (l *loader) findClashes(layer *Layer, before *toml.Node) {
	l.clashes = slices.DeleteFunc(l.clashes, func(c clash) bool {
		return layer.extends(c.sibling) && layer.extends(c.layer) && c.settles(layer)
	})
	for _, sibling := range l.Layers[:len(l.Layers)-1] {
		if !sibling.Shared && !layer.extends(sibling) && !layer.broken && layer.game() == sibling.game() {
			pair := siblings{l, sibling, layer}
			pair.cells(before, nil)
			pair.removals(before)
			pair.functions()
		}
	}
}

func (l *loader) refuseClashes() {
	for _, c := range l.clashes {
		l.faults.Add(c.Fault)
	}
}

// siblings are two variants of which neither extends the other.
type siblings struct {
	*loader
	first, second *Layer
}

func (s siblings) clash(f *fault.Fault, settles func(*Layer) bool) {
	s.clashes = append(s.clashes, clash{f, s.first, s.second, settles})
}

const settleIt = "say how it is to be in the variant that combines them"

// cells finds the values that the first gave, which the second has replaced or deleted.
func (s siblings) cells(node *toml.Node, path []string) {
	if node == s.Doc.At(path...) || len(path) == 1 && (slices.Contains(headKeys, path[0]) || path[0] == "credits" || path[0] == "language") {
		return
	} else if node.IsTable() {
		for key, inner := range node.All {
			s.cells(inner, append(slices.Clip(path), key))
		}
		return
	}
	now, written := cellAt(s.Doc, path), cellAt(s.second.Doc, path)
	if !s.first.Home.Holds(node.Place.File) || state.Equal(now.Data(""), node.Data("")) || written.IsEdit() || BuildsOn(path, written) {
		return
	}
	settles := func(child *Layer) bool { return Changing(path...)(child) && !cellAt(child.Doc, path).IsEdit() }
	if written != nil {
		s.clash(written.Place.Errorf("%s: this is %s here, and %s at %s; %s",
			dotted(path), toml.Literal(written.Data("")), toml.Literal(node.Data("")), node.Place, settleIt), settles)
	} else {
		s.clash(s.nearest(path).Errorf("%s: this does away with what %s sets; %s", dotted(path), node.Place, settleIt), settles)
	}
}

var baseWord = regexp.MustCompile(`\bbase\b`)

// BuildsOn reports whether what is written at a path is a formula that uses base.
func BuildsOn(path []string, written *toml.Node) bool {
	text, _ := written.Data("").(string)
	return (path[0] == "formulas" || path[0] == "modifiers") && baseWord.MatchString(text)
}

// nearest returns the second's line that has most to do with a path.
func (s siblings) nearest(path []string) fault.Place {
	if item, deletes := s.second.deletes(path); deletes {
		return item.Place
	}
	for s.second.Doc.At(path...) == nil {
		path = path[:len(path)-1]
	}
	return s.second.Doc.At(path...).Place
}

// removals finds what the first deleted, and the second changes.
func (s siblings) removals(before *toml.Node) {
	for _, removed := range items(s.first.Doc.Get("remove")) {
		if text, _ := removed.Value.(string); !has(before, text) && has(s.second.Doc, text) {
			path := strings.Split(text, ".")
			s.clash(removed.Place.Errorf("%s: this deletes what %s changes; %s", text, s.nearest(path), settleIt), Changing(path...))
		}
	}
}

// functions finds the hooks, bots and global functions of the first that the second replaces without calling.
func (s siblings) functions() {
	theirs := s.first.replaceable()
	for _, d := range script.DefinitionsOf(s.second.Scripts...) {
		for _, name := range d.Names {
			old, both := theirs[name]
			call := "base." + name[strings.Index(name, ".")+1:]
			if !both || d.Local || old.Text == d.Text || callsBase(s.second, call) {
				continue
			}
			s.clash(d.Place.Errorf("%s: this throws away the one at %s; call %s(...) in it, or write %[1]s in the variant that combines them", name, old.Place, call),
				Defining(name))
		}
	}
}

var luaComment = regexp.MustCompile(`(?s)--\[\[.*?\]\]|--[^\n]*`)

// callsBase looks in all of a layer's Lua, since a helper may make the call.
func callsBase(layer *Layer, call string) bool {
	pattern := regexp.MustCompile(`\bbase(\.bot)?(\[|` + regexp.QuoteMeta(strings.TrimPrefix(call, "base")) + `\b)`)
	return slices.ContainsFunc(layer.Scripts, func(source script.Source) bool {
		return pattern.MatchString(luaComment.ReplaceAllString(source.Text, ""))
	})
}
