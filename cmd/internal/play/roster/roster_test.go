package roster

import (
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/ruleset"
)

func TestAFileFromWindowsStaysOne(t *testing.T) {
	const text = mark + "format = 1\r\nruleset = 'ludi-munera'\r\n"
	rules, _ := ruleset.Open(disk.Files, "ludi-munera")
	r := must.Get(Parse("r.toml", []byte(text), rules, false))
	r.game.changes.Add("year", 2)
	must.Equal(t, must.Get(r.text()), text+"\r\n[game]\r\nyear = 2\r\n")
}
