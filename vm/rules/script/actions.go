package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// MaxSeveral bounds the list that a question takes several from.
const MaxSeveral = 500

// Dice that a hook builds from numbers could otherwise fill the cache without end.
const (
	mostDiceKept  = 4096
	mostFacesKept = 1_000_000
)

func (in *Interpreter) installActions() {
	L := in.box.L
	L.SetGlobal("roll", L.NewFunction(func(L *lua.LState) int { return in.roll(L, true) }))
	L.SetGlobal("roll$1", L.NewFunction(func(L *lua.LState) int { return in.roll(L, false) }))
	L.SetGlobal("roll_on", in.function(in.rollOn))
	L.SetGlobal("lookup", in.function(in.lookup))
	L.SetGlobal("lot", in.function(in.lot))
	L.SetGlobal("ask", in.function(func(L *lua.LState) lua.LValue { return in.ask(L, "ask") }))
	L.SetGlobal("choose", in.function(func(L *lua.LState) lua.LValue { return in.ask(L, "choose") }))
	L.SetGlobal("say", in.procedure(in.say))
	L.SetGlobal("win", in.procedure(in.win))
	L.SetGlobal("draw", in.procedure(func(*lua.LState) { in.must(in.access().End(nil)) }))
	L.SetGlobal("spawn", in.function(in.spawn))
	L.SetGlobal("foes", in.function(func(*lua.LState) lua.LValue {
		in.must(in.bill(0))
		return in.toLua(in.access().Foes(in.pieceArg("foes", 1)), "")
	}))
}

func (in *Interpreter) roll(L *lua.LState, wantFaces bool) int {
	total, faces := in.throw(in.pieceArg("roll", 1), in.textArg("roll", 2), in.diceArg(L, 3), wantFaces)
	if L.Push(wholeToLua(total)); !wantFaces {
		return 1
	}
	in.box.Charge(len(faces))
	list := in.box.List(len(faces), sandbox.Origin{})
	for _, face := range faces {
		list.Append(wholeToLua(face))
	}
	L.Push(list)
	return 2
}

func (in *Interpreter) throw(who state.Piece, label string, expr *dice.Expr, wantFaces bool) (int, []int) {
	in.must(in.bill(stepsPerCall + stepsPerFace*expr.Effort()))
	total, faces, err := in.live().Roll(who, label, expr, wantFaces)
	in.must(err)
	return total, faces
}

func (in *Interpreter) diceArg(L *lua.LState, n int) *dice.Expr {
	if kind := L.Get(n).Type(); kind != lua.LTString && kind != lua.LTNumber {
		in.wrong("roll", n, `dice in quotes, as in roll(me, "attack", "2d6")`)
	}
	text := sandbox.Text(L.Get(n))
	if expr := in.dice[text]; expr != nil {
		return expr
	}
	expr, err := dice.Parse(text)
	in.must(err)
	in.must(in.bill(stepsPerByte*len(text) + expr.Listed()))
	if in.listed += expr.Listed(); len(in.dice) < mostDiceKept && in.listed < mostFacesKept {
		in.dice[text] = expr
	}
	return expr
}

// rangesArg takes a ranges table by name, or as tables.NAME.
func (in *Interpreter) rangesArg(call string, n int) (name string) {
	if t, ok := in.box.L.Get(n).(*lua.LTable); ok && in.records[t] != nil {
		name = strings.TrimPrefix(in.records[t].Path, "ranges.")
	} else {
		name = in.textArg(call, n)
	}
	if in.note != nil {
		in.note(name)
	}
	return name
}

func (in *Interpreter) rollOn(*lua.LState) lua.LValue {
	who, name := in.pieceArg("roll_on", 1), in.rangesArg("roll_on", 2)
	ranges, err := findRanges(in.Ranges, name)
	if in.must(err); ranges.Roll == nil {
		in.failf(`ranges.%s has no dice of its own; give it a line such as roll = "d6", or use lookup`, name)
	}
	total, _ := in.throw(who, name, ranges.Roll, false)
	return in.row(name, total)
}

