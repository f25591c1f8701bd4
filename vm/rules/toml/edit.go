package toml

import (
	"fmt"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// MaxEdits is the most edits that a variant may make to one list.
const MaxEdits = 1000

var (
	editVerbs = []string{"append", "prepend", "drop", "insert"}
	editWords = append(slices.Clone(editVerbs), "before", "after")
	stepKeys  = turn.Kinds()
	innerKeys = append(slices.Clone(stepKeys), "after") // all that a step can hold steps under
)

func (n *Node) hasAny(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return n.Get(key) != nil })
}

func isEdit(n *Node) bool {
	return n.hasAny(editVerbs) && !slices.ContainsFunc(n.Keys, func(key string) bool { return !slices.Contains(editWords, key) })
}

// IsEdit reports whether n edits a list, as { append = [...] } does.
func (n *Node) IsEdit() bool { return slices.ContainsFunc(n.asItems(), isEdit) }

// edits reports whether child is meant to change parent as a list, rather than to replace it.
func edits(parent, child *Node) bool {
	some := child.IsEdit()
	switch {
	case parent.IsList():
		misspelt := func(key string) bool { return fault.Nearest(key, editVerbs) != "" }
		return some || !child.hasAny(stepKeys) && slices.ContainsFunc(child.Keys, misspelt)
	case parent == nil:
		// A new record may well have a field called drop.
		return some && slices.ContainsFunc(child.asItems(), func(edit *Node) bool {
			return edit.hasAny([]string{"append", "prepend", "before", "after"}) || edit.Get("drop").IsList()
		})
	}
	_, isName := parent.Value.(string)
	return some && (isName || parent.hasAny(stepKeys)) // a lone step is a list of one
}

func (m *merger) edit(parent, child *Node, path []string) *Node {
	list := &Node{Items: append([]*Node{}, parent.asItems()...), Place: child.Place, House: child.House, Replaced: parent}
	if parent != nil {
		list.House = parent.House
	}
	if len(child.Items) > MaxEdits {
		m.fail(child, path, "more than %d edits; write the whole list instead", MaxEdits)
		return list
	}
	for _, edit := range child.asItems() {
		if m.checkEdit(edit, path) {
			list.Items = m.apply(list.Items, edit, path)
		}
	}
	return list
}

func (m *merger) checkEdit(edit *Node, path []string) bool {
	if !edit.IsTable() || edit.hasAny(stepKeys) && !edit.hasAny(editVerbs) {
		m.fail(edit, path, "this list mixes edits with ordinary items; put the item in { append = [...] }, or write the whole list")
		return false
	}
	faults := len(m.faults)
	for key, field := range edit.All {
		if !slices.Contains(editWords, key) {
			m.fail(field, path, "%q is no way to edit a list; %s", key, fault.Hint(key, editWords))
		}
	}
	switch insert, before, after := edit.Get("insert") != nil, edit.Get("before") != nil, edit.Get("after") != nil; {
	case len(m.faults) > faults:
	case insert && before == after:
		m.fail(edit, path, `insert needs one place; add either before = "name" or after = "name"`)
	case !insert && (before || after):
		m.fail(edit, path, "before and after go only with insert; write insert = ...")
	}
	return len(m.faults) == faults
}

// A change is what an edit does at one item.
type change struct {
	before, after []*Node
	drop          bool
}

// apply finds every name in the list as it stood, so one edit can move an item or swap it for another.
func (m *merger) apply(items []*Node, edit *Node, path []string) []*Node {
	names := &itemNames{items: map[state.Value][]*Node{}}
	names.gather(items)
	changes := map[*Node]change{}
	if name := edit.Get("before"); name != nil {
		changes[m.find(names, name, path)] = change{before: edit.Get("insert").asItems()}
	}
	if name := edit.Get("after"); name != nil {
		changes[m.find(names, name, path)] = change{after: edit.Get("insert").asItems()}
	}
	for _, name := range edit.Get("drop").asItems() {
		item := m.find(names, name, path)
		changes[item] = change{changes[item].before, changes[item].after, true}
	}
	items, _ = rewrite(items, changes)
	return append([]*Node{}, slices.Concat(edit.Get("prepend").asItems(), items, edit.Get("append").asItems())...)
}

// itemNames holds the items of a list, and of the lists of steps inside it, by name.
type itemNames struct {
	items map[state.Value][]*Node
	known []string
}

func (names *itemNames) gather(items []*Node) {
	for _, item := range items {
		names.add(item.Value, item)
		for _, key := range innerKeys {
			if inner := item.Get(key); inner != nil && inner.Value != nil {
				names.add(inner.Value, item)
			} else {
				names.gather(inner.asItems())
			}
		}
	}
}

func (names *itemNames) add(name state.Value, item *Node) {
	if name == nil {
		return
	}
	if names.items[name] == nil {
		names.known = append(names.known, fmt.Sprint(name))
	}
	names.items[name] = append(names.items[name], item)
}

func (m *merger) find(names *itemNames, name *Node, path []string) *Node {
	switch found := names.items[name.Value]; {
	case len(found) == 1:
		return found[0]
	case name.Value == nil:
		m.fail(name, path, "%s cannot name an item; write its name in quotes", name.Describe())
	case len(found) == 0 && m.sharedList(name.Value) != "":
		list := m.sharedList(name.Value)
		m.fail(name, path, "%s is not in this list, but in the parent's steps.%s; move the edit under [steps], as %s = { ... }",
			Literal(name.Value), list, list)
	case len(names.known) == 0:
		m.fail(name, path, "the parent has no list here that holds %s; check the key's spelling, or use append", Literal(name.Value))
	case len(found) == 0:
		m.fail(name, path, "the parent's list has no %s; %s", Literal(name.Value), fault.Hint(fmt.Sprint(name.Value), names.known))
	default:
		places := []string{found[0].Place.String(), found[1].Place.String()}
		m.fail(name, path, "%s is in the parent's list %d times (%s); name an item that is there once, or write the whole list",
			Literal(name.Value), len(found), strings.Join(slices.Compact(places), " and "))
	}
	return nil
}

// sharedList returns the first of the parent's [steps] that holds a step, or "".
func (m *merger) sharedList(name state.Value) string {
	for list, steps := range m.root.Get("steps").All {
		names := &itemNames{items: map[state.Value][]*Node{}}
		if names.gather(steps.asItems()); names.items[name] != nil {
			return list
		}
	}
	return ""
}

func rewrite(items []*Node, changes map[*Node]change) (result []*Node, changed bool) {
	result = []*Node{}
	for _, item := range items {
		c, here := changes[item]
		result = append(result, c.before...)
		if !c.drop {
			step := rewriteStep(item, changes)
			result, here = append(result, step), here || step != item
		}
		result, changed = append(result, c.after...), changed || here
	}
	return result, changed
}

func rewriteStep(step *Node, changes map[*Node]change) *Node {
	for _, key := range innerKeys {
		inner := step.Get(key)
		if items, changed := rewrite(inner.asItems(), changes); changed {
			step = step.clone()
			step.put(key, &Node{Items: items, Place: inner.Place, House: inner.House, Replaced: inner})
		}
	}
	return step
}
