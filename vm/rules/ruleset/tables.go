package ruleset

import (
	"slices"
	"strings"

	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// TableKinds lists the sections whose tables scripts and formulas read as tables.NAME.
var TableKinds = []string{"records", "ranges", "matrix"}

func (l *loader) readTables(top section) {
	l.Tables, l.Ranges = &state.Record{Path: "tables"}, map[string]*toml.Ranges{}
	for _, kind := range TableKinds {
		all := top.table(kind)
		for name, s := range all.tables {
			if i := l.Tables.Index(name); i >= 0 {
				all.errorf(name, "another table has this name, at %s; rename one", l.Tables.Places[i])
				continue
			}
			l.Tables.Add(name, s.node.Data(s.path))
			l.Tables.Places = append(l.Tables.Places, s.node.Place)
			l.readTable(kind, name, s)
		}
	}
}

func (l *loader) readTable(kind, name string, s section) {
	if kind == "ranges" {
		ranges, err := l.intake.ranges(name, s.node)
		if l.faults.Add(err); ranges == nil {
			ranges = &toml.Ranges{Name: name}
		}
		l.Ranges[name] = ranges
		// A row is one record however it is reached, since Lua goes by its address and all that remembers by its path.
		table, _ := l.Tables.Get(name).(*state.Record)
		for _, row := range ranges.Rows {
			if i := table.Index(row.Key); i >= 0 {
				table.Values[i] = row.Value
			}
		}
		return
	}
	if isSparse(s.node) {
		l.intake.over = s.node.Place.Errorf("%s: its rows times its columns come to more than %d cells; split it, or give its rows the same keys", s.path, MaxCells)
		return
	}
	for id, node := range s.node.All {
		if !node.IsTable() && node.Replaced == nil && l.lacksHeading(s, id) {
			continue
		}
		row := s.table(id)
		for key, cell := range row.node.All {
			if kind == "matrix" && (cell.IsTable() || cell.IsList()) {
				row.wants(key, "a single value")
			}
			checkChangedCell(row, key, cell)
		}
	}
}

// checkChangedCell catches a number or a switch that a variant replaced by a value of another sort, such as "6" for 6.
func checkChangedCell(row section, key string, cell *toml.Node) {
	if cell.Replaced == nil {
		return
	}
	_, wasNumber := state.Float(cell.Replaced.Value)
	_, isNumber := state.Float(cell.Value)
	_, wasFlag := cell.Replaced.Value.(bool)
	_, isFlag := cell.Value.(bool)
	text, _ := cell.Value.(string)
	if wasNumber && !isNumber && !isDice(text) {
		row.wants(key, "a number, with no quotes")
	} else if wasFlag && !isFlag {
		row.wants(key, "true or false")
	}
}

// checkNewRecords catches a variant that means to change a record, and by a slip of spelling makes half a new one.
func (l *loader) checkNewRecords(variant *toml.Node) {
	for name, records := range variant.Get("records").All {
		old := l.Doc.At("records", name)
		for kind, record := range records.All {
			if old == nil || old.Get(kind) != nil {
				continue
			}
			near := fault.Nearest(kind, old.Keys)
			if near != "" && slices.ContainsFunc(sharedKeys(old), func(key string) bool { return record.Get(key) == nil }) {
				l.faults.Addf(record.Place, "records.%s.%s: no such record; did you mean %q? A new record needs all the fields that the others have",
					name, kind, near)
			}
		}
	}
}

// sharedKeys returns the keys that every record of a table has.
func sharedKeys(records *toml.Node) []string {
	keys := slices.Clone(records.Get(records.Keys[0]).Keys)
	for _, record := range records.All {
		keys = slices.DeleteFunc(keys, func(key string) bool { return record.Get(key) == nil })
	}
	return keys
}

func isDice(text string) bool {
	_, err := dice.Parse(text)
	return err == nil && strings.ContainsAny(text, "dD")
}
