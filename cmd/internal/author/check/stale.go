package check

import (
	"maps"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
)

// stale finds a translation whose source is no longer the one that is quoted above it.
func (c *checker) stale(m *lang.Message) {
	was := m.Notes.MadeFrom(m)
	if was.Label() == "" || was.Label() == lang.PlainLabel || m.Unused() {
		return
	}
	source, tag := c.catalog(was.Label()).Lookup(m.ID)
	if source != nil && source != m && tag == was.Label() && source.Quote(tag).Words() != was.Words() {
		c.notef(m.Place, "%s: this translation is stale, since %s has changed; the Translate page shows both texts, and so does lanista translate",
			m.ID, source.Place)
	}
}

// outdated gives one note for each language that still translates what a variant has reworded.
func (c *checker) outdated() {
	for _, tag := range c.translations() {
		var at fault.Place
		var ids []string
		for w, m := range c.messages {
			if w.original && c.own(m.Place) && c.overtaken(w, m, tag) {
				if ids = append(ids, m.ID); len(ids) == 1 {
					at = m.Place
				}
			}
		}
		if ids != nil {
			c.notef(at, "the language %q is stale for %s, which this file rewords; mend it on the Translate page, or run: lanista translate %s %[1]s", tag, some(ids), c.Home.Name)
		}
	}
}

// overtaken reports whether a language has a message only from an earlier layer, where the original was another text.
func (c *checker) overtaken(w wording, m *lang.Message, tag string) bool {
	for _, other := range slices.Backward(c.serving(tag)) {
		if other.has(m.ID) {
			then := c.source(other, m.ID)
			return other.layer < w.layer && then != nil && !maps.Equal(then.Forms, m.Forms) && needsWords(w, m.ID)
		}
	}
	return false
}
