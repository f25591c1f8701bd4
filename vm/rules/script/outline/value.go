package outline

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"lanista/vm/state"
)

// mostValues bounds what one variable may be known to hold. Past it, it holds anything.
const mostValues = 300

const wildcard = "*"

type kind int

const (
	isUnknown kind = iota
	isNil
	isScalar // a number, true or false
	isRolled // the total of the dice in text, with nothing added
	isText
	isPiece
	isGame
	isPieces
	isData   // a record of the rule data
	isTable  // one that a script made
	isEngine // a global of the engine or of Lua's library, or a member of one
	isFunction
)

// A value is one thing that an expression may give.
type value struct {
	kind     kind
	text     string // a text, or the dotted name of a global
	layer    int    // for base, the layer that speaks of it
	data     *state.Record
	table    *madeTable
	function *function
}

// A set is all that an expression may give.
type set []value

func just(k kind) set { return set{{kind: k}} }

func (s set) only(kinds ...kind) bool {
	some := false
	for _, v := range s {
		if v.kind != isNil && !slices.Contains(kinds, v.kind) {
			return false
		}
		some = some || v.kind != isNil
	}
	return some
}

func (s set) has(k kind) bool {
	return slices.ContainsFunc(s, func(v value) bool { return v.kind == k })
}

// names returns the texts that s may be.
func (s set) names() []string {
	var names []string
	for _, v := range s {
		if v.kind == isText && !slices.Contains(names, v.text) {
			names = append(names, v.text)
		}
	}
	if len(s) == 0 || s.has(isUnknown) {
		names = append(names, wildcard)
	}
	return names
}

func union(a, b set) set {
	a = slices.Clip(a)
	for _, v := range b {
		if len(a) >= mostValues {
			v = value{kind: isUnknown}
		}
		if !slices.Contains(a, v) {
			a = append(a, v)
		}
	}
	return a
}

// A madeTable stands for every table that one constructor makes.
type madeTable struct {
	keys     []string
	cells    map[string]*set
	rest     set // under numbers, pieces and unknown keys
	open     bool
	fileWide bool // made while the scripts load
}

func (t *madeTable) cell(key string) *set {
	if t.cells[key] == nil {
		t.keys, t.cells[key] = append(t.keys, key), new(set)
	}
	return t.cells[key]
}

// A variable is a local, a parameter or a global.
type variable struct {
	holds set
	owner *function // nil for a global
}

// A function is one function as written, or the top level of a file.
type function struct {
	file    *file
	expr    *ast.FunctionExpr // nil for a top level
	params  []*variable
	results []set
	notes   []note
}

// A note is one use, or one call whose uses count as the caller's.
type note struct {
	add    func(*Uses)
	callee *function
}

// gather adds f's uses. With a nil seen it follows no calls.
func (f *function) gather(uses *Uses, seen map[*function]bool) {
	if seen[f] {
		return
	} else if seen != nil {
		seen[f] = true
	}
	for _, n := range f.notes {
		if n.add != nil {
			n.add(uses)
		} else if seen != nil {
			n.callee.gather(uses, seen)
		}
	}
}

func (f *function) source() string {
	lines := f.file.lines
	last := min(max(f.expr.LastLine(), f.expr.Line()), len(lines))
	return strings.Join(lines[min(max(f.expr.Line()-1, 0), last):last], "\n")
}

func (f *function) comment() string {
	var words []string
	for i := min(f.expr.Line()-2, len(f.file.lines)-1); i >= 0; i-- {
		line := strings.TrimSpace(f.file.lines[i])
		if !strings.HasPrefix(line, "--") {
			break
		}
		if text := strings.TrimSpace(strings.TrimLeft(line, "-")); text != "" && text[0] != '@' {
			words = append(words, text)
		}
	}
	slices.Reverse(words)
	return strings.Join(words, " ")
}

func matches(pattern, name string) bool {
	first, rest, dynamic := strings.Cut(pattern, wildcard)
	if !dynamic {
		return pattern == name
	}
	return strings.HasPrefix(name, first) && strings.HasSuffix(name[len(first):], rest[strings.LastIndex(rest, wildcard)+1:])
}

// fromData returns what a cell of the rule data is to a script.
func (w *walker) fromData(v state.Value) set {
	switch v := v.(type) {
	case string:
		return set{{kind: isText, text: v}}
	case *state.Record:
		return set{{kind: isData, data: v}}
	case state.List:
		if len(v) == 0 {
			return just(isScalar)
		}
		if w.lists[&v[0]] == nil {
			t := &madeTable{cells: map[string]*set{}}
			for _, item := range v {
				t.rest = union(t.rest, w.fromData(item))
			}
			w.lists[&v[0]] = t
		}
		return set{{kind: isTable, table: w.lists[&v[0]]}}
	}
	return just(isScalar)
}
