package main

import (
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"lanista/cmd/lanista/screen"
)

// A title for the window, a change of colour as one C1 character, a bell, and a right-to-left override.
const (
	controls     = "\x1b]0;x\x07\u009b31m\u202e"
	controlsTOML = `\u001b]0;x\u0007\u009b31m\u202e`
)

// strangers returns a folder in which every text is what a stranger might have made it.
func strangers(t *testing.T, files map[string]string) string {
	dir, folder := t.TempDir(), fstest.MapFS{}
	for name, text := range files {
		if runtime.GOOS == "windows" && strings.Contains(name, "¶") {
			continue
		}
		folder[strings.ReplaceAll(name, "¶", controls)] = &fstest.MapFile{Data: []byte(strings.NewReplacer("§", controlsTOML, "¶", controls).Replace(text))}
	}
	if err := os.CopyFS(dir, folder); err != nil {
		t.Fatal(err)
	}
	return dir
}

func output(dir, line string) string {
	command := exec.Command("lanista", strings.Fields(strings.ReplaceAll(line, "¶", controls))...)
	command.Dir, command.Stdin = dir, strings.NewReader("1\n")
	command.Env = append(os.Environ(), "CLICOLOR_FORCE=1", "TERM=xterm", "LANGUAGE=en") // or a pipe would drop escapes by itself
	text, _ := command.CombinedOutput()                                                 // some are meant to fail
	return string(text)
}

func TestControlCharactersStayOffTheTerminal(t *testing.T) {
	dir := strangers(t, map[string]string{
		"r/ruleset.toml": `credits = "§"
[options]
o = { default = "a§", choices = ["a§", "b"] }
[state.entrant]
f = "§"
[records.kinds]
"k§" = { "cell" = "§" }
[ranges.die]
roll = "d2"
1-2 = "§"
[formulas]
g = "'§'"
[modes."m§"]
entrants = 2
kinds = "kinds"
sample = ["k§,name=A", "k§,name=B"]
round = "go"
max_rounds = 1`,
		"r/scripts/a.lua": `-- ¶
function hook.go(me)
  me.name, me.f = "n¶", roll_on(me, "die") .. rule.g()
  say("e", { who = me, f = ask(me, "q¶", { "c¶", "d" }), n = (roll(me, "l¶", "d2")) })
  say("u¶", { ["k¶"] = me.kind })
  win(me)
end`,
		"r/tables/¶.toml":          "[records.more]\na = { b = 1 }",
		"r/lang/en.toml":           "title = \"t§\"\nsummary = \"§\"\ne = \"{who} {f} {n} §\"\n\"x§\" = \"§\"\n\"field.f\" = \"§\"",
		"r/testdata/¶.golden":      "lanista 1\nexpect \"¶\" a=\"¶\" # ¶\n",
		"r/testdata/b.golden":      "lanista 1\n¶\n",
		"v.toml":                   "extends = 'r'\n[records.kinds]\n\"j§\" = { cell = \"2§\" }",
		"broken/ruleset.toml":      "\"§\" = 1\nextends = \"§\"",
		"failing/ruleset.toml":     "[modes.m]\nentrants = 1\nround = 'go'",
		"failing/scripts/fail.lua": `function hook.go() error("¶") end`,
		"entries.csv":              "name,kind,¶\n¶,¶,¶\n",
	})
	for _, line := range []string{
		"play r --save s.golden --explain --view referee", "play r --json", "play r --markdown", "play r --human referee --dice ask",
		"replay s.golden", "replay s.golden --json", "resume s.golden", "show r", "show r --json", "show v.toml", "check r", "check r --json",
		"test r --cover", "test r --json", "odds r", "odds r --json", "odds v.toml --all", "sim r -n 5 --csv", "diff r v.toml", "book r", "sheet r",
		"translate r fr", "new copy --from r", "play broken", "play failing", "play r --entrants entries.csv", "roll ¶", "play ¶", "__complete play r --mode m",
	} {
		if text := output(dir, line); text == "" || strings.Contains(text, "\x1b]") || strings.ContainsAny(text, "\x07\u009b\u202e") {
			t.Errorf("%s: %.600q", line, text)
		}
	}
}

func TestFormulasStayTextInCSV(t *testing.T) {
	dir := strangers(t, map[string]string{
		"r/ruleset.toml": `[options]
o = { default = "=a", choices = ["=a", "+b"] }
[state.entrant]
f = "=f"
[records.kinds]
a = { n = 1 }
b = { n = 2 }
[modes.m]
entrants = 2
kinds = "kinds"
sample = ["a,name==1", "b,name=@2"]
max_rounds = 1`,
		"r/lang/en.toml":  "title = '=title'\n'field.f' = '=label'",
		"r/entries/m.csv": "name,kind\n=1+1,a\n\"-2+3\",b\n",
	})
	for _, line := range []string{"odds r --csv", "sim r -n 5 --csv", "odds r --sweep o==a,+b --csv", "odds r --entrants r/entries/m.csv --csv", "sheet r", "sheet r --sample"} {
		reader := csv.NewReader(strings.NewReader(output(dir, line)))
		rows, err := reader.ReadAll()
		if all := fmt.Sprint(rows); err != nil || !strings.Contains(all, "'=") {
			t.Errorf("%s: %v in %s", line, err, all)
		}
		for _, row := range rows {
			for _, cell := range row {
				if strings.IndexAny(cell, "=+-@") == 0 {
					t.Errorf("%s: the cell %q", line, cell)
				}
			}
		}
	}
}

func TestAPanicIsAShortMessage(t *testing.T) {
	file, err := os.Create(filepath.Join(t.TempDir(), "stderr"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	defer func(usual *screen.Screen) { stderr = usual }(stderr)
	stderr = screen.New(file)
	status := func() (status int) {
		defer apologise(&status)
		panic("a slip")
	}()
	if text, _ := os.ReadFile(file.Name()); status != exitFault || !strings.Contains(string(text), "a fault of its own: a slip") {
		t.Errorf("status %d, %q", status, text)
	}
}

func TestFormat1IsFrozen(t *testing.T) {
	files, sum := os.DirFS(filepath.Join(root, "testdata", "format-1")), sha256.New()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || name == "README.md" {
			return err
		}
		text, err := fs.ReadFile(files, name)
		fmt.Fprintf(sum, "%s\n%s", name, text)
		return err
	})
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); err != nil || got != "a49b0f17648510fe" {
		t.Errorf("the files of format 1 have changed (%s, %v); put them back, and mend the program", got, err)
	}
}
