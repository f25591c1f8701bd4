package check

import (
	"slices"

	"lanista/cmd/internal/author/speech"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// A Proofreader checks a translation again and again as it is typed, with the lints that check has.
type Proofreader struct {
	*speech.Speech
	c *checker
}

// NewProofreader reads rules that have loaded. It leaves out their file named except, which is the one being written.
func NewProofreader(rules *ruleset.Ruleset, except string) *Proofreader {
	c := newChecker(rules, Extras{})
	c.wordings = slices.DeleteFunc(c.wordings, func(w wording) bool { return w.Name == except })
	c.unworded()
	c.ids = c.knownIDs()
	return &Proofreader{c.speech, c}
}

// Says reports whether the game may say a message that it has from a parent or an include.
func (p *Proofreader) Says(id string) bool { return p.c.says(id) }

// Given returns the values that a message is known to be given.
func (p *Proofreader) Given(id string) []string {
	names, _ := p.c.given(id)
	return names
}

// Read returns what is wrong in the messages of a file, by line. Whether they are stale or lacking is not asked.
func (p *Proofreader) Read(file *lang.File) []Finding {
	c := *p.c
	c.Loose, c.Report, c.seen, c.wrong, c.catalogs = file, Report{}, map[Finding]bool{}, map[fault.Place]bool{}, map[string]*lang.Catalog{}
	c.wordings = slices.Clip(c.wordings)
	c.addWording(file, len(c.Layers), false)
	for w, m := range c.messages {
		if w.File == file {
			for _, lint := range messageLints {
				lint(&c, w, m)
			}
		}
	}
	c.prepositions()
	c.homonyms()
	c.Findings = slices.DeleteFunc(c.Findings, func(f Finding) bool { return f.Place.File != file.Name })
	slices.SortStableFunc(c.Findings, func(a, b Finding) int { return a.Place.Line - b.Place.Line })
	return c.Findings
}
