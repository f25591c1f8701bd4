package check

import (
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/lang"
)

// untranslated gives one note for each language that lacks some messages.
func (c *checker) untranslated() {
	all := c.wordings()
	var tags []string
	for _, w := range all {
		if !w.shared && !c.isSource(w) {
			tags = join(tags, []string{w.Tag})
		}
	}
	for _, tag := range tags {
		var at fault.Place
		var missing []string
		for _, w := range all {
			if w.Tag == tag && c.own(fault.Place{File: w.Name}) {
				at = fault.Place{File: w.Name, Line: 1}
			}
		}
		translator := at.File != ""
		for _, w := range all {
			// A variant with no file in this language answers only for the messages that it adds.
			if !w.shared && c.isSource(w) && (translator || c.own(fault.Place{File: w.Name})) {
				lacked := slices.DeleteFunc(slices.Clone(w.IDs), func(id string) bool { return !needsWords(w, id) || translated(all, tag, id) })
				if missing = join(missing, lacked); !translator && len(lacked) > 0 {
					at = w.Messages[lacked[0]].Place
				}
			}
		}
		if len(missing) > 0 {
			c.notef(at, "the language %q lacks %s; to fill it in, run: lanista translate %s %[1]s", tag, some(missing), c.Home.Name)
		}
	}
}

// needsWords leaves out a name's forms, such as tiger.the, since each language has its own.
func needsWords(w wording, id string) bool {
	first, _, dotted := strings.Cut(id, ".")
	isForm := dotted && !slices.Contains([]string{"field", "table", "roll", "option", "ruling", "mode", "book", "ui"}, first) && w.Messages[first] != nil
	return !isForm && !strings.HasSuffix(id, ".aliases") && !w.Messages[id].Empty() && w.Messages[id].Forms["other"] != "-"
}

func translated(all []wording, tag, id string) bool {
	return slices.ContainsFunc(all, func(w wording) bool {
		return strings.HasPrefix(lang.Canonical(tag)+"-", lang.Canonical(w.Tag)+"-") && w.Messages[id] != nil && !w.Messages[id].Empty()
	})
}
