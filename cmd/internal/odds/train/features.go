package train

import (
	"iter"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/hex"
	"lanista/vm/state"
)

// Limits on what is looked at for one question.
const (
	mostNumbers = 101 // of a range; of a wider one, so many are tried
	mostWays    = 512 // likewise, of taking several
	mostItems   = 64  // of a list or a record
	mostCopies  = 6   // of one item
	mostDepth   = 2   // of those inside each other
	mostShared  = 2000
)

// A feature is one thing that a player notices. Its key is made of the rules' own names, so it outlives an edit.
// Saved players depend on how keys are made: a feature may be added, but to change one is to change the file's format.
type feature struct {
	key  dice.Key
	size float32
	row  int32 // in the network; 0 if it has none
}

// A sight is the features of a question: first those that its choices share, and then each one's own.
type sight struct {
	features []feature
	ends     []int // of each of those parts
}

func (s *sight) count() int { return len(s.ends) - 1 }

func (s *sight) shared() []feature { return s.features[:s.ends[0]] }

func (s *sight) choice(i int) []feature { return s.features[s.ends[i]:s.ends[i+1]] }

func named(key dice.Key, name string) dice.Key { return key.With(dice.Label(name)) }

// An eye turns what an asker may see into features. It is used again and again, to spare memory.
type eye struct {
	sight
	scene
	offered []int // the index in the question of each choice in the sight
}

func (e *eye) look(world vm.World, q *vm.Question) {
	e.features, e.ends = e.features[:0], e.ends[:0]
	e.survey(world, q.Who)
	asked := named(named(0, "question"), q.Name)
	e.note(named(0, "always"), 1)
	e.note(asked, 1)
	e.record(named(asked, "values"), q.Values, 0)
	e.table()
	e.features = e.features[:min(len(e.features), mostShared)]
	e.ends = append(e.ends, len(e.features))
	e.offered = offer(e.offered[:0], q)
	for _, i := range e.offered {
		e.option(named(asked, "choice"), q, i)
		e.ends = append(e.ends, len(e.features))
	}
}

// offer lists the choices that are weighed. Of too many numbers or ways, they are the first few and others spread to the last.
func offer(indexes []int, q *vm.Question) []int {
	const first = 11
	n, most := q.Count(), mostNumbers
	if q.Several != nil {
		most = mostWays
	}
	for i := range n {
		if indexes = append(indexes, i); q.Choices == nil && n > most && len(indexes) == first {
			break
		}
	}
	for i := 1; indexes[len(indexes)-1] < n-1; i++ {
		indexes = append(indexes, first-1+(n-first)*i/(most-first))
	}
	return indexes
}

func (e *eye) note(key dice.Key, size float32) {
	if size != 0 {
		e.features = append(e.features, feature{key: key, size: size})
	}
}

// table notes the game, the asker, and those around it.
func (e *eye) table() {
	e.sheet(named(0, "game"), state.Game)
	e.sheet(named(0, "me"), e.me)
	if master := e.Answerer(e.me); master != e.me {
		e.sheet(named(0, "master"), master)
	}
	for i, foe := range e.foes[:min(len(e.foes), mostFoes)] {
		e.sheet(named(0, "foe").With(uint64(i)), foe)
		e.lead(named(0, "lead").With(uint64(i)), foe)
	}
	for i, ally := range e.allies[:min(len(e.allies), mostAllies)] {
		e.sheet(named(0, "ally").With(uint64(i)), ally)
	}
	e.number(named(0, "foes"), len(e.foes), 1)
	e.number(named(0, "allies"), len(e.allies), 0)
	for _, p := range e.loose[:min(len(e.loose), mostItems)] {
		e.sheet(named(named(named(0, "loose"), e.Sort(p).Name), e.kind(p)), p)
	}
	if e.placed {
		e.standpoint(named(0, "here"), e.at, e.facing)
	}
}

// sheet notes a piece's kind, and the fields that differ from its kind's. The rest would add nothing but work.
func (e *eye) sheet(key dice.Key, p state.Piece) {
	if p != state.Game {
		e.note(named(named(key, "kind"), e.kind(p)), 1)
	}
	for field, v := range e.changes(p) {
		key := named(key, field.Name)
		n, isNumber := v.now.(int)
		switch usual, _ := v.usual.(int); {
		case field.Type == state.FacingType && e.placed, field.Type == state.HexType && p == e.me && v.now == e.at:
		case isNumber:
			e.number(key, n, usual)
		default:
			e.value(key, v.now, 0)
		}
	}
}

// lead notes how far the asker's numbers are above another's.
func (e *eye) lead(key dice.Key, other state.Piece) {
	if e.Sort(e.me) != e.Sort(other) {
		return
	}
	for offset, field := range declared(e.Sort(other), state.NumberType) {
		mine, _ := e.see(e.me, offset).(int)
		if theirs, seen := e.see(other, offset).(int); seen {
			e.number(named(key, field), mine-theirs, 0)
		}
	}
}

func (e *eye) option(key dice.Key, q *vm.Question, i int) {
	choice := q.Choice(i)
	e.value(key, choice, 0)
	switch v := choice.(type) {
	case int:
		e.amount(key, q, i, v)
	case state.Piece:
		e.sheet(named(key, "piece"), v)
	case hex.Hex:
		e.destination(named(key, "hex"), v)
	case string:
		e.mentions(named(key, "in"), choice)
	case state.List:
		for _, item := range v[:min(len(v), mostCopies)] {
			if state.TypeOf(item) == state.TextType {
				e.mentions(named(key, "in"), item)
			}
		}
	}
}

