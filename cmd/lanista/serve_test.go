package main

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

// serving starts the command, and returns the address that it prints.
func serving(t *testing.T, args ...string) string {
	command := exec.CommandContext(t.Context(), "lanista", append([]string{"serve"}, args...)...)
	out, err := command.StdoutPipe()
	if err = errors.Join(err, command.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	line, _ := bufio.NewReader(out).ReadString('\n')
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\w{26,}/\n$`).MatchString(line) {
		t.Fatalf("it printed %q", line)
	}
	return strings.TrimSpace(line)
}

// settleIn gives the servers of a test a folder for their settings.
func settleIn(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, dir)
	}
}

func TestServeFindsAFreePortUnlessGivenOne(t *testing.T) {
	settleIn(t)
	first, second := serving(t), serving(t)
	if first == second {
		t.Errorf("both are at %s", first)
	}
	if must.Get(url.Parse(first)).Path != must.Get(url.Parse(second)).Path {
		t.Errorf("the secret was not kept: %s, %s", first, second)
	}
	port := must.Get(url.Parse(second)).Port()
	for _, args := range [][]string{{"serve", "--port", port}, {"serve", "--port", "70000"}, {"serve", "no-such-game"}} {
		command := exec.CommandContext(t.Context(), "lanista", args...)
		if out, _ := command.CombinedOutput(); command.ProcessState.ExitCode() != exitUsage {
			t.Errorf("%v: %s", args, out)
		}
	}
}

func TestServeOpensOnItsRuleset(t *testing.T) {
	settleIn(t)
	address := serving(t, filepath.Join(root, "testdata", "sharp-trident.toml"), "--port", "0", "--lang", "es")
	got, err := http.Post(address+"api/rules", "application/json", strings.NewReader("{}"))
	if err != nil {
		t.Fatal(err)
	}
	defer got.Body.Close()
	body, _ := io.ReadAll(got.Body)
	for _, want := range []string{`"id":"sharp-trident"`, `"opened":true`, `"preferred":"es"`} {
		if !strings.Contains(string(body), want) {
			t.Errorf("%s is not in %.300s", want, body)
		}
	}
}

func TestServeHasAShelf(t *testing.T) {
	settleIn(t)
	for want, args := range map[string][]string{`Lanista","items"`: nil, `"id":"hard-school"`: {filepath.Join(root, "docs", "examples")}} {
		got := must.Get(http.Post(serving(t, append(args, "--port", "0")...)+"api/shelf", "application/json", strings.NewReader("{}"))) //nolint:bodyclose // it is, below
		body := must.Get(io.ReadAll(got.Body))
		if must.Do(t, got.Body.Close()); !strings.Contains(string(body), want) {
			t.Errorf("%s is not in %.300s", want, body)
		}
	}
}