func (in *Interpreter) lookup(L *lua.LState) lua.LValue {
	n, ok := in.value(L.Get(2)).(int)
	if !ok {
		in.wrong("lookup", 2, "a whole number")
	}
	return in.row(in.rangesArg("lookup", 1), n)
}

func (in *Interpreter) row(name string, n int) lua.LValue {
	ranges, err := findRanges(in.Ranges, name)
	in.must(err)
	row, err := ranges.Find(n)
	if in.must(err); in.watch != nil {
		in.watch.Use(useOf(name, row))
	}
	return in.toLua(row.Value, isRuleData)
}

func findRanges(all map[string]*toml.Ranges, name string) (*toml.Ranges, error) {
	if all[name] == nil {
		return nil, fmt.Errorf("there is no ranges table %q; %s", name, fault.Hint(name, slices.Sorted(maps.Keys(all))))
	}
	return all[name], nil
}

// Lookup returns the value of the row that covers n, and says which row that was.
func Lookup(all map[string]*toml.Ranges, name string, n int) (state.Value, state.Use, error) {
	ranges, err := findRanges(all, name)
	if err != nil {
		return nil, state.Use{}, err
	}
	row, err := ranges.Find(n)
	if err != nil {
		return nil, state.Use{}, err
	}
	return row.Value, useOf(name, row), nil
}

func useOf(ranges string, row *toml.Row) state.Use {
	return state.Use{Name: "ranges." + ranges + "." + row.Key, Value: row.Value, Place: row.Place}
}

func (in *Interpreter) lot(L *lua.LState) lua.LValue {
	who, label, items := in.pieceArg("lot", 1), in.textArg("lot", 2), in.listArg("lot", 3)
	weights := slices.Repeat([]float64{1}, len(items))
	if L.Get(4) != lua.LNil {
		given := in.listArg("lot", 4)
		if len(given) != len(items) {
			in.failf("lot has %d items and %d weights; give one weight for each", len(items), len(given))
		}
		for i, v := range given {
			var ok bool
			if weights[i], ok = state.Float(v); !ok || weights[i] < 0 {
				in.failf("a weight of a lot must be a number of 0 or more, not %s", state.Describe(v))
			}
		}
	}
	if len(items) == 0 || slices.Max(weights) == 0 {
		in.failf("lot %q has nothing to pick; test for that before drawing", label)
	}
	i, err := in.live().Lot(who, label, items, weights)
	in.must(err)
	return L.Get(3).(*lua.LTable).RawGetInt(i + 1)
}

// ask serves choose too, which takes a lone choice without asking.
func (in *Interpreter) ask(L *lua.LState, call string) lua.LValue {
	q := &vm.Question{Who: in.pieceArg(call, 1), Name: in.textArg(call, 2), Values: in.recordArg(call, 4)}
	in.must(offer(q, in.value(L.Get(3))))
	if q.Several != nil {
		in.must(in.bill(len(q.Several.From) * q.Several.Most))
	}
	answer := 0
	if call == "ask" || q.Count() > 1 {
		var err error
		answer, err = in.live().Ask(q)
		in.must(err)
	}
	if q.Choices != nil {
		return L.Get(3).(*lua.LTable).RawGetInt(answer + 1)
	} else if q.Several != nil {
		from, taken := in.box.Filled(L.Get(3).(*lua.LTable)).RawGetString("from").(*lua.LTable), L.NewTable()
		for _, at := range q.Several.Positions(answer) {
			taken.Append(from.RawGetInt(at + 1))
		}
		return taken
	}
	return in.toLua(q.Choice(answer), "")
}

