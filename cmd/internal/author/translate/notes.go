package translate

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
)

// The source that is quoted above a translation is also the record of what was translated: where the quotation and
// the source no longer agree, the source has changed.
const (
	plainLabel  = "as it stands"
	changedNote = "CHANGED (%s): the source is new. Mend the translation, or delete this line if it still fits."
	wasNote     = "it was "
	unusedNote  = "UNUSED: the rules no longer have this message."
)

var (
	quotation   = regexp.MustCompile(`^(` + plainLabel + `|[a-z]{2,3}(?:-\w+)*)(?: \(\w+\))?:`)
	placeholder = regexp.MustCompile(`\{[^{}]*\}`)
	letter      = regexp.MustCompile(`\pL`)
)

var formNotes = map[string]string{
	"the":     "the name with its article",
	"gender":  "the name's gender: m, f or n",
	"f":       "the name, said of a woman",
	"the.f":   "the name with its article, said of a woman",
	"aliases": "other spellings that may be typed, with commas between",
}

// quoted returns a source as the lines of a comment.
func quoted(source *lang.Message, tag, plain string) (lines []string) {
	if source == nil && plain != "" {
		return []string{plainLabel + ": " + oneLine(plain)}
	} else if source == nil {
		return nil
	}
	for _, form := range lang.Categories {
		label := tag
		if source.Plural {
			label += " (" + form + ")"
		}
		for line := range strings.Lines(source.Forms[form]) {
			lines = append(lines, strings.TrimSpace(label+": "+oneLine(line)))
		}
	}
	return lines
}

func (b *block) notesLike(like func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(b.notes), func(note string) bool { return !like(note) })
}

// sameWords passes over line breaks, so that a paragraph may be wrapped anew.
func sameWords(a, b []string) bool {
	words := func(lines []string) (all []string) {
		for _, line := range lines {
			all = append(all, strings.Fields(quotation.ReplaceAllString(line, ""))...)
		}
		return all
	}
	return slices.Equal(words(a), words(b))
}

// current reports whether an old quotation still holds, in the language that it was made in.
func (t *Translation) current(old []string, e phrase) bool {
	if len(old) == 0 {
		return true
	}
	tag := quotation.FindStringSubmatch(old[0])[1]
	if tag == plainLabel {
		return e.Source != nil || t.sheet.from != t.From || sameWords(old, quoted(nil, "", e.Plain))
	}
	source, _ := t.library.source(tag, e.ID)
	return sameWords(old, quoted(source, tag, e.Plain))
}

// annotate writes a block's notes anew, and reports whether it is flagged as changed. The flag holds a hash of the
// translation, so that it goes when the translator mends that, as well as when the flag is deleted.
func (t *Translation) annotate(b *block, e phrase) (changed bool) {
	var flag, was []string
	if message := t.file.Messages[e.ID]; message != nil && !message.Empty() {
		flag = []string{fmt.Sprintf(changedNote, fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Append(nil, message.Forms))))}
		if was = b.notesLike(quotation.MatchString); slices.Contains(b.notes, flag[0]) {
			was = b.before()
		}
	}
	b.notes = append(quoted(e.Source, e.Tag, e.Plain), t.hints(e)...)
	if t.current(was, e) {
		return false
	}
	for _, line := range was {
		flag = append(flag, wasNote+line)
	}
	b.notes = append(flag, b.notes...)
	return true
}

// before returns the quotation that a flagged translation was made from.
func (b *block) before() (was []string) {
	for _, note := range b.notes {
		if line, ok := strings.CutPrefix(note, wasNote); ok && quotation.MatchString(line) {
			was = append(was, line)
		}
	}
	return was
}

func (t *Translation) hints(e phrase) (hints []string) {
	if e.form != "" {
		return []string{"optional: " + cmp.Or(formNotes[e.form], "the name as {who:"+e.form+"} gives it")}
	} else if e.Optional {
		hints = append(hints, "optional")
	}
	if e.Source == nil {
		if values := t.library.values(e.ID); len(values) > 0 {
			hints = append(hints, "placeholders: "+braced(values))
		} else if e.Plain == "" {
			hints = append(hints, "the rules have no text for this yet")
		}
		return hints
	}
	if names := e.Source.Placeholders(); len(names) > 0 {
		hints = append(hints, "placeholders: "+braced(names))
	}
	for _, use := range e.Source.Uses() {
		hint := "by number: " + byNumber(use.Name, t.Tag)
		if counts(use) && !slices.Contains(hints, hint) && !slices.Equal(lang.PluralForms(t.Tag), lang.PluralForms(e.Tag)) {
			hints = append(hints, hint)
		}
	}
	return hints
}

// counts reports whether a placeholder chooses by plural form.
func counts(use lang.Use) bool {
	return slices.ContainsFunc(use.Choices, func(key string) bool { return key != "other" && slices.Contains(lang.Categories, key) })
}

func byNumber(name, tag string) string {
	return "{" + name + ":" + strings.Join(lang.PluralForms(tag), "=...|") + "=...}"
}

// retire marks a message that was written for a source that is gone, and reports whether it is one.
func (b *block) retire() bool {
	quotations, was := b.notesLike(quotation.MatchString), b.before() // what a flagged translation was made from, should its message come back
	if b.notes = was; was == nil {
		b.notes = quotations
	}
	if len(b.notes) == 0 || b.id == "" {
		b.notes = nil
		return false
	}
	b.notes = append([]string{unusedNote}, b.notes...)
	return true
}
