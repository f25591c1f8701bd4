package entry

import (
	"encoding/csv"
	"fmt"
	"slices"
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
	if shown := b.value(field.Default); shown != "" && field.Default != 0 && !field.Lasting {
		text += " " + b.words.Say("ui.entries_default", "value", shown)
	}
	if field.Secret {
		text += " " + b.words.Text("ui.entries_secret", nil)
	}
	return text
}

func (b blank) value(v state.Value) string {
	return b.words.Say("ui.value", "value", v)
}

func (b blank) holds(field *state.Field) string {
	choices := field.Choices
	switch {
	case field.Name == "kind":
		for _, kind := range b.sort.Kinds.Keys {
			choices = append(choices, kind)
		}
	case field.Type == state.BooleanType:
		choices = state.List{true, false}
	case choices != nil:
	case field.Type == state.FacingType:
		return b.words.Say("ui.range", "min", 0, "max", 5)
	case field.Min != nil && field.Max != nil:
		return b.words.Say("ui.range", "min", *field.Min, "max", *field.Max)
	default:
		return b.words.Name(fmt.Sprint("ui.entries_", field.Type))
	}
	var shown []string
	for _, choice := range choices {
		if text := b.value(choice); text != "" {
			shown = append(shown, text)
		}
	}
	return strings.Join(shown, " / ")
}
