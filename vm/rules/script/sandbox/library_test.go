package sandbox

import "testing"

// By themselves, the stock functions convert their arguments otherwise than Lua does.
func TestGuardsConvertAsLuaDoes(t *testing.T) {
	bodies := []string{
		`return math.floor("010") .. math.max("1e1", 2) .. math.abs("-3", {})`,
		`return math.floor("0b1")`,
		`return string.len(1/3) .. string.reverse(1e15) .. string.rep(0.1 + 0.2, "2")`,
		`return ("abcdef"):sub("2", 4.9) .. ("abc"):sub(-1e9, 1e9) .. ("abc"):sub(2, nil) .. ("abc"):sub(3, 1)`,
		`return string.char("65", 66.5) .. select("2", "a", "b") .. select(-2, "a", "b")`,
		`return select(-3, "a", "b")`,
		`return select("#", ("abc"):byte()) .. select("#", ("abc"):byte(0)) .. select("#", ("abc"):byte(9)) .. ("abc"):byte(-1)`,
	}
	for i, want := range realLua(t, bodies) {
		got, err := evaluate(bodies[i], Options{})
		if err != nil {
			got = failed
		}
		if got != want {
			t.Errorf("%s\ngave %q, %v; want %q", bodies[i], got, err, want)
		}
	}
}
