package script

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/rules/script/sandbox"
	"lanista/vm/state"
)

// A VagueWorld can make a roll without looking at it, and then tell only as much of it as the hook's next step depends on.
type VagueWorld interface {
	vm.World
	// Hide makes a roll, and returns its number.
	Hide(expr *dice.Expr) (roll int, err error)
	Test(dice.Sum, dice.Test) (int, error)
}

// AllData stands for the name of every table and option.
const AllData = ""

// A VagueInterpreter runs hooks in a VagueWorld. A run that succeeds does what a plain Interpreter's would, on every way
// that the dice can fall which passes the same tests. One that fails says nothing: the rules may have no fault.
type VagueInterpreter struct {
	*Interpreter
	void bool
}

var errVoid = errors.New("this hook must see its dice")

// VagueInterpreter loads the scripts into a fresh sandbox. It tells note the name of each table and option that they
// read, so that what a hook does depends on no other, nor on the entrants' names.
func (p *Program) VagueInterpreter(note func(name string)) (*VagueInterpreter, error) {
	chunks, err := p.vague()
	if err != nil {
		return nil, err
	}
	in := &VagueInterpreter{Interpreter: p.unloaded()}
	in.note = note
	in.box.L.SetGlobal("roll$1", in.function(in.hide))
	in.box.L.SetGlobal(sandbox.NoteGlobal, in.function(func(L *lua.LState) lua.LValue {
		name, _ := L.Get(1).(lua.LString) // or else AllData
		note(string(name))
		return L.Get(1)
	}))
	in.pieceMeta.RawSetString("__tostring", in.procedure(func(*lua.LState) { in.must(errVoid) }))
	return in, in.load(chunks)
}

// Hook runs a hook against a VagueWorld.
func (in *VagueInterpreter) Hook(world vm.World, name string, args state.List) error {
	in.void = false
	err := in.Interpreter.Hook(world, name, args)
	if err == nil && in.void {
		return errVoid
	}
	return err
}

func (in *VagueInterpreter) hide(L *lua.LState) lua.LValue {
	_, _, expr := in.pieceArg("roll", 1), in.textArg("roll", 2), in.diceArg(L, 3)
	in.must(in.bill(stepsPerCall + stepsPerFace*expr.Effort()))
	roll, err := in.live().(VagueWorld).Hide(expr)
	in.must(err)
	return &sandbox.Vague{Sum: dice.Sum{Terms: []dice.Term{{Roll: roll, Times: 1}}}, Judge: in}
}

// Test asks the world about a sum.
func (in *VagueInterpreter) Test(sum dice.Sum, test dice.Test) int {
	n, err := in.live().(VagueWorld).Test(sum, test)
	in.must(err)
	return n
}

// Void makes the run in hand fail.
func (in *VagueInterpreter) Void() { in.void = true }
