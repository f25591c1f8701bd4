package main

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWatchRunsAgainOnEachSave(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(root, "testdata", "pig"))); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	command := exec.CommandContext(ctx, "lanista", "test", dir, "--watch")
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { cancel(); _ = command.Wait() }()
	lines := bufio.NewScanner(output)
	await := func(want string) {
		for lines.Scan() {
			if strings.Contains(lines.Text(), want) {
				return
			}
		}
		t.Fatalf("it never printed %q", want)
	}
	main := filepath.Join(dir, "ruleset.toml")
	good, _ := os.ReadFile(main)
	await("1 passed, 0 failed")
	for _, save := range []struct{ text, want string }{{"[modes", "0 passed, 1 failed"}, {string(good), "1 passed, 0 failed"}} {
		if err := os.WriteFile(main, []byte(save.text), 0o666); err != nil {
			t.Fatal(err)
		}
		await(save.want)
	}
}
