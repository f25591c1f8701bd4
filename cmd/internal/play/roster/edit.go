package roster

import (
	"regexp"
	"slices"
	"strings"

	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// An editor changes values where they stand and adds lines, so that every other byte of the file stays.
type editor struct {
	*document
	splices []splice
	opened  map[*toml.Node]bool // the empty inline tables that have been given a pair
}

// A splice puts text in place of a span, which may be empty.
type splice struct {
	from, to int
	text     string
}

// edited returns the text with the changes of all sections.
func (d *document) edited() string {
	e := &editor{document: d, opened: map[*toml.Node]bool{}}
	for _, s := range slices.Concat([]*section{d.game}, d.entrants, []*section{d.events}) {
		e.change(s)
	}
	slices.SortStableFunc(e.splices, func(a, b splice) int { return a.from - b.from })
	var text strings.Builder
	copied := 0
	for _, s := range e.splices {
		text.WriteString(d.text[copied:s.from] + s.text)
		copied = s.to
	}
	return text.String() + d.text[copied:]
}

func (e *editor) insert(at int, text string) { e.splices = append(e.splices, splice{at, at, text}) }

func (e *editor) change(s *section) {
	added := new(state.Record)
	for key, v := range s.changes.All {
		if old := s.node.Get(key); old != nil {
			e.replace(old, v)
		} else {
			added.Add(key, v)
		}
	}
	if added.Keys != nil {
		e.add(s, added)
	}
}

// tokens matches strings too, so that a # in one is passed over.
var tokens = regexp.MustCompile(toml.TextOrComment)

// replace writes a value over another. The comments inside a list stay inside it.
func (e *editor) replace(old *toml.Node, v state.Value) {
	text, comments := toml.Literal(v), ""
	for _, token := range tokens.FindAllString(e.text[old.From:old.To], -1) {
		if token[0] == '#' {
			comments += "\n  " + token
		}
	}
	if comments != "" {
		text = text[:1] + comments + "\n  " + text[1:]
	}
	e.splices = append(e.splices, splice{old.From, e.end(old), text})
}

// add writes new pairs in the way that their section is written: in braces, under a header or with dotted keys.
func (e *editor) add(s *section, added *state.Record) {
	holder, rest := e.holder(s.path)
	switch last := e.lastPair(s.node); {
	case e.text[holder.From] == '{':
		e.addInline(holder, pairs(rest, added))
	case holder == s.node || last > 0:
		last = max(last, holder.To)
		e.insert(last+strings.Index(e.text[last:], "\n"), "\n"+strings.Join(pairs(rest, added), "\n"))
	default:
		e.insert(e.room(), "\n["+dotted(s.path)+"]\n"+strings.Join(pairs(nil, added), "\n")+"\n")
	}
}

func (e *editor) addInline(braces *toml.Node, pairs []string) {
	at, before := e.lastPair(braces), ", "
	if at == 0 {
		if at = braces.From + 1; !e.opened[braces] {
			before, e.opened[braces] = " ", true
		}
	}
	e.insert(at, before+strings.Join(pairs, ", "))
}

// holder returns the last table on a path that has a header or braces, or else the root, and the path from there on.
func (e *editor) holder(path []string) (*toml.Node, []string) {
	for n := len(path); n > 0; n-- {
		if node := e.root.At(path[:n]...); node != nil && node.To > 0 {
			return node, path[n:]
		}
	}
	return e.root, path
}

// lastPair returns where the last key = value of a table ends, or 0. Those under later headers do not count.
func (e *editor) lastPair(in *toml.Node) (end int) {
	for _, node := range in.All {
		if node.To == 0 {
			end = max(end, e.lastPair(node))
		} else if !node.IsTable() || e.text[node.From] == '{' {
			end = max(end, e.end(node))
		}
	}
	return end
}

func (e *editor) end(value *toml.Node) int { return len(strings.TrimRight(e.text[:value.To], " \t")) }

// room returns where a new section goes: before [events], unless that would part it from a comment, or else at the end.
func (e *editor) room() int {
	if events := e.events.node; events != nil && events.To > 0 && e.text[events.From] == '[' {
		above := strings.TrimRight(e.text[:events.From], " \t\n")
		if line := above[strings.LastIndex(above, "\n")+1:]; !strings.HasPrefix(strings.TrimSpace(line), "#") {
			return len(above) + strings.Index(e.text[len(above):], "\n") + 1
		}
	}
	return len(e.text)
}

func pairs(path []string, values *state.Record) (lines []string) {
	for key, v := range values.All {
		lines = append(lines, dotted(append(slices.Clip(path), key))+" = "+toml.Literal(v))
	}
	return lines
}

func dotted(path []string) string {
	keys := make([]string, len(path))
	for i, key := range path {
		keys[i] = toml.Key(key)
	}
	return strings.Join(keys, ".")
}
