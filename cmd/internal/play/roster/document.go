package roster

import (
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// A document is a roster's TOML, with the changes that are to be made in it.
type document struct {
	text         string
	root         *toml.Node
	game, events *section
	entrants     []*section
	others       []*section // the referee's own tables, and those one level below them
}

// A section is one table of a roster.
type section struct {
	path     []string
	node     *toml.Node // nil if it is not in the file yet
	changes  state.Record
	spelling spelling // of an entrant's name
}

func (s *section) name() string { return s.path[len(s.path)-1] }

func (s *section) place() fault.Place {
	if s.node == nil {
		return fault.Place{}
	}
	return s.node.Place
}

// find returns the value of a key in any letter case, or nil.
func find(in *toml.Node, key string) *toml.Node {
	for written, node := range in.All {
		if strings.EqualFold(written, key) {
			return node
		}
	}
	return nil
}

func parseDocument(name, text string) (*document, error) {
	if !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	root, err := toml.ParsePlain(name, text)
	if err != nil {
		return nil, entry.Mistyped(err)
	}
	d := &document{text: text, root: root, game: &section{path: []string{"game"}}, events: &section{path: []string{"events"}}}
	var faults fault.List
	for key, node := range root.All {
		s := &section{path: []string{key}, node: node}
		switch lower := strings.ToLower(key); {
		case !slices.Contains([]string{"game", "events", "entrants"}, lower):
			d.others = append(append(d.others, s), s.below()...)
		case !node.IsTable():
			faults.Addf(node.Place, `%s must be a table; write [game], [events] and [entrants."NAME"], each with its lines below`, key)
		case lower == "entrants":
			d.entrants = append(d.entrants, s.below()...)
		case find(root, key) != node:
			faults.Addf(node.Place, "[%s] stands on line %d too; join the two", key, find(root, key).Place.Line)
		case lower == "game":
			d.game = s
		default:
			d.events = s
		}
	}
	for _, s := range d.entrants {
		if s.spelling = spell(s.name()); !s.node.IsTable() {
			faults.Addf(s.place(), "%s is not an entrant; write [entrants.%s], with its fields below", s.name(), toml.Key(s.name()))
		}
	}
	return d, faults.Err()
}

func (s *section) below() (sections []*section) {
	for key, node := range s.node.All {
		sections = append(sections, &section{path: append(slices.Clip(s.path), key), node: node})
	}
	return sections
}

// edited returns the text with the changes of all sections. The list of events stays at its end.
func (d *document) edited(name string) (string, error) {
	var settings []toml.Setting
	for _, s := range slices.Concat([]*section{d.game}, d.entrants, []*section{d.events}) {
		for key, v := range s.changes.All {
			settings = append(settings, toml.Setting{Path: append(slices.Clip(s.path), key), Value: v})
		}
	}
	return toml.Rewrite(name, d.text, settings, d.events.name())
}
