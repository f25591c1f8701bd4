package translate

import (
	"slices"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
)

// A library is all the messages that a translation can draw on, in every language.
type library struct {
	wordings []ruletext.Wording // known once the phrases are listed
	rules    *ruleset.Ruleset
	scripts  *outline.Outline
	layers   []lang.Layer // the engine's, and then one for each of the ruleset's
	tags     []string
	layerOf  map[*lang.Message]int
	catalogs map[string]*lang.Catalog
}

const engineLayer = 0

// newLibrary leaves out the file named except, which is the one being written.
func newLibrary(rules *ruleset.Ruleset, except string) *library {
	l := &library{rules: rules, scripts: outline.Of(rules.Program), layerOf: map[*lang.Message]int{}, catalogs: map[string]*lang.Catalog{}}
	for i, layer := range append([]lang.Layer{lang.Builtin()}, rules.Lang()...) {
		layer = slices.DeleteFunc(slices.Clone(layer), func(f *lang.File) bool { return f.Name == except })
		for _, file := range layer {
			for _, message := range file.Messages {
				l.layerOf[message] = i
			}
		}
		l.layers = append(l.layers, layer)
	}
	l.tags = lang.Tags(l.layers)
	return l
}

// in returns a message in a language or in another region's wording of it, with the tag that it has; or nil.
func (l *library) in(tag, id string) (*lang.Message, string) {
	if l.catalogs[tag] == nil {
		l.catalogs[tag] = lang.New(l.layers, []string{tag}, tag)
	}
	if message, found := l.catalogs[tag].Lookup(id); message != nil && lang.Base(found) == lang.Base(tag) {
		return message, found
	}
	return nil, ""
}

// source returns the text to translate from: in the language from if it has one, and else in any.
func (l *library) source(from, id string) (*lang.Message, string) {
	tags := []string{from, lang.Canonical(l.rules.Language)}
	if id != "credits" { // whose original is in the rules
		tags = slices.Concat(tags, []string{"en"}, l.tags)
	}
	for _, tag := range tags {
		if message, found := l.in(tag, id); message != nil {
			return message, found
		}
	}
	return nil, ""
}

// known returns the translation that play would use now, unless a later variant has changed what it translates.
func (l *library) known(tag, id string) (*lang.Message, string) {
	message, found := l.in(tag, id)
	if source, _ := l.in(lang.Canonical(l.rules.Language), id); message == nil || source != nil && l.layerOf[source] > l.layerOf[message] {
		return nil, ""
	}
	return message, found
}

// uses returns the placeholders of a message in all its languages.
func (l *library) uses(id string) []lang.Use {
	var uses []lang.Use
	for _, tag := range l.tags {
		if message, _ := l.in(tag, id); message != nil {
			uses = append(uses, message.Uses()...)
		}
	}
	return uses
}

// ids returns the ids of a layer: those of the language from in the order written, and then the other languages'.
func (l *library) ids(layer int, from string) []string {
	var first, rest []string
	for _, file := range l.layers[layer] {
		ids := slices.DeleteFunc(slices.Clone(file.IDs), func(id string) bool { return file.Messages[id].Empty() })
		if file.Tag == from {
			first = append(first, ids...)
		} else {
			rest = append(rest, ids...)
		}
	}
	return append(first, rest...)
}

// values returns the placeholders that a message can have: those in any language, and those that it is given.
func (l *library) values(id string) []string {
	var names []string
	for _, use := range l.uses(id) {
		names = append(names, use.Name)
	}
	for _, said := range slices.Concat(l.scripts.All.Messages, l.scripts.All.Questions) {
		if said.Matches(id) {
			names = append(names, said.Keys...)
		}
	}
	if slices.ContainsFunc(l.scripts.All.Questions, func(q outline.Message) bool { return q.Matches(id) }) {
		names = append(names, "who")
	}
	for _, rule := range l.rules.EntryRules {
		if rule.Name == id {
			names = append(append(names, "who", "foe"), l.rules.Doc.At("entry_rules", id, "values").Names()...)
		}
	}
	if replacement.MatchString(id) && slices.ContainsFunc(names, func(name string) bool { return name == "who" || name == "entrants" }) {
		names = append(names, "count")
	}
	if chapter, ok := strings.CutPrefix(strings.TrimSuffix(id, ".title"), "book."); ok {
		names = append(names, l.rules.Doc.At("book", chapter, "values").Names()...)
	}
	for _, w := range l.wordings {
		if w.ID == id {
			names = append(names, w.Values.Names()...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
