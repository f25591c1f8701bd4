package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm/rules/arith"
)

// The builtins that the rewriter calls in place of operators.
var (
	divide = arithmetic((*Box).quotient)
	power  = arithmetic((*Box).raise)
	modulo = arithmetic(func(b *Box, x, y float64) float64 {
		b.checkDivisor(y)
		return arith.Modulo(x, y)
	})

	join = builtin(func(b *Box) int {
		parts, length := make([]string, 0, 8), 0
		for i := range b.L.GetTop() {
			part, ok := b.asText(b.L.Get(i + 1))
			if !ok {
				b.failf("%s", b.blame(i, b.L.Get(i+1).Type(), "joined with `..`"))
			}
			parts, length = append(parts, part), length+len(part)
		}
		b.allocateText(length)
		return b.give(lua.LString(strings.Join(parts, "")))
	})

	// spread passes on the values of `...`.
	spread = builtin(func(b *Box) int {
		b.allocateValues(b.L.GetTop())
		return b.L.GetTop()
	})

	// made passes on a new table or closure, given with its size.
	made = builtin(func(b *Box) int {
		b.Allocate(int(b.L.Get(2).(lua.LNumber)))
		return b.give(b.noteMade(b.L.Get(1)))
	})
)

func (b *Box) noteMade(value lua.LValue) lua.LValue {
	if b.loading {
		b.loaded = append(b.loaded, value)
	}
	return value
}

// Watching gives back the instructions that it adds, so that it can't break a script's budget.
var (
	watchLine = builtin(func(b *Box) int {
		b.meter.steps -= 2
		if b.OnLine != nil {
			b.OnLine(b.Where())
		}
		return 0
	})

	watchIndex = builtin(func(b *Box) int {
		b.meter.steps -= 3
		object, key := b.L.Get(1), b.L.Get(2)
		if t, ok := object.(*lua.LTable); ok {
			b.noteRead(t, key)
		}
		return b.give(b.L.GetTable(object, key))
	})
)

func (b *Box) noteRead(t *lua.LTable, key lua.LValue) {
	if b.OnIndex != nil {
		b.OnIndex(t, key)
	}
}

// textOperators replace gopher-lua's arithmetic on strings, which reads "010" as 8.
var textOperators = library{
	{"__add", arithmetic(func(_ *Box, x, y float64) float64 { return x + y })},
	{"__sub", arithmetic(func(_ *Box, x, y float64) float64 { return x - y })},
	{"__mul", arithmetic(func(_ *Box, x, y float64) float64 { return x * y })},
	{"__div", divide},
	{"__unm", negate},
}

var negate = builtin(func(b *Box) int { return b.give(number(-b.operand(0))) })

// nilOperators only fail, where gopher-lua's own error would not tell that the value was nil.
var nilOperators = library{
	{"__unm", negate},
	{"__len", builtin(func(b *Box) int {
		b.failf("%s", b.blame(0, lua.LTNil, "counted with `#`"))
		return 0
	})},
	{"__call", builtin(func(b *Box) int {
		b.failf("%s", b.notCallable(true))
		return 0
	})},
}

func arithmetic(operate func(b *Box, x, y float64) float64) *lua.LFunction {
	return builtin(func(b *Box) int { return b.give(number(operate(b, b.operand(0), b.operand(1)))) })
}

func (b *Box) operand(i int) float64 {
	value := b.L.Get(i + 1)
	n, ok := b.asNumber(value)
	if !ok {
		b.failf("%s", b.blame(i, value.Type(), inArithmetic))
	}
	return n
}

func (b *Box) quotient(x, y float64) float64 {
	b.checkDivisor(y)
	return x / y
}

func (b *Box) checkDivisor(y float64) {
	if y == 0 {
		b.failf("%v", arith.ErrDivision)
	}
}

func (b *Box) raise(x, y float64) float64 {
	result, steps, err := arith.Power(x, y)
	if err != nil {
		b.failf("%v", err)
	}
	b.Charge(steps)
	return result
}
