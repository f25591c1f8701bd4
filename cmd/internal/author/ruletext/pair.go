package ruletext

import (
	"slices"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm/fault"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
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
	path     []string
	now, was *toml.Node
	compared bool // the parent has what holds it, so that it can be said to differ
}

func (b *builder) at(path ...string) pair {
	return pair{path, b.rules.Doc.At(path...), b.before(path...), b.baseline != nil}
}

func (p pair) get(key string) pair {
	inner := pair{append(slices.Clip(p.path), key), p.now.Get(key), p.was.Get(key), p.was != nil}
	if len(p.path) == 2 && p.path[0] == "ranges" && inner.was == nil {
		inner.was = rowBefore(p.was, key, inner.now)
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
		if err == nil && old.Low <= span.High && span.Low <= old.High && (found == nil || same(found, now)) {
			found = row
		}
	}
	return found
}

// part follows a key of an entry that may be written short, as goal = 100 for goal = { default = 100 }.
func (p pair) part(key string, main bool) pair {
	inner := pair{p.path, part(p.now, key, main), part(p.was, key, main), p.was != nil}
	if p.now.IsTable() {
		inner.path = append(slices.Clip(p.path), key)
	} else if !main {
		inner.path = nil // a short form has no such key
	}
	return inner
}

func part(node *toml.Node, key string, main bool) *toml.Node {
	if main {
		return node.Main(key)
	}
	return node.Get(key)
}

func same(a, b *toml.Node) bool { return a == b || state.Equal(a.Data(""), b.Data("")) }

func (p pair) origin() Origin {
	if p.now == nil {
		return Origin{}
	}
	o := Origin{File: p.now.Place.File, Line: p.now.Place.Line, House: p.now.House}
	if p.compared && p.was == nil {
		o.Change = Added
	} else if p.compared && !same(p.now, p.was) {
		o.Change = Changed
	}
	return o
}

func setPath(path []string) string {
	keys := slices.Clone(path)
	for i, key := range keys {
		if strings.ContainsAny(strings.ReplaceAll(key, "..", ""), ". '") {
			keys[i] = toml.Key(key)
		} else if !strings.Contains(key, "=") {
			continue
		} else if span, err := toml.ParseSpan(key); err == nil && strings.HasPrefix(key, "<=") {
			keys[i] = "<" + toml.Literal(span.High+1) // --set ends its path at the first =
		} else if err == nil && strings.HasPrefix(key, ">=") {
			keys[i] = span.String()
		}
	}
	return strings.Join(keys, ".")
}

// cell returns nil if there is no value.
func (p pair) cell(text func(*toml.Node) string) *Cell {
	if p.now == nil {
		return nil
	}
	v := p.now.Data("")
	cell := &Cell{Path: setPath(p.path), Value: story.Data(v), TOML: toml.Literal(v), Text: text(p.now), Origin: p.origin()}
	if cell.Change == Changed {
		cell.Was = pair{path: p.path, now: p.was}.cell(text)
	}
	return cell
}
