// Package sandbox runs Lua that a stranger wrote, on gopher-lua: with Lua 5.1's answers, the same on
// every machine, under a budget, and with nothing kept from one call to the next.
//
// Compile rewrites a file's tree (statement.go, expression.go), both to steer round gopher-lua's
// miscompilations and to send writes and costly operators through Go (operator.go, write.go).
// A Box loads the files, is sealed, and then takes calls.
package sandbox

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm"
	"lanista/vm/fault"
)

// A Box is one interpreter, for one goroutine at a time.
type Box struct {
	// L is the running state. A Call inside a Call has a state of its own with the same globals,
	// so a Go function takes its arguments from the state that it is handed.
	L *lua.LState

	// OnLine hears of each statement before it runs, in chunks compiled with Watch.
	OnLine func(fault.Place)
	// OnIndex hears of each entry that such a chunk reads, or that pairs, ipairs or next yields.
	OnIndex func(t *lua.LTable, key lua.LValue)
	// OnWork runs each Go function for a chunk compiled with Trace, and returns what that returns.
	OnWork func(name string, do lua.LGFunction) int

	meter   meter
	states  []*lua.LState // by depth: gopher-lua detaches every upvalue of a state on an error
	depth   int           // of Calls under way
	failure error         // why the running Call is being abandoned

	loading   bool
	loaded    []lua.LValue // tables and closures made while loading
	sealed    bool
	functions []*lua.LFunction // that are sealed, until Fold
	captured  map[*lua.Upvalue]bool

	spares spares
}

// New returns a Box that holds only the safe part of Lua's library.
func New() *Box {
	b := &Box{}
	b.meter = idleMeter(b)
	b.L = b.newState()
	b.openLibrary()
	return b
}

func (b *Box) newState() *lua.LState {
	state := lua.NewState(lua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    maxCallDepth,
		RegistrySize:     256,
		RegistryGrowStep: 4096,
		RegistryMaxSize:  maxStackValues,
	})
	if b.L != nil {
		state.G, state.Env = b.L.G, b.L.Env
	}
	state.SetContext(&b.meter)
	b.states = append(b.states, state)
	return state
}

// Load runs the top level of a file. All files share one allowance of memory.
func (b *Box) Load(chunk *Chunk) error {
	b.loading = true
	_, err := b.Call(b.L.NewFunctionFromProto(chunk.proto))
	b.loading = false
	b.meter.kept = b.meter.bytes
	return err
}

// Call calls fn under a fresh budget of steps and returns its first result.
// A Go function that Lua called may Call again; time and memory count toward the outermost Call.
func (b *Box) Call(fn lua.LValue, args ...lua.LValue) (lua.LValue, error) {
	if b.depth == maxNestedCalls {
		return lua.LNil, b.Where().Errorf(tooDeep)
	}
	if b.depth == len(b.states) {
		b.newState()
	}
	outer, state := b.L, b.states[b.depth]
	left := b.meter.begin(b.depth == 0)
	b.L = state
	b.depth++

	state.Push(entry)
	state.Push(fn)
	for _, arg := range args {
		state.Push(arg)
	}
	err := state.PCall(len(args)+1, 1, nil)

	failure := b.failure
	b.L, b.failure = outer, nil
	if b.depth--; b.depth == 0 {
		b.spares.free(b.meter.bytes + b.Steps()*itemBytes)
	}
	b.meter.resume(left)
	switch {
	case err == nil:
		result := state.Get(-1)
		state.Pop(1)
		return result, nil
	case failure == nil:
		failure = b.Where().Errorf("the script could not be run")
	}
	return lua.LNil, failure
}

// entry stands between PCall and the function, to look at an error before PCall drops the frames.
var entry = builtin(func(b *Box) int {
	defer b.catch()
	b.L.Call(b.L.GetTop()-1, 1)
	return 1
})

func (b *Box) catch() {
	if b.failure != nil {
		return
	}
	if thrown := recover(); thrown != nil {
		b.failf("%s", b.explain(thrown))
	}
}

// Fail abandons the running Call, from a Go function that Lua called. It does not return.
// Unless err is Stop or has a place, Call reports it at the running line.
func (b *Box) Fail(err error) {
	if !errors.Is(err, vm.ErrStop) && !hasPlace(err) {
		err = b.culprit(0).Errorf("%s", err)
	}
	b.failure = err
	b.L.Panic = unwind
	b.L.Error(lua.LTrue, 0)
}

func (b *Box) failf(format string, args ...any) {
	b.Fail(b.culprit(0).Errorf(format, args...))
}

func hasPlace(err error) bool {
	var f *fault.Fault
	return errors.As(err, &f) && f.Place.File != ""
}

// unwind brings a traceback of its own, or PCall would spend time on making one.
func unwind(*lua.LState) {
	panic(&lua.ApiError{Object: lua.LNil, StackTrace: "none"})
}

// Where returns the line of Lua that is running, if any is.
func (b *Box) Where() fault.Place {
	return b.running(0).place()
}

// culprit returns the line to blame for an error. For one in a shared file, that is the line which called on it, if any did.
func (b *Box) culprit(up int) fault.Place {
	for above := up; b.running(above).chunk != nil; above++ {
		if f := b.running(above); !IsShared(f.chunk.name) {
			return f.place()
		}
	}
	return b.running(up).place()
}

// running finds the innermost Lua function, or the one that is `up` callers above it.
func (b *Box) running(up int) frame {
	for depth := b.depth - 1; depth >= 0; depth-- {
		state := b.states[depth]
		for level := 0; ; level++ {
			info, ok := state.GetStack(level)
			if !ok {
				break
			}
			value, _ := state.GetInfo("fl", info, nil)
			if fn, ok := value.(*lua.LFunction); ok && !fn.IsG {
				if up--; up < 0 {
					return frameAt(fn, info.CurrentLine)
				}
			}
		}
	}
	return frame{}
}

// builtin makes a Lua function that every Box can share.
func builtin(fn func(*Box) int) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: func(state *lua.LState) int {
		return fn(state.Context().(*meter).box)
	}}
}

// give returns one value from a builtin.
func (b *Box) give(value lua.LValue) int {
	b.L.Push(value)
	return 1
}
