package lang

import (
	"maps"
	"slices"
	"strings"
)

// A Use is one placeholder, as a message writes it.
type Use struct {
	Name    string
	Form    string   // a word such as "the"; "" for a sign, for raw and for none
	Choices []string // the keys of its choices; nil if it shows the value itself
}

// Uses returns the placeholders of all the message's forms, in the order written.
func (m *Message) Uses() []Use {
	var uses []Use
	for _, form := range Categories {
		uses = m.templates[form].appendUses(uses)
	}
	return uses
}

func (t template) appendUses(uses []Use) []Use {
	for _, p := range t {
		use := Use{Name: p.name}
		if p.form != rawForm && !strings.HasPrefix(p.form, "+") {
			use.Form = p.form
		}
		for _, b := range p.branches {
			use.Choices = append(use.Choices, b.key)
		}
		if p.name != "" {
			uses = append(uses, use)
		}
		for _, b := range p.branches {
			uses = b.body.appendUses(uses)
		}
	}
	return uses
}

// Layer returns the messages of the reader's own language, as if they were one file.
func (c *Catalog) Layer() Layer {
	own := c.chain[0]
	return Layer{{Tag: own.tag, IDs: slices.Sorted(maps.Keys(own.messages)), Messages: own.messages}}
}
