package arith_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"lanista/cmd/trial"
	"lanista/vm/rules/arith"
)

func TestAPowerIsTheNearestNumber(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x, y := float64(r.IntN(4000)-2000)/100+0.005, r.IntN(41)-20
		exact, base := big.NewRat(1, 1), new(big.Rat).SetFloat64(x)
		for range max(y, -y) {
			exact.Mul(exact, base)
		}
		if y < 0 {
			exact.Inv(exact)
		}
		want, _ := exact.Float64()
		if got, _, err := arith.Power(x, float64(y)); got != want || err != nil {
			t.Errorf("%v ^ %d = %v, %v; want %v", x, y, got, err, want)
		}
	}
}

func TestTheRemainderOfWholeNumbersIsExact(t *testing.T) {
	// 2^53 leaves 2 when divided by 3.
	if got := arith.Modulo(1-math.Exp2(53), 3); got != 2 {
		t.Errorf("got %v", got)
	}
}

var (
	numerals = strings.Fields("0 1 2 3 7 10 010 0x1F 0.1 0.6 1.2 2.5 1e-3 1e3 123456789 9007199254740991")
	shapes   = []string{
		"$ + $", "$ - $", "$ * $", "$ / $", "$ % $", "($)", "- $", "($) ^ 0.5", "($) ^ 3", "($) ^ 7", "($) ^ -2", "1.1 ^ 3 ^ 2 * $",
		"@floor($)", "@ceil($)", "@abs($)", "@min($, $)", "@max($, $)",
	}
)

// expression writes arithmetic with few brackets, so that precedence is tried too. @ stands where Lua needs "math.".
func expression(r *rand.Rand, depth int) string {
	if depth == 0 {
		return numerals[r.IntN(len(numerals))]
	}
	text := shapes[r.IntN(len(shapes))]
	for strings.Contains(text, "$") {
		text = strings.Replace(text, "$", expression(r, r.IntN(depth)), 1)
	}
	return text
}

func TestFormulasAndLuaAgree(t *testing.T) {
	const count = 1000
	r, compared := rand.New(rand.NewPCG(3, 4)), 0
	for range count {
		text := expression(r, 4)
		toml := fmt.Sprintf("[formulas]\nf = %q\n[modes.m]\nentrants = 1\nsetup = [\"h\"]", strings.ReplaceAll(text, "@", ""))
		lineup, err := trial.Write(t, toml, `function hook.h() local f, l = rule.f(), `+strings.ReplaceAll(text, "@", "math.")+`
			assert(f == l, string.format("the formula gives %.17g, and Lua %.17g", f, l)) end`).Lineup()
		if err == nil {
			err = lineup.Start(0, 0).Run()
		}
		if err == nil {
			compared++
		} else if !strings.Contains(err.Error(), "formulas.f: ") { // a formula refuses what is too large or no number
			t.Errorf("%s: %v", text, err)
		}
	}
	if compared < count*3/4 {
		t.Errorf("only %d of %d had a value", compared, count)
	}
}

// Go may fuse x*y + z on arm64, and then rounds once where amd64 rounds twice.
func TestTheEngineHasNoFusedMultiplyAdd(t *testing.T) {
	if os.Getenv("LANISTA_LONG") == "" {
		t.Skip("this compiles the engine for arm64; set LANISTA_LONG=1")
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=lanista/...=-S", "lanista/vm/...", "lanista/cmd/internal/odds/...")
	build.Env = append(os.Environ(), "GOARCH=arm64")
	code, err := build.CombinedOutput()
	if err != nil || !strings.Contains(string(code), "FMULD") {
		t.Fatalf("found no machine code: %v", err)
	}
	for _, line := range regexp.MustCompile(`\(\S+\)\sFN?M(ADD|SUB)D`).FindAllString(string(code), -1) {
		t.Errorf("%s: put float64() around the product", line)
	}
}
