package ruleset

import "lanista/vm/rules/toml"

// A likedEdit is an edit to a list that a mode has only from the mode that it is like.
type likedEdit struct {
	mode, key string
	doc       *toml.Node // holds the edit alone
}

// holdBack takes such edits out of a layer. Merged at once, they would find no list, and so replace the whole.
func (l *loader) holdBack(doc *toml.Node) (rest *toml.Node, held []likedEdit) {
	rest = doc
	for name, mode := range doc.Get("modes").All {
		for key, node := range mode.All {
			old := l.Doc.At("modes", name)
			if node.IsEdit() && old.Get(key) == nil && (old.Get("like") != nil || mode.Get("like") != nil) {
				held = append(held, likedEdit{name, key, toml.Under(doc, node, "modes", name, key)})
				rest, _ = toml.Remove(rest, "modes."+toml.Key(name)+"."+toml.Key(key), node.Place)
			}
		}
	}
	return rest, held
}

// editLiked gives the mode its own copy of the list, and edits that.
func (l *loader) editLiked(edit likedEdit) {
	if list := l.modeKey(edit.mode, edit.key).node.Get(edit.key); list != nil {
		l.Doc = toml.With(l.Doc, list, "modes", edit.mode, edit.key)
	}
	l.apply(toml.Merge(l.Doc, edit.doc))
}
