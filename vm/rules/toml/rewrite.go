package toml

import (
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/state"
)

// A Setting is a value for the key at a path.
type Setting struct {
	Path  []string
	Value state.Value
}

// Rewrite returns the text of a file with settings made in it. It changes values where they stand and adds lines, so
// that all else stays, comments too, but for a byte order mark and carriage returns. New tables go at the end, or
// above the table that is named last. If the result would not read back with each setting, it is an error.
func Rewrite(name, text string, settings []Setting, last string) (string, error) {
	if text = unix(text); !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	root, err := ParsePlain(name, text)
	if err != nil {
		return "", err
	}
	e := &editor{text: text, root: root, last: root.Get(last), opened: map[*Node]bool{}}
	e.set(settings)
	text = e.spliced()
	written, _ := ParsePlain(name, text) // a broken text has none of the settings
	for _, s := range settings {
		if node := written.At(s.Path...); node == nil || Literal(node.Data("")) != Literal(s.Value) {
			return "", fault.Place{File: name}.Errorf("the changes do not fit this file as it is laid out; make them by hand, from %s on", Dotted(s.Path...))
		}
	}
	return text, nil
}

type editor struct {
	text       string
	root, last *Node
	splices    []splice
	opened     map[*Node]bool // the empty inline tables that have been given a pair
}

// A splice puts text in place of a span, which may be empty.
type splice struct {
	from, to int
	text     string
}

func (e *editor) spliced() string {
	slices.SortStableFunc(e.splices, func(a, b splice) int { return a.from - b.from })
	var text strings.Builder
	copied := 0
	for _, s := range e.splices {
		if s.from >= copied { // or else it is inside a value that has been replaced
			text.WriteString(e.text[copied:s.from] + s.text)
			copied = s.to
		}
	}
	return text.String() + e.text[copied:]
}

func (e *editor) insert(at int, text string) { e.splices = append(e.splices, splice{at, at, text}) }

func (e *editor) set(settings []Setting) {
	var tables [][]string
	added := map[string][]Setting{}
	for _, s := range settings {
		if old := e.root.At(s.Path...); old != nil {
			e.replace(old, s.Value)
			continue
		}
		table := e.tableFor(s.Path)
		name := Dotted(table...)
		if added[name] == nil {
			tables = append(tables, table)
		}
		added[name] = append(added[name], s)
	}
	for _, table := range tables {
		e.add(table, added[Dotted(table...)])
	}
}

// A new header has this many keys at most, as in [records.styles]. The rest of a path is a dotted key.
const headerKeys = 2

// tableFor returns the table that a new key goes in: the innermost that the file has, or else one with a new header.
func (e *editor) tableFor(path []string) []string {
	n := len(path) - 1
	for n > headerKeys && e.root.At(path[:n]...) == nil {
		n--
	}
	return path[:n]
}

// landmark takes texts and comments whole, so that only the braces, line ends and # outside them are found.
var landmark = regexp.MustCompile(`"""(?s:\\.|[^\\])*?"{3,5}|'''(?s:.)*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#.*|[{}\n]`)

// Statements cuts TOML into lines, but keeps a text or an inline table of several lines together.
func Statements(text string) (lines []string) {
	start, depth := 0, 0
	text = strings.TrimRight(text, "\n") + "\n"
	for _, at := range landmark.FindAllStringIndex(text, -1) {
		switch found := text[at[0]:at[1]]; {
		case found == "{":
			depth++
		case found == "}":
			depth--
		case found == "\n" && depth == 0:
			lines, start = append(lines, text[start:at[0]]), at[1]
		}
	}
	return lines
}

// replace writes a value over another. The comments inside a list stay inside it.
func (e *editor) replace(old *Node, v state.Value) {
	text, comments := Literal(v), ""
	for _, token := range landmark.FindAllString(e.text[old.From:old.To], -1) {
		if token[0] == '#' {
			comments += "\n  " + token
		}
	}
	if comments != "" {
		text = text[:1] + comments + "\n  " + text[1:]
	}
	e.splices = append(e.splices, splice{old.From, e.end(old), text})
}

// add writes new pairs in the way that their table is written: in braces, under a header or with dotted keys.
func (e *editor) add(table []string, added []Setting) {
	node := e.root.At(table...)
	holder, depth := e.holder(table)
	switch last := e.lastPair(node); {
	case e.text[holder.From] == '{':
		e.addInline(holder, pairs(added, depth))
	case node == e.root && last == 0:
		e.insert(0, strings.Join(pairs(added, 0), "\n")+"\n")
	case holder == node || last > 0:
		last = max(last, holder.To)
		e.insert(last+strings.Index(e.text[last:], "\n"), "\n"+strings.Join(pairs(added, depth), "\n"))
	default:
		e.insert(e.room(), "\n"+Header(table...)+"\n"+strings.Join(pairs(added, len(table)), "\n")+"\n")
	}
}

func (e *editor) addInline(braces *Node, pairs []string) {
	at, before := e.lastPair(braces), ", "
	if at == 0 {
		if at = braces.From + 1; !e.opened[braces] {
			before, e.opened[braces] = " ", true
		}
	}
	e.insert(at, before+strings.Join(pairs, ", "))
}

// holder returns the last table on a path that has a header or braces, or else the root, and how deep it is.
func (e *editor) holder(path []string) (*Node, int) {
	for n := len(path); n > 0; n-- {
		if node := e.root.At(path[:n]...); node != nil && node.To > 0 {
			return node, n
		}
	}
	return e.root, 0
}

// lastPair returns where the last key = value of a table ends, or 0. Those under later headers do not count.
func (e *editor) lastPair(in *Node) (end int) {
	for _, node := range in.All {
		if node.To == 0 {
			end = max(end, e.lastPair(node))
		} else if !node.IsTable() || e.text[node.From] == '{' {
			end = max(end, e.end(node))
		}
	}
	return end
}

func (e *editor) end(value *Node) int { return len(strings.TrimRight(e.text[:value.To], " \t")) }

// room returns where a new table goes: above the last, unless that would part it from a comment, or else at the end.
func (e *editor) room() int {
	if e.last != nil && e.last.To > 0 && e.text[e.last.From] == '[' {
		above := strings.TrimRight(e.text[:e.last.From], " \t\n")
		if line := above[strings.LastIndex(above, "\n")+1:]; !strings.HasPrefix(strings.TrimSpace(line), "#") {
			return len(above) + strings.Index(e.text[len(above):], "\n") + 1
		}
	}
	return len(e.text)
}

// pairs spells settings as they stand in a table that is so many keys deep.
func pairs(settings []Setting, depth int) (lines []string) {
	for _, s := range settings {
		lines = append(lines, Dotted(s.Path[depth:]...)+" = "+Literal(s.Value))
	}
	return lines
}
