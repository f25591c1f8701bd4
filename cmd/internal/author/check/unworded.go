package check

import (
	"slices"
	"strings"

	"lanista/cmd/internal/author/ruletext"
)

// unworded notes a formula that the rulebook would print as code. A game with no words at all has a note for that.
func (c *checker) unworded() {
	if !c.loaded || !slices.ContainsFunc(c.wordings, func(w wording) bool { return !w.shared }) {
		return
	}
	words, _ := c.Words([]string{c.Language})
	c.printedFormulas = ruletext.New(c.Ruleset, words).Wordings
	for _, w := range c.printedFormulas {
		if w.Code == "" || !c.own(w.Place) {
			continue
		}
		numbers := ""
		if names := w.Values.Names(); len(names) > 0 {
			numbers = ", with {" + strings.Join(names, "}, {") + "} for its numbers"
		}
		c.notef(w.Place, "the rulebook prints this as %q; say it in words as the message %q in lang/%s.toml%s", w.Code, w.ID, c.Language, numbers)
	}
}

// printedFormula returns the formula that a message says in words, or nil.
func (c *checker) printedFormula(id string) *ruletext.Wording {
	if i := slices.IndexFunc(c.printedFormulas, func(w ruletext.Wording) bool { return w.ID == id }); i >= 0 {
		return &c.printedFormulas[i]
	}
	return nil
}
