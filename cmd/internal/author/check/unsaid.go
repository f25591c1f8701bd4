package check

import (
	"fmt"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
)

// spoken returns the events and the questions of some Lua.
func spoken(u *outline.Uses) []outline.Message { return slices.Concat(u.Messages, u.Questions) }

// unsaid finds an event, a question or a refusal that no language has words for.
func (c *checker) unsaid() {
	var ids []string
	for _, w := range c.wordings {
		ids = append(ids, w.IDs...)
	}
	wordless := !slices.ContainsFunc(c.wordings, func(w wording) bool { return !w.shared })
	var unworded []string
	missing := func(id string, at fault.Place, certain bool) {
		switch advice := "add it to lang/" + c.Language + ".toml"; {
		case c.hasMessage(id) || builtin(id) != nil:
		case wordless:
			unworded = ruleset.Unique(unworded, []string{id})
		default:
			if near := nearest(id, ids); near != "" {
				advice = fmt.Sprintf("did you mean %q? If not, %s", near, advice)
			}
			if certain || c.own(at) {
				c.add(!certain, at, "there is no message %q; %s", id, advice)
			}
		}
	}
	own := slices.DeleteFunc(spoken(&c.All), func(m outline.Message) bool { return !c.own(m.Place) })
	for _, m := range append(own, ruleset.InPlay(c.Usage, spoken)...) {
		if !m.Dynamic() {
			missing(m.Name, m.Place, m.Certain)
		}
	}
	for name, rule := range c.Doc.Get("entry_rules").All {
		missing(name, rule.Place, !c.Home.Single)
	}
	if unworded != nil {
		c.notef(fault.Place{File: c.Home.FileName(ruleset.MainFile), Line: 1}, "there are no words for %s; write them in lang/%s.toml", some(unworded), c.Language)
	}
}
