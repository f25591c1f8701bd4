package lang

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm/fault"
)

func TestMessagesAreWordedWhateverWrapsThem(t *testing.T) {
	list := fault.List{fault.Place{File: "a", Line: 2}.Say("ui.entry.twice", "field", fault.Fields("name")), {Text: "a writer's"}}
	err := fault.BadInput(errors.Join(fmt.Errorf("x: %w (y)", fault.Say("ui.file.missing")), list))
	must.Print(t, err.Error(), "x: no such file or directory (y)\na:2: name is given twice; keep one\na writer's")
	must.Print(t, New(nil, []string{"es"}, "").Tell(err), "x: no existe (y)\na:2: nombre: aparece dos veces; deja solo una\na writer's")
}

func TestAdviceSuitsItsPlace(t *testing.T) {
	f := file(t, "en", `x = "{via:terminal=add --{n}|page=tick {n}}"`)
	words := New([]Layer{{f}}, nil, "en")
	must.Print(t, words.Say("x", "n", 1)+", "+words.OnPage().Say("x", "n", 1), "add --1, tick 1")
	must.Print(t, f.Messages["x"].Placeholders(), "[n]")
}

func TestEveryFaultHasItsMessage(t *testing.T) {
	said, tree := regexp.MustCompile(`\.Say\((?:[^"\n]*, )?"(ui\.[\w.]*\w)"[,)]`), os.DirFS("../../..")
	for _, top := range []string{"vm", "cmd"} {
		must.Do(t, fs.WalkDir(tree, top, func(name string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
				for _, match := range said.FindAllSubmatch(must.Get(fs.ReadFile(tree, name)), -1) {
					if !english().Has(string(match[1])) {
						t.Errorf("%s: there is no message %s", name, match[1])
					}
				}
			}
			return err
		}))
	}
}
