package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Fold gives the sealed functions code of their own, in which `rule.attack` and `tables.dice.test` are loads of constants.
// Each instruction is swapped for one, so a script takes as many steps as before. Go must change no global or sealed table afterwards.
func (b *Box) Fold() {
	done := map[*lua.FunctionProto]*lua.FunctionProto{}
	for _, fn := range b.functions {
		fn.Proto = b.folded(fn.Proto, done)
	}
	b.functions = nil
}

func (b *Box) folded(shared *lua.FunctionProto, done map[*lua.FunctionProto]*lua.FunctionProto) *lua.FunctionProto {
	if done[shared] != nil {
		return done[shared]
	}
	own := *shared
	own.Code, own.Constants, own.FunctionPrototypes = slices.Clone(own.Code), slices.Clip(own.Constants), slices.Clone(own.FunctionPrototypes)
	landings := landings(own.Code)
	var loaded *lua.LTable // by the instruction before
	for pc, code := range own.Code {
		value := lua.LNil
		switch op := int(code >> opcodeShift); {
		case op == lua.OP_GETGLOBAL:
			value = b.L.G.Global.RawGet(own.Constants[code&constantMask])
		case op == lua.OP_GETTABLE && loaded != nil && !landings[pc] && code&isConstantKey != 0 && code&tableMask == own.Code[pc-1]&registerMask>>registerShift:
			value = loaded.RawGet(own.Constants[code&keyMask>>keyShift])
		}
		if loaded, _ = value.(*lua.LTable); value != lua.LNil {
			loadConstant(&own, pc, value)
		}
	}
	own.Constants = append(own.Constants, shared.Constants[len(shared.Constants)-1]) // for frameAt
	for i, inner := range own.FunctionPrototypes {
		own.FunctionPrototypes[i] = b.folded(inner, done)
	}
	done[shared] = &own
	return &own
}

// landings marks each instruction that a jump leads to.
func landings(code []uint32) []bool {
	marks := make([]bool, len(code)+1)
	for pc, c := range code {
		if op := int(c >> opcodeShift); op == lua.OP_JMP || op == lua.OP_FORLOOP || op == lua.OP_FORPREP {
			marks[pc+1+int(c&constantMask)-jumpBias] = true
		}
	}
	return marks
}
