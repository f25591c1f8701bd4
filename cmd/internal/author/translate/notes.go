package translate

import (
	"cmp"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
)

var formNotes = map[string]string{
	"the":     "the name with its article",
	"gender":  "the name's gender: m, f or n",
	"f":       "the name, said of a woman",
	"aliases": "other spellings that may be typed, with commas between",
}

// quoted returns a source as the lines of a comment.
func quoted(source *lang.Message, tag, plain string) lang.Notes {
	if source != nil {
		return source.Quote(tag)
	} else if plain != "" {
		return lang.Notes{lang.PlainLabel + ": " + lang.OneLine(plain)}
	}
	return nil
}

// current reports whether an old quotation still holds, in the language that it was made in.
func (t *Translation) current(old lang.Notes, e phrase) bool {
	switch tag := old.Label(); tag {
	case "":
		return true
	case lang.PlainLabel:
		return e.Source != nil || t.file.From != t.From || old.Words() == lang.OneLine(e.Plain)
	default:
		source, _ := t.library.known(tag, e.ID)
		return old.Words() == quoted(cmp.Or(source, e.Source), tag, e.Plain).Words()
	}
}

// stale returns the source that a translation was made from, if that is no longer the source.
func (t *Translation) stale(notes lang.Notes, e phrase) lang.Notes {
	if message := t.file.Messages[e.ID]; message != nil && !message.Empty() && !t.current(notes.MadeFrom(message), e) {
		return notes.MadeFrom(message)
	}
	return nil
}

// annotate writes a block's notes anew, and reports whether it is flagged as changed.
func (t *Translation) annotate(b *block, e phrase) (changed bool) {
	was := t.stale(b.notes, e)
	if b.notes = nil; was != nil {
		b.notes = lang.Notes{t.file.Messages[e.ID].Flag()}
	}
	for _, line := range was {
		b.notes = append(b.notes, lang.WasNote+line)
	}
	b.notes = append(b.notes, quoted(e.Source, e.Tag, e.Plain)...)
	if sentence := t.library.setting(e).text; sentence != "" {
		b.notes = append(b.notes, "as in: "+sentence)
	}
	b.notes = append(b.notes, t.hints(e)...)
	return was != nil
}

func (t *Translation) hints(e phrase) (hints lang.Notes) {
	switch {
	case strings.HasPrefix(e.ID, lang.Named):
		return lang.Notes{"optional: what {who:" + e.form + "} gives for an entrant with a name of his or her own, which is {who}"}
	case e.form != "":
		form, feminine := strings.CutSuffix(e.form, ".f")
		note := cmp.Or(formNotes[form], "the name as {who:"+form+"} gives it")
		if feminine {
			note += ", said of a woman"
		}
		return lang.Notes{"optional: " + note}
	case e.Optional:
		hints = append(hints, "optional")
	}
	if names := t.placeholders(e); len(names) > 0 {
		hints = append(hints, "placeholders: {"+strings.Join(names, "} {")+"}")
	} else if e.Source == nil && e.Plain == "" {
		hints = append(hints, "the rules have no text for this yet")
	}
	return append(hints, t.numberHints(e)...)
}

func (t *Translation) placeholders(e phrase) []string {
	if e.Source != nil {
		return e.Source.Placeholders()
	}
	return t.library.Given(e.ID)
}

// numberHints show how to choose by number, where the two languages count in different ways.
func (t *Translation) numberHints(e phrase) (hints []string) {
	if e.Source == nil || !slices.ContainsFunc(e.Source.Uses(), counts) || slices.Equal(t.plurals, lang.PluralForms(e.Tag)) {
		return nil
	}
	for _, use := range e.Source.Uses() {
		if counts(use) {
			hints = append(hints, "by number: "+t.byNumber(use.Name))
		}
	}
	return slices.Compact(hints)
}

// counts reports whether a placeholder chooses by plural form.
func counts(use lang.Use) bool {
	return slices.ContainsFunc(use.Choices, func(key string) bool { return key != "other" && slices.Contains(lang.Categories, key) })
}

func (t *Translation) byNumber(name string) string {
	return "{" + name + ":" + strings.Join(t.plurals, "=...|") + "=...}"
}

// retire marks a message that was written for a source that is gone, and reports whether it is one.
func (b *block) retire() bool {
	quotations, was := b.notes.Quoted(), b.notes.Before() // what a flagged translation was made from, should its message come back
	if b.notes = was; len(was) == 0 {
		b.notes = quotations
	}
	if len(b.notes) == 0 || b.id == "" {
		b.notes = nil
		return false
	}
	b.notes = append(lang.Notes{lang.UnusedNote}, b.notes...)
	return true
}
