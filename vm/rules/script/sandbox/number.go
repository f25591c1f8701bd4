package sandbox

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// smallNumbers spare an allocation for each index and most results.
var smallNumbers = func() (values [256]lua.LValue) {
	for i := range values {
		values[i] = lua.LNumber(i)
	}
	return values
}()

func number(n float64) lua.LValue {
	if n >= 0 && n < float64(len(smallNumbers)) && n == math.Trunc(n) {
		return smallNumbers[int(n)]
	}
	return lua.LNumber(n)
}

func integer(n int) lua.LValue { return number(float64(n)) }

// formatNumber is C's %.14g. Zero and NaN have no sign, which would depend on the processor.
func formatNumber(n float64) string {
	switch {
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	case n == math.Trunc(n) && math.Abs(n) < 1e14:
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatFloat(n, 'g', 14, 64)
}

const blanks = " \t\n\v\f\r"

var numeral = regexp.MustCompile(`^[-+]?(0[xX][[:xdigit:]]+|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)$`)

// parseNumber reads the numerals that Lua 5.1 reads on every system.
func parseNumber(text string) (float64, bool) {
	const longestNumeral = 400
	text = strings.Trim(text, blanks)
	if len(text) > longestNumeral || !numeral.MatchString(text) {
		return 0, false
	}
	if strings.ContainsAny(text, "xX") {
		text += "p0"
	}
	n, _ := strconv.ParseFloat(text, 64) // out of range is infinite, as in C
	return n, true
}

// asNumber takes a number, or a string that spells one.
func (b *Box) asNumber(value lua.LValue) (float64, bool) {
	switch value := Settled(value).(type) {
	case lua.LNumber:
		return float64(value), true
	case lua.LString:
		b.Charge(len(value) / parsedPerStep)
		return parseNumber(string(value))
	}
	return 0, false
}

// asText takes a string or a number.
func (b *Box) asText(value lua.LValue) (string, bool) {
	switch value := Settled(value).(type) {
	case lua.LString:
		return string(value), true
	case lua.LNumber:
		b.Charge(digitSteps)
		return formatNumber(float64(value)), true
	}
	return "", false
}

// Text is Lua's tostring, without addresses or __tostring. Use it in place of LValue.String.
func Text(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LNumber:
		return formatNumber(float64(value))
	case lua.LString:
		return string(value)
	case lua.LBool:
		return value.String()
	}
	return value.Type().String()
}

// digitSteps is what it costs to spell a number.
const digitSteps = 8
