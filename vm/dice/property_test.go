package dice

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Seeded, so that a run can be repeated; -rapid.seed still overrides it.
func init() { _ = flag.Set("rapid.seed", "1") }

// A model is notation and a plain reading of it that shares no code with the package.
type model struct {
	text  string
	value func(next func() int) int
}

var modelDice = []struct {
	text     string
	low, top int
}{{"2", 1, 2}, {"4", 1, 4}, {"F", -1, 1}, {"{5,1,1}", 1, 5}, {"{-3,-1}", -3, -1}, {"{-9000,0,0,70}", -9000, 70}}

func drawPool(t *rapid.T, most int) model {
	count, d := rapid.IntRange(1, most).Draw(t, "count"), rapid.SampledFrom(modelDice).Draw(t, "die")
	bang := rapid.SampledFrom([]string{"", "!"}).Draw(t, "bang")
	word, n := rapid.SampledFrom([]string{"", "kh", "kl", "dh", "dl"}).Draw(t, "rule"), rapid.IntRange(1, count).Draw(t, "n")
	again := rapid.SampledFrom([]string{"", "", "ro", "rr"}).Draw(t, "again")
	if again == "rr" && bang != "" && d.text != "4" {
		again = "ro" // or else it would explode for ever
	}
	if again != "" {
		again += fmt.Sprint(d.low)
	}
	text := fmt.Sprintf("%dd%s%s%s", count, d.text, again, bang)
	if word == "dh" || word == "dl" {
		n--
	}
	if word != "" {
		text += fmt.Sprint(word, n)
	}
	worth := func(face int) int { return face }
	if rapid.IntRange(0, 2).Draw(t, "counts") == 0 {
		low := rapid.Bool().Draw(t, "low")
		text += fmt.Sprint(map[bool]string{true: "cs<=", false: "cs>"}[low], d.low)
		worth = func(face int) int { return map[bool]int{true: 1}[face <= d.low == low] }
	}
	return model{text, func(next func() int) (total int) {
		var faces []int
		for left := count; left > 0; left-- {
			face := next()
			if faces = append(faces, face); bang != "" && face == d.top {
				left++
			}
		}
		slices.Sort(faces)
		rest := len(faces) - n
		for _, face := range map[string][]int{"": faces, "kh": faces[rest:], "kl": faces[:n], "dh": faces[:rest], "dl": faces[n:]}[word] {
			total += worth(face)
		}
		return total
	}}
}

func drawModel(t *rapid.T, most int) model {
	a := drawPool(t, most)
	op, k := rapid.SampledFrom([]string{"", "+", "-", "*"}).Draw(t, "op"), rapid.IntRange(-2, 2).Draw(t, "k")
	if op == "" {
		return a
	}
	b := drawPool(t, 2)
	return model{fmt.Sprintf("%s %s (%s + %d)", a.text, op, b.text, k), func(next func() int) int {
		x, y := a.value(next), b.value(next)+k
		return map[string]int{"+": x + y, "-": x - y, "*": x * y}[op]
	}}
}

func (m model) total(faces []int) int {
	i := -1
	return m.value(func() int { i++; return faces[i] })
}

// drawExpr passes over the rare product of explosions that is too large to be allowed.
func drawExpr(t *rapid.T, most int) (model, *Expr) {
	m := drawModel(t, most)
	e, err := Parse(m.text)
	if errors.Is(err, errTooLarge) {
		t.Skip()
	} else if err != nil {
		t.Fatal(err)
	}
	return m, e
}

func TestOddsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, e := drawExpr(t, 4)
		want, all := map[int]float64{}, 0.0
		if e.Ways(15_000, func(faces []int, total int, chance float64) {
			if total != m.total(faces) {
				t.Fatalf("%s with %v = %d, want %d", e, faces, total, m.total(faces))
			}
			want[total] += chance
			all += chance
		}) != nil {
			t.Skip()
		}
		odds, err := e.Odds()
		if err != nil || !near(all, 1) || odds.Unresolved >= 1e-15 {
			t.Fatalf("%s: %v, ways add up to %v, unresolved %v", e, err, all, odds.Unresolved)
		}
		for i, o := range odds.Outcomes {
			if !near(o.Chance, want[o.Value]) || i > 0 && o.Value <= odds.Outcomes[i-1].Value {
				t.Fatalf("%s: outcome %d is %v, want chance %v", e, i, o, want[o.Value])
			}
			all -= o.Chance
		}
		if !near(all, 0) || e.fuses == 0 && len(want) != len(odds.Outcomes) {
			t.Fatalf("%s: %d outcomes for %d, and %v is missing", e, len(odds.Outcomes), len(want), all)
		}
	})
}

func TestRollTotalReadAndFacesAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, e := drawExpr(t, 2*handful)
		a := Key(rapid.Uint64().Draw(t, "key")).Stream()
		b := a
		total, faces := e.Roll(&a)
		if read, err := e.Read(faces); err != nil || read != total || total != m.total(faces) || total != e.Total(&b) || a != b {
			t.Fatalf("%s rolled %d with %v, and read %d, %v", e, total, faces, read, err)
		}
		faces, ok := e.Faces(total)
		if !ok && e.dice > 6 {
			return // it need only find what is cheap
		}
		if read, err := e.Read(faces); err != nil || read != total {
			t.Fatalf("%s: faces %v for %d read %d, %v", e, faces, total, read, err)
		}
	})
}
