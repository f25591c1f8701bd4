package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// mathLibrary holds only what IEEE 754 defines to the last digit.
var mathLibrary = library{
	{"abs", unary(math.Abs)},
	{"ceil", unary(math.Ceil)},
	{"floor", unary(math.Floor)},
	{"fmod", builtin(mathFmod)},
	{"huge", lua.LNumber(math.Inf(1))},
	{"max", extreme(func(x, best float64) bool { return x > best })},
	{"min", extreme(func(x, best float64) bool { return x < best })},
	{"modf", builtin(mathModf)},
	{"pi", lua.LNumber(math.Pi)},
	{"sqrt", unary(math.Sqrt)},
}

func unary(fn func(float64) float64) *lua.LFunction {
	return builtin(func(b *Box) int { return b.give(number(fn(b.numberArg(1)))) })
}

func extreme(beats func(x, best float64) bool) *lua.LFunction {
	return builtin(func(b *Box) int {
		best := b.numberArg(1)
		for i := 2; i <= b.L.GetTop(); i++ {
			if x := b.numberArg(i); beats(x, best) {
				best = x
			}
		}
		return b.give(number(best))
	})
}

func mathFmod(b *Box) int {
	x, y := b.numberArg(1), b.numberArg(2)
	b.checkDivisor(y)
	_, high := math.Frexp(x)
	_, low := math.Frexp(y)
	b.Charge(max(high-low, 0)) // math.Mod takes a turn for each bit between them
	return b.give(number(math.Mod(x, y)))
}

func mathModf(b *Box) int {
	whole, fraction := math.Modf(b.numberArg(1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return b.give(number(whole)) + b.give(number(fraction))
}
