package translate

import (
	"cmp"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
)

// Forms are the texts of one message by plural form. Plain text is "other" alone.
type Forms = map[string]string

// A Row is one message, as a page sets it beside its source.
type Row struct {
	ID           string   `json:"id"`
	Group        string   `json:"group"`
	Source       Forms    `json:"source"`
	Tag          string   `json:"tag,omitempty"` // the source's language
	Form         string   `json:"form,omitempty"`
	Optional     bool     `json:"optional,omitempty"`
	Sentence     string   `json:"sentence,omitempty"` // that uses it, if it is a bare word
	Placeholders []string `json:"placeholders,omitempty"`
	Boxes        []string `json:"boxes"`         // the forms to fill in
	Text         Forms    `json:"text"`          // the file's, or else a parent's
	Was          string   `json:"was,omitempty"` // the source that it was made from, if that has changed
	Examples     []string `json:"examples,omitempty"`
	Slips        []Slip   `json:"slips,omitempty"`
}

// A Slip is what looks wrong in a message.
type Slip struct {
	Text string `json:"text"`
	Note bool   `json:"note,omitempty"`
}

// Rows returns the messages that are on offer, and any others that have been translated.
func (t *Translation) Rows() []Row {
	return t.rows(func(e phrase) bool { return t.offers(e) || !blank(t.file.Messages[e.ID]) })
}

func (t *Translation) rows(wanted func(phrase) bool) []Row {
	rows, slips := []Row{}, t.slips()
	for _, e := range t.phrases {
		if !wanted(e) {
			continue
		}
		row := t.row(e)
		for _, slip := range slips[e.ID] {
			row.Slips = append(row.Slips, Slip{strings.TrimPrefix(slip.Text, e.ID+": "), slip.Note})
		}
		rows = append(rows, row)
	}
	return rows
}

func (t *Translation) row(e phrase) Row {
	setting, message := t.library.setting(e), t.shown(e.ID)
	row := Row{ID: e.ID, Group: e.group, Source: Forms{"other": e.Plain}, Tag: e.Tag, Form: e.form, Optional: e.Optional || e.spare,
		Sentence: setting.text, Placeholders: t.placeholders(e), Boxes: t.boxes(cmp.Or(t.file.Messages[e.ID], message, e.Source)), Text: Forms{}}
	if e.Source != nil {
		row.Source = e.Source.Forms
	}
	if message == nil {
		return row
	}
	row.Text, row.Was = message.Forms, t.stale(message.Notes, e).Words()
	if known, _ := t.library.known(t.Tag, e.ID); known == nil && message != t.file.Messages[e.ID] {
		row.Was = t.library.madeFrom(message)
	}
	if _, tag := t.words.Lookup(setting.id); tag == t.Tag {
		row.Examples = []string{t.words.Text(setting.id, setting.values)}
	} else if len(message.Uses()) > 0 && !message.Empty() {
		row.Examples = t.library.sampler(t.words, message).texts()
	}
	return row
}

// shown returns what the file has for a message, or else what a parent or the engine has in its language; or nil.
func (t *Translation) shown(id string) *lang.Message {
	if !blank(t.file.Messages[id]) {
		return t.file.Messages[id]
	}
	inherited, _ := t.library.in(t.Tag, id)
	return inherited
}

// madeFrom returns the original of a parent's translation, as that parent has it.
func (l *library) madeFrom(message *lang.Message) string {
	then := lang.New(l.layers[:l.layerOf[message]+1], []string{l.from}, l.rules.Language)
	source, tag := then.Lookup(message.ID)
	return quoted(cmp.Or(source, message), tag, "").Words()
}

// boxes returns the forms that a message like this one has in the translation. It may be nil.
func (t *Translation) boxes(like *lang.Message) []string {
	if like == nil || !like.Plural {
		return []string{"other"}
	}
	return slices.DeleteFunc(slices.Clone(lang.Categories), func(form string) bool {
		return !slices.Contains(t.plurals, form) && (like.Forms[form] == "" || like != t.shown(like.ID))
	})
}
