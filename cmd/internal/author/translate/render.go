package translate

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/rules/lang"
	"lanista/vm/rules/toml"
)

const guide = `Translation from %s into %s.
Write each text between its quotes. One that is left empty is shown in the language that it is from.
Keep each {placeholder} untranslated; {Who} gives it a capital. Write \" for a quotation mark.
By gender: {who:m=he|f=she}. With the article that you give its name: {who:the}.
By number: %s. Add new lines above the first [header].
Inside braces, the words "the", "m", "f", "one" and "other" stay in English.
Run "lanista translate" again at any time. It rewrites only the lines that begin like this one,
so begin comments of your own with a plain #.`

// render returns the new text of the file.
func (t *Translation) render(progress *Progress) string {
	after, groups := t.insert(progress)
	p := page{slices.Clone(t.sheet.start)}
	if t.text == "" && t.borrowsBundled() {
		p.comments([]string{"# Begun from a model-made translation."})
	}
	p.gap()
	p.notes(strings.Split(fmt.Sprintf(guide, t.From, t.Tag, t.byNumber("count")), "\n"))
	sealAt := len(p.lines)
	p.gap()
	var write func(*block)
	write = func(b *block) {
		if group := groups[b]; group != "" {
			p.gap()
			p.notes([]string{"========== " + groupTitles[group] + " =========="})
			p.gap()
		}
		if b.statement != "" {
			p.block(b)
		}
		for _, next := range after[b] {
			write(next)
		}
	}
	for _, b := range slices.Concat([]*block{top}, t.sheet.plain, t.sheet.tables, []*block{bottom}) {
		write(b)
	}
	p.comments(t.sheet.end)
	p.lines = slices.Insert(p.lines, sealAt, seal(p.String()))
	return p.String()
}

// The places in a sheet that new blocks may follow, besides other blocks.
var top, bottom = &block{}, &block{}

// insert annotates the blocks that there are, and makes those that are lacking. It returns the new blocks by the
// block that they follow, and the titles of the blocks that begin a group.
func (t *Translation) insert(progress *Progress) (after map[*block][]*block, groups map[*block]string) {
	after, groups = map[*block][]*block{}, map[*block]string{}
	plain, wanted := map[*block]bool{}, map[string]bool{}
	for _, b := range t.sheet.plain {
		plain[b] = true
	}
	last, group := top, ""
	for _, e := range t.phrases {
		wanted[e.ID] = true
		b := t.sheet.byID[e.ID]
		if b == nil {
			if b = t.newBlock(e); b == nil {
				continue
			}
			if strings.HasPrefix(b.statement, "[") {
				after[bottom] = append(after[bottom], b)
			} else {
				after[last], plain[b] = append(after[last], b), true
			}
		}
		if t.rescue(b, e); slices.Contains(t.edited, e.ID) {
			b.notes = nil // it is being made from today's source
		} else if e.spare && b.untouched() {
			b.statement = ""
			continue
		}
		if t.annotate(b, e) {
			progress.Changed = append(progress.Changed, e.ID)
		}
		if plain[b] && e.group != group {
			groups[b], group = e.group, e.group
		}
		if plain[b] {
			last = b
		}
	}
	for _, b := range slices.Concat(t.sheet.plain, t.sheet.tables) {
		if !wanted[b.id] && b.retire() {
			progress.Unused = append(progress.Unused, b.id)
		}
	}
	return after, groups
}

// start returns what a new phrase begins as, and whether the file can do without it.
func (t *Translation) start(e phrase) (known *lang.Message, needless bool) {
	known, tag := t.library.known(t.Tag, e.ID)
	inherited := known != nil && (t.library.layerOf[known] == engineLayer || t.Inside != "" && tag == t.Tag)
	if name, _ := strings.CutSuffix(e.ID, "."+e.form); e.form != "" && known == nil {
		// A name that needs no translating needs no forms here either.
		if _, needless = t.start(phrase{ID: name}); needless && t.file.Messages[name] == nil && e.ID != lang.Named+e.form {
			return nil, true
		}
	}
	return known, inherited || !t.offers(e)
}

func (t *Translation) offers(e phrase) bool {
	return !e.spare && (t.All || e.group != programs) && (!e.Engine || e.Source == nil || hasWords(e.Source))
}

var (
	placeholder = regexp.MustCompile(`\{[^{}]*\}`)
	letter      = regexp.MustCompile(`\pL`)
	emptyLine   = regexp.MustCompile(`^("[^"]*"|[\w-]+) = ("{2}|"{3}\n"{3})$`)
)

// untouched reports whether a block is a blank as it was once offered, with nothing of the translator's in it.
func (b *block) untouched() bool {
	return b.notes != nil && strings.Join(b.above, "") == "" && emptyLine.MatchString(b.statement)
}

// hasWords is false for a message such as "{mode}: {entrants}", which serves in any language.
func hasWords(message *lang.Message) bool {
	text := message.Forms["other"]
	for _, use := range message.Uses() {
		if use.Choices != nil {
			return true
		}
	}
	return !strings.Contains(text, "{") || letter.MatchString(placeholder.ReplaceAllString(text, ""))
}

func (t *Translation) borrowsBundled() bool {
	return slices.ContainsFunc(t.phrases, func(e phrase) bool {
		known, needless := t.start(e)
		if known == nil || needless || t.Tag == lang.Canonical(t.library.rules.Language) {
			return false
		}
		return t.library.rules.Layers[t.library.layerOf[known]-1].Home.Path == ""
	})
}

func (t *Translation) newBlock(e phrase) *block {
	known, needless := t.start(e)
	if needless && !slices.Contains(t.edited, e.ID) || t.file.Messages[e.ID] != nil {
		return nil
	} else if slices.Contains(t.edited, e.ID) {
		known = t.shown(e.ID) // which is what was typed over
	}
	var forms Forms
	if known != nil {
		forms = known.Forms
	}
	boxes := t.boxes(cmp.Or(known, e.Source))
	if len(boxes) == 1 {
		long := e.Source != nil && strings.Contains(e.Source.Forms["other"], "\n")
		return &block{id: e.ID, statement: statement(e.ID, forms["other"], long)}
	}
	return &block{id: e.ID, statement: table(e.ID, boxes, forms)}
}

func table(id string, boxes []string, forms Forms) string {
	lines := []string{toml.Header(id)}
	for _, form := range boxes {
		lines = append(lines, statement(form, forms[form], false))
	}
	return strings.Join(lines, "\n")
}

// statement has triple quotes if its text has several lines or is meant to.
func statement(key, text string, long bool) string {
	if long || strings.Contains(text, "\n") {
		return toml.LongLine(key, text)
	}
	return toml.Line(key, text)
}
