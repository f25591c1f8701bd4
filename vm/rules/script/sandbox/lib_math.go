package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// mathLibrary holds only what IEEE 754 defines to the last digit.
var mathLibrary = library{
	stock("math", "abs", oneNumber),
	stock("math", "ceil", oneNumber),
	stock("math", "floor", oneNumber),
	stock("math", "fmod", guardFmod),
	{"huge", lua.LNumber(math.Inf(1))},
	stock("math", "max", allNumbers),
	stock("math", "min", allNumbers),
	{"modf", builtin(mathModf)},
	{"pi", lua.LNumber(math.Pi)},
	stock("math", "sqrt", oneNumber),
}

func oneNumber(b *Box) { b.numberArg(1) }

func allNumbers(b *Box) {
	for i := range max(b.L.GetTop(), 1) {
		b.numberArg(i + 1)
	}
}

func guardFmod(b *Box) {
	x, y := b.numberArg(1), b.numberArg(2)
	b.checkDivisor(y)
	_, high := math.Frexp(x)
	_, low := math.Frexp(y)
	b.Charge(max(high-low, 0)) // math.Mod takes a turn for each bit between them
}

// The stock modf gives math.huge a fraction of nan.
func mathModf(b *Box) int {
	whole, fraction := math.Modf(b.numberArg(1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return b.give(number(whole)) + b.give(number(fraction))
}
