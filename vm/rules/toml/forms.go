package toml

import "slices"

// The declarations that may be written short, as goal = 100 for goal = { default = 100 }. "" stands for any name.
var shortForms = []struct {
	path []string
	main string
}{
	{[]string{"options", ""}, "default"},
	{[]string{"state", "", ""}, "default"},
	{[]string{"formulas", ""}, "is"},
	{[]string{"modifiers", "", ""}, "add"},
	{[]string{"modes", "", "pieces", ""}, "max"},
}

// MainKey returns the key that the short form of the declaration at a path stands for, or "" if it has no short form.
func MainKey(path []string) string {
	for _, form := range shortForms {
		if slices.EqualFunc(form.path, path, func(want, key string) bool { return want == "" || want == key }) {
			return form.main
		}
	}
	return ""
}

// Main returns the main value of a declaration, whether it is written short or long.
func (n *Node) Main(key string) *Node {
	if n.IsTable() {
		return n.Get(key)
	}
	return n
}

// sameForm spells out whichever of two versions of a declaration is short, so that they merge key by key.
func sameForm(parent, child *Node, path []string) (*Node, *Node) {
	if parent == nil || child == nil || parent.IsTable() == (child.IsTable() && !child.IsEdit()) {
		return parent, child
	}
	switch main := MainKey(path); {
	case main == "", parent.IsList() && edits(parent, child):
		return parent, child
	case parent.IsTable():
		return parent, child.long(main)
	default:
		return parent.long(main), child
	}
}

func (n *Node) long(main string) *Node {
	long := newTable(n.Place)
	long.House, long.marked = n.House, n.House
	long.put(main, n)
	return long
}
