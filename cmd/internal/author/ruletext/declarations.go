package ruletext

import (
	"cmp"
	"slices"
	"strings"

	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/worded"
	"lanista/vm/rules/formula"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// A Formula has a cell that holds it as written.
type Formula struct {
	Name  string   `json:"name"`
	Title string   `json:"title"`
	Takes []string `json:"takes,omitempty"`
	Comes string   `json:"comes_to,omitempty"` // its value, if that never varies in play
	*Cell
}

// An Option has a cell that holds the value in force.
type Option struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	About string `json:"about,omitempty"`
	Bounds
	*Cell
}

// Bounds are what an option or a field may hold.
type Bounds struct {
	Type    state.Type `json:"type"`
	Choices []Choice   `json:"choices,omitempty"`
	Min     *int       `json:"min,omitempty"`
	Max     *int       `json:"max,omitempty"`
	Allowed string     `json:"allowed,omitempty"` // the choices or the range, in words
}

// A Choice is one value that may be picked.
type Choice struct {
	Value any    `json:"value"`
	Label string `json:"label"`
}

// A Sort is the fields of the game, of entrants, or of other pieces.
type Sort struct {
	Name   string  `json:"name"`
	Title  string  `json:"title"`
	Kinds  bool    `json:"kinds,omitempty"` // its pieces are of kinds
	Fields []Field `json:"fields"`
	Worked []Field `json:"-"` // the formulas that its sheet adds
}

// A Field is declared, or is a column of the kinds' records.
type Field struct {
	Name    string `json:"name"`
	Label   string `json:"label"`
	Default string `json:"default,omitempty"`
	Bounds
	Record bool   `json:"record,omitempty"`
	Sheet  bool   `json:"sheet"`
	Secret bool   `json:"secret,omitempty"`
	Hidden string `json:"-"` // how it is kept secret, in words
	Origin
}

// An EntryRule has a cell that holds what it requires.
type EntryRule struct {
	Name  string   `json:"name"`
	Modes []string `json:"modes,omitempty"`
	*Cell
}

// A Ruling is a reading of the source, or a house rule.
type Ruling struct {
	Name   string `json:"name"`
	Text   string `json:"text"`
	Option string `json:"option,omitempty"` // the switch for the other reading
	Switch string `json:"-"`                // its title
	Origin
}

// A Board is the size of the map, and its terrain.
type Board struct {
	Columns int              `json:"columns"`
	Rows    int              `json:"rows"`
	Text    string           `json:"text"`
	Terrain []worded.Terrain `json:"terrain,omitempty"`
	Origin
}

func (b *builder) formulas() []Formula {
	var all []Formula
	for name := range b.rules.Doc.Get("formulas").All {
		f := Formula{Name: name, Title: b.extra("formula."+name, name), Takes: b.rules.Formulas.Get(name).Takes}
		f.Cell = b.main(b.at("formulas", name), "is", source)
		if v, err := b.rules.Constant(formula.Source{Text: name}); err == nil && state.TypeOf(v) == state.NumberType && toml.Literal(v) != f.Text {
			f.Comes = toml.Literal(v)
		}
		all = append(all, f)
	}
	return all
}

// main returns the cell of a declaration's main value, marked as the declaration is.
func (b *builder) main(p pair, key string, text func(*toml.Node) string) *Cell {
	cell := cmp.Or(p.part(key, true).cell(text), &Cell{Path: toml.SetPath(p.Path), Origin: p.origin()})
	if cell.House = cell.House || p.Now.House; p.origin().Change == Added {
		cell.Change = Added
	}
	return cell
}

func (b *builder) options() []Option {
	var all []Option
	for _, field := range b.rules.OptionFields {
		cell := b.main(b.at("options", field.Name), "default", b.nodeText)
		cell.Path = "options." + field.Name
		if b.reworded["option."+field.Name] {
			cell.Change = cmp.Or(cell.Change, Changed)
		}
		all = append(all, Option{field.Name, b.optionTitle(field.Name), b.text("option."+field.Name, ""), b.bounds(field), cell})
	}
	return all
}

func (b *builder) optionTitle(name string) string {
	return b.extra("option."+name+".title", spaced(name))
}

func (b *builder) bounds(field state.Field) Bounds {
	bounds := Bounds{Type: field.Type, Min: field.Min, Max: field.Max}
	var labels []string
	for _, choice := range field.Choices {
		labels = append(labels, cmp.Or(b.value(choice), "–"))
		bounds.Choices = append(bounds.Choices, Choice{story.Data(choice), b.value(choice)})
	}
	switch {
	case labels != nil:
		bounds.Allowed = strings.Join(labels, " / ")
	case field.Min != nil && field.Max != nil:
		bounds.Allowed = b.words.Say("ui.range", "min", *field.Min, "max", *field.Max)
	case field.Min != nil:
		bounds.Allowed = "≥ " + toml.Literal(*field.Min)
	case field.Max != nil:
		bounds.Allowed = "≤ " + toml.Literal(*field.Max)
	}
	return bounds
}

