package check

import (
	"slices"
	"strings"

	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// A wording is one language file, with its place in the stack of layers.
type wording struct {
	*lang.File
	layer    int
	shared   bool
	original bool     // it is in the language that the ruleset is written in
	plurals  []string // the forms that its language needs
}

func (c *checker) addWording(file *lang.File, layer int, shared bool) {
	c.wordings = append(c.wordings, wording{file, layer, shared, within(c.Language, file.Tag), lang.PluralForms(file.Tag)})
}

func (c *checker) readWordings() {
	for i, layer := range c.Layers {
		for _, file := range layer.Lang {
			c.addWording(file, i, layer.Shared)
		}
	}
	if c.Loose != nil {
		c.addWording(c.Loose, len(c.Layers), false)
	}
}

func (c *checker) hasMessage(id string) bool {
	return slices.ContainsFunc(c.wordings, func(w wording) bool { return w.Messages[id] != nil })
}

// within reports whether tag is the language broad, or a regional form of it.
func within(tag, broad string) bool {
	return strings.HasPrefix(lang.Canonical(tag)+"-", lang.Canonical(broad)+"-")
}

// has reports whether a file has a text for a message.
func (w wording) has(id string) bool { return w.Messages[id] != nil && !w.Messages[id].Empty() }

// source returns the message that one in w translates: the latest in the ruleset's own language, as of w's layer.
func (c *checker) source(w wording, id string) *lang.Message {
	for _, other := range slices.Backward(c.wordings) {
		if other.has(id) && other.original && other.layer <= w.layer {
			return other.Messages[id]
		}
	}
	return builtin(id)
}

func builtin(id string) *lang.Message {
	for _, file := range lang.Builtin() {
		if file.Tag == "en" && file.Messages[id] != nil {
			return file.Messages[id]
		}
	}
	return nil
}

// languages runs the lints of the language files.
func (c *checker) languages() {
	c.faults(c.LooseFault)
	broken := c.LooseFault != nil
	for _, layer := range c.Layers {
		for _, tag := range sorted(layer.LangFaults) {
			c.faults(layer.LangFaults[tag])
			broken = broken || within(c.Language, tag)
		}
	}
	if c.outlined() {
		c.ids = c.knownIDs()
	}
	for w, m := range c.messages {
		for _, lint := range messageLints {
			lint(c, w, m)
		}
		c.stale(m)
		if c.ids != nil && !broken && c.own(m.Place) {
			c.unknownID(w, m, c.ids)
		}
	}
	c.outdated()
	if broken {
		return // the messages that seem to be missing may be those that could not be read
	}
	if c.untranslated(); c.Usage != nil {
		c.unsaid()
	}
}

// messages yields those that are in force, but for the includes'.
func (c *checker) messages(yield func(wording, *lang.Message) bool) {
	for _, w := range c.wordings {
		for _, id := range w.IDs {
			if !w.shared && w.has(id) && c.inForce(w, id) && !yield(w, w.Messages[id]) {
				return
			}
		}
	}
}

// catalog returns the words that a reader of a language gets.
func (c *checker) catalog(tag string) *lang.Catalog {
	if c.catalogs[tag] == nil {
		c.catalogs[tag] = lang.New([]lang.Layer{c.files()}, []string{tag}, c.Language)
	}
	return c.catalogs[tag]
}

func (c *checker) files() (files lang.Layer) {
	for _, w := range c.wordings {
		files = append(files, w.File)
	}
	return files
}

// translations returns the tags of the ruleset's other languages.
func (c *checker) translations() (tags []string) {
	for _, w := range c.wordings {
		if !w.shared && !w.original {
			tags = append(tags, w.Tag)
		}
	}
	return ruleset.Unique(tags)
}

// inForce reports whether no later file of the same language replaces a message.
func (c *checker) inForce(w wording, id string) bool {
	return !slices.ContainsFunc(c.wordings, func(later wording) bool {
		return later.layer > w.layer && later.Tag == w.Tag && later.has(id)
	})
}
