package lang

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/rules/textfile"
)

// Notes are the comments that lanista translate writes above a message, without their mark. The source that they
// quote is also the record of what was translated: where the two no longer agree, the source has changed.
type Notes []string

// The fixed words of notes.
const (
	NoteMark   = "#|"
	PlainLabel = "as it stands" // in place of a tag, where no language has a text to quote
	WasNote    = "it was "
	UnusedNote = "UNUSED: the rules no longer have this message."
)

var (
	heading   = regexp.MustCompile(`(?m)^#\| Translation from (\S+) into (\S+)\.`)
	quotation = regexp.MustCompile(`^(` + PlainLabel + `|[a-z]{2,3}(?:-\w+)*)(?: \(\w+\))?:`)
)

func (f *File) readNotes(text string) {
	if match := heading.FindStringSubmatch(text); match != nil {
		f.From, f.Into = Canonical(match[1]), match[2]
	}
	lines := strings.Split(text, "\n")
	for _, m := range f.Messages {
		for i := m.Place.Line - 2; i >= 0; i-- {
			line := strings.TrimSpace(lines[i])
			if note, ok := strings.CutPrefix(line, NoteMark); ok {
				m.Notes = append(m.Notes, strings.TrimSpace(note))
			} else if !strings.HasPrefix(line, "#") && (line != "" || m.Notes != nil) {
				break
			}
		}
		slices.Reverse(m.Notes)
	}
}

// Unused reports whether a translation is marked as kept, though the rules no longer have its message.
func (m *Message) Unused() bool {
	return slices.ContainsFunc(m.Notes, func(note string) bool { return strings.HasPrefix(note, "UNUSED") })
}

// OneLine returns a text as a comment can hold it.
func OneLine(text string) string { return strings.Join(strings.Fields(textfile.Plain(text)), " ") }

// Quote returns the notes that quote a message of the language tag.
func (m *Message) Quote(tag string) (lines Notes) {
	for _, form := range Categories {
		label := tag
		if m.Plural {
			label += " (" + form + ")"
		}
		for line := range strings.Lines(m.Forms[form]) {
			lines = append(lines, strings.TrimSpace(label+": "+OneLine(line)))
		}
	}
	return lines
}

// Flag returns the note that marks a translation as stale. It holds a hash of the translation, so that it lapses
// when the translator mends that, as well as when it is deleted.
func (m *Message) Flag() string {
	return fmt.Sprintf("CHANGED (%08x): the source is new. Mend the translation, or delete this line if it still fits.",
		crc32.ChecksumIEEE(fmt.Append(nil, m.Forms)))
}

// Quoted returns the notes that quote a source.
func (n Notes) Quoted() Notes {
	return slices.DeleteFunc(slices.Clone(n), func(note string) bool { return !quotation.MatchString(note) })
}

// Before returns the quotation that a flagged translation was made from.
func (n Notes) Before() (was Notes) {
	for _, note := range n {
		if line, ok := strings.CutPrefix(note, WasNote); ok {
			was = append(was, line)
		}
	}
	return was.Quoted()
}

// MadeFrom returns the quotation that the translation under these notes was made from.
func (n Notes) MadeFrom(m *Message) Notes {
	if slices.Contains(n, m.Flag()) {
		return n.Before()
	}
	return n.Quoted()
}

// Label returns the tag of a quotation, or PlainLabel, or "" if it is empty.
func (n Notes) Label() string {
	if len(n) == 0 {
		return ""
	}
	return quotation.FindStringSubmatch(n[0])[1]
}

// Words returns a quotation without its labels and line breaks, so that a paragraph may be wrapped anew.
func (n Notes) Words() string {
	var words []string
	for _, line := range n {
		words = append(words, strings.Fields(quotation.ReplaceAllString(line, ""))...)
	}
	return strings.Join(words, " ")
}
