package ruleset

import (
	"slices"
	"strings"

	"lanista/vm/rules/script"
	"lanista/vm/rules/toml"
)

// Variants returns the layers that a ruleset has and its Parent lacks: any that it combines, and then its own.
func (r *Ruleset) Variants() []*Layer {
	i := slices.IndexFunc(r.Layers, func(layer *Layer) bool { return r.Parent == &layer.Home })
	if i < 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Layers), func(layer *Layer) bool {
		return layer.Shared || layer == r.Layers[i] || r.Layers[i].extends(layer)
	})
}

// From names the variants that make a change, where several are combined; otherwise it returns "".
func (r *Ruleset) From(makes func(*Layer) bool) string {
	var names []string
	for _, layer := range r.Variants() {
		if len(r.Parents) > 1 && makes(layer) {
			names = append(names, layer.Home.Base())
		}
	}
	return strings.Join(names, ", ")
}

// Changing returns a test of whether a layer writes, edits or deletes what is at a path.
func Changing(path ...string) func(*Layer) bool {
	return func(l *Layer) bool {
		if _, deletes := l.deletes(path); deletes {
			return true
		} else if len(path) >= 3 && path[0] == "ranges" && l.Doc.At(path[:3]...) == nil {
			return toml.Covers(l.Doc.At(path[:2]...), path[2])
		}
		return cellAt(l.Doc, path) != nil || l.Doc.At(path...) != nil
	}
}

// Defining returns a test of whether a layer's Lua defines a name, such as "hook.strike".
func Defining(name string) func(*Layer) bool {
	return func(l *Layer) bool {
		_, defines := l.replaceable()[name]
		return defines
	}
}

// deletes finds the item of a layer's remove that takes away a path.
func (l *Layer) deletes(path []string) (*toml.Node, bool) {
	for _, item := range items(l.Doc.Get("remove")) {
		if text, _ := item.Value.(string); strings.HasPrefix(dotted(path)+".", strings.ReplaceAll(text, `"`, "")+".") {
			return item, true
		}
	}
	return nil, false
}

// cellAt returns the value at a path, whether its entry is written short or long.
func cellAt(doc *toml.Node, path []string) *toml.Node {
	if last := len(path) - 1; last >= 0 && toml.MainKey(path[:last]) == path[last] {
		path = path[:last]
	}
	if node := doc.At(path...); toml.MainKey(path) != "" && !node.IsEdit() {
		return node.Main(toml.MainKey(path))
	}
	return doc.At(path...)
}

// replaceable returns the hooks, bots and globals that a layer defines, by name.
func (l *Layer) replaceable() map[string]script.Definition {
	all := map[string]script.Definition{}
	for _, d := range script.DefinitionsOf(l.Scripts...) {
		for _, name := range d.Names {
			if !d.Local {
				all[name] = d
			}
		}
	}
	return all
}
