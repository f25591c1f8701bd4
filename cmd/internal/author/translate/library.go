package translate

import (
	"slices"
	"strings"

	"lanista/cmd/internal/author/check"
	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/author/speech"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A library is all that a translation can draw on: the messages in every language, and how the game uses them.
type library struct {
	*check.Proofreader
	rules    *ruleset.Ruleset
	from     string
	layers   []lang.Layer // the engine's, and then one for each of the ruleset's
	tags     []string
	layerOf  map[*lang.Message]int
	catalogs map[string]*lang.Catalog
	words    *lang.Catalog // in the language from

	laidOut   *ruletext.Rules
	names     map[string]ruletext.Name // those that the rules have, with a text or without
	unworded  []string                 // their ids
	written   []string                 // the ids in the ruleset's files, its parents' and its includes'
	formWords []string                 // that some language asks for, such as "the"

	settings map[string]setting
	slots    []slot
	lines    []string // of the story and the rulebook
}

// A slot is a placeholder that shows its value.
type slot struct {
	message *lang.Message
	values  *state.Record // to show the message with
	use     lang.Use
	speech.Holding
}

const engineLayer = 0

// newLibrary leaves out the file named except, which is the one being written.
func newLibrary(rules *ruleset.Ruleset, from, except string) *library {
	l := &library{Proofreader: check.NewProofreader(rules, except), rules: rules, from: from, formWords: []string{"the"},
		layerOf: map[*lang.Message]int{}, catalogs: map[string]*lang.Catalog{}, settings: map[string]setting{}}
	for _, layer := range append([]lang.Layer{lang.Builtin()}, rules.Lang()...) {
		l.shelve(slices.DeleteFunc(slices.Clone(layer), func(f *lang.File) bool { return f.Name == except }))
	}
	l.tags, l.words = lang.Tags(l.layers), lang.New(l.layers, []string{from}, rules.Language)
	for layer := len(l.layers) - 1; layer > engineLayer; layer-- {
		l.written = ruleset.Unique(l.written, l.ids(layer))
	}
	l.readNames()
	l.Listen(l.words)
	l.slots, l.lines = l.findSlots(), l.readLines()
	page := lang.Fold(strings.Join(l.bookLines(), ""))
	l.Printed = slices.DeleteFunc(l.Printed, func(id string) bool { // a book works out more than it prints
		return !slices.Contains(l.written, id) && !strings.Contains(page, lang.Fold(l.words.Text(id, l.Sample(id))))
	})
	return l
}

func (l *library) shelve(layer lang.Layer) {
	for _, file := range layer {
		for _, message := range file.Messages {
			l.layerOf[message] = len(l.layers)
			for _, use := range message.Uses() {
				if use.Form != "" && !slices.Contains(l.formWords, use.Form) {
					l.formWords = append(l.formWords, use.Form)
				}
			}
		}
	}
	l.layers = append(l.layers, layer)
}

func (l *library) readNames() {
	l.laidOut, l.names = ruletext.New(l.rules, l.words), map[string]ruletext.Name{}
	names := slices.Clone(l.laidOut.Names)
	for _, chapter := range l.rules.Book {
		if !ruletext.Unprinted(l.words, chapter) {
			names = append(names, ruletext.Name{ID: "book." + chapter.Name + ".title", Plain: chapter.Name})
		}
		names = append(names, ruletext.Name{ID: "book." + chapter.Name})
	}
	for _, name := range names {
		l.names[name.ID], l.unworded = name, append(l.unworded, name.ID)
	}
}

func (l *library) findSlots() (slots []slot) {
	for _, id := range ruleset.Unique(l.Met, l.written) {
		if message, _ := l.source(id); message != nil && !strings.HasPrefix(id, "book.") {
			for _, use := range message.Uses() {
				if use.Choices == nil {
					slots = append(slots, slot{message, l.sampler(l.words, message).values("m", 2), use, l.Holds(id, use.Name)})
				}
			}
		}
	}
	return slots
}

// says reports whether the game can say a message. What its own files have is taken to be meant.
func (l *library) says(id string) bool {
	has := func(file *lang.File) bool { return file.Messages[id] != nil }
	return l.Says(id) && l.rules.Aliases.Index(id) < 0 || slices.ContainsFunc(l.layers[len(l.layers)-1], has)
}

// included reports whether a message comes from an include, which serves other games too.
func (l *library) included(id string) bool {
	source, _ := l.source(id)
	return source != nil && l.layerOf[source] != engineLayer && l.rules.Layers[l.layerOf[source]-1].Shared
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

// source returns the text to translate from: in the language from if that has one that holds, and else in any.
func (l *library) source(id string) (*lang.Message, string) {
	if message, found := l.known(l.from, id); message != nil {
		return message, found
	}
	tags := []string{lang.Canonical(l.rules.Language)}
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
func (l *library) ids(layer int) []string {
	var first, rest []string
	for _, file := range l.layers[layer] {
		ids := slices.DeleteFunc(slices.Clone(file.IDs), func(id string) bool { return file.Messages[id].Empty() })
		if file.Tag == l.from {
			first = append(first, ids...)
		} else {
			rest = append(rest, ids...)
		}
	}
	return append(first, rest...)
}
