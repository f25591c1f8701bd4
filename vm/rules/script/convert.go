package script

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm/hex"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/state"
)

// Limits on a value that leaves Lua for a field, an event, a question or a formula.
const (
	MaxValueDepth = 8
	MaxValueSize  = 20_000 // items, counting each 16 bytes of text as one
)

// What converting one item costs, counted in instructions.
const stepsPerItem = 4

// Why a table that a script was handed cannot be changed.
const (
	isRuleData = "tables and options are read-only; keep what changes under [state] in ruleset.toml"
	isStored   = "a list from the state is read-only; copy it with { unpack(list) }, change the copy, and store that in the field"
)

// toLua converts a value. With a reason, the tables in it are read-only.
func (in *Interpreter) toLua(value state.Value, readOnly string) lua.LValue {
	switch v := value.(type) {
	case bool:
		return lua.LBool(v)
	case int:
		return wholeToLua(v)
	case float64:
		return lua.LNumber(v)
	case string:
		return in.texts.of(v).lua
	case state.Piece:
		for p := len(in.pieces); p <= int(v); p++ {
			in.pieces = append(in.pieces, &lua.LUserData{Value: state.Piece(p), Metatable: in.pieceMeta})
		}
		return in.pieces[v]
	case hex.Hex:
		return in.hexToLua(v)
	case state.List:
		if readOnly == isRuleData { // which is kept from call to call
			return in.listToLua(in.box.L.CreateTable(len(v), 0), v, readOnly)
		}
		return in.listToLua(in.box.List(len(v), originOf(value)), v, readOnly)
	case *state.Record:
		return in.recordToLua(v, readOnly)
	}
	return lua.LNil
}

// hexToLua has one object for each hex, so that == and table keys work.
func (in *Interpreter) hexToLua(h hex.Hex) lua.LValue {
	near := &in.nearHexes[uint(32*h.Q+h.R)%uint(len(in.nearHexes))]
	if *near == nil || (*near).Value.(hex.Hex) != h {
		if in.hexes[h] == nil {
			in.hexes[h] = &lua.LUserData{Value: h, Metatable: in.hexMeta}
		}
		*near = in.hexes[h]
	}
	return *near
}

func (in *Interpreter) listToLua(t *lua.LTable, list state.List, readOnly string) *lua.LTable {
	in.box.Charge(stepsPerItem * len(list))
	for i, item := range list {
		t.RawSetInt(i+1, in.toLua(item, readOnly))
	}
	return in.frozen(t, readOnly)
}

// originOf spares a flat list from being converted back, if a script only passes it on.
func originOf(list state.Value) (origin sandbox.Origin) {
	for _, item := range list.(state.List) {
		switch item := item.(type) {
		case nil, state.List, *state.Record:
			return sandbox.Origin{}
		case string:
			origin.Size += len(item) / state.BytesPerItem
		}
		origin.Value, origin.Size = list, origin.Size+1
	}
	return origin
}

// texts holds recent ones as values of both sorts, since making either allocates.
type texts [256]text

type text struct {
	lua   lua.LValue
	state state.Value
}

func (t *texts) of(s string) *text {
	recent := &t[state.Glance(s)]
	if held, ok := recent.state.(string); !ok || held != s {
		*recent = text{lua.LString(s), s}
	}
	return recent
}

// Making a number into a Lua value allocates, so those that dice and fields mostly hold are made once.
const leastReady = -32

var readyNumbers = func() (numbers [256]lua.LValue) {
	for i := range numbers {
		numbers[i] = lua.LNumber(leastReady + i)
	}
	return numbers
}()

func wholeToLua(n int) lua.LValue {
	if i := n - leastReady; 0 <= i && i < len(readyNumbers) {
		return readyNumbers[i]
	}
	return lua.LNumber(n)
}

func (in *Interpreter) recordToLua(record *state.Record, readOnly string) *lua.LTable {
	if t := in.tables[record]; t != nil {
		return t
	}
	if readOnly == "" && state.PathOf(record) == "" {
		in.box.Charge(stepsPerItem * len(record.Names()))
		return in.box.Record(record.Names(), func(i int) lua.LValue { return in.toLua(record.Values[i], "") })
	}
	t := in.box.L.CreateTable(0, len(record.Names()))
	if record != nil && record.Path != "" {
		readOnly = isRuleData
		in.tables[record], in.records[t] = t, record
	} else {
		in.box.Charge(stepsPerItem * len(record.Names()))
	}
	for key, item := range record.All {
		t.RawSetString(key, in.toLua(item, readOnly))
	}
	return in.frozen(t, readOnly)
}

func (in *Interpreter) frozen(t *lua.LTable, why string) *lua.LTable {
	if why != "" {
		in.box.Freeze(t, why)
	}
	return t
}

func (in *Interpreter) fromLua(v lua.LValue) (state.Value, error) {
	reader := valueReader{in, MaxValueSize}
	return reader.read(v, 0)
}

// value converts a Lua value, or stops the script.
func (in *Interpreter) value(v lua.LValue) state.Value {
	reader := valueReader{in, MaxValueSize}
	value, err := reader.read(v, 0)
	in.must(err)
	in.box.Charge(stepsPerItem * (MaxValueSize - reader.room))
	return value
}

