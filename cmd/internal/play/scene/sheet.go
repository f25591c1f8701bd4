package scene

import (
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/rules/lang"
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

func cells(words *lang.Catalog, sheet vm.Sheet) []Cell {
	var all []Cell
	for _, cell := range story.Cells(words, sheet) {
		v := sheet.Fields.Get(cell.Field)
		all = append(all, Cell{cell.Field, cell.Label, cell.Text, state.TypeOf(v) == state.BooleanType, v == false || v == 0})
	}
	return all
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
	for _, cell := range cells(c.words, m.Sheet) {
		if cell.Field != first(m.Sort, state.HexType) && cell.Field != first(m.Sort, state.FacingType) {
			sheet.Cells = append(sheet.Cells, cell)
		}
	}
	return sheet
}
