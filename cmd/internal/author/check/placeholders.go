package check

import (
	"regexp"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
)

// modeValues holds the values that the engine gives to each of a mode's own messages.
var modeValues = map[string][]string{
	"entrants": {"entrants", "count"}, "begin": {"mode", "entrants", "count"}, "round": {"round"}, "win": {"who", "count"}, "draw": {},
}

// printing matches a placeholder that shows its value, as against one that only chooses words by it.
var printing = regexp.MustCompile(`\{ *(\w+) *(?::[^={}|]*)?\}`)

func printed(m *lang.Message) []string {
	var names []string
	for _, form := range sorted(m.Forms) {
		for _, match := range printing.FindAllStringSubmatch(strings.ReplaceAll(m.Forms[form], "{{", ""), -1) {
			names = append(names, strings.ToLower(match[1][:1])+match[1][1:])
		}
	}
	return ruleset.Unique(names)
}

// placeholders finds one that nothing supplies, and one that a translation has lost.
func (c *checker) placeholders(w wording, m *lang.Message) {
	if c.printedFormula(m.ID) != nil && !c.own(m.Place) {
		return // it may have been written for the parent's formula, and is then not printed
	}
	given, known := c.given(m.ID)
	source := c.source(w, m.ID)
	translates := source != nil && !w.original
	if source != nil && source != m && !known {
		given = ruleset.Unique(given, source.Placeholders())
	}
	wrong := slices.DeleteFunc(m.Placeholders(), func(name string) bool { return slices.Contains(given, name) })
	for _, name := range wrong {
		switch {
		case known:
			c.errorf(m.Place, "%s: nothing supplies {%s}; %s", m.ID, name, placeholderHint(name, given))
		case translates && (c.outlined() || nearest(name, given) != "" && c.own(m.Place)):
			// The engine, or a hook that builds its values, may give more than the original uses.
			perhaps := !c.outlined() || strings.HasPrefix(m.ID, "ui.") || outline.Mentions(spoken(&c.All), m.ID)
			c.add(perhaps && nearest(name, given) == "", m.Place, "%s: the original has no {%s}; %s", m.ID, name, placeholderHint(name, given))
		}
	}
	if known && m.Plural && !slices.Contains(given, "count") {
		c.errorf(m.Place, "%s: nothing supplies the count that chooses its plural form; give it a value called count", m.ID)
	}
	if translates && len(wrong) == 0 && m.Forms["other"] != "-" {
		for _, name := range printed(source) {
			if !slices.Contains(m.Placeholders(), name) && (!known || slices.Contains(given, name)) {
				c.errorf(m.Place, "%s: {%s} is missing, which %s has; add it, or write {%[2]s:other=} to leave it out", m.ID, name, source.Place)
			}
		}
	}
}

// outlined reports whether every script could be read, so that all their uses are known.
func (c *checker) outlined() bool { return c.Usage != nil && c.Whole }

// strays finds the words inside a translation's placeholders that can match nothing.
func (c *checker) strays(w wording, m *lang.Message) {
	source := c.source(w, m.ID)
	if source == nil || source == m || !c.own(m.Place) {
		return
	}
	isName := func(key string) bool { return !c.outlined() || c.Named(key) || c.InData[key] || c.hasMessage(key) }
	for _, slip := range append(m.StrayChoices(source, w.Tag, isName), m.StrayForms(source, w.Tag, c.files())...) {
		c.errorf(m.Place, "%s: %s", m.ID, slip)
	}
}

func placeholderHint(name string, given []string) string {
	if near := nearest(name, given); near != "" {
		return "did you mean {" + near + "}?"
	} else if len(given) == 0 {
		return "this message is given no values"
	}
	return "use one of {" + strings.Join(given, "}, {") + "}"
}

// given returns the values that a message is given, and whether those are surely all.
func (c *checker) given(id string) (names []string, known bool) {
	if strings.HasPrefix(id, lang.Named) {
		return []string{"who"}, true
	} else if !c.outlined() {
		return nil, false
	}
	parts := strings.Split(id, ".")
	if values, ok := modeValues[parts[len(parts)-1]]; ok && (parts[0] == "mode" && len(parts) == 3 || parts[0] == "ui" && len(parts) == 2) {
		return values, true
	}
	if chapter := c.Doc.At("book", strings.TrimPrefix(id, "book.")); chapter != nil && parts[0] == "book" {
		return chapter.Get("values").Names(), true
	}
	if w := c.printedFormula(id); w != nil {
		return w.Values.Names(), true
	}
	if rule := c.Doc.At("entry_rules", id); rule != nil {
		names, known = append([]string{"who", "foe"}, rule.Get("values").Names()...), true
	}
	if outline.Mentions(c.All.Questions, id) {
		names = ruleset.Unique(names, []string{"who"})
	}
	open := false
	for _, m := range spoken(&c.All) {
		if m.Matches(id) {
			names, open, known = ruleset.Unique(names, m.Keys), open || m.Open, known || m.Use != outline.Use{Name: "*", Place: m.Place}
		}
	}
	return names, known && !open
}