// sorts gathers each sort's fields from all the modes, whose kinds may bring different ones.
func (b *builder) sorts() []Sort {
	var all []Sort
	for _, mode := range b.rules.Modes {
		for _, sort := range slices.Concat([]*state.Sort{mode.Entrant}, mode.Sorts, []*state.Sort{mode.Game}) {
			i := slices.IndexFunc(all, func(s Sort) bool { return s.Name == sort.Name })
			if i < 0 {
				i, all = len(all), append(all, Sort{Name: sort.Name, Title: b.sortTitle(sort.Name), Fields: []Field{}})
			}
			all[i].Kinds = all[i].Kinds || sort.Kinds != nil
			for _, field := range sort.Declared() {
				if !slices.ContainsFunc(all[i].Fields, func(f Field) bool { return f.Name == field.Name }) {
					all[i].Fields = append(all[i].Fields, b.declared(sort.Name, field))
				}
			}
		}
	}
	for i, sort := range all {
		all[i].Worked = b.worked(sort)
	}
	return slices.DeleteFunc(all, func(s Sort) bool { return s.Name == "game" && len(s.Fields) == 0 })
}

// worked returns the formulas on a sort's sheet that take no field's place.
func (b *builder) worked(sort Sort) (all []Field) {
	for name := range b.rules.Doc.At("sheet", sort.Name).All {
		if !slices.ContainsFunc(sort.Fields, func(f Field) bool { return f.Name == name && f.Sheet }) {
			all = append(all, Field{Name: name, Label: b.field(name, true), Sheet: true, Origin: b.at("sheet", sort.Name, name).origin()})
		}
	}
	return all
}

func (b *builder) sortTitle(name string) string {
	if name == "entrant" || name == "game" {
		return Say(b.words, name)
	}
	return b.extra("sort."+name, cmp.Or(b.find(name, "field."+name), name))
}

func (b *builder) declared(sort string, field state.Field) Field {
	p := b.at("state", sort, field.Name)
	f := Field{Name: field.Name, Label: b.field(field.Name, field.Sheet), Bounds: b.bounds(field), Sheet: field.Sheet, Secret: field.Secret}
	if field.FaceDown {
		f.Hidden = Say(b.words, "face_down")
	} else if field.Secret {
		f.Hidden = Say(b.words, "secret")
	}
	if f.Record = p.Now == nil; f.Record {
		f.Origin = Origin{File: field.Place.File, Line: field.Place.Line}
		return f
	}
	f.Origin, f.Default = p.origin(), b.value(field.Default)
	return f
}

func (b *builder) entryRules() []EntryRule {
	var all []EntryRule
	for _, rule := range b.rules.EntryRules {
		b.want(rule.Name, rule.Name, false)
		all = append(all, EntryRule{rule.Name, rule.Modes, b.main(b.at("entry_rules", rule.Name), "require", source)})
	}
	return all
}

func (b *builder) rulings() []Ruling {
	var all []Ruling
	for _, ruling := range b.rules.Rulings {
		id, origin := "ruling."+ruling.Name, b.at("rulings", ruling.Name).origin()
		if b.reworded[id] {
			origin.Change = cmp.Or(origin.Change, Changed)
		}
		all = append(all, Ruling{ruling.Name, b.text(id, ruling.Name), ruling.Option, cmp.Or(b.find("option."+ruling.Option+".title"), spaced(ruling.Option)), origin})
	}
	return all
}

func (b *builder) board() *Board {
	if b.rules.Board == nil {
		return nil
	}
	columns, rows := b.rules.Board.Size()
	text := Say(b.words, "hexes", "count", len(b.rules.Board.Hexes()), "columns", columns, "rows", rows)
	return &Board{columns, rows, text, worded.Terrains(b.rules.Board, b.words), b.at("board").origin()}
}

// aboutBoard gives the board's size, and where its terrain lies.
func (b *builder) aboutBoard() string {
	board := cmp.Or(b.board(), &Board{})
	text := board.Text
	for _, terrain := range board.Terrain {
		text += "; " + terrain.Name + ": " + terrain.Labels()
	}
	return text
}

// credits has those of every parent too, so that a variant cannot drop them by giving its own.
func (b *builder) credits() []string {
	var all []string
	for _, layer := range b.rules.Layers {
		if text, _ := layer.Doc.Get("credits").Data("").(string); text != "" && !slices.Contains(all, text) {
			all = append(all, text)
		}
	}
	if len(all) > 0 {
		all[0] = b.extra("credits", all[0])
	}
	return all
}
