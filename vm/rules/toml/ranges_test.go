package toml

import (
	"math"
	"testing"

	"lanista/cmd/trial/must"
)

var spans = map[string]Span{
	"6": {6, 6}, "2-6": {2, 6}, "01-05": {1, 5}, "99-00": {99, 100}, "00": {100, 100}, "0": {0, 0}, "-2": {-2, -2},
	"10+": {10, math.MaxInt}, ">=3": {3, math.MaxInt}, ">3": {4, math.MaxInt}, "<=0": {math.MinInt, 0}, "<0": {math.MinInt, -1},
	"-1..1": {-1, 1}, "-3--2": {-3, -2}, " 2 – 6 ": {2, 6}, "≤ −1": {math.MinInt, -1},
}

func TestParseSpan(t *testing.T) {
	for key, want := range spans {
		got, err := ParseSpan(key)
		must.Equal(t, err, nil)
		must.Equal(t, got, want)
	}
	for key, want := range map[string]string{
		"": "not a number", "1 2": "not a number", "3-": "not a number", "<3-4": "not a number", "1,2": "not a number",
		"6-2": "write 2-6", "00-05": "00 is 100", "99999999999999999999": "too large",
	} {
		_, err := ParseSpan(key)
		fails(t, err, want)
	}
}

func FuzzParseSpan(f *testing.F) {
	for key := range spans {
		f.Add(key)
	}
	f.Fuzz(func(t *testing.T, key string) {
		if span, err := ParseSpan(key); err == nil {
			must.Equal(t, span.Low <= span.High, true)
			if again, err := ParseSpan(span.String()); err == nil || len(key) < 16 {
				must.Equal(t, again, span)
			}
		}
	})
}

func ranges(t *testing.T, rows string) (*Ranges, error) {
	t.Helper()
	return NewRanges("r", read(t, "f", "[r]\n"+rows).Get("r"))
}

func TestFindAndChances(t *testing.T) {
	r, err := ranges(t, "roll = '2d6'\n'8+' = 'high'\n7 = { house_rule = true }\n2-6 = 'low'")
	must.Equal(t, err, nil)
	for n, key := range map[int]string{2: "2-6", 6: "2-6", 7: "7", 900: "8+"} {
		row, _ := r.Find(n)
		must.Equal(t, row.Key, key)
		must.Equal(t, row.House, n == 7)
	}
	_, err = r.Find(1)
	fails(t, err, "ranges.r (f:1): no row covers 1")
	chances, _ := r.Chances()
	for i, ways := range []float64{15, 6, 15} {
		must.Equal(t, math.Abs(chances[i]-ways/36) < 1e-12, true)
	}
}

func TestOnlyWhatDiceCanShowNeedsARow(t *testing.T) {
	for _, rows := range []string{"roll = 'd6*10'\n10-30 = 1\n40-60 = 2", "roll = 'd6!'\n1-5 = 1\n'7+' = 2", "3 = 1\n4 = 2"} {
		_, err := ranges(t, rows)
		must.Equal(t, err, nil)
	}
}

func TestRangesFaults(t *testing.T) {
	for rows, want := range map[string][]string{
		"roll = 'd6'\n1 = 0\n3 = 0":         {"f:1: ranges.r: d6 can roll 2, and no row covers it", "d6 can roll 4 to 6, and no row covers them"},
		"roll = 'd6!'\n1-500 = 0":           {"d6! can roll 501 or more"},
		"1-9 = 0\n2 = 0\n'8+' = 0":          {"f:3: ranges.r: rows 1-9 (f:2) and 2 both cover 2", "and 8+ both cover 8 to 9"},
		"1 = 0\n4 = 0\nsix = 0\nRoll = 'x'": {"no row covers 2 to 3", `f:4: ranges.r: "six" is not a number`, `did you mean "roll"?`},
		"roll = 6":                          {"f:2: ranges.r: roll is the number 6", "there are no rows"},
		"roll = '2x6'\n1 = 0":               {"f:2: ranges.r: "},
	} {
		_, err := ranges(t, rows)
		fails(t, err, want...)
	}
}
