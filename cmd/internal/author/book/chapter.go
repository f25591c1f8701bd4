package book

import (
	"cmp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/play/story"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

const shortChapter = 520 // bytes

type chapter struct {
	Title   string
	Blocks  []block
	Short   bool // too short to set in two columns
	Grids   []grid
	Unknown string // the values and tables that could not be found
	ruletext.Origin
}

// A block is a paragraph, or the items of a list.
type block struct {
	Paragraph []run
	Items     [][]run
}

// A run is a stretch of text. One that comes from a value may be changed from the parent's, or unknown.
type run struct {
	Text, Was        string
	Changed, Unknown bool
}

type chapterWriter struct {
	rules, baseline *ruleset.Ruleset
	words           *lang.Catalog
	laidOut         *ruletext.Rules
	printed         map[string]bool
	warnings        []error
}

func (w *chapterWriter) chapter(c ruleset.Chapter) chapter {
	id := "book." + c.Name
	values, unknown := w.values(c)
	out := chapter{Title: c.Name, Origin: ruletext.Origin{House: w.rules.Doc.At("book", c.Name).House, Change: w.change(id)}}
	if w.words.Has(id + ".title") {
		out.Title = w.words.Text(id+".title", values)
	}
	if message, _ := w.words.Lookup(id); message != nil {
		for _, name := range message.Placeholders() {
			if values.Index(name) < 0 {
				values, unknown = values.Add(name, "?"), append(unknown, name)
				w.warnings = append(w.warnings, message.Place.Errorf("%s: there is no value {%s}; add it to the values of [%[1]s]", id, name))
			}
		}
		out.Blocks, out.Short = blocks(w.runs(c, values, unknown)), len(message.Forms["other"]) < shortChapter
	}
	for _, name := range c.Tables {
		all := slices.Concat(w.laidOut.Tables, w.laidOut.Modifiers)
		if i := slices.IndexFunc(all, func(t ruletext.Table) bool { return t.Name == name }); i >= 0 {
			out.Grids, w.printed[name] = append(out.Grids, newGrids(all[i])...), true
			continue
		}
		unknown = append(unknown, name)
		w.warnings = append(w.warnings, c.Place.Errorf("%s: there is no table %q to print; take it out of the chapter's tables", id, name))
	}
	out.Unknown = strings.Join(unknown, ", ")
	return out
}

func (w *chapterWriter) change(id string) ruletext.How {
	for _, change := range w.laidOut.Changes {
		if change.Path == id || change.Path == id+".title" {
			return change.Change
		}
	}
	return ""
}

func (w *chapterWriter) values(c ruleset.Chapter) (values *state.Record, unknown []string) {
	values = new(state.Record)
	for name, source := range c.Values.All {
		v, err := w.rules.Constant(source.(formula.Source))
		if err != nil {
			v, unknown, w.warnings = "?", append(unknown, name), append(w.warnings, err)
		}
		values.Add(name, v)
	}
	return values, unknown
}

// before returns a chapter's values in the parent, where they can be worked out.
func (w *chapterWriter) before(name string) *state.Record {
	values := new(state.Record)
	for _, c := range cmp.Or(w.baseline, &ruleset.Ruleset{}).Book {
		for key, source := range c.Values.All {
			if c.Name != name {
				break
			} else if v, err := w.baseline.Constant(source.(formula.Source)); err == nil {
				values.Add(key, v)
			}
		}
	}
	return values
}

func (w *chapterWriter) runs(c ruleset.Chapter, values *state.Record, unknown []string) []run {
	var runs []run
	before := w.before(c.Name)
	for _, part := range w.words.Parts("book."+c.Name, values) {
		r := run{Text: part.Text, Unknown: slices.Contains(unknown, part.Key)}
		if was := before.Get(part.Key); was != nil && !r.Unknown && !state.Equal(was, values.Get(part.Key)) {
			// A word that only agrees with the value, as a plural does, is marked without the old value.
			if r.Changed = true; strings.EqualFold(strings.TrimLeft(part.Text, "+ "), story.Value(w.words, values.Get(part.Key))) {
				r.Was = story.Value(w.words, was)
			}
		}
		runs = append(runs, r)
	}
	return runs
}

// lines cuts runs at their line ends.
func lines(runs []run) [][]run {
	all := [][]run{nil}
	for _, r := range runs {
		for i, text := range strings.Split(r.Text, "\n") {
			if i > 0 {
				all = append(all, nil)
			}
			if r.Text = text; strings.TrimSpace(text) != "" || all[len(all)-1] != nil {
				all[len(all)-1] = append(all[len(all)-1], r)
			}
		}
	}
	return all
}

// blocks makes paragraphs of lines: an empty line ends one, and "- " begins an item of a list.
func blocks(runs []run) []block {
	var all []block
	open := false
	for _, line := range lines(runs) {
		if line == nil {
			open = false
			continue
		}
		text, item := strings.CutPrefix(strings.TrimLeft(line[0].Text, " \t"), "- ")
		line[0].Text = text
		line = append(line, run{Text: " "})
		if !open || item && all[len(all)-1].Items == nil {
			all, open = append(all, block{}), true
		}
		switch last := &all[len(all)-1]; {
		case item:
			last.Items = append(last.Items, line)
		case last.Items != nil:
			last.Items[len(last.Items)-1] = append(last.Items[len(last.Items)-1], line...)
		default:
			last.Paragraph = append(last.Paragraph, line...)
		}
	}
	return all
}

func (w *chapterWriter) unprinted(tables []ruletext.Table) (grids []grid) {
	for _, t := range tables {
		if !w.printed[t.Name] {
			grids = append(grids, newGrids(t)...)
		}
	}
	return grids
}
