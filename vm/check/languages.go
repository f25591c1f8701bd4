package check

import (
	"slices"
	"strings"

	"lanista/vm/lang"
)

// A wording is one language file, with its place in the stack of layers.
type wording struct {
	*lang.File
	layer  int
	shared bool
}

func (c *checker) wordings() []wording {
	var all []wording
	for i, layer := range c.Layers {
		for _, file := range layer.Lang {
			all = append(all, wording{file, i, layer.Shared})
		}
	}
	if c.Loose != nil {
		all = append(all, wording{c.Loose, len(c.Layers), false})
	}
	return all
}

func (c *checker) hasMessage(id string) bool {
	return slices.ContainsFunc(c.wordings(), func(w wording) bool { return w.Messages[id] != nil })
}

// isSource reports whether a file is in the language that the ruleset is written in.
func (c *checker) isSource(w wording) bool {
	own, tag := lang.Canonical(c.Language), lang.Canonical(w.Tag)
	return tag == own || strings.HasPrefix(own, tag+"-")
}

// source returns the message that one in w translates: the latest in the ruleset's own language, as of w's layer.
func (c *checker) source(w wording, id string) *lang.Message {
	for _, other := range slices.Backward(c.wordings()) {
		if m := other.Messages[id]; m != nil && !m.Empty() && c.isSource(other) && other.layer <= w.layer {
			return m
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
			broken = broken || c.isSource(wording{File: &lang.File{Tag: tag}})
		}
	}
	var ids *knownIDs
	if c.outlined() {
		ids = c.knownIDs()
	}
	for _, w := range c.wordings() {
		for _, id := range w.IDs {
			if m := w.Messages[id]; !w.shared && !m.Empty() && c.inForce(w, id) {
				c.plurals(w, m)
				c.placeholders(w, m)
				c.strays(w, m)
				if ids != nil && !broken && c.own(m.Place) {
					c.unknownID(w, m, ids)
				}
			}
		}
	}
	if broken {
		return // the messages that seem to be missing may be those that could not be read
	}
	if c.untranslated(); c.usage != nil {
		c.unsaid()
	}
}

// inForce reports whether no later file of the same language replaces a message.
func (c *checker) inForce(w wording, id string) bool {
	return !slices.ContainsFunc(c.wordings(), func(later wording) bool {
		return later.layer > w.layer && later.Tag == w.Tag && later.Messages[id] != nil && !later.Messages[id].Empty()
	})
}
