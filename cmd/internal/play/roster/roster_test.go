package roster

import (
	"os"
	"path/filepath"
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/vm/rules/ruleset"
)

func TestAFileFromWindowsStaysOne(t *testing.T) {
	const text = mark + "format = 1\r\nruleset = 'ludi-munera'\r\n"
	path := filepath.Join(t.TempDir(), "r.toml")
	rules, _ := ruleset.Open(disk.Files, "ludi-munera")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	r, err := Open(disk.Files, path, rules, false)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	r.game.changes.Add("year", 2)
	err = r.write()
	if got, _ := os.ReadFile(path); err != nil || string(got) != text+"\r\n[game]\r\nyear = 2\r\n" {
		t.Errorf("%q %v", got, err)
	}
}
