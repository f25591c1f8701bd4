package script

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/state"
)

// An Origin is a value, and what it was worked out from.
type Origin struct {
	Sort  Sort
	Name  string
	Value state.Value
	Who   vm.Identity // whose die, field or formula it was
	Text  string      // of a formula
	Act   *vm.Act     // of an Input
	Place fault.Place
	Terms []*Origin
}

// A Sort is a way in which a value comes about.
type Sort int

// The sorts, with what each has as its Name.
const (
	Written Sort = iota // none: it stands in a script, or counts a loop there
	Input               // the label of a die, a lot or a question
	Rule                // the path of a formula, a term, a row or a cell
	Field               // the field; its term is what a hook last put there
	Worked              // the operator or the function
	Named               // the key of a part of its terms, or of a value that a formula was given
)

// A Trace follows the numbers of one game, from dice, tables and fields through the scripts to the events that tell them.
// Two numbers that are equal are told apart by where Go keeps them: Lua hands that address on with the number.
type Trace struct {
	// Said has the origin of each whole number in an event's values, in their order, by the event's index in the log.
	Said map[int][]*Origin

	vm.Scripts
	game   *vm.Game // nil while the scripts load
	in     *Interpreter
	uses   []state.Use     // by the work in hand
	known  map[any]*Origin // in this hook, by a number's address or by a table
	loaded map[any]*Origin // those that the scripts kept as they loaded
	fields map[held]*Origin
	read   int // how much of the log fields has been held to
	setUp  bool
}

type held struct {
	who   state.Piece
	field string
}

// NewTrace returns a Trace, and the Watch to set a game up with. Then call Follow.
func NewTrace() (*Trace, *Watch) {
	t := &Trace{Said: map[int][]*Origin{}, known: map[any]*Origin{}, fields: map[held]*Origin{}}
	return t, &Watch{Trace: t, Use: func(use state.Use) { t.uses = append(t.uses, use) }}
}

// Follow joins the game before it runs.
func (t *Trace) Follow(game *vm.Game) {
	t.game, t.loaded, t.Scripts, game.Scripts = game, t.known, game.Scripts, t
}

// Hook runs a hook. It forgets what hooks wrote wherever the engine may since have set fields with no word of it in the log.
func (t *Trace) Hook(world vm.World, name string, args state.List) error {
	log := t.game.Log
	resets := slices.ContainsFunc(log[min(t.read, len(log)):], func(act vm.Act) bool { return act.Kind == vm.Began || act.Kind == vm.Ended })
	if resets || t.game.Givens != nil && t.setUp != t.game.SetUp() {
		clear(t.fields)
	}
	t.known, t.read, t.setUp = maps.Clone(t.loaded), len(log), t.game.SetUp()
	return t.Scripts.Hook(world, name, args)
}

// heard returns the scripts as a Watch needs them compiled.
func (p *Program) heard(watch *Watch) ([][]*sandbox.Chunk, error) {
	if watch.Trace == nil {
		return p.watched()
	}
	return compile(p.Layers, sandbox.Options{Watch: true, Trace: true}, nil)
}

func (t *Trace) attach(in *Interpreter) {
	if t != nil {
		t.in, in.box.OnWork = in, t.work
	}
}

// address returns where a Lua value keeps its number.
func address(v *lua.LValue) **float64 {
	return &(*struct{ _, number *float64 })(unsafe.Pointer(v)).number //nolint:gosec // as gopher-lua does to box numbers
}

func identity(v lua.LValue) any {
	if v.Type() == lua.LTNumber {
		return *address(&v)
	} else if table, ok := v.(*lua.LTable); ok {
		return table
	}
	return nil
}

// mark returns a value that is known to have an origin. A table that has come by two ways in one hook has none.
func (t *Trace) mark(v lua.LValue, o *Origin) lua.LValue {
	if n, ok := v.(lua.LNumber); ok && o != nil {
		*address(&v) = new(float64(n))
		o.Value, _ = state.Number(float64(n))
		t.known[identity(v)] = o
	} else if table, ok := v.(*lua.LTable); ok {
		if other, twice := t.known[table]; twice && other != o {
			o = nil
		}
		t.known[table] = o
	}
	return v
}

