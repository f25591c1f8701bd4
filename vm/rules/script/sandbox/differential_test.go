package sandbox

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

var programs = flag.Int("programs", 400, "how many generated programs to compare with Lua 5.1")

const failed = "(error)"

// realLua runs each body as a function in the real Lua 5.1.
func realLua(t *testing.T, bodies []string) []string {
	t.Helper()
	path, err := exec.LookPath("lua5.1")
	if err != nil {
		if os.Getenv("LANISTA_REQUIRE_TOOLS") != "" {
			t.Fatal(err)
		}
		t.Skip("lua5.1 is not installed, so there is nothing to compare with")
	}
	var script strings.Builder
	fmt.Fprintf(&script, "function try(body) local ok, result = pcall(assert(loadstring(body))) print(ok and tostring(result) or %q) end\n", failed)
	for _, body := range bodies {
		fmt.Fprintf(&script, "try[==[%s\n]==]\n", body)
	}
	command := exec.CommandContext(t.Context(), path, "-")
	command.Stdin, command.Stderr = strings.NewReader(script.String()), os.Stderr
	out, err := command.Output()
	results := strings.Split(strings.ReplaceAll(string(out), "\r\n", "\n"), "\n")
	if err != nil || len(results) != len(bodies)+1 {
		t.Fatalf("lua5.1 gave %d results for %d programs: %v", len(results)-1, len(bodies), err)
	}
	return results[:len(bodies)]
}

func TestAnswersAreLuas(t *testing.T) {
	var bodies []string
	for _, c := range answers {
		bodies = append(bodies, c.body)
	}
	for i, got := range realLua(t, bodies) {
		if got != answers[i].want {
			t.Errorf("%s\ngives %q in Lua 5.1, not %q", bodies[i], got, answers[i].want)
		}
	}
}

func TestGeneratedPrograms(t *testing.T)     { compare(t, program, *programs) }
func TestGeneratedLibraryCalls(t *testing.T) { compare(t, libraryCall, 3**programs) }

func compare(t *testing.T, generate func(seed uint64) string, count int) {
	t.Helper()
	bodies := make([]string, count)
	for seed := range bodies {
		bodies[seed] = generate(uint64(seed))
	}
	wrong, errors := 0, 0
	for seed, want := range realLua(t, bodies) {
		got, err := evaluate(bodies[seed], Options{Watch: seed%4 == 0})
		if err != nil {
			got = failed
			errors++
		}
		if got != want {
			t.Errorf("seed %d:\n%s\n got %s (%v)\nwant %s", seed, bodies[seed], got, err, want)
			if wrong++; wrong == 5 {
				t.FailNow()
			}
		}
	}
	if errors > count/5 {
		t.Errorf("%d of %d programs ended in an error, and so showed little", errors, count)
	}
}
