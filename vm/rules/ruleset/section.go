package ruleset

import (
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/toml"
)

// A section is a table of the TOML being read. Its methods note a fault and carry on with an empty value.
type section struct {
	node   *toml.Node // nil if the table is absent
	path   string
	faults *fault.List
}

func (l *loader) section(node *toml.Node, path string) section {
	return section{node, path, &l.faults}
}

func (s section) pathTo(key string) string { return strings.TrimPrefix(s.path+"."+key, ".") }

// errorf notes a fault at a key, or at the table itself if it lacks the key.
func (s section) errorf(key, format string, args ...any) {
	node, path := s.node.Get(key), s.pathTo(key)
	if node == nil {
		node, path = s.node, s.path
	}
	s.faults.Addf(node.Place, "%s: "+format, append([]any{path}, args...)...)
}

func (s section) wants(key, wanted string) {
	s.errorf(key, "this must be %s, not %s", wanted, s.node.Get(key).Describe())
}

// only refuses every key but these.
func (s section) only(keys ...string) {
	for key := range s.node.All {
		switch {
		case slices.Contains(keys, key):
		case s.path != "" && slices.Contains(headKeys, key):
			s.errorf(key, "%s must come before the first [table]; move it to the top of %s", key, MainFile)
		default:
			s.errorf(key, "unknown key; %s", fault.Hint(key, keys))
		}
	}
}

func (s section) table(key string) section {
	node := s.node.Get(key)
	if node != nil && !node.IsTable() {
		s.wants(key, "a table")
		node = nil
	}
	return section{node, s.pathTo(key), s.faults}
}

// tables yields each key whose value is a table, and refuses the others.
func (s section) tables(yield func(string, section) bool) {
	for key := range s.node.All {
		if inner := s.table(key); inner.node != nil && !yield(key, inner) {
			return
		}
	}
}

func scalar[T any](s section, key, wanted string, absent T) T {
	node := s.node.Get(key)
	if node == nil {
		return absent
	}
	v, ok := node.Value.(T)
	if !ok {
		s.wants(key, wanted)
		return absent
	}
	return v
}

func (s section) text(key string) string { return scalar(s, key, "text in quotes", "") }

func (s section) flag(key string, absent bool) bool { return scalar(s, key, "true or false", absent) }

func (s section) number(key string, absent int) int { return scalar(s, key, "a whole number", absent) }

// A name is one text of a list, with its place.
type name struct {
	text string
	at   fault.Place
}

// names reads a list of texts, or a single one.
func (s section) names(key string) []name {
	var names []name
	for _, item := range items(s.node.Get(key)) {
		if text, ok := item.Value.(string); ok {
			names = append(names, name{text, item.Place})
		} else {
			s.faults.Addf(item.Place, "%s: this must be a list of names in quotes, not hold %s", s.pathTo(key), item.Describe())
		}
	}
	return names
}

func (s section) texts(key string) []string {
	var texts []string
	for _, name := range s.names(key) {
		texts = append(texts, name.text)
	}
	return texts
}

// oneOf reads a text that must be among known, if it is given.
func (s section) oneOf(key, what string, known []string) string {
	text := s.text(key)
	if text != "" && !slices.Contains(known, text) {
		s.errorf(key, "there is no %s %q; %s", what, text, fault.Hint(text, Unique(known)))
		return ""
	}
	return text
}

// Unique joins lists, and keeps only the first of each name.
func Unique(lists ...[]string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(name string) bool {
		repeats := seen[name]
		seen[name] = true
		return repeats
	})
}

// items returns a list's items. Anything else counts as a list of one.
func items(node *toml.Node) []*toml.Node {
	switch {
	case node == nil:
		return nil
	case node.IsList():
		return node.Items
	}
	return []*toml.Node{node}
}

// long reads an entry that may be written short, as `goal = 100` for `goal = { default = 100 }`; main is then "default".
// It returns the main value, and the table of the rest.
func (s section) long(key, main string) (*toml.Node, section) {
	node, rest := s.node.Get(key), section{path: s.pathTo(key), faults: s.faults}
	if node.IsTable() {
		rest.node = node
	}
	return node.Main(main), rest
}
