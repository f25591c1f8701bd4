package toml

import (
	"strings"

	"lanista/vm/fault"
)

// A scanner finds the shape of a file and the line of each value, in one pass before the library sees it.
// The library has no lines for what is inside lists, no limit on depth, and loses some repeated keys.
type scanner struct {
	rest   string
	size   int // of the whole text
	line   int
	place  func(line int) fault.Place
	faults fault.List
	values int
	origin map[*Node]origin
	halted bool // the shape is lost, so further faults would be noise
}

// An origin is how a table or list came to be, which decides whether later lines may add to it.
type origin int

const (
	inline  origin = iota // { ... } or [ ... ], which is complete
	implied               // the a of [a.b]
	opened                // by a dotted key, or as a [[list]]
	headed                // by a header
)

// A spot is a node with the depth and the dotted name that lead to it.
type spot struct {
	node  *Node
	depth int
	name  string
}

const mostFaults = 50

func scan(text string, place func(int) fault.Place) (*Node, fault.List) {
	s := &scanner{rest: text, size: len(text), line: 1, place: place, origin: map[*Node]origin{}}
	root := spot{node: newTable(place(0))}
	section := root
	for s.skipLines(); s.rest != ""; s.skipLines() {
		if s.next('[') {
			section = s.header(root)
		} else {
			s.pair(section, "")
		}
		s.endLine()
	}
	return root.node, s.faults
}

func (s *scanner) offset() int { return s.size - len(s.rest) }

func (s *scanner) here() fault.Place { return s.place(s.line) }

// slip notes a fault that leaves the rest of the file readable.
func (s *scanner) slip(format string, args ...any) {
	if !s.halted {
		s.faults.Addf(s.here(), format, args...)
	}
	if len(s.faults) >= mostFaults {
		s.halted, s.rest = true, ""
	}
}

func (s *scanner) halt(format string, args ...any) {
	s.slip(format, args...)
	s.halted, s.rest = true, ""
}

func (s *scanner) next(c byte) bool { return s.rest != "" && s.rest[0] == c }

func (s *scanner) take(n int) string {
	n = min(n, len(s.rest))
	taken := s.rest[:n]
	s.rest, s.line = s.rest[n:], s.line+strings.Count(taken, "\n")
	return taken
}

func (s *scanner) accept(prefix string) bool {
	found := strings.HasPrefix(s.rest, prefix)
	if found {
		s.take(len(prefix))
	}
	return found
}

// upTo returns the text before the first of stops, without taking it.
func (s *scanner) upTo(stops string) string {
	if i := strings.IndexAny(s.rest, stops); i >= 0 {
		return s.rest[:i]
	}
	return s.rest
}

func (s *scanner) skipSpaces() { s.rest = strings.TrimLeft(s.rest, " \t") }

func (s *scanner) skipComment() {
	if s.skipSpaces(); s.next('#') {
		s.take(len(s.upTo("\n")))
	}
}

func (s *scanner) skipLines() {
	for s.skipComment(); s.accept("\n"); {
		s.skipComment()
	}
}

func (s *scanner) endLine() {
	if s.skipComment(); s.rest != "" && !s.next('\n') {
		s.slip("%s", trailingHint(s.take(len(s.upTo("\n")))))
	}
}

// descend returns the spot one level down, for a node yet to be found, and keeps the limits.
func (s *scanner) descend(from spot, key string) spot {
	to := spot{depth: from.depth + 1, name: from.name}
	if key != "" {
		to.name = below(from.name, key)
	}
	if to.depth > MaxDepth {
		s.halt("tables and lists are nested more than %d deep; flatten them", MaxDepth)
	}
	if len(to.name) > MaxName {
		s.halt("the name %s is longer than %d letters; shorten it", short(to.name), MaxName)
	}
	return to
}

func (s *scanner) count() {
	if s.values++; s.values > MaxValues {
		s.halt("the file holds more than %d values; split it", MaxValues)
	}
}

