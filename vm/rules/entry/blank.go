package entry

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// Blank returns an entry sheet as CSV: a title, a line on what each column takes, and the headings.
func Blank(rules *ruleset.Ruleset, mode *ruleset.Mode, words *lang.Catalog, title string) string {
	b := blank{newHeadings(rules, mode), words}
	rows := [][]string{{title}, {words.Text("ui.entries_help", nil)}}
	var header []string
	for _, name := range b.asked {
		label := words.Name("field." + name)
		if !slices.Equal(b.exactly(label), []string{name}) {
			label = name // it has no other, or that one would not read back
		}
		header = append(header, label)
		rows = append(rows, []string{b.guide(label, mode.Entrant.Field(name))})
	}
	var text strings.Builder
	out := csv.NewWriter(&text)
	if words.Name("ui.entries_separator") == ";" { // as spreadsheets expect where the comma is for decimals
		out.Comma = ';'
	}
	for _, row := range append(rows, []string{""}, header) {
		cells := make([]string, len(header))
		for i, cell := range row {
			cells[i] = GuardCell(cell)
		}
		_ = out.Write(cells) // a Builder never fails
	}
	out.Flush()
	return text.String()
}

type blank struct {
	*headings
	words *lang.Catalog
}

func (b blank) guide(label string, field *state.Field) string {
	text := b.words.Say("ui.entries_column", "label", label, "holds", b.holds(field))
	// A default of 0 goes without saying, or else stands for a value that the rules will roll.
	if shown := b.value(field, field.Default); shown != "" && field.Default != 0 && !field.Lasting {
		text += " " + b.words.Say("ui.entries_default", "value", shown)
	}
	if field.Secret {
		text += " " + b.words.Text("ui.entries_secret", nil)
	}
	return text
}

func (b blank) value(field *state.Field, v state.Value) string {
	return cmp.Or(Numbered(b.words, field, v), b.words.Say("ui.value", "value", v))
}

// Numbered returns a number among a field's choices with the name that it has, as in "2 - careful"; or else "".
func Numbered(words *lang.Catalog, field *state.Field, v state.Value) string {
	if n, ok := v.(int); ok && field != nil && field.Choices != nil && words.Has(strconv.Itoa(n)) {
		return fmt.Sprintf("%d - %s", n, words.Name(strconv.Itoa(n)))
	}
	return ""
}

func (b blank) holds(field *state.Field) string {
	switch choices := b.choices(field); {
	case choices != nil:
		return strings.Join(choices, " / ")
	case field.Type == state.FacingType:
		return b.words.Say("ui.range", "min", 0, "max", 5)
	case field.Min != nil && field.Max != nil:
		return b.words.Say("ui.range", "min", *field.Min, "max", *field.Max)
	}
	return b.words.Name(fmt.Sprint("ui.entries_", field.Type))
}

// choices returns what a field may hold, in words that read back as that, or nil if it is not one of a few things.
func (b blank) choices(field *state.Field) (shown []string) {
	choices, read := field.Choices, func(text string) (state.Value, error) { return b.names.Value(field, text) }
	if field.Name == "kind" {
		choices, read = nil, func(text string) (state.Value, error) { return b.names.Kind(b.sort, text) }
		for _, kind := range b.sort.Kinds.Names() {
			choices = append(choices, kind)
		}
	} else if field.Type == state.BooleanType {
		choices = state.List{true, false}
	}
	for _, choice := range choices {
		text := b.value(field, choice)
		if back, _ := read(text); !state.Equal(back, choice) {
			text = fmt.Sprint(choice)
		}
		if text != "" {
			shown = append(shown, text)
		}
	}
	return shown
}
