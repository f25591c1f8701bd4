package formula_test

import (
	"fmt"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm/rules/formula"
)

func TestWords(t *testing.T) {
	shapes := map[formula.WordKind]string{formula.Mark: "%s", formula.Name: "<%s>", formula.Field: "<.%s>", formula.MaybeField: "<?.%s>", formula.Quoted: "'%s'"}
	for text, want := range map[string]string{
		`me.caña>=1.5 and not foe?.net`: `<me> <.caña> >= 1.5 <and> <not> <foe> <?.net>`,
		`1..n /* a guess */ + f("a.b")`: `1 .. <n> <a> <guess> + <f> ( 'a.b' )`,
		`x not in y || not z`:           `<x> <not> <in> <y> || <not> <z>`,
		`Ana's turn`:                    `<Ana> <s> <turn>`,
	} {
		var got []string
		for _, w := range formula.Words(text) {
			got = append(got, fmt.Sprintf(shapes[w.Kind], w.Text))
		}
		must.Equal(t, strings.Join(got, " "), want)
	}
}

func TestSteps(t *testing.T) {
	for text, want := range map[string][2]int{".a[me.b]?.c ?? 0": {3, 2}, ".a[b[c]]": {1, 6}, "[": {0, 1}, "]": {0, 1}} {
		steps, rest := formula.Steps(formula.Words(text))
		must.Equal(t, [2]int{len(steps), len(rest)}, want)
	}
}

func FuzzWords(f *testing.F) {
	for _, text := range []string{"", "not", "not ", "not not(a)", "#.a + #index", "'", "``", "b'x'", "a\xff.b", "a // b"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		read := 0
		for _, w := range formula.Words(text) {
			if w.From < read || !strings.Contains(text[w.From:w.To], w.Text) {
				t.Errorf("%q has no word %v", text, w)
			}
			read = w.To
		}
	})
}