func (s *scanner) table(how origin) *Node {
	s.count()
	table := newTable(s.here())
	s.origin[table] = how
	return table
}

// walk follows all but the last of keys, making tables on the way.
func (s *scanner) walk(at spot, keys []string, how origin) spot {
	for _, key := range keys[:len(keys)-1] {
		to := s.descend(at, key)
		switch to.node = at.node.Get(key); {
		case to.node == nil:
			to.node = s.table(how)
			at.node.put(key, to.node)
		case s.origin[to.node] == inline || to.node.IsList() && how != implied:
			s.slip("%s", closedHint(to.name, to.node, keys))
			to.node = s.table(how)
		case to.node.IsList():
			to.node = to.node.Items[len(to.node.Items)-1]
		}
		at = to
	}
	return at
}

func (s *scanner) header(root spot) spot {
	from, open, end := s.offset(), "[", "]"
	if strings.HasPrefix(s.rest, "[[") {
		open, end = "[[", "]]"
	}
	s.accept(open)
	keys := s.keys()
	if !s.accept(end) {
		s.halt("this header is not closed; end it with %s", end)
	}
	parent, key := s.walk(root, keys, implied), keys[len(keys)-1]
	to, old := s.descend(parent, key), parent.node.Get(key)
	to.node = s.table(headed)
	switch many := open == "[["; {
	case old == nil && many:
		list := &Node{Items: []*Node{to.node}, Place: s.here()}
		s.origin[list] = opened
		parent.node.put(key, list)
	case old == nil:
		parent.node.put(key, to.node)
	case many && old.IsList() && s.origin[old] == opened:
		old.Items = append(old.Items, to.node)
	case !many && s.origin[old] == implied:
		to.node, old.Place, s.origin[old] = old, s.here(), headed
	case !many && s.origin[old] == headed:
		s.slip("%s is defined twice; delete this heading, and put what is below it under the one at line %d", shown(to.name), old.Place.Line)
	default:
		s.slip("%s", twiceHint(to.name, old))
	}
	to.node.From, to.node.To = from, s.offset()
	return to
}

// pair reads key = value into a table. stops is what ends an unquoted value, besides the line.
func (s *scanner) pair(table spot, stops string) {
	start, slips := s.rest, len(s.faults)
	keys := s.keys()
	if !s.accept("=") {
		if !s.halted {
			s.faults = s.faults[:slips] // what was read is no key, so its spelling is beside the point
		}
		s.halt("%s", noEqualsHint(start, stops != ""))
		return
	}
	parent, key := s.walk(table, keys, opened), keys[len(keys)-1]
	to, old := s.descend(parent, key), parent.node.Get(key)
	if old != nil {
		s.slip("%s", againHint(to.name, old, s.rest))
	}
	s.skipSpaces()
	from := s.offset()
	if value := s.value(to, stops); old == nil {
		value.From, value.To = from, s.offset()
		parent.node.put(key, value)
	}
}

// keys reads a dotted key, and always returns at least one part.
func (s *scanner) keys() []string {
	var keys []string
	for more := true; more; more = s.accept(".") {
		s.skipSpaces()
		if keys = append(keys, s.key()); len(keys) > MaxDepth {
			s.halt("this key is nested more than %d deep; flatten it", MaxDepth)
		}
		s.skipSpaces()
	}
	return keys
}

func (s *scanner) key() string {
	if s.next('"') || s.next('\'') {
		return unquote(s.quoted(""))
	}
	// A key that lacks its quotes is taken whole, as the writer meant it: <=0, -1..1.
	end := 0
	for end < len(s.rest) {
		if two := s.rest[end:min(end+2, len(s.rest))]; two == "<=" || two == ">=" || two == ".." {
			end += 2
		} else if strings.IndexByte(".=]}#\n", s.rest[end]) < 0 {
			end++
		} else {
			break
		}
	}
	key := strings.TrimRight(s.take(end), " \t")
	if !bareKey.MatchString(key) {
		s.slip("%s", keyHint(key))
	}
	return key
}

