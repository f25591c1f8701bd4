package transcript

import (
	"strings"

	"lanista/vm/hex"
	"lanista/vm/rules/entry"
	"lanista/vm/state"
)

// meaning returns what words stand for, as a value of a type.
func (r *Replay) meaning(v state.Value, as state.Type) state.Value {
	if as != state.TextType {
		v = r.withRows(v)
	}
	return state.Map(v, func(v state.Value) state.Value {
		w, ok := v.(word)
		if !ok {
			return v
		} else if w.quote == '\'' || as == state.TextType {
			return w.text
		} else if plain := literal(w.text); w.quote == 0 && plain != w.text {
			return plain
		} else if p, ok := r.ids[entry.Key(w.text)]; ok {
			return p
		} else if h, ok := hex.Parse(w.text); ok && (as == state.HexType || r.Game.Layout.Board != nil && h.String() == w.text) {
			return h
		}
		return w.text
	})
}

// withRows puts each row of the rule data in place of its path.
func (r *Replay) withRows(v state.Value) state.Value {
	switch v := v.(type) {
	case word:
		if strings.Contains(v.text, ".") && r.row(v.text) != nil {
			return r.row(v.text)
		}
	case state.List:
		items := make(state.List, len(v))
		for i, item := range v {
			items[i] = r.withRows(item)
		}
		return items
	case *state.Record:
		// A file with a bare paused line spells a row by its contents.
		if r.Paused && !r.placed && r.row(gist(v)) != nil {
			return r.row(gist(v))
		}
		return &state.Record{Keys: v.Keys, Values: r.withRows(state.List(v.Values)).(state.List)}
	}
	return v
}

// row returns the row of the rule data that has a path, or the first with the gist of its contents; or nil.
func (r *Replay) row(key string) *state.Record {
	if r.rows == nil {
		r.rows = map[string]*state.Record{}
		r.addRows(r.rules.Tables)
		for _, ranges := range r.rules.Ranges {
			for _, row := range ranges.Rows {
				r.addRows(row.Value)
			}
		}
	}
	return r.rows[key]
}

func (r *Replay) addRows(v state.Value) {
	inner, _ := v.(state.List)
	if record, _ := v.(*state.Record); record != nil {
		r.rows[record.Path], inner = record, record.Values
		if contents := gist(r.inFull(record)); r.rows[contents] == nil {
			r.rows[contents] = record
		}
	}
	for _, item := range inner {
		r.addRows(item)
	}
}