// of returns the origin of a number, which is the script itself if no other is known. Anything else may have none.
func (t *Trace) of(v lua.LValue) *Origin {
	if n, ok := v.(lua.LNumber); ok && t.known[identity(v)] == nil {
		value, _ := state.Number(float64(n))
		return &Origin{Value: value, Place: t.in.Where()}
	}
	return t.known[identity(v)]
}

// traced returns the origins that are known of some values.
func (t *Trace) traced(values ...lua.LValue) (origins []*Origin) {
	for _, v := range values {
		if o := t.known[identity(v)]; o != nil {
			origins = append(origins, o)
		}
	}
	return origins
}

func (t *Trace) log() []vm.Act {
	if t.game == nil {
		return nil
	}
	return t.game.Log
}

func (t *Trace) who(p state.Piece) vm.Identity {
	if p == state.Game {
		return vm.Identity{}
	}
	return t.game.Identify(p).(vm.Identity)
}

// work does what a script has asked of Go, and notes where the results came from.
func (t *Trace) work(name string, do lua.LGFunction) int {
	L := t.in.box.L
	if t.in.answering {
		return do(L)
	}
	args, from := make([]lua.LValue, L.GetTop()), len(t.log())
	for i := range args {
		args[i] = L.Get(i + 1)
	}
	t.uses = nil
	count := do(L)
	acts := slices.Clone(t.log()[from:])
	t.noteActs(name, args, acts)
	for i := -count; i < 0; i++ {
		if v := L.Get(i); name == sandbox.Read && i == -1 {
			L.Replace(i, t.noteRead(args[0], L.Get(-2), v))
		} else if name != sandbox.Read && identity(v) != nil {
			L.Replace(i, t.noteResult(name, args, acts, v))
		}
	}
	return count
}

func (t *Trace) noteActs(name string, args []lua.LValue, acts []vm.Act) {
	for _, act := range acts {
		if act.Kind == vm.Said && len(args) > 1 {
			t.Said[act.Index] = t.numbers(act.Values, args[1], nil, "")
		} else if act.Kind == vm.Changed && name != sandbox.Write { // as by spawn
			maps.DeleteFunc(t.fields, func(h held, _ *Origin) bool { return h.who == act.Who.Piece })
		}
	}
	if p, ok := pieceIn(args); ok && name == sandbox.Write {
		field := sandbox.Text(args[1])
		value, _ := t.game.State().Read(p, field)
		t.fields[held{p, field}] = &Origin{Sort: Field, Name: field, Value: value, Who: t.who(p), Place: t.in.Where(), Terms: t.traced(args[2])}
	}
}

func pieceIn(args []lua.LValue) (p state.Piece, ok bool) {
	if len(args) > 0 {
		if data, isData := args[0].(*lua.LUserData); isData {
			p, ok = data.Value.(state.Piece)
		}
	}
	return p, ok
}

// numbers returns the origins of the whole numbers in a value, as Lua has it at a key of some whole.
func (t *Trace) numbers(value state.Value, v lua.LValue, whole *Origin, key string) (all []*Origin) {
	o := t.known[identity(v)]
	if o == nil && whole != nil {
		o = part(whole, key, value)
	}
	entry := func(key lua.LValue) lua.LValue {
		if table, ok := v.(*lua.LTable); ok {
			return t.in.box.Filled(table).RawGet(key)
		}
		return lua.LNil
	}
	switch value := value.(type) {
	case int:
		return []*Origin{cmp.Or(o, &Origin{Value: value, Place: t.in.Where()})}
	case state.List:
		for i, item := range value {
			all = append(all, t.numbers(item, entry(lua.LNumber(i+1)), o, strconv.Itoa(i+1))...)
		}
	case *state.Record:
		for key, item := range value.All {
			all = append(all, t.numbers(item, entry(lua.LString(key)), o, key)...)
		}
	}
	return all
}

// part returns what a whole has at a key. Of a sum of modifiers, that is one of its terms.
func part(whole *Origin, key string, value state.Value) *Origin {
	if i := slices.IndexFunc(whole.Terms, func(term *Origin) bool { return term.Name == whole.Name+"."+key }); i >= 0 {
		return new(*whole.Terms[i])
	}
	return &Origin{Sort: Named, Name: key, Value: value, Terms: []*Origin{whole}}
}

