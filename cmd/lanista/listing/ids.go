package listing

import (
	"cmp"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/lanista/screen"
)

// withID puts beside a name what has to be typed for it in the files.
func withID(label, id string) string {
	if label == id || id == "" {
		return label
	}
	return label + " (" + id + ")"
}

// ids lists what to type for a table's columns and values, where the grid does not show that.
func (p *printer) ids(t ruletext.Table) {
	var pairs []string
	isRow, listed := map[string]bool{}, map[string]bool{}
	for _, row := range t.Rows {
		isRow[row.Key] = true
	}
	add := func(label, id string) {
		if pair := withID(label, id); pair != label && !isRow[id] && !listed[pair] {
			pairs, listed[pair] = append(pairs, pair), true
		}
	}
	for _, c := range t.Columns {
		add(c.Label, c.Key)
	}
	for _, row := range t.Rows {
		for _, cell := range row.Cells {
			if cell != nil && t.Kind != "modifiers" {
				p.names(cell, add)
			}
		}
	}
	if pairs != nil {
		p.text(2, screen.Faint, p.say("ids", "what", strings.Join(pairs, ", ")))
	}
}

// names yields the texts in a cell, each with its name.
func (p *printer) names(cell *ruletext.Cell, yield func(label, id string)) {
	if id, ok := cell.Value.(string); ok {
		yield(cell.Text, id)
	}
	items, _ := cell.Value.([]any)
	for _, item := range items {
		if id, ok := item.(string); ok {
			yield(p.words.Name(id), id)
		}
	}
}

// allowed returns what an option or a field may hold, with the id of each choice.
func allowed(b ruletext.Bounds) string {
	var choices []string
	for _, choice := range b.Choices {
		id, isText := choice.Value.(string)
		if !isText {
			return b.Allowed
		} else if id == choice.Label || id == "" {
			choices = append(choices, cmp.Or(choice.Label, "–"))
		} else {
			choices = append(choices, choice.Label+" = "+id)
		}
	}
	return cmp.Or(strings.Join(choices, " / "), b.Allowed)
}
