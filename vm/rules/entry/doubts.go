package entry

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// setSenderAside finds the address and the name that Microsoft Forms adds, with its times. They are not the entrant's.
func (h *headings) setSenderAside(columns []column) {
	if !slices.ContainsFunc(columns, func(c column) bool { return h.formTimes.has(c.heading) }) {
		return
	}
	added := wordList{}
	for i, c := range columns {
		switch stem := strings.TrimRight(c.heading, "0123456789 "); {
		case !h.formSender.has(stem):
		case stem == c.heading && !added.has(stem):
			added.add(stem)
			columns[i].sender = !c.unwanted()
		default: // a question, which the form numbers if it is worded as one of its own columns
			columns[i] = h.column(stem, nil)
			columns[i].heading = c.heading
		}
	}
	for i, c := range columns {
		if c.sender {
			columns[i] = h.sender(c, columns)
		}
	}
}

// sender ignores a form's own column, unless it is all that gives its field.
func (h *headings) sender(c column, columns []column) column {
	switch {
	case c.field == "" || slices.ContainsFunc(columns, func(other column) bool { return other.field == c.field && !other.sender }):
		return column{heading: c.heading, sender: true}
	case h.sort.Field(c.field).Secret:
		return column{heading: c.heading, field: c.field}
	}
	outright := fault.Fields(c.field)
	if c.field == "name" {
		outright = fault.Fields("name.aliases") // plain "name" is the form's own column
	}
	return column{heading: c.heading, problem: fault.Say("ui.column.sender", "field", outright)}
}

// doubt stops at each column that a guess might publish, and at each that should not be ignored.
func (h *headings) doubt(columns []column, rows []record) {
	read := slices.Clone(columns)
	for i, c := range read {
		var problem error
		if c.field == "" && c.problem == nil && !c.unwanted() && !c.sender {
			problem = h.overlooked(read, i, filled(rows, i))
		} else if c.field != "" && !h.sort.Field(c.field).Secret {
			problem = h.exposed(read, i, rows)
		}
		if problem != nil {
			columns[i] = column{heading: c.heading, problem: problem}
		}
	}
}

func filled(rows []record, i int) (cells []string) {
	for _, row := range rows {
		if row.cell(i) != "" {
			cells = append(cells, row.cell(i))
		}
	}
	return cells
}

var address = regexp.MustCompile(`[\pL\pN]@[\pL\pN-]+\.\pL`)

// exposed returns the problem with taking a column for its public field, or nil.
func (h *headings) exposed(columns []column, i int, rows []record) error {
	c, field := columns[i], h.sort.Field(columns[i].field)
	if c.inferred && (h.soundsPrivate(c.heading, field) || slices.ContainsFunc(filled(rows, i), address.MatchString)) {
		return fault.Say("ui.column.private", "field", fault.Fields(c.field))
	}
	for j, other := range columns[:i] {
		fillsGap := func(row record) bool { return (row.cell(i) == "") != (row.cell(j) == "") }
		if other.field == c.field && Key(other.heading) != Key(c.heading) && h.isOpen(field) && slices.ContainsFunc(rows, fillsGap) {
			return fault.Say("ui.column.shared", "field", fault.Fields(c.field), "other", other.heading)
		}
	}
	return nil
}

// soundsPrivate reports whether a heading that is taken for a public field may be asking for something else.
func (h *headings) soundsPrivate(heading string, field *state.Field) bool {
	words := Words(heading)
	rest, named := slices.Clone(words), 0
	for _, p := range h.phrases {
		if p.field == field.Name && within(p.words, words) {
			rest, named = slices.DeleteFunc(rest, func(word string) bool { return slices.Contains(p.words, word) }), max(named, len(p.words))
		}
	}
	if field.Name == "name" && named < 2 {
		rest = words // nothing says whose name it is
	}
	if h.private.anyIn(rest) || slices.ContainsFunc(h.phrases, func(p phrase) bool { return h.sort.Field(p.field).Secret && within(p.words, rest) }) {
		return true
	}
	plain := named > 0 && !slices.ContainsFunc(rest, func(word string) bool { return !h.fillers[word] })
	return !plain && (h.isOpen(field) || h.isLikeSecret(field))
}

// anyIn reports whether one of the list's words or short phrases is among the words.
func (l wordList) anyIn(words []string) bool {
	for from := range words {
		for to := from + 1; to <= min(from+3, len(words)); to++ {
			if l[strings.Join(words[from:to], "")] {
				return true
			}
		}
	}
	return false
}

// choices returns all that a field may hold, or nil if they are not listed.
func (h *headings) choices(field *state.Field) state.List {
	choices := slices.Clone(field.Choices)
	if field.Name == "kind" {
		for _, kind := range h.sort.Kinds.Names() {
			choices = append(choices, kind)
		}
	}
	return choices
}

// isOpen reports whether a field takes any text, so that nothing would refuse the wrong column.
func (h *headings) isOpen(field *state.Field) bool {
	return h.choices(field) == nil && slices.Contains([]state.Type{state.TextType, state.ListType, state.AnyType}, field.Type)
}

// isLikeSecret reports whether a secret field could hold the same values as this one.
func (h *headings) isLikeSecret(field *state.Field) bool {
	choices := h.choices(field)
	return slices.ContainsFunc(h.sort.Declared(), func(other state.Field) bool {
		shared := slices.ContainsFunc(other.Choices, func(choice state.Value) bool { return choices.Index(choice) >= 0 })
		return other.Secret && (shared || choices == nil && other.Choices == nil && other.Type == field.Type)
	})
}

// overlooked returns the problem with ignoring a column that holds the choices of a field which has none, or nil.
func (h *headings) overlooked(columns []column, i int, cells []string) error {
	if i == 0 && isCount(cells) || h.extras.has(columns[i].heading) && isNumbers(cells) {
		return nil
	}
	var fields []string
	for _, name := range h.asked {
		if field := h.sort.Field(name); field.Choices != nil && columnOf(columns, name) < 0 && h.areChoices(field, cells) {
			fields = append(fields, name)
		}
	}
	if fields == nil {
		return nil
	}
	return fault.Say("ui.column.choices", "fields", fault.Fields(fields...).Either())
}

// areChoices reports whether most of the first cells are a field's choices, and not all of those its default.
func (h *headings) areChoices(field *state.Field, cells []string) bool {
	const enough = 12
	cells = cells[:min(len(cells), enough)]
	misses, matters := 0, false
	for _, cell := range cells {
		if v, err := h.names.Value(field, cell[:min(len(cell), longestHeading)]); err == nil {
			matters = matters || !state.Equal(v, field.Default)
		} else if misses++; 2*misses > len(cells) {
			return false
		}
	}
	return matters
}

// isCount reports whether cells just number their rows.
func isCount(cells []string) bool {
	for i, cell := range cells {
		if cell != strconv.Itoa(i+1) {
			return false
		}
	}
	return true
}

func isNumbers(cells []string) bool { return strings.Trim(strings.Join(cells, ""), "0123456789") == "" }