func (t *Trace) noteRead(object, key, v lua.LValue) lua.LValue {
	if identity(v) == nil {
		return v
	} else if p, ok := pieceIn([]lua.LValue{object}); ok {
		value, _ := t.game.State().Read(p, sandbox.Text(key))
		return t.mark(v, t.field(p, sandbox.Text(key), value))
	}
	table, _ := object.(*lua.LTable)
	ways := t.traced(object, key)
	switch {
	case t.uses != nil:
		return t.mark(v, t.rule(t.uses[0], ways))
	case t.in.records[table] == nil && t.known[identity(v)] != nil: // the script has put it there
		return v
	case t.known[table] != nil:
		o := part(ways[0], sandbox.Text(key), nil)
		o.Terms = slices.Concat(o.Terms, ways[1:])
		return t.mark(v, o)
	case ways != nil:
		return t.mark(v, &Origin{Sort: Named, Name: sandbox.Text(key), Terms: ways})
	}
	return t.mark(v, nil)
}

func (t *Trace) field(p state.Piece, name string, value state.Value) *Origin {
	if o := t.fields[held{p, name}]; o != nil && state.Equal(o.Value, value) {
		return o
	}
	return &Origin{Sort: Field, Name: name, Value: value, Who: t.who(p)}
}

// noteResult takes the result of an operator or a call: a die, a row, a formula, or something that it has only handed on.
func (t *Trace) noteResult(name string, args []lua.LValue, acts []vm.Act, v lua.LValue) lua.LValue {
	var o *Origin
	if i := slices.IndexFunc(acts, func(act vm.Act) bool { return act.Kind == vm.Rolled || act.Kind == vm.Drew || act.Kind == vm.Answered }); i >= 0 {
		o = &Origin{Sort: Input, Name: acts[i].Label, Value: acts[i].Value, Who: acts[i].Who, Act: &acts[i], Place: t.in.Where()}
	}
	switch {
	case o != nil && (o.Act.Kind != vm.Rolled || t.uses == nil): // the uses of a question are its bot's
		return t.mark(v, o)
	case o != nil:
		return t.mark(v, t.rule(t.uses[0], []*Origin{o}))
	case t.uses != nil:
		return t.mark(v, t.rule(t.uses[0], t.given(args)))
	case v.Type() != lua.LTNumber || t.known[identity(v)] != nil:
		return v
	}
	o = &Origin{Sort: Worked, Name: name, Place: t.in.Where()}
	for _, arg := range args {
		if arg.Type() == lua.LTNumber && name != sandbox.Count {
			o.Terms = append(o.Terms, t.of(arg))
		}
	}
	return t.mark(v, o)
}

// given returns the numbers that a formula or a table was handed.
func (t *Trace) given(args []lua.LValue) (terms []*Origin) {
	for _, arg := range args {
		if arg.Type() == lua.LTNumber {
			terms = append(terms, t.of(arg))
		} else if table, ok := arg.(*lua.LTable); ok && t.in.records[table] == nil {
			for key, v := t.in.box.Filled(table).Next(lua.LNil); key != lua.LNil; key, v = table.Next(key) {
				if o := t.known[identity(v)]; o != nil && v.Type() == lua.LTNumber {
					terms = append(terms, &Origin{Sort: Named, Name: sandbox.Text(key), Value: o.Value, Terms: []*Origin{o}})
				}
			}
		}
	}
	return terms
}

// rule returns the origin of a use, with some terms that stand in for its own of those names.
func (t *Trace) rule(use state.Use, terms []*Origin) *Origin {
	if use.Text == "" && use.Terms == nil && !strings.HasPrefix(use.Name, "modifiers.") && (use.Who != state.Game || strings.HasPrefix(use.Name, "game.")) {
		o := *t.field(use.Who, use.Name[strings.LastIndex(use.Name, ".")+1:], use.Value)
		o.Place = cmp.Or(o.Place, use.Place)
		return &o
	}
	o := &Origin{Sort: Rule, Name: use.Name, Value: use.Value, Who: t.who(use.Who), Text: use.Text, Place: use.Place, Terms: terms}
	for _, term := range use.Terms {
		if !slices.ContainsFunc(terms, func(given *Origin) bool { return given.Sort == Named && given.Name == term.Name }) {
			o.Terms = append(o.Terms, t.rule(term, nil))
		}
	}
	return o
}
