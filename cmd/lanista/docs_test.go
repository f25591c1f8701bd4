package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fence    = regexp.MustCompile("(?ms)^```(\\w+) *(\\+?) *([^\n]*)\n(.*?)^```$")
	argument = regexp.MustCompile(`"([^"]*)"|\S+`)
	// Inside double quotes, bash still reads a $, and a ! that is not last.
	shellsOwn = regexp.MustCompile(`^[^"]*[<>|&;(){}'!@]|\$|![^"= ]|^\d*d\d`)
)

// TestDocs follows each page of the manual from top to bottom, in an empty folder.
//
// A fence that names a file, as in "toml my-game/ruleset.toml", writes it, or adds to it after a "+".
// In a console fence each "$ lanista" line is run. What follows it must come in its output, in order; "..." skips.
// A comment on the command may say "# fails", or "# type: first answer; second answer".
// A page that names files under docs/ or rulesets/ gets a copy of that folder.
func TestDocs(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	readmes, _ := filepath.Glob(filepath.Join(root, "rulesets", "*", "README.md"))
	for _, page := range slices.Concat(pages, readmes, []string{filepath.Join(root, "README.md")}) {
		t.Run(strings.TrimPrefix(filepath.ToSlash(page), root+"/"), func(t *testing.T) {
			t.Parallel()
			follow(t, page)
		})
	}
}

func follow(t *testing.T, page string) {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for _, folder := range []string{"docs", "rulesets"} {
		if strings.Contains(string(text), " "+folder+"/") {
			if err := os.CopyFS(filepath.Join(dir, folder), os.DirFS(filepath.Join(root, folder))); err != nil {
				t.Fatal(err)
			}
		}
	}
	for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
		language, adds, file, body := block[1], block[2] == "+", block[3], block[4]
		if file != "" {
			writeBlock(t, filepath.Join(dir, file), body, adds)
		} else if language == "console" {
			for _, step := range strings.Split("\n"+body, "\n$ ")[1:] {
				runStep(t, dir, step)
			}
		}
	}
}

func writeBlock(t *testing.T, path, body string, adds bool) {
	if adds {
		old, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		body = string(old) + "\n" + body
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(body), 0o666); err != nil {
		t.Fatal(err)
	}
}

func runStep(t *testing.T, dir, step string) {
	line, wanted, _ := strings.Cut(step, "\n")
	typed, comment, _ := strings.Cut(line, " # ")
	var args []string
	for _, match := range argument.FindAllString(strings.Replace(typed, "go run ./cmd/lanista", "lanista", 1), -1) {
		if shellsOwn.MatchString(match) {
			t.Errorf("%s: PowerShell or bash would change %s; put it in double quotes, and write a file with -o", line, match)
		}
		args = append(args, strings.ReplaceAll(match, `"`, ""))
	}
	if args[0] != "lanista" {
		t.Fatalf("%q is not a lanista command; put it in an sh fence", line)
	}
	command := exec.CommandContext(t.Context(), "lanista", args[1:]...)
	command.Dir, command.Env = dir, append(os.Environ(), "LANGUAGE=en", "LC_ALL=en_US.UTF-8")
	if _, answers, ok := strings.Cut(comment, "type: "); ok {
		command.Stdin = strings.NewReader(strings.ReplaceAll(answers, "; ", "\n") + "\n")
	}
	output, err := command.CombinedOutput()
	if (err != nil) != strings.HasPrefix(comment, "fails") {
		t.Fatalf("%s: %v\n%s", line, err, output)
	}
	rest := squeeze(string(output))
	for want := range strings.Lines(strings.ReplaceAll(wanted, "...", "\n")) {
		var found bool
		if _, rest, found = strings.Cut(rest, squeeze(want)); !found {
			t.Fatalf("%s: the output lacks %q\n%s", line, squeeze(want), output)
		}
	}
}

func squeeze(text string) string { return strings.Join(strings.Fields(text), " ") }
