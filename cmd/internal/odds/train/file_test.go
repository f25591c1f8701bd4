package train

import (
	"math"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

func small() *Player {
	p := &Player{Games: 5, Seed: 7, rules: "abc", net: newNetwork(), open: map[string]float64{"move": 0.5}}
	p.net.meet([]feature{{key: 1}, {key: 2}}, 7)
	return p
}

func TestAFileIsReadAsItWasWritten(t *testing.T) {
	text := small().Text()
	must.Equal(t, must.Get(Parse("a.player", text)).Text(), text)
}

func TestABadFileIsRefused(t *testing.T) {
	text, wild := small().Text(), small()
	wild.net.rows[1][3] = float32(math.NaN())
	for _, bad := range []struct{ text, want string }{
		{"", "not a player's file"},
		{"format = 1", "not a player's file"},
		{`{"format": 1}`, "not a player's file"},
		{text[:len(text)/2], "damaged or cut short"},
		{strings.Replace(text, "AAAA", "AAAB", 1), "damaged or cut short"},
		{`{"lanista": "player", "format": 1}`, "damaged or cut short"},
		{strings.Replace(text, "0.5", "1e300", 1), "damaged or cut short"},
		{wild.Text(), "damaged or cut short"},
		{`{"weights": [[1]], "lanista": "player", "format": 2}`, "has format 2, and this Lanista reads only up to 1"},
	} {
		if _, err := Parse("a.player", bad.text); err == nil || !strings.HasPrefix(err.Error(), "a.player: ") || !strings.Contains(err.Error(), bad.want) {
			t.Errorf("%.40q gives %v, want %q", bad.text, err, bad.want)
		}
	}
}
