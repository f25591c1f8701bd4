package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

const root = "../.."

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"lanista": main})
}

// TestScripts runs the command scripts. In them, $ROOT is the checkout.
func TestScripts(t *testing.T) {
	checkout, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(root, "testdata", "commands"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", checkout)
			env.Setenv("LANGUAGE", "en")
			env.Setenv("LC_ALL", "en_US.UTF-8")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "replace": replace, "copy": copyFolder, "pack": pack},
	})
}

// status N ARG... runs lanista and wants that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	code, exit := 0, new(exec.ExitError)
	if err := ts.Exec("lanista", args[1:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit status %d, want %s", code, args[0])
	}
}

// replace FILE OLD NEW edits a file. \n, \r and \uFEFF stand for themselves.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	escapes := strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\uFEFF`, "\uFEFF")
	text, old := ts.ReadFile(args[0]), escapes.Replace(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, old, escapes.Replace(args[2]))), 0o666))
}

// copy FROM TO copies a folder.
func copyFolder(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

func TestEachCommandHasAnExample(t *testing.T) {
	for _, command := range rootCommand().Commands() {
		if !strings.Contains(command.Example, "lanista "+command.Name()) {
			t.Errorf("%s has no example", command.Name())
		}
	}
}
