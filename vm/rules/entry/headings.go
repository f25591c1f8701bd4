package entry

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A column is what a heading was found to mean.
type column struct {
	heading  string
	field    string // "" if it gives none
	inferred bool   // the heading is not just the field's name
	sender   bool   // a form has added it, to say who filled it in
	problem  error
}

func (c column) unwanted() bool { return strings.HasPrefix(c.heading, "#") }

func (c column) report(file *File, at fault.Place) {
	switch {
	case c.problem != nil:
		file.Faults.Say(at, "ui.column.headed", "heading", c.heading, "problem", c.problem)
	case c.sender:
		file.Notes.Say(at, "ui.sheet.sender", "heading", c.heading)
	case c.inferred:
		file.Notes.Say(at, "ui.sheet.read_as", "heading", c.heading, "field", fault.Fields(c.field))
	case c.field == "" && !c.unwanted():
		file.Notes.Say(at, "ui.sheet.ignored", "heading", c.heading)
	}
}

// headings knows every spelling of a mode's fields.
type headings struct {
	names   Names
	sort    *state.Sort
	exact   map[string][]string // the fields, by folded spelling
	asked   []string            // the columns of a blank sheet
	phrases []phrase            // those that a question may name

	extras     wordList // ordinary columns of a spreadsheet, which are no slip even if a field is a letter away
	fillers    wordList // the words that only make a question of a field's name
	private    wordList // what marks a question as not for publishing
	formTimes  wordList // the columns that mark a form's export
	formSender wordList // its columns on who filled it in
}

type phrase struct {
	field string
	words []string
}

func newHeadings(rules *ruleset.Ruleset, mode *ruleset.Mode) *headings {
	h := &headings{names: NewNames(rules), sort: mode.Entrant, exact: map[string][]string{}}
	for _, name := range h.sort.Names() {
		for _, spelling := range h.spellings(name) {
			if key := lang.Fold(spelling); key != "" && !slices.Contains(h.exact[key], name) {
				h.exact[key] = append(h.exact[key], name)
			}
		}
	}
	h.asked = h.sheetColumns(rules, mode)
	for _, name := range h.sort.Names() {
		for _, spelling := range h.spellings(name) {
			if words := Words(spelling); words != nil && (slices.Contains(h.asked, name) || name == "gender" || h.sort.Field(name).Lasting) {
				h.phrases = append(h.phrases, phrase{name, words})
			}
		}
	}
	h.extras, h.fillers, h.private = h.list("ui.entries_extras"), h.list("ui.entries_fillers"), h.list("ui.entries_private")
	h.formTimes, h.formSender = h.list("ui.entries_form_times"), h.list("ui.entries_form_sender")
	for _, spelling := range h.spellings("name") {
		for _, word := range Words(spelling) {
			h.fillers[word] = true // what the ruleset calls an entrant
		}
	}
	return h
}

// A wordList holds words and phrases of every language, folded and with no spaces.
type wordList map[string]bool

func (l wordList) add(text string) { l[strings.Join(Words(text), "")] = true }

func (l wordList) has(text string) bool { return l[strings.Join(Words(text), "")] }

func (h *headings) list(id string) wordList {
	list := wordList{}
	for _, text := range h.texts(id) {
		list.add(text)
	}
	delete(list, "")
	return list
}

func (h *headings) spellings(field string) []string {
	all := slices.Concat([]string{field}, h.texts("field."+field), h.texts("field."+field+".aliases"))
	for spelling, meant := range h.names.aliases.All {
		if meant == field {
			all = append(all, spelling)
		}
	}
	return all
}

// texts returns a message in every language. All but a field's own name are lists, with commas between.
func (h *headings) texts(id string) []string {
	var texts []string
	for _, file := range slices.Concat(lang.Builtin(), slices.Concat(h.names.layers...)) {
		if message := file.Messages[id]; message != nil && strings.HasPrefix(id, "field.") && !strings.HasSuffix(id, ".aliases") {
			texts = append(texts, message.Forms["other"])
		} else if message != nil {
			texts = append(texts, strings.Split(message.Forms["other"], ",")...)
		}
	}
	return texts
}

const longestHeading = 400 // bytes; past this, a cell is no heading

var emailJoined = strings.NewReplacer("e-m", "em", "E-m", "em", "E-M", "em")

// Words returns the words of a heading or a name, folded.
func Words(text string) []string {
	var words []string
	text = emailJoined.Replace(norm.NFC.String(text[:min(len(text), longestHeading)]))
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }) {
		words = append(words, lang.Fold(word))
	}
	return words
}

func (h *headings) exactly(heading string) []string {
	if h.sort.Field(heading) != nil {
		return []string{heading}
	} else if len(heading) > longestHeading {
		return nil
	}
	return h.exact[lang.Fold(strings.Trim(heading, " *:?¿."))]
}

var aside = regexp.MustCompile(`(?s)\(.*`)

func within(part, whole []string) bool {
	return !slices.ContainsFunc(part, func(word string) bool { return !slices.Contains(whole, word) })
}