func offer(q *vm.Question, choices state.Value) error {
	span, _ := choices.(*state.Record)
	if span.Index("from") >= 0 {
		return offerSeveral(q, span)
	}
	low, hasLow := span.Get("min").(int)
	high, hasHigh := span.Get("max").(int)
	list, isList := choices.(state.List)
	if !isList && (!hasLow || !hasHigh) {
		return fmt.Errorf("the choices of ask must be a list, or whole numbers as in { min = 0, max = 5 }, not %s", state.Describe(choices))
	}
	q.Choices, q.Min, q.Max = list, low, high
	if q.Count() < 1 || q.Count() > vm.MaxAnswers {
		return fmt.Errorf("the question %q has %d answers; ask it only when there are 1 to %d", q.Name, max(q.Count(), 0), vm.MaxAnswers)
	}
	return nil
}

func offerSeveral(q *vm.Question, span *state.Record) error {
	from, isList := span.Get("from").(state.List)
	bounds := map[string]int{"min": 0, "max": len(from)}
	for key, v := range span.All {
		_, known := bounds[key]
		if n, whole := v.(int); known && whole {
			bounds[key] = n
		} else if key != "from" || !isList {
			return fmt.Errorf("the question %q cannot have %s = %s; ask for several as in { from = list, min = 1, max = 2 }", q.Name, key, state.Describe(v))
		}
	}
	if len(from) > MaxSeveral {
		return fmt.Errorf("the question %q takes several from %d; offer at most %d", q.Name, len(from), MaxSeveral)
	}
	q.Several = vm.NewSeveral(from, bounds["min"], bounds["max"])
	if q.Max = q.Several.Count() - 1; q.Max < 0 {
		return fmt.Errorf("the question %q wants %d to %d from a list of %d; lower min, or test for that before asking", q.Name, bounds["min"], bounds["max"], len(from))
	} else if q.Max >= vm.MaxAnswers {
		return fmt.Errorf("the question %q has over %d answers; lower max, or ask for a few at a time", q.Name, vm.MaxAnswers)
	}
	return nil
}

func (in *Interpreter) say(L *lua.LState) {
	var audience state.List
	if L.GetTop() >= 3 { // even a nil audience is private: a slip must not publish a secret
		audience = append(state.List{}, in.piecesFrom("say", 3)...)
	}
	world, message := in.live(), in.textArg("say", 1)
	var values *state.Record
	if _, deaf := world.(Deaf); !deaf || !in.skipRecord(L.Get(2)) {
		values = in.recordArg("say", 2)
	}
	in.must(in.bill(stepsPerCall + len(audience)*world.Layout().Pieces()/8))
	in.must(world.Say(message, values, audience))
}

// piecesFrom reads the arguments from n on, each a piece, a list of pieces or nil.
func (in *Interpreter) piecesFrom(call string, n int) state.List {
	var pieces state.List
	for ; n <= in.box.L.GetTop(); n++ {
		v := in.value(in.box.L.Get(n))
		list, isList := v.(state.List)
		if !isList && v != nil {
			list = state.List{v}
		}
		if slices.ContainsFunc(list, func(item state.Value) bool { return state.TypeOf(item) != state.PieceType }) {
			in.wrong(call, n, "an entrant or a list of entrants")
		}
		pieces = append(pieces, list...)
	}
	return pieces
}

func (in *Interpreter) win(*lua.LState) {
	winners := in.piecesFrom("win", 1)
	if len(winners) == 0 {
		in.failf("win was given no winner; name one, or call draw()")
	}
	in.must(in.access().End(winners))
}

func (in *Interpreter) spawn(*lua.LState) lua.LValue {
	sort := in.textArg("spawn", 1)
	if !slices.Contains(in.Sorts, sort) {
		in.failf("no mode has pieces of the sort %q; %s", sort, fault.Hint(sort, in.Sorts))
	}
	in.must(in.bill(0))
	p, err := in.access().Spawn(sort, in.recordArg("spawn", 2))
	in.must(err)
	return in.toLua(p, "")
}