// skipRecord charges for a record as if it were converted, and reports true, if it is plain that it could be.
func (in *Interpreter) skipRecord(v lua.LValue) bool {
	t, _ := v.(*lua.LTable)
	keys, values, _ := in.box.Fields(t)
	if keys == nil || slices.ContainsFunc(values, needsReading) {
		return false
	}
	in.box.Charge(stepsPerItem * (1 + len(values)))
	return true
}

func needsReading(v lua.LValue) bool {
	switch v := v.(type) {
	case lua.LBool, *sandbox.Vague:
		return false
	case lua.LNumber:
		return !(-state.MaxNumber <= v && v <= state.MaxNumber)
	case lua.LString:
		return len(v) >= 16
	case *lua.LUserData:
		return v.Value == nil
	}
	return true
}

type valueReader struct {
	*Interpreter
	room int
}

func (r *valueReader) read(v lua.LValue, depth int) (state.Value, error) {
	if text, ok := v.(lua.LString); ok {
		r.room -= len(text) / state.BytesPerItem
	}
	if r.room--; r.room < 0 || depth > MaxValueDepth {
		return nil, errors.New("this value is too large or too deeply nested to keep or pass on; use a smaller one")
	}
	switch v := sandbox.Settled(v).(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool:
		return bool(v), nil
	case lua.LNumber:
		return state.Number(float64(v))
	case lua.LString:
		return r.texts.of(string(v)).state, nil
	case *lua.LUserData:
		if v.Value != nil {
			return v.Value, nil
		}
	case *lua.LTable:
		if keys, values, origin := r.box.Fields(v); keys != nil {
			return r.fields(keys, values, depth+1)
		} else if origin.Value != nil && origin.Size <= r.room && depth < MaxValueDepth {
			r.room -= origin.Size
			return origin.Value, nil
		}
		if record := r.records[v]; record != nil {
			r.room -= record.Weight()
			return record, nil
		}
		return r.table(v, depth+1)
	}
	return nil, fmt.Errorf("a %s cannot be kept or passed on; did you mean to call it, with ( )?", v.Type())
}

func (r *valueReader) fields(keys []string, values []lua.LValue, depth int) (_ state.Value, err error) {
	record := &state.Record{Keys: keys, Values: make([]state.Value, len(values))}
	for i, item := range values {
		if record.Values[i], err = r.read(item, depth); err != nil {
			return nil, err
		}
	}
	return record, nil
}

// table reads a list, or else a record.
func (r *valueReader) table(t *lua.LTable, depth int) (state.Value, error) {
	list, record := make(state.List, 0, min(t.Len(), MaxValueSize)), (*state.Record)(nil)
	last := lua.LNil
	for item := t.RawGetInt(1); item != lua.LNil; item = t.RawGetInt(len(list) + 1) {
		v, err := r.read(item, depth)
		if err != nil {
			return nil, err
		}
		list, last = append(list, v), wholeToLua(len(list)+1)
	}
	for key, item := t.Next(last); key != lua.LNil; key, item = t.Next(key) {
		v, err := r.read(item, depth)
		if err != nil {
			return nil, err
		}
		name, ok := keyName(key)
		if !ok || len(list) > 0 {
			return nil, errors.New("this table must be a list with no gaps, or have a name for every value")
		}
		if r.room -= len(name) / state.BytesPerItem; record == nil {
			record = new(state.Record)
		}
		record.Add(name, v)
	}
	if record != nil {
		return record, nil
	}
	return list, nil
}

func keyName(key lua.LValue) (string, bool) {
	if data, ok := key.(*lua.LUserData); ok {
		h, ok := data.Value.(hex.Hex)
		return h.String(), ok
	}
	name, ok := key.(lua.LString)
	return string(name), ok
}

// The rest read argument n of a call to the named function.

func (in *Interpreter) wrong(call string, n int, wanted string) {
	in.failf("argument %d of %s must be %s, not %s", n, call, wanted, state.Describe(in.value(in.box.L.Get(n))))
}

func (in *Interpreter) pieceArg(call string, n int) state.Piece {
	if data, ok := in.box.L.Get(n).(*lua.LUserData); ok {
		if p, ok := data.Value.(state.Piece); ok {
			return p
		}
	}
	in.wrong(call, n, "an entrant, another piece or game")
	return state.Game
}

func (in *Interpreter) textArg(call string, n int) string {
	text, ok := in.box.L.Get(n).(lua.LString)
	if !ok || text == "" || len(text) > maxLabel {
		in.wrong(call, n, "a short name in quotes")
	}
	return string(text)
}

const maxLabel = 200

func (in *Interpreter) listArg(call string, n int) state.List {
	list, ok := in.value(in.box.L.Get(n)).(state.List)
	if !ok {
		in.wrong(call, n, `a list, such as { "a", "b" }`)
	}
	return list
}

// recordArg returns nil for an argument that is left out or empty.
func (in *Interpreter) recordArg(call string, n int) *state.Record {
	v := in.value(in.box.L.Get(n))
	record, ok := v.(*state.Record)
	if list, isList := v.(state.List); !ok && v != nil && (!isList || len(list) > 0) {
		in.wrong(call, n, "a table of named values, such as { who = me }")
	}
	return record
}
