package toml

import (
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
)

// Remove returns root without the value at a dotted path. at is where the removal was asked for.
// On a fault it returns root as it was.
func Remove(root *Node, path string, at fault.Place) (*Node, error) {
	keys := splitPath(path)
	if err := resolve(root, keys, at); err != nil {
		return root, err
	}
	return without(root, keys, 0, at), nil
}

func without(table *Node, keys []string, depth int, at fault.Place) *Node {
	table, key := table.clone(), keys[depth]
	if depth < len(keys)-1 {
		table.put(key, without(table.Get(key), keys, depth+1, at))
		return table
	}
	if table.drop(key); isRanges(keys[:depth]) {
		table.Place = at // where to report the gap that this may leave
	}
	return table
}

// Set returns root with the value at a dotted path changed, as a variant would change it. text is a TOML value or
// a plain string. The path must exist, but for a row of a ranges table. On a fault it returns root as it was.
func Set(root *Node, path, text string, at fault.Place) (*Node, error) {
	keys := splitPath(path)
	if owner := keys[:len(keys)-1]; MainKey(owner) != "" && MainKey(owner) == keys[len(owner)] && !root.At(owner...).IsTable() {
		keys = owner // the long spelling of what is written short
	}
	old, err := settable(root, keys, at)
	if err != nil {
		return root, err
	}
	if main := MainKey(keys); main != "" && !strings.HasPrefix(text, "{") {
		old = old.Main(main)
	} else if main != "" {
		old = nil // a long form, even in place of a text
	}
	child, err := typedValue(old, text, at)
	if err != nil {
		return root, err
	}
	for _, key := range slices.Backward(keys) {
		table := newTable(at)
		table.put(key, child)
		child = table
	}
	merged, err := Merge(root, child)
	if err != nil {
		return root, err
	}
	merged.Place = root.Place
	return merged, nil
}

// settable returns what a path holds now. For a new span that is the first row that it covers, if any.
func settable(root *Node, keys []string, at fault.Place) (*Node, error) {
	err, last := resolve(root, keys, at), len(keys)-1
	if table := root.At(keys[:last]...); err != nil && table.IsTable() && isRanges(keys[:last]) {
		if span, err := ParseSpan(keys[last]); err == nil {
			rows, _ := splitRows(table)
			if covered := overlapping(rows, span); len(covered) > 0 {
				return covered[0].node, nil
			}
			return nil, nil
		}
	}
	return root.At(keys...), err
}

func typedValue(old *Node, text string, at fault.Place) (*Node, error) {
	node, err := parseValue(text, at)
	starts := func(marks string) bool { return strings.IndexAny(strings.TrimSpace(text), marks) == 0 }
	wasText := false
	if old != nil {
		_, wasText = old.Value.(string)
	}
	switch {
	case err != nil && !wasText && starts("[{"):
		return nil, err
	case err != nil, wasText && !starts(`"'`):
		return &Node{Value: text, Place: at}, nil
	}
	var faults fault.List
	markHouse(node, false, &faults)
	return node, faults.Err()
}

// A part of a path is quoted, or runs to the next single dot: the .. of a span does not divide.
var pathPart = regexp.MustCompile(`^\s*("[^"]*"|'[^']*'|(?:\.\.|[^.])*)\s*(\.|$)`)

func splitPath(path string) []string {
	var keys []string
	for {
		match := pathPart.FindStringSubmatch(path)
		key := strings.TrimSpace(match[1])
		if len(key) >= 2 && key[0] == key[len(key)-1] && (key[0] == '"' || key[0] == '\'') {
			key = key[1 : len(key)-1]
		}
		if keys, path = append(keys, key), path[len(match[0]):]; match[2] == "" {
			return keys
		}
	}
}

// resolve checks that keys lead somewhere, and respells a row's key as its table has it.
func resolve(node *Node, keys []string, at fault.Place) error {
	path := shown(strings.Join(keys, "."))
	for i, key := range keys {
		owner := strings.Join(keys[:i], ".")
		switch {
		case node.IsList():
			return at.Errorf(`%s: %s is a list, which has no keys; give it whole, or edit it with { drop = ["name"] }`, path, owner)
		case !node.IsTable():
			return at.Errorf("%s: %s is %s, which has no keys; end the path there", path, owner, node.Describe())
		case isRanges(keys[:i]):
			keys[i] = rowKey(node, key)
		}
		if node.Get(keys[i]) == nil {
			return at.Say("ui.set.unknown", "path", path, "name", short(key), "hint", fault.Typed(node.Keys...).Hint(key))
		}
		node = node.Get(keys[i])
	}
	return nil
}

func rowKey(table *Node, key string) string {
	if span, err := ParseSpan(key); err == nil && table.Get(key) == nil {
		rows, _ := splitRows(table)
		if i := slices.IndexFunc(rows, func(row rowNode) bool { return row.span == span }); i >= 0 {
			return rows[i].key
		}
	}
	return key
}
