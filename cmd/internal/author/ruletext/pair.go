package ruletext

import (
	"slices"

	"lanista/cmd/internal/play/story"
	"lanista/vm/fault"
	"lanista/vm/rules/toml"
)

// Place returns the file and line.
func (o Origin) Place() fault.Place { return fault.Place{File: o.File, Line: o.Line} }

func (b *builder) before(path ...string) *toml.Node {
	if b.baseline == nil {
		return nil
	}
	return b.baseline.Doc.At(path...)
}

// A pair is a node of the rules, and the parent's node in its place.
type pair struct {
	toml.Pair
	compared bool // the parent has what holds it, so that it can be said to differ
}

func (b *builder) at(path ...string) pair {
	return pair{toml.Pair{Path: path, Was: b.before(path...), Now: b.rules.Doc.At(path...)}, b.baseline != nil}
}

func (p pair) get(key string) pair { return pair{follow(p.Pair, key), p.Was != nil} }

// follow is Get, but pairs a row that has new bounds with the one that had its numbers.
func follow(p toml.Pair, key string) toml.Pair {
	inner := p.Get(key)
	if len(p.Path) == 2 && p.Path[0] == "ranges" && inner.Was == nil {
		inner.Was = rowBefore(p.Was, key, inner.Now)
	}
	return inner
}

// rowBefore returns a row that shares a number with key, and for choice one whose value is not now's.
func rowBefore(ranges *toml.Node, key string, now *toml.Node) (found *toml.Node) {
	span, err := toml.ParseSpan(key)
	if err != nil {
		return nil
	}
	for oldKey, row := range ranges.All {
		old, err := toml.ParseSpan(oldKey)
		if err == nil && old.Low <= span.High && span.Low <= old.High && (found == nil || toml.Same(found, now)) {
			found = row
		}
	}
	return found
}

// part follows a key of a declaration that may be written short, as goal = 100 for goal = { default = 100 }.
func (p pair) part(key string, main bool) pair {
	inner := pair{toml.Pair{Path: p.Path, Was: part(p.Was, key, main), Now: part(p.Now, key, main)}, p.Was != nil}
	if p.Now.IsTable() {
		inner.Path = append(slices.Clip(p.Path), key)
	} else if !main {
		inner.Path = nil // a short form has no such key
	}
	return inner
}

func part(node *toml.Node, key string, main bool) *toml.Node {
	if main {
		return node.Main(key)
	}
	return node.Get(key)
}

func (p pair) origin() Origin {
	if p.Now == nil {
		return Origin{}
	}
	o := Origin{File: p.Now.Place.File, Line: p.Now.Place.Line, House: p.Now.House}
	if p.compared && p.Was == nil {
		o.Change = Added
	} else if p.compared && !toml.Same(p.Now, p.Was) {
		o.Change = Changed
	}
	return o
}

func (p pair) cell(text func(*toml.Node) string) *Cell {
	if p.Now == nil {
		return nil
	}
	v := p.Now.Data("")
	cell := &Cell{Path: toml.SetPath(p.Path), Value: story.Data(v), TOML: toml.Literal(v), Text: text(p.Now), Origin: p.origin()}
	if cell.Change == Changed {
		cell.Was = pair{Pair: toml.Pair{Path: p.Path, Now: p.Was}}.cell(text)
	}
	return cell
}
