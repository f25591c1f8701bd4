package ruletext

import (
	"cmp"
	"slices"
	"strings"

	"lanista/vm/rules/toml"
)

// A Table is a grid.
type Table struct {
	Name    string   `json:"name"`
	Kind    string   `json:"kind"` // records, ranges, matrix or modifiers
	Title   string   `json:"title"`
	Heading string   `json:"heading,omitempty"` // over the keys of a ranges table; "" where its dice serve
	Roll    *Cell    `json:"roll,omitempty"`
	Takes   []string `json:"takes,omitempty"`
	Columns []Column `json:"columns"`
	Rows    []Row    `json:"rows"`
	Origin
}

// A Column has no Key where the rows of a ranges table hold plain values.
type Column struct {
	Key   string `json:"key"`
	Label string `json:"label"`
}

// A Row has a cell for each column, which is nil where it has no such value.
type Row struct {
	Key    string   `json:"key"`
	Label  string   `json:"label"`
	Chance *float64 `json:"chance,omitempty"` // on the table's own roll
	Cells  []*Cell  `json:"cells"`
	Origin
}

func (b *builder) nodeText(node *toml.Node) string { return b.value(node.Data("")) }

func (b *builder) tables(kinds ...string) []Table {
	var tables []Table
	for _, kind := range kinds {
		for name := range b.rules.Doc.Get(kind).All {
			p := b.at(kind, name)
			t := Table{Name: name, Kind: kind, Title: b.text("table."+name, name), Origin: p.origin()}
			switch kind {
			case "ranges":
				b.fillRanges(&t, p)
			case "modifiers":
				b.fillModifiers(&t, p)
			default:
				b.fill(&t, p, p.Now.Keys, b.name)
			}
			tables = append(tables, t)
		}
	}
	return tables
}

func (b *builder) fill(t *Table, p pair, keys []string, label func(string) string) {
	t.Columns = b.columns(t.Kind, p.Now, keys)
	for _, key := range keys {
		row := p.get(key)
		cells := make([]*Cell, len(t.Columns))
		for i, column := range t.Columns {
			if column.Key != "" {
				cells[i] = row.get(column.Key).cell(b.nodeText)
			} else if !row.Now.IsTable() {
				cells[i] = row.cell(b.nodeText)
			}
		}
		t.Rows = append(t.Rows, Row{Key: key, Label: label(key), Cells: cells, Origin: row.origin()})
	}
}

func (b *builder) columns(kind string, rows *toml.Node, rowKeys []string) []Column {
	var keys []string
	seen := map[string]bool{}
	for _, rowKey := range rowKeys {
		own := rows.Get(rowKey).Keys
		if !rows.Get(rowKey).IsTable() {
			own = []string{""}
		}
		for _, key := range own {
			if !seen[key] {
				keys, seen[key] = append(keys, key), true
			}
		}
	}
	if kind == "matrix" { // so that each row meets itself on the diagonal
		rank := func(key string) uint { return uint(slices.Index(rowKeys, key)) }
		slices.SortStableFunc(keys, func(x, y string) int { return cmp.Compare(rank(x), rank(y)) })
	}
	columns := make([]Column, len(keys))
	for i, key := range keys {
		switch columns[i].Key = key; {
		case key == "":
			columns[i].Label = Say(b.words, "result")
		case kind == "matrix" || !nameShape.MatchString(key):
			columns[i].Label = cmp.Or(b.find("field."+key), b.name(key))
		default:
			columns[i].Label = b.field(key, true)
		}
	}
	return columns
}

var spanSigns = strings.NewReplacer("<=", "≤", ">=", "≥", "..", "…")

func spanLabel(key string) string {
	if key = spanSigns.Replace(key); !strings.Contains(key, "…") && !strings.ContainsAny(key, "≤≥<>") && key != "" {
		return key[:1] + strings.Replace(key[1:], "-", "–", 1)
	}
	return key
}

func (b *builder) fillRanges(t *Table, p pair) {
	ranges := b.rules.Ranges[t.Name]
	keys := make([]string, len(ranges.Rows))
	for i, row := range ranges.Rows {
		keys[i] = row.Key
	}
	b.fill(t, p, keys, spanLabel)
	t.Roll = p.get("roll").cell(source)
	if t.Roll != nil {
		t.Heading = b.find("table." + t.Name + ".key")
		b.want("table."+t.Name+".key", t.Roll.Text, true)
	} else {
		t.Heading = b.extra("table."+t.Name+".key", Say(b.words, "number"))
	}
	if i := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Key == "" }); i >= 0 {
		t.Columns[i].Label = b.extra("table."+t.Name+".result", t.Columns[i].Label)
	}
	chances, _ := ranges.Chances() // there are none with no roll, or with dice too many to work out
	for i := range chances {
		t.Rows[i].Chance = &chances[i]
	}
}

func (b *builder) fillModifiers(t *Table, p pair) {
	t.Takes = b.rules.Formulas.Get(t.Name).Takes
	t.Columns = []Column{{"add", Say(b.words, "add")}, {"when", Say(b.words, "when")}}
	for key, node := range p.Now.All {
		if key == "takes" && !node.IsTable() {
			continue
		}
		term := p.get(key)
		cells := []*Cell{b.termCell(term, "add"), b.termCell(term, "when")}
		t.Rows = append(t.Rows, Row{Key: key, Label: b.name(key), Cells: cells, Origin: term.origin()})
	}
}

// termCell also counts as changed what is written as before, but has a number that comes from a changed table.
func (b *builder) termCell(term pair, key string) *Cell {
	p, table, name := term.part(key, key == "add"), term.Path[1], term.Path[2]
	text := b.term(table, name, key)
	cell := p.cell(func(*toml.Node) string { return text })
	if cell != nil && p.Was != nil {
		was := pair{Pair: toml.Pair{Path: p.Path, Now: p.Was}}.cell(func(*toml.Node) string { return b.parent.term(table, name, key) })
		if cell.Was != nil || was.Text != cell.Text {
			cell.Change, cell.Was = Changed, was
		}
	}
	return cell
}

// Used reports whether any row has a value in a column.
func (t Table) Used(column int) bool {
	return slices.ContainsFunc(t.Rows, func(row Row) bool {
		return row.Cells[column] != nil && (row.Cells[column].Text != "" || t.Kind != "modifiers")
	})
}

// Numeric reports whether a column shows only numbers.
func (t Table) Numeric(column int) bool {
	return !slices.ContainsFunc(t.Rows, func(row Row) bool {
		return row.Cells[column] != nil && strings.Trim(row.Cells[column].Text, "+-.0123456789") != ""
	})
}

// Sparse reports whether a table is a list of settings, whose rows share so few columns that a grid would be mostly empty.
func (t Table) Sparse() bool {
	const fewestColumns = 4
	filled := 0
	for _, row := range t.Rows {
		for _, cell := range row.Cells {
			if cell != nil {
				filled++
			}
		}
	}
	return t.Kind == "records" && len(t.Columns) >= fewestColumns && 2*filled < len(t.Rows)*len(t.Columns)
}
