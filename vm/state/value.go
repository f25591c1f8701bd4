// Package state holds all that outlives a hook: declared fields of pieces, in one flat list of values.
package state

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/hex"
)

// A Value is nil, a bool, an int, a float64 (only ever a fraction), a string, a Piece, a hex.Hex,
// a List or a *Record. Values never change once made. Compare them with Equal, since == fails on lists.
type Value = any

// A Piece is the game, an entrant (1 and up, in entry order) or one of a pool.
type Piece int

// Game is the piece that holds the game's own fields. As someone to ask or tell, it is the referee.
const Game Piece = 0

// A List is a sequence of values.
type List []Value

// MaxNumber bounds every number, so that it is exact in Lua too.
const MaxNumber = 1 << 53

// Number returns x as an int if it is whole, and refuses what is not a usable number.
func Number(x float64) (Value, error) {
	switch {
	case math.IsNaN(x) || math.Abs(x) > MaxNumber:
		return nil, fmt.Errorf("%v is not a usable number; look for a division by zero or a value that keeps growing", x)
	case x == math.Trunc(x):
		return int(x), nil
	}
	return x, nil
}

// Float returns a number as a float64.
func Float(v Value) (float64, bool) {
	if n, ok := v.(int); ok {
		return float64(n), true
	}
	x, ok := v.(float64)
	return x, ok
}

// A Record is a set of named values in a fixed order. A nil *Record is empty.
type Record struct {
	Keys   []string
	Values []Value
	// Path and Places say where rule data was written, such as "records.styles.gaul". Other records have none.
	Path   string
	Places []fault.Place
	index  map[string]int
	size   int // of rule data, which is too often passed on to be counted each time
}

// Below this many keys, a scan beats a map.
const indexFrom = 12

// Add appends a key. It is for building a record, before anything else sees it.
func (r *Record) Add(key string, v Value) *Record {
	r.Keys, r.Values = append(r.Keys, key), append(r.Values, v)
	if r.Path != "" {
		r.size += 1 + len(key)/BytesPerItem + Size(v, math.MaxInt)
	}
	if len(r.Keys) >= indexFrom {
		if r.index == nil {
			r.index = map[string]int{}
		}
		for i := len(r.index); i < len(r.Keys); i++ {
			r.index[r.Keys[i]] = i
		}
	}
	return r
}

// Index returns the position of key, or -1.
func (r *Record) Index(key string) int {
	if r == nil {
		return -1
	}
	if r.index == nil {
		return slices.Index(r.Keys, key)
	}
	if i, ok := r.index[key]; ok {
		return i
	}
	return -1
}

// Get returns the value of key, or nil.
func (r *Record) Get(key string) Value {
	if i := r.Index(key); i >= 0 {
		return r.Values[i]
	}
	return nil
}

// Names returns the keys in order.
func (r *Record) Names() []string {
	if r == nil {
		return nil
	}
	return r.Keys
}

// All yields each key and value in order.
func (r *Record) All(yield func(string, Value) bool) {
	for i, key := range r.Names() {
		if !yield(key, r.Values[i]) {
			return
		}
	}
}

// Equal reports whether two values are the same. A row of rule data is the same only as itself, as it is in Lua;
// any other list or record is just its contents.
func Equal(a, b Value) bool {
	switch a := a.(type) {
	case List:
		b, ok := b.(List)
		return ok && slices.EqualFunc(a, b, Equal)
	case *Record:
		b, ok := b.(*Record)
		return ok && (a == b || PathOf(a) == PathOf(b) && slices.Equal(a.Names(), b.Names()) &&
			(len(a.Names()) == 0 || slices.EqualFunc(a.Values, b.Values, Equal)))
	}
	return a == b
}

// PathOf returns where v stands in the rule data, or "" if it is no record of that.
func PathOf(v Value) string {
	if record, _ := v.(*Record); record != nil {
		return record.Path
	}
	return ""
}

// Without returns a new record of all the other keys.
func (r *Record) Without(key string) *Record {
	others := new(Record)
	for name, v := range r.All {
		if name != key {
			others.Add(name, v)
		}
	}
	return others
}

// Row returns the name of a row of a records table, or "" for any other record.
func (r *Record) Row() string {
	if path := strings.Split(PathOf(r), "."); len(path) == 3 && path[0] == "records" {
		return path[2]
	}
	return ""
}

// Made reports whether v is a list or a record that is not rule data, and so may equal another that Lua tells from it.
func Made(v Value) bool {
	switch v.(type) {
	case List, *Record:
		return PathOf(v) == ""
	}
	return false
}

// Index returns the position of v in l, or -1.
func (l List) Index(v Value) int {
	return slices.IndexFunc(l, func(item Value) bool { return Equal(item, v) })
}

// Map returns v with change applied to each value in it that is neither a list nor a record.
func Map(v Value, change func(Value) Value) Value {
	each := func(values []Value) List {
		changed := make(List, len(values))
		for i, item := range values {
			changed[i] = Map(item, change)
		}
		return changed
	}
	switch v := v.(type) {
	case List:
		return each(v)
	case *Record:
		if v == nil {
			return v
		}
		changed := *v
		changed.Keys, changed.Values = slices.Clip(v.Keys), each(v.Values)
		return &changed
	}
	return change(v)
}

// AppendKey appends bytes that are the same for equal values and differ for all others.
func AppendKey(key []byte, v Value) []byte {
	switch v := v.(type) {
	case int:
		return binary.AppendVarint(append(key, 'n'), int64(v))
	case bool:
		if v {
			return append(key, 't')
		}
		return append(key, 'f')
	case string:
		return appendText(key, v)
	case float64:
		return binary.AppendUvarint(append(key, 'x'), math.Float64bits(v))
	case Piece:
		return binary.AppendVarint(append(key, 'p'), int64(v))
	case hex.Hex:
		return binary.AppendVarint(binary.AppendVarint(append(key, 'h'), int64(v.Q)), int64(v.R))
	case List:
		key = append(key, '[')
		for _, item := range v {
			key = AppendKey(key, item)
		}
		return append(key, ']')
	case *Record:
		if path := PathOf(v); path != "" {
			return appendText(append(key, '@'), path)
		}
		key = append(key, '{')
		for i, name := range v.Names() {
			key = AppendKey(appendText(key, name), v.Values[i])
		}
		return append(key, '}')
	}
	return append(key, 0)
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendUvarint(append(key, 's'), uint64(len(text))), text...)
}

// Describe shows a value in an error.
func Describe(v Value) string {
	switch v := v.(type) {
	case nil:
		return "nothing"
	case string:
		return strconv.Quote(v)
	case Piece:
		return "a piece"
	case hex.Hex:
		return "the hex " + v.String()
	case List:
		return "a list"
	case *Record:
		return "a table"
	}
	return fmt.Sprint(v)
}

// A Use is one step of an explanation: a formula, a term, a field, a table cell or a row, and what it gave.
type Use struct {
	Name  string // as the rules spell it: "formulas.attack", "me.wounds", "ranges.die.2-6"
	Who   Piece  // whose field or formula it was; Game if nobody's
	Text  string // the formula as written, if it is one
	Value Value
	Place fault.Place
	Terms []Use
}
