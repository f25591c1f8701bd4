package check

import (
	"slices"

	"lanista/vm/fault"
	"lanista/vm/script/outline"
)

// spoken returns the events and the questions of some Lua.
func spoken(u *outline.Uses) []outline.Message { return slices.Concat(u.Messages, u.Questions) }

// unsaid finds an event, a question or a refusal that no language has words for.
func (c *checker) unsaid() {
	var ids []string
	for _, w := range c.wordings() {
		ids = append(ids, w.IDs...)
	}
	wordless := !slices.ContainsFunc(c.wordings(), func(w wording) bool { return !w.shared })
	missing := func(id string, at fault.Place, certain bool) {
		if !slices.Contains(ids, id) && builtin(id) == nil {
			advice := orElse(id, ids, "add it to lang/"+c.Language+".toml")
			if certain && !wordless {
				c.errorf(at, "there is no message %q; %s", id, advice)
			} else {
				c.notef(at, "there is no message %q; %s", id, advice)
			}
		}
	}
	own := slices.DeleteFunc(spoken(&c.All), func(m outline.Message) bool { return !c.own(m.Place) })
	for _, m := range append(own, inPlay(c.usage, spoken)...) {
		if !m.Dynamic() {
			missing(m.Name, m.Place, m.Certain)
		}
	}
	for name, rule := range c.Doc.Get("entry_rules").All {
		missing(name, rule.Place, !c.Home.Single)
	}
}
