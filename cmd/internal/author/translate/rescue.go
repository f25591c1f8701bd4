package translate

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
)

// A translator may type over a quoted source, which looks just like a source that has changed since. A checksum
// of the notes tells the two apart.
const (
	sealNote    = ownMark + " Checksum of these lines: "
	rescuedNote = "# Found in a " + ownMark + " line, where it does nothing: "
)

var (
	noteLine  = regexp.MustCompile(`(?m)^#\|.*`)
	usualNote = regexp.MustCompile(`^(placeholders: |optional|by number: |it was |CHANGED|UNUSED|the rules have no text|=====|$)`)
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
	current, fresh := t.current(b.notesLike(quotation.MatchString), e), quoted(e.Source, e.Tag, e.Plain)
	for _, note := range b.notes {
		if !usualNote.MatchString(note) && !slices.Contains(fresh, note) && (!current || !quotation.MatchString(note)) {
			b.above = append(b.above, rescuedNote+strings.TrimSpace(quotation.ReplaceAllString(note, "")))
		}
	}
}

// misplaced tells of a rescued text, for as long as its message is empty.
func (t *Translation) misplaced(message *lang.Message) []string {
	if message == nil || !message.Empty() {
		return nil
	}
	if b := t.sheet.byID[message.ID]; b != nil && strings.Contains(strings.Join(b.above, "\n"), rescuedNote) {
		return []string{message.Place.Errorf("%s: a text was typed in a %s line, and is kept above as a comment; write it between the quotes", message.ID, ownMark).Error()}
	}
	return nil
}
