package ruletext

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

// A Change is one difference from the parent.
type Change struct {
	Path  string `json:"path"`
	Label string `json:"label"`
	Now   string `json:"now,omitempty"`
	Was   string `json:"was,omitempty"`
	Kept  string `json:"kept,omitempty"` // on the last change to a row of a ranges table: the row's other cells
	From  string `json:"from,omitempty"` // the variants that make it, where several are combined
	Origin
}

// A HouseRule is a part of the rules that the source does not give.
type HouseRule struct {
	Path  string `json:"path"`
	Label string `json:"label"`
	Origin
}

// The keys at the top that are no rules, or whose differences show elsewhere.
var unlisted = []string{"format", "extends", "remove", "include", "language", "credits"}

func (b *builder) changes() (all []Change) {
	for p, kept := range b.differences {
		all = append(all, b.change(p, kept))
	}
	return all
}

// differences yields each pair that differs and, with the last of a row of a ranges table, what that row keeps.
func (b *builder) differences(yield func(pair, *toml.Node) bool) {
	for _, d := range toml.Diff(b.at().Pair, isChange, byRule) {
		p := pair{d.Pair, true}
		if main := toml.MainKey(p.Path); main != "" && p.Now != nil && p.Was != nil {
			p = p.part(main, true)
		}
		if !toml.Same(p.Now, p.Was) && !yield(p, d.Kept) {
			return
		}
	}
}

// isChange reports whether a pair is told of as a whole. Of the sections, only the board is.
func isChange(p toml.Pair) bool {
	return (len(p.Path) >= 2 || slices.Equal(p.Path, []string{"board"})) && (!p.Now.IsTable() || !p.Was.IsTable())
}

// byRule pairs what the rules have now, and then what they have lost.
func byRule(p toml.Pair) (parts []toml.Pair) {
	for key := range p.Now.All {
		parts = append(parts, follow(p, key))
	}
	for key := range p.Was.All {
		// A row whose numbers have gone to other rows is told of there.
		if takenOver := follow(toml.Pair{Path: p.Path, Now: p.Was, Was: p.Now}, key).Was != nil; !takenOver {
			parts = append(parts, follow(p, key))
		}
	}
	return slices.DeleteFunc(parts, func(part toml.Pair) bool { return slices.Contains(unlisted, part.Path[0]) })
}

func (b *builder) change(p pair, kept *toml.Node) Change {
	change := Change{Path: toml.SetPath(p.Path), Label: b.label(p.Path), Now: b.changeText(p.Path, p.Now), Was: b.changeText(p.Path, p.Was), Origin: p.origin()}
	if change.From = b.rules.From(ruleset.Changing(p.Path...)); p.Now == nil {
		change.Change = Removed
	}
	if p.Now.IsList() && p.Was.IsList() && (p.Path[0] == "modes" || p.Path[0] == "steps") {
		change.Now, change.Was = changedItems(p.Now, p.Was)
	}
	if kept != nil {
		change.Kept = b.nodeText(kept)
	}
	return change
}

// changedItems leaves out the items that two long lists share at their start and at their end.
func changedItems(now, was *toml.Node) (string, string) {
	a, z := now.Items, was.Items
	for len(a) > 0 && len(z) > 0 && toml.Same(a[0], z[0]) {
		a, z = a[1:], z[1:]
	}
	for len(a) > 0 && len(z) > 0 && toml.Same(a[len(a)-1], z[len(z)-1]) {
		a, z = a[:len(a)-1], z[:len(z)-1]
	}
	written := func(items []*toml.Node) string {
		var parts []string
		for _, item := range items {
			parts = append(parts, source(item))
		}
		return strings.Join(parts, ", ")
	}
	return written(a), written(z)
}

