package worded

import (
	"slices"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A Sheet is a piece's fields, with the pieces that it is the master of under it.
type Sheet struct {
	Badge
	Kind    string  `json:"kind,omitempty"` // unless its name says as much
	Team    string  `json:"team,omitempty"`
	Playing bool    `json:"playing,omitempty"` // it is an entrant of the game in hand
	Hex     *Hex    `json:"hex,omitempty"`     // if it is on the board
	Facing  *int    `json:"facing,omitempty"`
	Cells   []Cell  `json:"cells,omitempty"` // without the hex and the facing
	Pieces  []Sheet `json:"pieces,omitempty"`
}

// A Cell is one field of a sheet, in words.
type Cell struct {
	Field string `json:"field"`
	Label string `json:"label"`
	Text  string `json:"text"`
	Flag  bool   `json:"flag,omitempty"`  // it is yes or no
	Blank bool   `json:"blank,omitempty"` // it is no or 0, so a short sheet may leave it out
}

// cells puts the named fields into words, apart from those with nothing in them. Every kind of sheet is made of these.
func cells(words *lang.Catalog, sheet vm.Sheet, fields []string) []Cell {
	var all []Cell
	for _, field := range fields {
		v := sheet.Fields.Get(field)
		if i := sheet.Worked.Index(field); i >= 0 {
			v = sheet.Worked.Values[i]
		}
		text := story.Choice(words, sheet.Sort.Field(field), v)
		if list, _ := v.(state.List); len(list) > 0 && state.Equal(list, state.Backs(list)) {
			text = words.Say("ui.face_down", "count", len(list))
		}
		if text != "" {
			label := story.Label(words, "field."+field, field)
			all = append(all, Cell{field, label, text, state.TypeOf(v) == state.BooleanType, v == false || v == 0})
		}
	}
	return all
}

// onSheet returns the fields and formulas that the ruleset puts on a piece's sheet.
func onSheet(sheet vm.Sheet) (fields []string) {
	for _, field := range sheet.Sort.Declared() {
		if field.Sheet {
			fields = append(fields, field.Name)
		}
	}
	for _, name := range sheet.Worked.Names() {
		if !slices.Contains(fields, name) {
			fields = append(fields, name)
		}
	}
	return fields
}

// inReport returns all of a piece's fields, but for those that just repeat the rules' record for its kind.
func inReport(sheet vm.Sheet) []string {
	fields := []string{"kind", "team", "gender"}
	kind, _ := sheet.Sort.Kinds.Get(sheet.Kind).(*state.Record)
	for _, field := range sheet.Sort.Declared() {
		if field.Column || kind.Index(field.Name) < 0 || !state.Equal(kind.Get(field.Name), sheet.Fields.Get(field.Name)) {
			fields = append(fields, field.Name)
		}
	}
	return fields
}

// sheets returns the sheets of all but things with no master. A master comes where the first of its pieces would.
func (c *cast) sheets() []Sheet {
	under := map[string][]*member{}
	var tops []*member
	for _, m := range c.members {
		if m.thing && m.master == "" {
			continue
		}
		top := c.top(m)
		if under[top.ID] == nil {
			tops, under[top.ID] = append(tops, top), []*member{}
		}
		if top != m {
			under[top.ID] = append(under[top.ID], m)
		}
	}
	sheets := make([]Sheet, len(tops))
	for i, top := range tops {
		sheets[i] = c.sheet(top)
		for _, m := range under[top.ID] {
			sheets[i].Pieces = append(sheets[i].Pieces, c.sheet(m))
		}
	}
	return sheets
}

// top returns the master of masters, or m itself if they run in a circle.
func (c *cast) top(m *member) *member {
	top := m
	for range c.members {
		if c.byID[top.master] == nil {
			return top
		}
		top = c.byID[top.master]
	}
	return m
}

func (c *cast) sheet(m *member) Sheet {
	sheet := Sheet{Badge: m.badge, Playing: m.Playing}
	if team, _ := m.Fields.Get("team").(string); team != "" && team != m.master && team != m.ID {
		sheet.Team = story.Value(c.words, team)
	}
	if kind := c.name(vm.Identity{Kind: m.Kind, Gender: m.Gender}); !strings.HasPrefix(m.badge.Name, kind) {
		sheet.Kind = kind
	}
	if m.at != nil {
		sheet.Hex, sheet.Facing = new(place(*m.at)), m.facing
	}
	for _, cell := range cells(c.words, m.Sheet, onSheet(m.Sheet)) {
		if cell.Field != first(m.Sort, state.HexType) && cell.Field != first(m.Sort, state.FacingType) {
			sheet.Cells = append(sheet.Cells, cell)
		}
	}
	return sheet
}

// EntrySheet returns a mode's entry sheet as CSV: blank, or else the ruleset's sample.
func EntrySheet(rules *ruleset.Ruleset, mode *ruleset.Mode, words *lang.Catalog, sample bool) (string, error) {
	if sample {
		return entry.SampleFile(rules, mode)
	}
	title := story.GameTitle(rules, words) + " · " + story.Label(words, "mode."+mode.Name, mode.Name)
	return entry.Blank(rules, mode, words, title), nil
}