func unquote(quoted string) string {
	if len(quoted) >= 2 && !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	values, _ := decode("key = " + quoted) // a bad escape is reported when the whole file is decoded
	key, _ := values["key"].(string)
	return key
}

func (s *scanner) value(at spot, stops string) *Node {
	s.skipSpaces()
	if s.next('{') {
		at.node = s.table(inline)
		s.series("}", func() { s.pair(at, ",}") })
		return at.node
	}
	s.count()
	node := &Node{Place: s.here()}
	switch {
	case s.next('['):
		node.Items = []*Node{}
		s.series("]", func() { node.Items = append(node.Items, s.value(s.descend(at, ""), ",]")) })
	case s.next('"') || s.next('\''):
		node.Value = s.quoted(at.name)
		if after := s.upTo("#\n"); node.Value == `""` && stops == "" && strings.Trim(after, " \t,;") != "" {
			s.slip("%s", outsideHint(s.take(len(after))))
		}
	default:
		node.Value = s.bare(stops)
	}
	return node
}

// series reads the comma-separated parts of a list or an inline table.
func (s *scanner) series(end string, part func()) {
	first, open := s.line, s.take(1)
	for s.skipLines(); !s.accept(end); s.skipLines() {
		if s.rest == "" || end == "}" && s.next('[') {
			s.line = first
			s.halt("this %s is never closed; add the %s", open, end)
			return
		}
		part()
		last := s.line
		if s.skipLines(); s.rest != "" && !s.accept(",") && !s.next(end[0]) {
			s.line = last
			s.halt("a comma or a %s is missing here; put a comma between values, and close the %s of line %d with %[1]s", end, open, first)
		}
	}
}

func (s *scanner) bare(stops string) string {
	// Curly quotes may hold commas and brackets.
	if strings.IndexAny(s.rest[:min(len(s.rest), 3)], curlyQuotes) == 0 {
		if s.slip(curlyHint); stops != "" {
			s.halted, s.rest = true, ""
		}
		return s.take(len(s.upTo("\n")))
	}
	if stops != "" {
		stops = ",]}"
	}
	text := strings.TrimRight(s.take(len(s.upTo(stops+"#\n"))), " \t")
	if hint := valueHint(text); hint != "" {
		s.slip("%s", hint)
	}
	return text
}

// quoted reads a string with its quotes. name is the key that it is the value of, if any.
func (s *scanner) quoted(name string) string {
	quote := s.rest[:1]
	if strings.HasPrefix(s.rest, strings.Repeat(quote, 3)) {
		quote = s.rest[:3]
	}
	end, closed := stringEnd(s.rest, quote)
	text := s.rest[:end]
	switch {
	case quote[0] == '"' && strayBackslash(name, text):
		s.slip(backslashHint)
	case !closed && strings.ContainsAny(text, curlyQuotes) && len(quote) == 1:
		s.slip("this text has no closing %s, and curly quotes do not count; type a straight %[1]s at its end", quote)
	case !closed:
		s.slip("this text has no closing %s; add it", quote)
	}
	if s.take(end); !closed {
		s.halted, s.rest = true, ""
	}
	return text
}

func stringEnd(text, quote string) (end int, closed bool) {
	for i := len(quote); i < len(text); i++ {
		switch {
		case text[i] == '\n' && len(quote) == 1:
			return i, false
		case text[i] == '\\' && quote[0] == '"' && !strings.HasPrefix(text[i+1:], "\n"):
			i++
		case strings.HasPrefix(text[i:], quote):
			end = i + len(quote)
			for len(quote) == 3 && end < min(len(text), i+5) && text[end] == quote[0] {
				end++ // two quotes may stand just inside the closing three
			}
			return end, true
		}
	}
	return len(text), false
}