// amount notes where a number stands among the choices, and beside the numbers that the question tells.
func (e *eye) amount(key dice.Key, q *vm.Question, i, n int) {
	e.note(named(key, "exactly").With(uint64(n)), 1)
	e.note(named(key, "eighth").With(uint64(8*i/(q.Count()-1))), 1)
	e.note(named(key, "share"), float32(i)/float32(q.Count()-1))
	for name, v := range q.Values.All {
		if told, ok := v.(int); ok {
			e.number(named(named(key, "above"), name), n-told, unusual)
		}
	}
}

// mentions notes which fields hold a name, and how often: a card may be in a hand twice, or be the one last played.
func (e *eye) mentions(key dice.Key, name state.Value) {
	for whose, p := range [...]state.Piece{state.Game, e.me} {
		for offset, field := range declared(e.Sort(p), state.TextType, state.ListType) {
			v := e.see(p, offset)
			list, isList := v.(state.List)
			if n := occurrences(list, name); n > 0 || !isList && v == name {
				e.note(named(key.With(uint64(whose)), field).With(bucket(max(n, 1))), 1)
			}
		}
	}
}

// declared yields the offset and the name of each field of some types that the rules gave a sort.
func declared(sort *state.Sort, types ...state.Type) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for offset := len(sort.Fields) - len(sort.Declared()); offset < len(sort.Fields); offset++ {
			if field := &sort.Fields[offset]; slices.Contains(types, field.Type) && !yield(offset, field.Name) {
				return
			}
		}
	}
}

func occurrences(list state.List, v state.Value) (n int) {
	for _, item := range list {
		if state.Equal(item, v) {
			n++
		}
	}
	return n
}

func (e *eye) value(key dice.Key, v state.Value, depth int) {
	switch v := v.(type) {
	case nil:
		e.note(named(key, "nothing"), 1)
	case bool:
		e.note(named(key, strconv.FormatBool(v)), 1)
	case int:
		e.number(key, v, unusual)
	case float64:
		e.number(named(key, "sixteenths"), int(16*v), unusual)
	case string:
		e.note(named(named(key, "text"), v), 1)
	case state.Piece:
		e.note(named(named(key, "role"), e.role(v)), 1)
	case hex.Hex:
		e.spot(key, v)
	case state.List:
		e.list(key, v, depth)
	case *state.Record:
		if path := state.PathOf(v); path != "" {
			e.note(named(named(key, "row"), path), 1)
		}
		e.record(key, v, depth)
	}
}

// list notes what a list holds, in any order, and what is at each end, since either may be the top of a pile.
func (e *eye) list(key dice.Key, list state.List, depth int) {
	if len(list) > 0 && e.placed && state.TypeOf(list[0]) == state.HexType {
		return // a path or an area, which says little that the standpoint does not
	}
	e.number(named(key, "length"), len(list), unusual)
	if len(list) == 0 || list[0] == state.Back || depth >= mostDepth {
		return
	}
	items := list[max(len(list)-mostItems, 0):]
	for i, item := range items {
		// Copies are told apart, since thirty of one feature would drown all the others.
		if copies := occurrences(items[:i], item); copies == 0 {
			e.value(named(key, "item"), item, depth+1)
		} else if copies < mostCopies {
			e.value(named(key, "item").With(uint64(copies)), item, depth+1)
		}
	}
	e.value(named(key, "first"), list[0], depth+1)
	e.value(named(key, "last"), list[len(list)-1], depth+1)
}

func (e *eye) record(key dice.Key, record *state.Record, depth int) {
	for i, name := range record.Names() {
		if depth < mostDepth && i < mostItems {
			e.value(named(key, name), record.Values[i], depth+1)
		}
	}
}

// unusual stands for the usual value of a number that has none.
const unusual = math.MinInt

// number notes a number's bucket and its size, unless it is the usual one.
func (e *eye) number(key dice.Key, n, usual int) {
	if n == usual {
		return
	} else if usual == unusual {
		usual = 0
	}
	e.note(named(key, "bucket").With(bucket(n)), 1)
	e.note(named(key, "log"), float32((logarithm(n)-logarithm(usual))/4))
	if beyond := excess(n) - excess(usual); beyond != 0 {
		e.note(named(key, "excess"), float32(beyond)/64)
	}
}

// bucket keeps a number's sign and its first three binary digits.
func bucket(n int) uint64 {
	size := uint64(max(n, -n))
	drop := max(bits.Len64(size)-3, 0)
	return size >> drop << drop * uint64(min(max(n, -1), 1))
}

// logarithm is that of 1+n to base 2, drawn straight between the powers, and mirrored below 0.
func logarithm(n int) float64 {
	fraction, power := math.Frexp(float64(1 + max(n, -n)))
	return math.Copysign(float64(power-2)+float64(2*fraction), float64(n))
}

// excess is how far a number goes beyond those that its logarithm tells well apart, within bounds.
func excess(n int) int { return min(max(n, -136), 136) - min(max(n, -8), 8) }
