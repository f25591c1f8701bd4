// Package arith holds the operators that IEEE 754 leaves open, so that formulas and Lua agree on every processor.
package arith

import (
	"errors"
	"fmt"
	"math"
	"math/big"
)

// ErrDivision is the error for 0 to a negative power.
var ErrDivision = errors.New("division by zero; test for 0 before dividing")

// Below this, every whole number is exact.
const exact = 1 << 53

// Modulo takes the sign of y, which must not be 0.
func Modulo(x, y float64) float64 {
	if !isWhole(x) || !isWhole(y) {
		return x - float64(math.Floor(x/y)*y) // the conversion forbids a fused multiply-add
	}
	rest := int64(x) % int64(y)
	if rest != 0 && (rest < 0) != (y < 0) {
		rest += int64(y)
	}
	return float64(rest)
}

func isWhole(x float64) bool { return x == math.Trunc(x) && math.Abs(x) < exact }

// Power returns the number nearest to x^y, and the steps of work that it took.
// It avoids math.Pow, whose last digits depend on the processor.
func Power(x, y float64) (result float64, steps int, err error) {
	switch {
	case y == 2:
		return float64(x * x), 0, nil
	case y == 0.5:
		return math.Sqrt(x), 0, nil
	case y != math.Trunc(y):
		return 0, 0, fmt.Errorf("the power %.14g would differ from one computer to another; use a whole power, or 0.5", y)
	case y < 0 && x == 0:
		return 0, 0, ErrDivision
	}
	if result, ok := smallPower(x, y); ok {
		return result, 0, nil
	}
	const longSteps = 50
	return longPower(x, y), longSteps, nil
}

// smallPower multiplies whole numbers for as long as nothing is rounded.
func smallPower(x, y float64) (result float64, ok bool) {
	if x != math.Trunc(x) || y < 0 || y > 53 {
		return 0, false
	}
	result = 1
	for range int(y) {
		result *= x
	}
	return result, math.Abs(result) < exact
}

// longPower raises x to a whole power with digits to spare, and rounds once.
func longPower(x, y float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	const precision = 192
	one := big.NewFloat(1)
	result, square := big.NewFloat(1).SetPrec(precision), big.NewFloat(x).SetPrec(precision)
	for n := uint64(min(math.Abs(y), 1<<63)); n > 0; n >>= 1 {
		if n&1 == 1 {
			result.Mul(result, square)
		}
		square.Mul(square, square)
	}
	if y < 0 {
		result.Quo(one, result)
	}
	rounded, _ := result.Float64()
	return rounded
}
