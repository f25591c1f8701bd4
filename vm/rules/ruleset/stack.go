package ruleset

import (
	"slices"

	"lanista/vm/rules/toml"
)

// MaxParents bounds how many rulesets one may be made of.
const MaxParents = 32

// stack lays a ruleset over its parents and its includes, and returns its layer. variants are those that led here.
func (l *loader) stack(home Home, variants []Home) *Layer {
	layer := readLayer(home, &l.intake, &l.faults)
	head := l.section(layer.Doc, "")
	var parents []*Layer
	if version := head.number("format", Format); version != Format {
		l.faults = nil // whatever else was found may be right in that format
		l.wrongFormat(layer.Doc.Get("format"), version)
		layer.broken = true
	} else {
		parents = l.extend(layer, head.names("extends"), append(variants, home))
	}
	if len(variants) == 0 {
		l.noteParents(parents)
	}
	l.include(head)
	inherited := l.Doc
	for _, path := range head.names("remove") {
		l.remove(layer, path)
	}
	before := l.Doc
	if l.lay(layer); len(l.Layers) > 1 && !home.builtIn {
		l.edits = append(l.edits, edit{before, l.Doc, len(l.Layers) - 1})
	}
	l.findClashes(layer, inherited)
	return layer
}

func (l *loader) wrongFormat(node *toml.Node, version int) {
	if version > Format {
		l.faults.Addf(node.Place, "this ruleset is of format %d, newer than this program reads (%d); install a newer Lanista", version, Format)
	} else {
		l.faults.Addf(node.Place, "there is no format %d; write format = %d", version, Format)
	}
}

// extend lays a layer's parents in order, each once however many extend it.
func (l *loader) extend(layer *Layer, refs []name, variants []Home) (parents []*Layer) {
	for _, ref := range refs {
		if ref.text == "" {
			continue
		}
		parent := l.parent(ref, variants)
		if parent != nil && parents != nil && parent.game() != parents[0].game() && !parent.broken && !parents[0].broken {
			l.faults = nil // the rest come of laying one game over another
			l.faults.Say(ref.at, "ui.fault.two_games", "one", parent.Home.Base(), "game", parent.game().Home.Base(),
				"other", parents[0].Home.Base(), "its", parents[0].game().Home.Base())
			parent = nil
		}
		if parent == nil {
			layer.broken = true
			break
		}
		parents = append(parents, parent)
		for _, ancestor := range append(slices.Clone(parent.ancestors), parent) {
			if !layer.extends(ancestor) {
				layer.ancestors = append(layer.ancestors, ancestor)
			}
		}
	}
	return parents
}

func (l *loader) parent(ref name, variants []Home) *Layer {
	child := variants[len(variants)-1]
	home, err := FindFrom(child.Store, ref.text, child.Dir())
	laid := slices.DeleteFunc(slices.Clone(l.Layers), func(layer *Layer) bool { return layer.Shared })
	switch i := slices.IndexFunc(laid, func(layer *Layer) bool { return err == nil && layer.Home.Same(home) }); {
	case err != nil:
		l.faults.Addf(ref.at, "extends: %v", err)
	case slices.ContainsFunc(variants, home.Same):
		l.faults.Addf(ref.at, "extends: %s leads back to itself; extend another ruleset", home.Name)
	case i >= 0:
		return laid[i]
	case len(variants)+len(laid) > MaxParents:
		l.faults.Addf(ref.at, "extends: there are more than %d parents; merge some of them", MaxParents)
	default:
		return l.stack(home, variants)
	}
	return nil
}

// noteParents takes for the Parent the last layer that all the parents are made from.
func (l *loader) noteParents(parents []*Layer) {
	for _, parent := range parents {
		l.Parents = append(l.Parents, parent.Home)
	}
	for _, layer := range l.Layers {
		if parents != nil && !slices.ContainsFunc(parents, func(parent *Layer) bool { return parent != layer && !parent.extends(layer) }) {
			l.Parent = &layer.Home
		}
	}
}

func (l *Layer) extends(other *Layer) bool { return slices.Contains(l.ancestors, other) }

// game returns the layer that all the rest are variants of.
func (l *Layer) game() *Layer {
	if l.ancestors == nil {
		return l
	}
	return l.ancestors[0]
}
