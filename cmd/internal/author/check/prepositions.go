package check

import (
	"slices"

	"lanista/vm/rules/lang"
)

// prepositions finds a form such as {foe:a} whose words are lost for an entrant with a name, or of a kind that lacks it.
func (c *checker) prepositions() {
	for w, m := range c.messages {
		for _, use := range m.Uses() {
			// The article is rightly lost, and a form that no name has is an error of its own.
			if use.Form == "" || use.Form == "the" || c.wrong[m.Place] || !c.speech.Holds(m.ID, use.Name).Person {
				continue
			}
			has := func(id string) bool {
				_, tag := c.catalog(w.Tag).Lookup(id)
				return lang.Base(tag) == lang.Base(w.Tag)
			}
			if !has(lang.Named + use.Form) {
				c.notef(m.Place, `%s: {%s:%s} gives only the name of an entrant who has one, and loses any preposition; add "%s%[3]s" = "... {who}", with the words that a name takes`,
					m.ID, use.Name, use.Form, lang.Named)
			}
			lacking := slices.DeleteFunc(slices.Clone(c.speech.Persons), func(kind string) bool { return !has(kind) || has(kind+"."+use.Form) })
			if len(lacking) > 0 {
				c.notef(m.Place, `%s: {%s:%s} gives only the bare name for %s; add "%s.%[3]s"`, m.ID, use.Name, use.Form, some(lacking), lacking[0])
			}
		}
	}
}
