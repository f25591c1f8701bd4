package script

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/hex"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/state"
)

// A Watch hears what the scripts do, for explanations and coverage.
type Watch struct {
	Use   func(state.Use)   // a table cell, an option or a row was used
	Line  func(fault.Place) // a statement is about to run
	Trace *Trace            // follows numbers; may be nil
}

// An Interpreter runs one Program for one goroutine. It keeps nothing of a game between calls.
type Interpreter struct {
	*Program
	box         *sandbox.Box
	watch       *Watch
	note        func(table string) // of a VagueInterpreter
	world       vm.World
	spent       int
	loading     int
	billed      int // the effort of the outermost call that has been added to the game's work
	hooks, bots *registry
	defined     []functions  // once each layer had loaded
	answering   bool         // a bot is running
	key         []byte       // of its question, in the cache
	reading     readingWorld // its world
	owed        botCost      // by an answer that was remembered
	repay       lua.LValue   // what is then called in its place

	pieces             []*lua.LUserData
	hexes              map[hex.Hex]*lua.LUserData
	nearHexes          [1024]*lua.LUserData // quicker than hexes, and has most of them
	texts              texts
	pieceMeta, hexMeta *lua.LTable
	tables             map[*state.Record]*lua.LTable // rule data, as Lua sees it
	records            map[*lua.LTable]*state.Record // and back
	dice               map[string]*dice.Expr
	listed             int // faces, in all the dice that have been parsed
	entrants           state.List
	entrantsTable      lua.LValue
}

// Interpreter loads the scripts into a fresh sandbox. watch may be nil.
func (p *Program) Interpreter(watch *Watch) (*Interpreter, error) {
	chunks, err := p.plain, error(nil)
	if watch != nil {
		if chunks, err = p.heard(watch); err != nil {
			return nil, err
		}
	}
	in := p.unloaded()
	if in.watch = watch; watch != nil {
		in.box.OnLine, in.box.OnIndex = watch.Line, in.noteCell
		watch.Trace.attach(in)
	}
	return in, in.load(chunks)
}

func (p *Program) unloaded() *Interpreter {
	in := &Interpreter{
		Program: p, box: sandbox.New(),
		hexes:  map[hex.Hex]*lua.LUserData{},
		tables: map[*state.Record]*lua.LTable{}, records: map[*lua.LTable]*state.Record{},
		dice: map[string]*dice.Expr{},
	}
	in.install()
	in.repay = in.procedure(in.pay)
	return in
}

func (in *Interpreter) load(layers [][]*sandbox.Chunk) error {
	var faults fault.List
	var replaced []lua.LValue
	for i, layer := range layers {
		in.box.L.SetGlobal("base", in.base(i))
		in.hooks.fresh, in.bots.fresh = map[string]bool{}, map[string]bool{}
		for _, chunk := range layer {
			faults.Add(in.box.Load(chunk))
			if in.loading += in.box.Steps(); in.loading > MaxLoadSteps {
				return append(faults, chunk.Start().Errorf("the scripts take over %d steps to load; do this work inside a hook", MaxLoadSteps)).Err()
			}
		}
		in.defined = append(in.defined, in.functions())
		replaced = slices.AppendSeq(replaced, maps.Values(in.defined[i][asGlobal]))
	}
	in.hooks.fresh, in.bots.fresh = nil, nil
	in.box.Seal(slices.Concat(in.hooks.all, in.bots.all, replaced)...)
	in.box.Fold()
	return faults.Err()
}

// Hook runs a hook against a world.
func (in *Interpreter) Hook(world vm.World, name string, args state.List) error {
	values := make([]lua.LValue, 0, 4)
	for _, arg := range args {
		values = append(values, in.toLua(arg, ""))
	}
	if len(in.hexes) > mostHexesKept {
		clear(in.hexes) // no script can hold one from an earlier hook
		clear(in.nearHexes[:])
	}
	_, err := in.call(world, in.hooks.functions[name], values...)
	if err == state.ErrWork { //nolint:errorlint // bare only when the hook has returned
		return in.Hooks[name].Wrap(err)
	}
	return err
}

const mostHexesKept = 4 * hex.MaxArea

