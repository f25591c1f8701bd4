// Package trial sets up games for tests.
package trial

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"lanista/cmd/internal/disk"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// Files is the disk, for the tests that may not import it.
var Files = disk.Files

// Open reads "RULESET [ENTRANT...]", with any --mode and --set, as a command would.
func Open(t testing.TB, line string) ruleset.Setup {
	t.Helper()
	var args, sets []string
	mode := ""
	for words := strings.Fields(line); len(words) > 0; words = words[1:] {
		switch words[0] {
		case "--mode":
			mode, words = words[1], words[1:]
		case "--set":
			sets, words = append(sets, words[1]), words[1:]
		default:
			args = append(args, words[0])
		}
	}
	rules, err := ruleset.Open(disk.Files, args[0], sets...)
	if err != nil {
		t.Fatal(err)
	}
	return enter(t, rules, mode, args[1:])
}

// Write returns the sample game of a ruleset with one script, which errors call game/scripts/rules.lua.
func Write(t testing.TB, toml, lua string) ruleset.Setup {
	t.Helper()
	rules, err := ruleset.Load(ruleset.Home{Name: "game", Files: fstest.MapFS{
		ruleset.MainFile:    {Data: []byte("format = 1\n" + toml)},
		"scripts/rules.lua": {Data: []byte(lua)},
	}})
	if err != nil {
		t.Fatalf("%v\n%s\n%s", err, toml, lua)
	}
	return enter(t, rules, "", nil)
}

func enter(t testing.TB, rules *ruleset.Ruleset, mode string, args []string) ruleset.Setup {
	t.Helper()
	rows, err := entry.ParseArgs(args)
	if err != nil {
		t.Fatal(err)
	}
	setup, err := entry.Setup(rules, mode, rows)
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

// Copy returns a copy of a folder to edit, under the same name.
func Copy(t testing.TB, folder string) string {
	dir := filepath.Join(t.TempDir(), filepath.Base(folder))
	must.Do(t, os.CopyFS(dir, os.DirFS(folder)))
	return dir
}
