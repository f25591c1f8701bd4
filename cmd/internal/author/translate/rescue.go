package translate

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
)

// A translator may type over a quoted source, which looks just like a source that has changed since. A checksum
// of the notes tells the two apart.
const (
	sealNote    = lang.NoteMark + " Checksum of these lines: "
	rescuedNote = "# Found in a " + lang.NoteMark + " line, where it does nothing: "
)

var (
	noteLine  = regexp.MustCompile(`(?m)^#\|.*`)
	usualNote = regexp.MustCompile(`^(placeholders: |optional|as in: |by number: |it was |CHANGED|UNUSED|the rules have no text|=====|$)`)
)

// seal returns the line that holds the checksum of a text's other notes.
func seal(text string) string {
	notes := slices.DeleteFunc(noteLine.FindAllString(text, -1), func(line string) bool { return strings.HasPrefix(line, sealNote) })
	return fmt.Sprintf("%s%08x", sealNote, crc32.ChecksumIEEE([]byte(strings.Join(notes, "\n"))))
}

// rescue turns what may have been typed over an empty message's notes into comments, which are never rewritten.
func (t *Translation) rescue(b *block, e phrase) {
	if message := t.file.Messages[e.ID]; t.sheet.sealed || message == nil || !message.Empty() {
		return
	}
	current, fresh := t.current(b.notes.Quoted(), e), quoted(e.Source, e.Tag, e.Plain)
	for _, note := range b.notes {
		if typed := (lang.Notes{note}); !usualNote.MatchString(note) && !slices.Contains(fresh, note) && (!current || len(typed.Quoted()) == 0) {
			b.above = append(b.above, rescuedNote+typed.Words())
		}
	}
}

// misplaced tells of a rescued text, for as long as its message is empty.
func (t *Translation) misplaced(message *lang.Message) *fault.Fault {
	if b := t.sheet.byID[message.ID]; b != nil && message.Empty() && strings.Contains(strings.Join(b.above, "\n"), rescuedNote) {
		return message.Place.Errorf("%s: a text was typed in a %s line, and is kept above as a comment; write it between the quotes", message.ID, lang.NoteMark)
	}
	return nil
}
