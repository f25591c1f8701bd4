package check

import (
	"regexp"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/script/outline"
)

// knownIDs holds the message ids that the engine or the rules may ask for.
type knownIDs struct {
	whole    map[string]bool
	forms    map[string]bool // what may follow a name, as in tiger.the
	source   []string        // those in the ruleset's own language
	inSource map[string]bool
}

var formWord = regexp.MustCompile(`\{ *\w+ *: *([\pL_][\pL\d_.-]*) *\}`)

func (c *checker) knownIDs() *knownIDs {
	ids := &knownIDs{whole: ruleset.SetOf([]string{"title", "summary", "credits", strings.TrimSuffix(lang.Named, ".")}), forms: ruleset.SetOf([]string{"the", "f", "gender", "aliases"})}
	add := func(prefix string, names []string, endings ...string) {
		for _, name := range names {
			for _, ending := range append(endings, "") {
				ids.whole[strings.TrimSuffix(prefix+name+"."+ending, ".")] = true
			}
		}
	}
	for _, file := range lang.Builtin() {
		add("", file.IDs)
	}
	add("field.", slices.Concat(c.PieceFields(), c.GameSort.Names(), sorted(c.InData)))
	for _, shown := range c.Doc.Get("sheet").All {
		add("field.", shown.Names())
	}
	add("table.", slices.Concat(c.Tables.Names(), c.Formulas.Names()))
	add("table.", sorted(c.Ranges), "key", "result")
	add("formula.", c.Formulas.Names())
	for _, name := range c.Formulas.Names() {
		add("field.", c.Formulas.Get(name).Takes)
	}
	add("hook.", slices.Concat(sorted(c.Hooks), sorted(c.Bots)), "when")
	add("sort.", slices.Concat(c.Sorts, c.Doc.Get("state").Names()))
	add("roll.", slices.Concat(outline.Names(c.All.Rolls), sorted(c.Ranges)))
	add("option.", c.Options.Names(), "title")
	add("rule.", slices.Concat(c.Formulas.Names(), c.Doc.Get("entry_rules").Names()))
	for table, terms := range c.Doc.Get("modifiers").All {
		add("modifier."+table+".", terms.Names(), "add", "when")
	}
	add("ruling.", c.Doc.Get("rulings").Names())
	add("mode.", c.Doc.Get("modes").Names(), sorted(modeValues)...)
	add("book.", c.Doc.Get("book").Names(), "title")
	add("", slices.Concat(sorted(c.InData), sorted(c.Texts), sorted(c.Bare), []string{"entrant", "game", "player", "m", "f", "n"}))
	for _, w := range c.wordings {
		if w.original {
			ids.source = append(ids.source, w.IDs...)
		}
		for _, m := range w.Messages {
			for _, text := range m.Forms {
				for _, match := range formWord.FindAllStringSubmatch(text, -1) {
					ids.forms[match[1]] = true
				}
			}
		}
	}
	ids.inSource = ruleset.SetOf(ids.source)
	return ids
}

// stem returns an id without the forms that follow a name: tiger for tiger.the.f.
func (ids *knownIDs) stem(id string) string {
	for dot := strings.LastIndex(id, "."); dot > 0 && ids.forms[id[dot+1:]]; dot = strings.LastIndex(id, ".") {
		id = id[:dot]
	}
	return id
}

// mostHints keeps a file of nothing but unknown ids from costing its square.
const mostHints = 300

func (ids *knownIDs) nearest(id string) string {
	if near := nearest(id, ids.source); near != "" || !strings.Contains(id, ".") {
		return near
	}
	return nearest(id, sorted(ids.whole))
}

func (c *checker) asked(id string, ids *knownIDs) bool {
	label, isRoll := strings.CutPrefix(id, "roll.")
	return ids.whole[id] || outline.Mentions(c.Patterns, id) || isRoll && outline.Mentions(c.All.Rolls, label)
}

// says reports whether the game may say a message that it has from a parent or an include.
func (c *checker) says(id string) bool {
	if c.ids == nil || c.ids.whole[id] || c.ids.whole[c.ids.stem(id)] {
		return true
	} else if slices.ContainsFunc(c.wordings, func(w wording) bool { return !w.shared && w.has(id) }) {
		return c.asked(id, c.ids) || c.asked(c.ids.stem(id), c.ids) || outline.Mentions(spoken(&c.All), id)
	}
	// An include serves other games too, and a text that a script joins, such as "*s", may fit its names by chance.
	return slices.ContainsFunc(c.Patterns, func(use outline.Use) bool { return len(use.Name) > len("*s") && use.Matches(id) })
}

// unknownID finds a message that nothing asks for. In a translation of nothing, that is an error.
func (c *checker) unknownID(w wording, m *lang.Message, ids *knownIDs) {
	stem := ids.stem(m.ID)
	if c.asked(m.ID, ids) || c.asked(stem, ids) {
		return
	}
	near := ""
	if len(c.Findings) < mostHints {
		near = ids.nearest(m.ID)
	}
	advice := "use it, or delete it"
	if near != "" {
		advice = `did you mean "` + near + `"?`
	}
	name := stem[:max(strings.LastIndex(stem, "."), 0)]
	switch {
	case w.original:
		if c.loaded && !outline.Mentions(spoken(&c.All), m.ID) && (stem == m.ID || w.Messages[stem] == nil) {
			c.notef(m.Place, "nothing uses the message %q; %s", m.ID, advice)
		}
	case ids.inSource[stem] || ids.inSource[m.ID]:
	case m.Unused():
		c.notef(m.Place, "the rules no longer have the message %q; delete it if you like", m.ID)
	case ids.inSource[name] && !strings.Contains(name, ".") && near == "":
		c.notef(m.Place, "%s: no placeholder asks for the form %q; use it, as in {who:%[2]s}, or delete it", m.ID, stem[len(name)+1:])
	default:
		c.errorf(m.Place, "the ruleset has no message %q to translate; %s", m.ID, strings.Replace(advice, "use it, or delete it", "keep each id as the original has it", 1))
	}
}
