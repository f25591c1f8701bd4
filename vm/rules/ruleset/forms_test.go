package ruleset_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"lanista/cmd/trial"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

const longForms = `
options.goal = { default = 1, max = 50 }
state.entrant.purse = { default = 1, secret = true, lasting = true, max = 50 }
formulas.bonus = { is = "1", takes = ["n"] }
modifiers.guard.shield = { add = 1, when = "false" }
records.items.net = {}
modes.play = { entrants = 1, max_rounds = "guard + 1", pieces.item = { max = 1, kinds = "items" } }
`

var mainKeys = map[string]string{
	"options.goal": "default", "state.entrant.purse": "default", "formulas.bonus": "is",
	"modifiers.guard.shield": "add", "modes.play.pieces.item": "max",
}

// Two variants and then --set each give a new value, in each of the three spellings.
func TestAChainKeepsWhatItDoesNotRestate(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	spell := func(way, value int) (lines []string) {
		for path, main := range mainKeys {
			lines = append(lines, fmt.Sprintf([]string{"%[1]s=%[3]d", "%s={%s=%d}", "%s.%s=%d"}[way], path, main, value))
		}
		return lines
	}
	write("a.toml", longForms)
	for ways := range 27 {
		write("b.toml", "extends = 'a.toml'\n"+strings.Join(spell(ways%3, 2), "\n"))
		write("c.toml", "extends = 'b.toml'\n"+strings.Join(spell(ways/3%3, 3), "\n"))
		rules, err := ruleset.Open(trial.Files, "c.toml", spell(ways/9, 4)...)
		if err != nil {
			t.Fatal(ways, err)
		}
		mode, goal := rules.Modes[0], rules.OptionFields[0]
		purse := mode.Entrant.Field("purse")
		got := fmt.Sprint(goal.Default, *goal.Max, purse.Default, *purse.Max, purse.Secret, purse.Lasting, mode.MaxRounds, mode.Pieces,
			state.Format(rules.Doc.At("formulas", "bonus", "takes").Data("")), rules.Doc.At("formulas", "bonus", "is").Value)
		if want := fmt.Sprint(4, 50, 4, 50, true, true, 1, []ruleset.Pool{{Sort: "item", Kinds: "items", Size: 4}}, state.Format(state.List{"n"}), 4); got != want {
			t.Errorf("spellings %d: got %s, want %s", ways, got, want)
		}
	}
}

func TestALongFormKeepsItsParentsShortValue(t *testing.T) {
	rules, err := ruleset.Open(trial.Files, "ave-imperator", "state.entrant.wounds={secret=true}", "formulas.fatigue={is='base + 1'}")
	if err != nil {
		t.Fatal(err)
	}
	if wounds := rules.Modes[0].Entrant.Field("wounds"); wounds.Default != 0 || !wounds.Secret {
		t.Errorf("got %+v", wounds)
	}
}
