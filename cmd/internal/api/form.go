package api

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// formFile stands for the set-up form in a fault's place, whose line is then the entrant's row.
const formFile = "entrant"

// A form is what can be filled in to start a mode.
type form struct {
	Name   string            `json:"name"`
	Title  string            `json:"title"`
	About  string            `json:"about"`
	Fewest int               `json:"fewest"`
	Most   int               `json:"most"`
	Kinds  []ruletext.Choice `json:"kinds,omitempty"`
	Fields []blank           `json:"fields,omitempty"`
	Game   []blank           `json:"game,omitempty"`
	Sample []row             `json:"sample"`
	Sheet  bool              `json:"sheet,omitempty"` // it has a filled-in entry sheet
}

// A blank is one field of a form.
type blank struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Default string `json:"default,omitempty"`
	ruletext.Bounds
	Secret bool `json:"secret,omitempty"`
	Asked  bool `json:"asked,omitempty"` // an entry sheet has a column for it
}

// A row is one entrant as the form holds it.
type row struct {
	Kind   string            `json:"kind"`
	Cells  map[string]string `json:"cells"`
	Person bool              `json:"person"`
}

func forms(rules *ruleset.Ruleset, words *lang.Catalog, d *ruletext.Rules) []form {
	var all []form
	for _, about := range d.Modes {
		mode, err := rules.Mode(about.Name)
		if err != nil || mode.Inner {
			continue
		}
		f := form{Name: about.Name, Title: about.Title, About: about.About, Fewest: about.Fewest, Most: about.Most, Sample: sample(rules, mode)}
		for _, kind := range mode.Entrant.Kinds.Names() {
			f.Kinds = append(f.Kinds, ruletext.Choice{Value: kind, Label: words.Name(kind)})
		}
		_, lacks := entry.SampleFile(rules, mode)
		f.Sheet = lacks == nil
		columns := entry.Columns(rules, mode)
		for _, field := range append(toEnter(mode.Entrant, columns), *mode.Entrant.Field("team"), *mode.Entrant.Field("gender")) {
			f.Fields = append(f.Fields, newBlank(words, mode.Entrant, field, slices.Contains(columns, field.Name)))
		}
		for _, field := range toEnter(mode.Game, nil) {
			f.Game = append(f.Game, newBlank(words, mode.Game, field, false))
		}
		all = append(all, f)
	}
	return all
}

// toEnter returns the fields that are for people to give, and not those that play keeps for itself.
func toEnter(sort *state.Sort, columns []string) []state.Field {
	return slices.DeleteFunc(entry.Givable(sort), func(field state.Field) bool { return field.OfPlay && !slices.Contains(columns, field.Name) })
}

func newBlank(words *lang.Catalog, sort *state.Sort, field state.Field, asked bool) blank {
	b := blank{Name: field.Name, Label: story.Label(words, "field."+field.Name, field.Name), Secret: field.Secret, Asked: asked}
	b.Bounds = ruletext.Bounds{Type: field.Type, Min: field.Min, Max: field.Max}
	b.Default = story.Choice(words, &field, field.Default)
	for _, kind := range sort.Kinds.All {
		if record, _ := kind.(*state.Record); record.Index(field.Name) >= 0 {
			b.Default = "" // it depends on the kind
		}
	}
	choices := field.Choices
	if field.Type == state.BooleanType {
		choices = state.List{true, false}
	}
	for _, choice := range choices {
		if choice != "" {
			b.Choices = append(b.Choices, ruletext.Choice{Value: typed(choice), Label: story.Choice(words, &field, choice)})
		}
	}
	return b
}

// sample returns the mode's line-up in the form's own spellings. If it is refused, starting the game says why.
func sample(rules *ruleset.Ruleset, mode *ruleset.Mode) []row {
	setup, _ := entry.Setup(rules, mode.Name, nil)
	rows := []row{}
	for _, entrant := range setup.Entrants {
		r := row{Kind: entrant.Kind, Cells: map[string]string{}}
		if entrant.Kind == "" || strings.TrimRight(entrant.Name, "0123456789") != entrant.Kind {
			r.Cells["name"] = entrant.Name
		}
		for name, v := range entrant.Fields.All {
			r.Cells[name] = typed(v)
		}
		rows = append(rows, r)
	}
	return rows
}

// typed spells a value as a person would enter it.
func typed(v state.Value) string {
	list, ok := v.(state.List)
	if !ok {
		return fmt.Sprint(v)
	}
	items := make([]string, len(list))
	for i, item := range list {
		items[i] = typed(item)
	}
	return strings.Join(items, " ")
}

// A lineupRequest is a form that has been filled in.
type lineupRequest struct {
	rulesRequest
	Mode     string            `json:"mode"`
	Entrants []row             `json:"entrants"`
	Game     map[string]string `json:"game"`
}

// enter reports all that is wrong with the entrants at once.
func (r lineupRequest) enter(rules *ruleset.Ruleset) (*vm.Lineup, error) {
	var rows []entry.Row
	for i, entrant := range r.Entrants {
		rows = append(rows, entry.Row{Kind: entrant.Kind, Cells: filled(entrant.Cells), Place: fault.Place{File: formFile, Line: i + 1}})
	}
	if cells := filled(r.Game); cells.Names() != nil {
		rows = append(rows, entry.Row{Kind: "game", Cells: cells})
	}
	setup, err := entry.Setup(rules, r.Mode, rows)
	if setup.Words = r.words(rules); err != nil {
		return nil, entry.WithBrokenRules(setup, err)
	}
	return setup.Lineup()
}

func filled(cells map[string]string) *state.Record {
	record := new(state.Record)
	for _, name := range slices.Sorted(maps.Keys(cells)) {
		if strings.TrimSpace(cells[name]) != "" {
			record.Add(name, cells[name])
		}
	}
	return record
}
