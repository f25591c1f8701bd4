package translate

import (
	"slices"
	"strings"

	"lanista/vm/rules/lang"
	"lanista/vm/rules/toml"
)

// A sheet is a translation's text, cut up so that comments and messages can be added with nothing else touched.
type sheet struct {
	plain, tables []*block // before the first [header], and from there on
	byID          map[string]*block
	start, end    []string // the comments that the file begins with, and those after the last message
	sealed        bool     // its notes are as they were written
}

// A block is one statement of TOML with the lines above it.
type block struct {
	id        string     // "" unless it begins a message
	above     []string   // the translator's comments and empty lines
	notes     lang.Notes // this package's comments, without their mark
	statement string
}

func readSheet(text string, file *lang.File) *sheet {
	s, starts := &sheet{byID: map[string]*block{}, sealed: strings.Contains(text, seal(text))}, map[int]string{}
	for _, id := range slices.Backward(file.IDs) {
		starts[file.Messages[id].Place.Line] = id
	}
	lines := toml.Statements(text)
	for len(lines) > 0 && strings.HasPrefix(lines[0], "#") && !strings.HasPrefix(lines[0], lang.NoteMark) {
		s.start, lines = append(s.start, lines[0]), lines[1:]
	}
	b, number := &block{}, 1+len(s.start)
	for _, line := range lines {
		if b.read(line) {
			b.id = starts[number]
			s.add(b)
			b = &block{}
		}
		number += 1 + strings.Count(line, "\n")
	}
	s.end = b.above
	return s
}

// read takes in a line, and reports whether it was the block's statement.
func (b *block) read(line string) bool {
	switch bare := strings.TrimSpace(line); {
	case strings.HasPrefix(bare, lang.NoteMark):
		if len(b.above) > 0 && b.above[len(b.above)-1] == "" {
			b.above = b.above[:len(b.above)-1] // the empty line that sets a block apart is put back on writing
			b.notes = nil                      // those were for a message that has been deleted
		}
		b.notes = append(b.notes, strings.TrimSpace(bare[len(lang.NoteMark):]))
	case bare == "":
		b.above = append(b.above, "")
	case bare[0] == '#':
		b.above = append(b.above, line)
	default:
		b.statement = line
	}
	return b.statement != ""
}

func (s *sheet) add(b *block) {
	if s.tables == nil && !strings.HasPrefix(strings.TrimSpace(b.statement), "[") {
		s.plain = append(s.plain, b)
	} else {
		s.tables = append(s.tables, b)
	}
	if b.id != "" {
		s.byID[b.id] = b
	}
}

// A page gathers the lines of the new text.
type page struct{ lines []string }

func (p *page) gap() {
	if len(p.lines) > 0 && p.lines[len(p.lines)-1] != "" {
		p.lines = append(p.lines, "")
	}
}

func (p *page) comments(lines []string) {
	for _, line := range lines {
		if line == "" {
			p.gap()
		} else {
			p.lines = append(p.lines, line)
		}
	}
}

func (p *page) notes(notes []string) {
	for _, note := range notes {
		p.lines = append(p.lines, strings.TrimSpace(lang.NoteMark+" "+note))
	}
}

// block writes the translator's comments first, so that the source stands right above its translation.
func (p *page) block(b *block) {
	if len(b.notes) > 0 {
		p.gap()
		b.above = slices.DeleteFunc(b.above, func(line string) bool { return line == "" })
	}
	p.comments(b.above)
	p.notes(b.notes)
	p.lines = append(p.lines, b.statement)
}

func (p *page) String() string { return strings.TrimRight(strings.Join(p.lines, "\n"), "\n") + "\n" }