// changeText puts a changed value into words. A whole new table, mode or map is shown in its own place instead.
func (b *builder) changeText(path []string, node *toml.Node) string {
	if main := toml.MainKey(path); main == "default" || main == "is" {
		node = node.Main(main)
	}
	switch {
	case node == nil || len(path) <= 2 && node.IsTable() || slices.Equal(path, []string{"board", "map"}):
		return ""
	case slices.Contains([]string{"records", "ranges", "matrix", "options", "state"}, path[0]):
		return b.nodeText(node)
	}
	return source(node)
}

// label puts a path into words.
func (b *builder) label(path []string) string {
	parts := slices.Clone(path)
	prefix := map[string]string{
		"records": "table.", "ranges": "table.", "matrix": "table.", "modifiers": "table.", "modes": "mode.", "formulas": "formula.",
	}[path[0]]
	for i, key := range path {
		switch {
		case i == 0:
			parts[i] = cmp.Or(b.find("ui.rules."+strings.Replace(key, "state", "fields", 1)), key)
		case i == 1 && path[0] == "book":
			parts[i] = cmp.Or(b.find("book."+key+".title"), key)
		case i == 1 && path[0] == "state":
			parts[i] = b.sortTitle(key)
		case i == 1 && prefix != "":
			parts[i] = b.called(prefix, key)
		case i == 2 && path[0] == "modes" && slices.Contains(phaseNames, key):
			parts[i] = Say(b.words, key)
		case i == 2 && prefix == "table.":
			parts[i] = cmp.Or(b.find(key, "field."+key, "roll."+key, "table."+key), key)
		case i > 1 && (prefix == "table." || path[0] == "state"):
			parts[i] = b.keyName(key)
		}
	}
	if prefix == "table." && len(path) > 1 {
		parts = parts[1:]
	} else if last := len(path) - 1; toml.MainKey(path[:last]) == path[last] {
		parts = parts[:len(parts)-1]
	}
	return strings.Join(parts, " › ")
}

// messageChanges returns the chapters, rulings and options that a variant words anew. Translating them is no change,
// and a change in one language is told in all, since the others then have the parent's rule.
func (b *builder) messageChanges() []Change {
	b.reworded = map[string]bool{}
	var files []*lang.File
	for _, layer := range b.rules.Variants() {
		files = append(files, layer.Lang...)
	}
	found := map[string]Change{}
	for _, file := range files {
		parent := lang.New(b.baseline.Lang(), []string{file.Tag}, b.baseline.Language)
		for id, message := range file.Messages {
			prefix, name, _ := strings.Cut(id, ".")
			section := map[string]string{"book": "book", "ruling": "rulings", "option": "options"}[prefix]
			old, tag := parent.Lookup(id)
			if section == "" || message.Empty() || tag != file.Tag || maps.Equal(old.Forms, message.Forms) || found[id].Path != "" && tag != b.words.Tag() {
				continue
			}
			change := Change{Path: id, Label: b.label([]string{section, strings.TrimSuffix(name, ".title")})}
			change.From = b.rules.From(func(l *ruleset.Layer) bool { return slices.Contains(l.Lang, file) })
			if change.Origin = (Origin{File: message.Place.File, Line: message.Place.Line, Change: Changed}); section != "book" {
				change.Now, change.Was = message.Forms["other"], old.Forms["other"]
			}
			found[id], b.reworded[id] = change, true
		}
	}
	return slices.SortedFunc(maps.Values(found), func(x, y Change) int { return cmp.Compare(x.Path, y.Path) })
}

// houseRules returns the outermost parts that are marked. Rulings bear their own marks.
func (b *builder) houseRules(path []string) []HouseRule {
	node := b.rules.Doc.At(path...)
	if len(path) == 1 && (path[0] == "rulings" || slices.Contains(unlisted, path[0])) {
		return nil
	} else if node.House && (len(path) >= 2 || slices.Equal(path, []string{"board"})) {
		return []HouseRule{{toml.SetPath(path), b.label(path), pair{Pair: toml.Pair{Now: node}}.origin()}}
	}
	var all []HouseRule
	for key := range node.All {
		all = append(all, b.houseRules(append(slices.Clip(path), key))...)
	}
	return all
}
