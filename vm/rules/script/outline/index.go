package outline

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

func (w *walker) index(e *ast.AttrGetExpr) set {
	holder, key := w.eval(e.Object), w.key(e.Key)
	w.noteField(holder, key, e.Key, false)
	return w.members(holder, key, e.Key)
}

// key evaluates what stands in brackets or after a dot.
func (w *walker) key(expr ast.Expr) set {
	if text, ok := expr.(*ast.StringExpr); ok {
		w.texts[text.Value] = true
		return set{{kind: isText, text: text.Value}}
	}
	return w.eval(expr)
}

// members returns what holder[key] may be.
func (w *walker) members(holder, key set, keyExpr ast.Expr) set {
	var found set
	names := key.names()
	if len(key) == 0 && !w.noting {
		return nil // more is known on a later pass
	}
	for _, v := range holder {
		switch v.kind {
		case isNil:
		case isPieces:
			found = union(found, just(isPiece))
		case isTable:
			found = union(found, v.table.read(key))
		case isData:
			found = union(found, w.cells(v, key))
		case isEngine:
			for _, name := range names {
				found = union(found, w.member(v, w.use(name, keyExpr)))
			}
		default:
			found = union(found, just(isUnknown))
		}
		w.work += len(found)
	}
	return found
}

func (t *madeTable) read(key set) set {
	found, names := just(isNil), key.names()
	if t.open || !key.only(isText) {
		found = union(found, t.rest)
	}
	for _, name := range t.keys {
		if anyMatches(names, name) {
			found = union(found, *t.cells[name])
		}
	}
	return found
}

func anyMatches(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, name) })
}

func (w *walker) cells(v value, key set) set {
	found, names := just(isNil), key.names()
	for name, cell := range v.data.All {
		if w.work++; !key.only(isText) || anyMatches(names, name) {
			found = union(found, w.fromData(cell))
		}
	}
	return found
}

// items returns what pairs may give as values.
func (w *walker) items(holder set) set { return w.members(holder, just(isUnknown), nil) }

// keys returns what pairs may give as keys.
func (w *walker) keys(holder set) set {
	var found set
	for _, v := range holder {
		names, others := v.data.Names(), just(isScalar)
		if v.kind == isTable {
			names = v.table.keys
		}
		if v.kind != isData && v.kind != isPieces && v.kind != isNil {
			others = just(isUnknown)
		}
		for _, name := range names {
			others = union(others, set{{kind: isText, text: name}})
		}
		found = union(found, others)
	}
	return found
}

// store does holder[key] = values.
func (w *walker) store(holder, key, values set, at ast.PositionHolder) {
	kept := holder.only(isTable) && w.in.expr != nil
	for _, v := range holder {
		switch {
		case v.kind == isTable:
			w.put(v.table, key, values)
			kept = kept && v.table.fileWide
		case v.kind == isEngine && (v.text == "hook" || v.text == "bot"):
			for _, name := range key.names() {
				w.register(v.text, name, values)
			}
		case v.kind == isUnknown:
			w.escape(values)
		}
	}
	if kept {
		use := Use{Name: KeptTable, Place: w.place(at), Certain: true}
		w.note(func(u *Uses) { u.Kept = append(u.Kept, use) })
	}
}

func (w *walker) put(t *madeTable, key, values set) {
	for _, k := range key {
		if k.kind == isText && !strings.Contains(k.text, wildcard) {
			w.changed = w.changed || t.cells[k.text] == nil
			w.flow(t.cell(k.text), values)
			continue
		}
		if w.flow(&t.rest, values); (k.kind == isText || k.kind == isUnknown) && !t.open {
			t.open, w.changed = true, true
		}
	}
}

// use returns the use of a name that expr gave. expr may be nil.
func (w *walker) use(name string, expr ast.Expr) Use {
	if expr == nil {
		return Use{Name: name}
	}
	_, literal := expr.(*ast.StringExpr)
	return Use{name, w.place(expr), literal && !strings.Contains(name, wildcard), w.tested[expr]}
}

func (w *walker) noteField(holder, key set, keyExpr ast.Expr, write bool) {
	if !w.noting || holder.only(isEngine, isPieces) {
		return
	}
	var paths []string
	for _, v := range holder {
		if v.kind == isData {
			paths = append(paths, v.data.Path)
		}
	}
	for _, name := range key.names() {
		field := Field{w.use(name, keyExpr), w.holder(holder), write, paths}
		if holder.only(isTable, isEngine, isPieces) {
			w.note(func(u *Uses) { u.Members = append(u.Members, field) })
		} else {
			w.note(func(u *Uses) { u.Fields = append(u.Fields, field) })
		}
	}
}

func (w *walker) holder(s set) Holder {
	switch {
	case !w.settled || s.has(isEngine) || slices.ContainsFunc(s, func(v value) bool { return v.kind == isTable && v.table.open }):
		return Open
	case s.only(isGame):
		return Game
	case s.only(isPiece):
		return Piece
	case s.only(isPiece, isGame):
		return PieceOrGame
	case s.only(isData):
		return Data
	case s.only(isTable):
		return Table
	}
	return Anything
}
