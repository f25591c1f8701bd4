package formula

import (
	"fmt"
	"strings"
	"testing"

	"lanista/vm/state"
)

func outline(use state.Use, indent string) string {
	text := strings.TrimRight(fmt.Sprintf("\n%s%s of %d = %v %s", indent, use.Name, use.Who, use.Value, use.Place), " ")
	for _, term := range use.Terms {
		text += outline(term, indent+"  ")
	}
	return text
}

func TestExplain(t *testing.T) {
	const text = "me.attack + tired + me.attack + foe.attack + tired + tables.matchups[me.kind].sword + lookup('die', roll) + melee + double({n: 1}) + double({n: 2})"
	set, call := load(t, def("all", text, "roll"), def("tired", "-game.round"), def("double", "n * 2", "n"), melee()), duel(t)
	call.Values = data("", 0, "roll", 3)
	if err := call.State.Write(bob, "attack", 4); err != nil {
		t.Fatal(err)
	}
	use, err := set.Get("all").Explain(call)
	want := `
formulas.all of 1 = 33 rules.toml:1
  me.attack of 1 = 5 rules.toml:110
  formulas.tired of 1 = -7 rules.toml:1
    game.round of 0 = 7
  foe.attack of 2 = 4
  me.kind of 1 = net
  matrix.matchups.net.sword of 0 = -2 rules.toml:140
  roll of 0 = 3
  ranges.die.3 of 0 = 30 rules.toml:303
  modifiers.melee of 1 = -1 rules.toml:10
    modifiers.melee.shield of 1 = 1 rules.toml:11
      me.shield of 1 = true
    options.hard of 0 = false rules.toml:201
    modifiers.melee.hurt of 1 = -2 rules.toml:13
      me.wounds of 1 = 2
  formulas.double of 1 = 2 rules.toml:1
    n of 0 = 1
  formulas.double of 1 = 4 rules.toml:1
    n of 0 = 2`
	if got := outline(use, ""); err != nil || got != want || use.Text != text {
		t.Errorf("got %s\n%v\nwant %s", got, err, want)
	}
}

func TestTermsLeaveOutWhatAddsNothing(t *testing.T) {
	set, call := testSet(t), duel(t)
	for me, want := range map[state.Piece]string{ann: "{ shield = 1, hurt = -2 }", bob: "{  }"} {
		call.Me = me
		if got, err := set.Get("melee").Terms(call); err != nil || state.Format(got) != want {
			t.Errorf("got %s, %v; want %s", state.Format(got), err, want)
		}
	}
	wordy := melee()
	wordy.Terms[2].Add.Text, call.Me = "me.kind", bob
	_, err := load(t, wordy).Get("melee").Eval(call)
	wantFault(t, "a term of text", err, `rules.toml:13: modifiers.melee.hurt: me.kind is "sword", not a number`)
}
