package check

import (
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

// untranslated gives one note for each language that lacks some messages.
func (c *checker) untranslated() {
	for _, tag := range c.translations() {
		var at fault.Place
		var missing []string
		for _, w := range c.wordings {
			if w.Tag == tag && c.own(fault.Place{File: w.Name}) {
				at = fault.Place{File: w.Name, Line: 1}
			}
		}
		translator, serving := at.File != "", c.serving(tag)
		for _, w := range c.wordings {
			// A variant with no file in this language answers only for the messages that it adds.
			if !w.shared && w.original && (translator || c.own(fault.Place{File: w.Name})) {
				lacked := slices.DeleteFunc(slices.Clone(w.IDs), func(id string) bool {
					return !needsWords(w, id) || translated(serving, id) || !c.own(w.Messages[id].Place) && !c.says(id)
				})
				if missing = ruleset.Unique(missing, lacked); !translator && len(lacked) > 0 {
					at = w.Messages[lacked[0]].Place
				}
			}
		}
		if len(missing) > 0 {
			c.notef(at, "the language %q lacks %s; fill it in on the Translate page, or run: lanista translate %s %[1]s", tag, some(missing), c.Home.Name)
		}
	}
}

// needsWords leaves out a name's forms, such as tiger.the, since each language has its own.
func needsWords(w wording, id string) bool {
	first, _, dotted := strings.Cut(id, ".")
	isForm := dotted && !slices.Contains([]string{"field", "table", "roll", "option", "ruling", "modifier", "rule", "mode", "book", "ui"}, first) && w.Messages[first] != nil
	return !isForm && !strings.HasSuffix(id, ".aliases") && !w.Messages[id].Empty() && w.Messages[id].Forms["other"] != "-"
}

// serving returns the files of a language, and of those that it is a regional form of.
func (c *checker) serving(tag string) []wording {
	return slices.DeleteFunc(slices.Clone(c.wordings), func(w wording) bool { return !within(tag, w.Tag) })
}

func translated(files []wording, id string) bool {
	return slices.ContainsFunc(files, func(w wording) bool { return w.has(id) })
}
