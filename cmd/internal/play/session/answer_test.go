package session

import (
	"fmt"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/rules/lang"
)

func TestANoughtIsTheHighestFaceOnlyWhereDiceArePrintedSo(t *testing.T) {
	s := &Session{Words: lang.New([]lang.Layer{lang.Builtin()}, nil, "en")}
	for _, c := range []struct{ dice, typed, want string }{
		{"d10", "0", "[10]"}, {"2d10", "0 3", "[10 3]"}, {"d10+d6", "0 6", "[10 6]"}, {"d100", "00", "[100]"}, {"2d10-2", "0", "[1 1]"},
		{"d6", "0", "<nil>"}, {"d20", "0", "<nil>"}, {"d10+d20", "0 0", "<nil>"}, {"d10", "2-", "<nil>"},
	} {
		faces, _ := s.readFaces(&vm.Need{Kind: vm.Rolled, Dice: must.Get(dice.Parse(c.dice))}, c.typed)
		if got := fmt.Sprint(faces); got != c.want {
			t.Errorf("%+v: %s", c, got)
		}
	}
}
