package roster

import (
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/state"
	"lanista/vm/table"
)

// A document is a roster's TOML in a form that can be changed and written back with its comments.
type document struct {
	top, game, events *section
	entrants, others  []*section
	below             []string // the comments after the last line
}

// A line is a key with its value, or a section's header.
type line struct {
	key   string
	value state.Value
	text  string // the value as it is written
	place fault.Place
	above []string
	note  string
}

type section struct {
	line
	lines []*line
}

func (s *section) find(key string) *line {
	if i := slices.IndexFunc(s.lines, func(l *line) bool { return strings.EqualFold(l.key, key) }); i >= 0 {
		return s.lines[i]
	}
	return nil
}

func (s *section) set(key string, v state.Value) {
	if s.find(key) == nil {
		s.lines = append(s.lines, &line{key: key})
	}
	s.find(key).value, s.find(key).text = v, table.Literal(v)
}

func parseDocument(name, text string) (*document, error) {
	root, err := table.ParsePlain(name, text)
	if err != nil {
		return nil, err
	}
	source := strings.Split(text, "\n")
	d := &document{top: new(section), game: &section{line: line{key: "game"}}, events: &section{line: line{key: "events"}}}
	var faults fault.List
	for key, node := range root.All {
		switch lower := strings.ToLower(key); {
		case !node.IsTable() && slices.Contains([]string{"game", "events", "entrants"}, lower):
			faults.Addf(node.Place, `%s must be a table; write [game], [events] and [entrants."NAME"], each with its lines below`, key)
		case !node.IsTable():
			d.top.lines = append(d.top.lines, newLine(key, node, source))
		case lower == "game" && d.game.lines == nil:
			d.game = newSection(lower, node, source)
		case lower == "events" && d.events.lines == nil:
			d.events = newSection(lower, node, source)
		case lower == "entrants":
			for name, entrant := range node.All {
				if d.entrants = append(d.entrants, newSection(name, entrant, source)); !entrant.IsTable() {
					faults.Addf(entrant.Place, "%s is not an entrant; write [entrants.%s], with its fields below", name, table.Key(name))
				}
			}
		default:
			d.others = append(d.others, newSection(key, node, source))
		}
	}
	d.hangComments(text)
	return d, faults.Err()
}

func newSection(key string, node *table.Node, source []string) *section {
	s := &section{line: line{key: key, place: node.Place}}
	for key, value := range node.All {
		s.lines = append(s.lines, newLine(key, value, source))
	}
	return s
}

func newLine(key string, node *table.Node, source []string) *line {
	l := &line{key: key, value: node.Data(""), place: node.Place}
	l.text = table.Literal(l.value)
	// A date is read as text, and must not gain quotes.
	if text, ok := l.value.(string); ok && l.place.Line > 0 && !strings.ContainsAny(source[l.place.Line-1], `"'`) {
		l.text = text
	}
	return l
}

func (d *document) sections() []*section {
	return slices.Concat([]*section{d.top, d.game}, d.entrants, d.others, []*section{d.events})
}

// tokens matches strings too, so that a # in one is passed over.
var tokens = regexp.MustCompile(table.TextOrComment)

// hangComments gives each comment to the line that it ends, or else to the next.
func (d *document) hangComments(text string) {
	var lines []*line
	for _, s := range d.sections() {
		lines = append(append(lines, &s.line), s.lines...)
	}
	slices.SortStableFunc(lines, func(a, b *line) int { return a.place.Line - b.place.Line })
	number, counted := 1, 0
	for _, span := range tokens.FindAllStringIndex(text, -1) {
		comment := text[span[0]:span[1]]
		if comment[0] != '#' {
			continue
		}
		number, counted = number+strings.Count(text[counted:span[0]], "\n"), span[0]
		for len(lines) > 0 && lines[0].place.Line < number {
			lines = lines[1:]
		}
		switch {
		case len(lines) == 0:
			d.below = append(d.below, comment)
		case lines[0].place.Line == number:
			lines[0].note = "  " + comment
		default:
			lines[0].above = append(lines[0].above, comment)
		}
	}
}

func (d *document) String() string {
	var text strings.Builder
	write := func(l *line, written string) {
		text.WriteString(strings.Join(append(slices.Clip(l.above), written+l.note), "\n") + "\n")
	}
	for i, s := range d.sections() {
		header := table.Key(s.key)
		if 2 <= i && i < 2+len(d.entrants) {
			header = "entrants." + header
		} else if s.lines == nil && s.place.Line == 0 {
			continue
		}
		if s != d.top {
			text.WriteString("\n")
			write(&s.line, "["+header+"]")
		}
		for _, l := range s.lines {
			write(l, table.Key(l.key)+" = "+l.text)
		}
	}
	for _, comment := range d.below {
		text.WriteString(comment + "\n")
	}
	return text.String()
}
