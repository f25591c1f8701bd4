// Package listing prints the text of the rules in a terminal.
package listing

import (
	"strings"

	"charm.land/lipgloss/v2"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/lanista/screen"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/textfile"
)

// The columns that a listing takes in a pipe, and the most and the fewest that it takes in a terminal.
const usualWidth, mostWidth, leastWidth = 80, 120, 40

type printer struct {
	out   *screen.Screen
	words *lang.Catalog
	width int
	file  string // the one last named, so that items from it need only their line
	empty bool
}

// Print prints all that the rules hold. With whole, it begins with the title.
func Print(out *screen.Screen, d *ruletext.Rules, words *lang.Catalog, whole bool) {
	p := &printer{out: out, words: words, width: usualWidth, empty: !whole}
	if width := out.Width(); width > 0 {
		p.width = min(max(width-1, leastWidth), mostWidth)
	}
	if whole {
		p.title(d)
	}
	section(p, "changes", d.Changes, p.change)
	section(p, "modes", d.Modes, p.mode)
	section(p, "tables", d.Tables, p.table)
	section(p, "modifiers", d.Modifiers, p.table)
	section(p, "formulas", d.Formulas, p.formula)
	section(p, "hooks", d.Hooks, p.hook)
	section(p, "options", d.Options, p.option)
	section(p, "fields", d.Fields, p.sort)
	section(p, "entry_rules", d.EntryRules, p.entryRule)
	if d.Board != nil {
		section(p, "board", []*ruletext.Board{d.Board}, func(b *ruletext.Board) {
			p.item(2, screen.Plain, b.Text, b.Origin)
			for _, terrain := range b.Terrain {
				p.text(4, screen.Plain, terrain.Sign+" "+terrain.Text+": "+terrain.Labels())
			}
		})
	}
	section(p, "rulings", d.Rulings, p.ruling)
	section(p, "house_rules", d.HouseRules, func(h ruletext.HouseRule) {
		p.item(2, screen.Plain, h.Label, ruletext.Origin{File: h.File, Line: h.Line})
	})
	section(p, "credits", d.Credits, func(text string) { p.text(2, screen.Plain, text) })
	if p.empty {
		p.text(0, screen.Faint, p.say("empty"))
	}
}

func (p *printer) say(word string, pairs ...any) string { return ruletext.Say(p.words, word, pairs...) }

func (p *printer) title(d *ruletext.Rules) {
	p.text(0, screen.Strong, d.Title)
	p.text(0, screen.Plain, d.Summary)
	if d.Parent != "" {
		p.text(0, screen.Plain, p.say("variant_of", "title", d.Parent))
	}
}

func section[T any](p *printer, name string, items []T, show func(T)) {
	if len(items) == 0 {
		return
	}
	p.out.Gap()
	heading := "== " + p.say(name) + " "
	p.out.Line(screen.Heading, "%s%s", heading, strings.Repeat("=", max(p.width-lipgloss.Width(heading), 2)))
	p.file, p.empty = "", false
	for _, item := range items {
		show(item)
	}
}

// wrap makes text safe, and breaks it into lines.
func wrap(text string, width int) []string {
	text = strings.ReplaceAll(textfile.Plain(text), "\t", " ")
	return strings.Split(lipgloss.Wrap(text, max(width, 1), ""), "\n")
}

func (p *printer) text(indent int, style lipgloss.Style, text string) {
	if text == "" {
		return
	}
	indent = min(indent, p.width/2)
	for _, line := range wrap(text, p.width-indent) {
		p.out.Line(style, "%s%s", strings.Repeat(" ", indent), line)
	}
}

// marks says in words, and not only in colour, what is special about an item.
func (p *printer) marks(o ruletext.Origin) (text string) {
	if o.House {
		text += " [" + p.say("house") + "]"
	}
	if o.Change != "" {
		text += " [" + p.say(string(o.Change)) + "]"
	}
	return text
}

// item prints a text with its marks, and its place at the right: in full if the file is not the one last named.
func (p *printer) item(indent int, style lipgloss.Style, text string, o ruletext.Origin) {
	indent, place := min(indent, p.width/2), o.Place().String()
	if o.File == p.file && o.Line > 0 {
		place = strings.TrimPrefix(place, o.File)
	}
	if p.file = o.File; o.Change != "" {
		style = style.Foreground(screen.Warning.GetForeground())
	}
	const lineRoom = len("  :999")
	lines := wrap(text+p.marks(o), p.width-indent-lineRoom)
	gap := p.width - indent - lipgloss.Width(lines[0]) - lipgloss.Width(place)
	for i, line := range lines {
		line = strings.Repeat(" ", indent) + screen.Paint(style, line)
		if i == 0 && gap >= gutter && place != "" {
			line += strings.Repeat(" ", gap) + screen.Paint(screen.Faint, place)
		}
		p.out.Painted(line)
	}
	if gap < gutter && place != "" {
		p.out.Line(screen.Faint, "%s%s", strings.Repeat(" ", max(p.width-lipgloss.Width(place), 0)), place)
	}
}

// heading begins a table, a mode or a sort.
func (p *printer) heading(title, name string, o ruletext.Origin) {
	p.out.Gap()
	p.file = ""
	p.item(0, screen.Strong, withID(title, name), o)
}