// sharing returns the fields that have a heading as a part of their names, as "first bid" and "last bid" have "Bid".
func (h *headings) sharing(heading string) (fields []string) {
	words := Words(heading)
	for _, p := range h.phrases {
		if len(strings.Join(words, "")) >= 3 && within(words, p.words) && !slices.Contains(fields, p.field) {
			fields = append(fields, p.field)
		}
	}
	return fields
}

// mentioned returns the fields whose names stand in a form's question. "Final score" is not also "score".
func (h *headings) mentioned(heading string) []string {
	words, main := Words(heading), Words(aside.ReplaceAllString(heading, ""))
	if len(words) > len(main)+3 {
		words = main // a few words in brackets narrow the question; more are a remark
	}
	found := slices.DeleteFunc(slices.Clone(h.phrases), func(p phrase) bool {
		return !within(p.words, words) || !slices.ContainsFunc(p.words, func(word string) bool { return slices.Contains(main, word) })
	})
	var fields []string
	for _, p := range found {
		longer := func(q phrase) bool { return len(q.words) > len(p.words) && within(p.words, q.words) }
		if !slices.ContainsFunc(found, longer) && !slices.Contains(fields, p.field) {
			fields = append(fields, p.field)
		}
	}
	return fields
}

// score says how much a row looks like the header.
func (h *headings) score(cells []string) int {
	named := map[string]int{}
	for _, cell := range cells[:min(len(cells), 60)] {
		if fields := h.exactly(cell); fields != nil {
			named[fields[0]] = 3
		} else if fields := h.mentioned(cell); fields != nil {
			named[fields[0]] = max(named[fields[0]], min(len(cells), 2))
		}
	}
	score := 0
	for _, points := range named {
		score += points
	}
	return score
}

func (h *headings) columns(cells []string) []column {
	var taken []string
	for _, cell := range cells {
		taken = append(taken, h.exactly(cell)...)
	}
	columns := make([]column, len(cells))
	for i, cell := range cells {
		columns[i] = h.column(cell, taken)
	}
	h.setSenderAside(columns)
	return columns
}

// column reads one heading. taken lists the fields that other headings name outright.
func (h *headings) column(heading string, taken []string) column {
	c := column{heading: heading}
	fields := h.exactly(heading)
	if c.unwanted() || fields == nil && (h.extras.has(heading) || h.formTimes.has(heading)) {
		return c
	} else if fields == nil {
		// "The owner's name" asks for the owner.
		fields = prefer(prefer(h.mentioned(heading), []string{"name", "kind"}), taken)
		c.inferred = fields != nil
	}
	switch {
	case len(fields) > 1:
		c.problem = fault.Say("ui.column.ambiguous", "fields", fault.Fields(fields...).Either())
	case len(fields) == 1 && !givable(h.sort.Field(fields[0])):
		c.problem = fault.Say("ui.column.fixed")
	case len(fields) == 1:
		c.field = fields[0]
	default:
		if fields := h.sharing(heading); len(fields) > 1 {
			c.problem = fault.Say("ui.column.ambiguous", "fields", fault.Fields(fields...).Either())
		} else if near := h.near(heading); near != "" {
			c.problem = fault.Say("ui.column.near", "field", fault.Fields(near))
		}
	}
	return c
}

// prefer leaves some fields out, unless that leaves none.
func prefer(fields, rather []string) []string {
	if rest := slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return slices.Contains(rather, field) }); len(rest) > 0 {
		return rest
	}
	return fields
}

func givable(field *state.Field) bool {
	return field.Name == "kind" || !field.Fixed && field.Type != state.PieceType
}

// near returns the field that a heading misspells or cuts short, or that one of its longer words misspells.
func (h *headings) near(heading string) string {
	var all, asked []string
	for _, key := range slices.Sorted(maps.Keys(h.exact)) {
		if givable(h.sort.Field(h.exact[key][0])) {
			all = append(all, key)
		}
	}
	for _, p := range h.phrases {
		asked = append(asked, lang.Fold(strings.Join(p.words, "")))
	}
	words := Words(heading)
	whole := strings.Join(words, "")
	near := fault.Nearest(whole, all)
	if i := slices.IndexFunc(asked, func(key string) bool { return strings.HasPrefix(key, whole) }); near == "" && i >= 0 && len(whole) >= 3 {
		near = asked[i]
	}
	for _, word := range words {
		if near == "" && len(word) >= 5 && len(words) > 1 && !h.extras[word] {
			near = fault.Nearest(word, slices.DeleteFunc(slices.Clone(asked), func(key string) bool { return key[0] != word[0] }))
		}
	}
	if fields := h.exact[near]; fields != nil {
		return fields[0]
	}
	return near
}

// Columns returns the names of the fields that a mode's entry sheet asks for.
func Columns(rules *ruleset.Ruleset, mode *ruleset.Mode) []string {
	return newHeadings(rules, mode).asked
}

// Givable returns the declared fields of a sort that may be given at entry.
func Givable(sort *state.Sort) []state.Field {
	return slices.DeleteFunc(slices.Clone(sort.Declared()), func(field state.Field) bool { return !givable(&field) })
}
