// Package book writes a ruleset's rulebook: one HTML page for printing, with no scripts and no outside resources.
package book

import (
	_ "embed" // for the page and its style
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"
	"unicode"

	"lanista/cmd/internal/author/ruletext"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// mark stands in the head of every book.
const mark = `<meta name="generator" content="Lanista rulebook">`

// Is reports whether a text is a book, which may be replaced by a newer one.
func Is(text string) bool {
	head, _, _ := strings.Cut(text, "<title>")
	return strings.HasPrefix(head, "<!doctype html>") && strings.Contains(head, mark)
}

var (
	//go:embed book.html
	pageText string
	//go:embed book.css
	style string

	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("book").Funcs(funcs(nil)).Parse(pageText))
	})
)

// A page is all that the template prints.
type page struct {
	*ruletext.Rules
	Style     template.CSS
	Chapters  []chapter
	Sequences []ruletext.Mode // those that no chapter can have told of
	Rest      []grid          // the tables that no chapter prints
	Sums      []grid          // and the modifiers
	Sheets    []sheet
	Track     []int // the rounds to tick off
	Map       *hexMap
	House     bool
	Notes     bool // the record sheet has room for them
	Crowded   bool // the record sheet needs closer lines
}

// An Extra is a part that a book with chapters leaves out unless it is asked for.
type Extra int

// Formulas asks for every formula and entry rule, as it is written.
const Formulas Extra = iota

// Write writes the rulebook in the language of words. It also returns what is wrong with chapters that it has marked.
func Write(w io.Writer, rules *ruleset.Ruleset, words *lang.Catalog, extras ...Extra) (warnings []error, err error) {
	d := ruletext.New(rules, words)
	if len(rules.Book) > 0 && !slices.Contains(extras, Formulas) {
		d.Formulas, d.EntryRules = nil, nil
	}
	d.Fields = writtenDown(d)
	p := &page{Rules: d, Style: template.CSS(style), Sheets: sheets(d, words), Track: track(d)}
	if d.Board != nil {
		p.Map = newMap(rules.Board, d.Board.Terrain)
	}
	writer := chapterWriter{rules: rules, baseline: rules.Baseline(), words: words, laidOut: d, printed: map[string]bool{}}
	for _, c := range rules.Book {
		if written := writer.chapter(c); !ruletext.Unprinted(words, c) {
			p.Chapters = append(p.Chapters, written)
		}
	}
	p.Rest, p.Sums = writer.unprinted(d.Tables), writer.unprinted(d.Modifiers)
	if p.Sequences = d.Modes; len(p.Chapters) > 0 {
		p.Sequences = newSequences(d.Modes, words)
	}
	p.House = len(d.HouseRules) > 0 || slices.ContainsFunc(d.Rulings, func(r ruletext.Ruling) bool { return r.House })
	p.Notes, p.Crowded = sheetLines(p.Sheets)+len(p.Track)/trackColumns <= roomyLines, sheetLines(p.Sheets) > crowdedLines
	t, err := pageTemplate().Clone()
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	if err := t.Funcs(funcs(words)).Execute(&text, p); err != nil {
		return nil, err
	}
	_, err = io.WriteString(w, textfile.Plain(text.String()))
	return writer.warnings, err
}

// writtenDown returns what the record sheet has lines for. A thing with only a kind and a hex is a counter on the map.
func writtenDown(d *ruletext.Rules) (sorts []ruletext.Sort) {
	for i, sort := range d.Fields {
		sort.Fields = slices.Concat(sort.Fields, sort.Worked)
		varies := func(f ruletext.Field) bool { return f.Sheet && !f.Record && f.Type != state.HexType }
		entered := func(m ruletext.Mode) bool { return m.Sort == sort.Name }
		if i == 0 || slices.ContainsFunc(sort.Fields, varies) || slices.ContainsFunc(d.Modes, entered) {
			sorts = append(sorts, sort)
		}
	}
	return sorts
}

func funcs(words *lang.Catalog) template.FuncMap {
	return template.FuncMap{
		"say":     func(word any, pairs ...any) string { return ruletext.Say(words, fmt.Sprint(word), pairs...) },
		"percent": func(chance float64) string { return ruletext.Percent(words, chance) },
		"rolls":   func(rolls []ruletext.Roll) string { return ruletext.RollsText(words, rolls) },
		"capital": capital,
		"minus":   minus,
		"join":    strings.Join,
	}
}

// capital begins a label with a capital. One that is a bare id, for want of a message, also loses its underscores.
func capital(text string) string {
	if !strings.Contains(text, " ") {
		text = strings.ReplaceAll(text, "_", " ")
	}
	for _, r := range text {
		return string(unicode.ToTitle(r)) + text[len(string(r)):]
	}
	return ""
}

// minus gives a negative number a true minus sign.
func minus(text string) string {
	if rest, ok := strings.CutPrefix(text, "-"); ok {
		return "−" + rest
	}
	return text
}