func (in *Interpreter) call(world vm.World, function lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	outer := in.world
	if in.world = world; outer == nil {
		in.billed = 0
	}
	result, err := in.box.Call(function, args...)
	if spent := in.bill(stepsPerCall + len(args)); err == nil {
		err = spent
	}
	if in.world = outer; outer == nil {
		in.spent += in.box.Steps()
	}
	return result, err
}

// What things add to the game's work, beside their instructions.
const (
	stepsPerCall = 20
	stepsPerFace = 2
	stepsPerByte = 8 // of dice that are parsed
)

// bill adds what Lua has done since the last bill to the game's work, with so many steps more.
func (in *Interpreter) bill(steps int) error {
	effort := in.box.Effort()
	steps, in.billed = steps+effort-in.billed, effort
	return in.live().Layout().Work.Spend(steps)
}

// Spent returns how many instructions have been run in all.
func (in *Interpreter) Spent() int { return in.spent }

// Loading returns how many instructions it took to load the scripts.
func (in *Interpreter) Loading() int { return in.loading }

// Where returns the line of Lua that is running.
func (in *Interpreter) Where() fault.Place { return in.box.Where() }

// must stops the running Lua if err is not nil.
func (in *Interpreter) must(err error) {
	if err != nil {
		in.box.Fail(err)
	}
}

func (in *Interpreter) failf(format string, args ...any) { in.box.Fail(fmt.Errorf(format, args...)) }

// live returns the world, which there is none of while the scripts load.
func (in *Interpreter) live() vm.World {
	if in.world == nil {
		in.box.Fail(errLoading)
	}
	return in.world
}

func (in *Interpreter) access() state.Access {
	return state.Access{Layout: in.live().Layout(), Store: in.world}
}

// noteCell tells the watch of a read of rule data.
func (in *Interpreter) noteCell(t *lua.LTable, key lua.LValue) {
	record := in.records[t]
	if i := record.Index(sandbox.Text(key)); i >= 0 && i < len(record.Places) {
		if _, inner := record.Values[i].(*state.Record); !inner {
			in.watch.Use(state.Use{Name: record.Path + "." + record.Keys[i], Value: record.Values[i], Place: record.Places[i]})
		}
	}
}

// A registry is the global hook or bot: it takes functions while a layer loads, and hands them out ever after.
type registry struct {
	functions map[string]lua.LValue
	places    map[string]fault.Place
	all       []lua.LValue    // replaced ones too
	fresh     map[string]bool // defined by the layer that is loading; nil once all have loaded
}

func (in *Interpreter) newRegistry(global string) *registry {
	r := &registry{functions: map[string]lua.LValue{}, places: map[string]fault.Place{}}
	get := func(name string) lua.LValue {
		if function := r.functions[name]; function != nil {
			return function
		}
		return lua.LNil
	}
	set := func(name string, function lua.LValue) {
		switch {
		case r.fresh == nil:
			in.failf("%s.%s cannot be set during play; keep what changes under [state] in ruleset.toml", global, name)
		case r.fresh[name]:
			in.failf("%s.%s is defined twice, first at %s; rename or delete one", global, name, r.places[name])
		case function.Type() != lua.LTFunction:
			in.failf("%s.%s must be a function; write: function %[1]s.%[2]s(...)", global, name)
		}
		r.functions[name], r.places[name], r.fresh[name] = function, in.Where(), true
		r.all = append(r.all, function)
	}
	in.box.L.SetGlobal(global, in.object(get, set))
	return r
}

// object returns a Lua value whose fields are read and written by Go.
func (in *Interpreter) object(get func(string) lua.LValue, set func(string, lua.LValue)) lua.LValue {
	meta := in.box.L.CreateTable(0, 2)
	meta.RawSetString("__index", in.function(func(L *lua.LState) lua.LValue { return get(sandbox.Text(L.Get(2))) }))
	meta.RawSetString("__newindex", in.procedure(func(L *lua.LState) { set(sandbox.Text(L.Get(2)), L.Get(3)) }))
	return &lua.LUserData{Metatable: meta}
}

func (in *Interpreter) function(body func(*lua.LState) lua.LValue) *lua.LFunction {
	return in.box.L.NewFunction(func(L *lua.LState) int {
		L.Push(body(L))
		return 1
	})
}

func (in *Interpreter) procedure(body func(*lua.LState)) *lua.LFunction {
	return in.box.L.NewFunction(func(L *lua.LState) int {
		body(L)
		return 0
	})
}
