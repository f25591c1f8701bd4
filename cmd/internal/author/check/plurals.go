package check

import (
	"regexp"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
)

var pluralChoice = regexp.MustCompile(`\{ *\w+ *:(?:[^{}]*\|)? *one *=[^{}]*\}`)

// plurals finds a form that the language needs and the message lacks.
func (c *checker) plurals(w wording, m *lang.Message) {
	needed := w.plurals
	missing := slices.DeleteFunc(slices.Clone(needed), func(form string) bool { return m.Forms[form] != "" })
	if m.Plural && len(missing) > 0 {
		c.errorf(m.Place, "%s: the plural form %q is missing; %s needs %s", m.ID, missing[0], w.Tag, strings.Join(needed, ", "))
	}
	text := m.Forms["other"]
	if source := c.source(w, m.ID); !m.Plural && len(missing) > 0 && source != nil && source.Plural && !strings.Contains(text, "=") {
		c.notef(m.Place, "%s: %s has plural forms, and this has one text for every number; write [%[1]s] with %[3]s",
			m.ID, source.Place, strings.Join(needed, ", "))
	}
	for _, choice := range pluralChoice.FindAllString(text, -1) {
		for _, form := range needed {
			if !strings.Contains(strings.ReplaceAll(choice, " ", ""), form+"=") {
				c.notef(m.Place, "%s: %s lacks the plural form %q; %s needs %s", m.ID, choice, form, w.Tag, strings.Join(needed, ", "))
			}
		}
	}
}
