package ruleset

import (
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/script/outline"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

func dotted(path []string) string { return strings.Join(path, ".") }

// tables looks into each of the parent's tables that the edit changes.
func (s *search) tables() {
	for _, kind := range TableKinds {
		for name, now := range s.after.Get(kind).All {
			old := s.before.At(kind, name)
			if old == nil || old == now {
				continue
			}
			switch kind {
			case "matrix":
				s.headings(name, old, now)
				continue
			case "records":
				s.records(name, old, now)
			case "ranges":
				s.unreached(name)
			}
			columns := append(ColumnsOf(old), s.declaredFor(kind+"."+name)...)
			for id, row := range now.All {
				s.cells([]string{kind, name, id}, columns, old.Get(id), row)
			}
		}
	}
}

// ColumnsOf returns the keys of all a table's rows, each once.
func ColumnsOf(rows *toml.Node) (columns []string) {
	for _, row := range rows.All {
		columns = append(columns, row.Names()...)
	}
	return Unique(columns)
}

// declaredFor returns the fields to which a table of kinds can give a first value.
func (s *search) declaredFor(path string) (fields []string) {
	for _, mode := range s.Modes {
		for _, sort := range append([]*state.Sort{mode.Entrant}, mode.Sorts...) {
			if sort.Kinds != nil && sort.Kinds.Path == path {
				fields = append(fields, s.before.At("state", sort.Name).Names()...)
			}
		}
	}
	return Unique(fields)
}

// cells finds a new key that is spelt nearly like a known one, in a row or in a table inside it.
func (s *search) cells(path, known []string, old, now *toml.Node) {
	for key, cell := range now.All {
		if cell == old.Get(key) {
			continue
		}
		at := append(slices.Clip(path), key)
		if slices.Contains(known, key) {
			s.cells(at, old.Get(key).Names(), old.Get(key), cell)
		} else if near := fault.Nearest(key, known); near != "" && s.stands(at...) {
			s.suspect(cell.Place.Errorf("%s: nothing reads this field; did you mean %q?", dotted(at), near),
				func(u *Usage) bool { return u.Reads(key) })
		}
	}
}

// records finds a new row with nearly the name of an old one, in a table whose rows are read by name.
func (s *search) records(name string, old, now *toml.Node) {
	path := "records." + name
	for id, row := range now.All {
		if old.Get(id) != nil || !s.stands("records", name, id) || slices.ContainsFunc(s.faults, func(f *fault.Fault) bool { return f.Place == row.Place }) {
			continue
		}
		if near := fault.Nearest(id, old.Keys); near != "" {
			s.suspect(row.Place.Errorf("%s.%s: nothing reads this record; did you mean %q?", path, id, near),
				func(u *Usage) bool { return u.mayRead(name, id) || !u.partial && !u.keys(near) })
		}
	}
}

// mayRead reports whether anything may reach a record, by its name or as one of all its table's.
func (u *Usage) mayRead(name, id string) bool {
	path := "records." + name
	return u.keys(id) || u.IsKinds(path) || name == u.rules.terrainTable() || u.whole[name] || u.whole[""] ||
		slices.ContainsFunc(u.All.Fields, func(f outline.Field) bool {
			return slices.Contains(f.Paths, path+"."+id) || f.Dynamic() && slices.Contains(f.Paths, path)
		})
}

// headings finds a new row or column of a matrix that names nothing, and nearly names an old one.
func (s *search) headings(name string, old, now *toml.Node) {
	known := Unique(old.Names(), ColumnsOf(old))
	try := func(node *toml.Node, path ...string) {
		heading := path[len(path)-1]
		if slices.Contains(known, heading) || hasRecord(s.Doc, heading) || !s.stands(path...) {
			return
		}
		if near := fault.Nearest(heading, known); near != "" {
			s.suspect(node.Place.Errorf("%s: there is no such kind as %q; did you mean %q?", dotted(path[:len(path)-1]), heading, near),
				func(u *Usage) bool { return u.keys(heading) })
		}
	}
	for id, row := range now.All {
		try(row, "matrix", name, id)
		for column, cell := range row.All {
			try(cell, "matrix", name, id, column)
		}
	}
}

// unreached finds a row that its table's dice cannot give, unless it is a later edit that made them so.
func (s *search) unreached(name string) {
	ranges := s.Ranges[name]
	if ranges == nil || s.Doc.At("ranges", name, "roll") != s.after.At("ranges", name, "roll") {
		return
	}
	for _, row := range ranges.Unreached() {
		if s.made(row.Place) {
			s.suspect(ranges.NeverRolled(row), func(u *Usage) bool { return u.Shifts(name) })
		}
	}
}

// texts finds a near miss in a column of the parent's that holds names.
func (s *search) texts() {
	if s.before.Get("records") == s.after.Get("records") && s.before.Get("ranges") == s.after.Get("ranges") {
		return
	}
	for _, stranger := range s.Strangers(s.made) {
		if stranger.inherited && fault.Nearest(stranger.Text, stranger.known) != "" {
			s.suspect(stranger.Fault(), func(u *Usage) bool { return u.Speaks(stranger.Text) })
		}
	}
}
