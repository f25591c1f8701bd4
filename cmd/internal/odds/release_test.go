package odds_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

// baseline is the release that speed is measured against, on its own rule files.
const baseline = "4a20051"

// BenchmarkRelease runs the baseline's program and today's by turns, and gives how many times as fast today's is.
func BenchmarkRelease(b *testing.B) {
	const source = "../../.."
	files := checkOut(b, source, baseline)
	then, now := build(b, files), build(b, source)
	for _, c := range []struct{ name, line string }{
		{"gladiatori", "sim ./rulesets/gladiatori --seed 1 -n 3000"},
		{"gladiadores", "sim ./rulesets/gladiadores --seed 1 -n 3000"},
		{"pairings", "odds ./rulesets/ave-imperator --all"},
		{"bout", "odds ./rulesets/ave-imperator"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var before, after float64
			for b.Loop() {
				want, slow := onOneCore(b, then, files, c.line)
				got, quick := onOneCore(b, now, files, c.line)
				if before, after = before+slow, after+quick; !agrees(want, got) {
					b.Fatalf("%s gave\n%v\nand today's program gives\n%v", baseline, want, got)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(before/float64(b.N), "s-then")
			b.ReportMetric(after/float64(b.N), "s-now")
			b.ReportMetric(before/after, "times")
		})
	}
}

// checkOut returns a folder with the files of a commit.
func checkOut(b *testing.B, repository, commit string) string {
	archive, err := exec.CommandContext(b.Context(), "git", "-C", repository, "archive", "--format=zip", commit).Output()
	if err != nil {
		b.Skipf("this needs git, and a clone whose history has commit %s: %v", commit, err)
	}
	folder := b.TempDir()
	must.Do(b, os.CopyFS(folder, must.Get(zip.NewReader(bytes.NewReader(archive), int64(len(archive))))))
	return folder
}

func build(b *testing.B, source string) (program string) {
	program = filepath.Join(b.TempDir(), "lanista.exe")
	out, err := exec.CommandContext(b.Context(), "go", "build", "-C", source, "-o", program, "./cmd/lanista").CombinedOutput()
	if err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

// onOneCore returns what a command prints as JSON, and the processor time of its whole run.
func onOneCore(b *testing.B, program, folder, line string) (printed any, seconds float64) {
	command := exec.CommandContext(b.Context(), program, append(strings.Fields(line), "--json")...)
	command.Dir, command.Env, command.Stderr = folder, append(os.Environ(), "GOMAXPROCS=1"), os.Stderr
	must.Do(b, json.Unmarshal(must.Get(command.Output()), &printed))
	return printed, (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
}

// agrees reports whether got has every figure of want. Margins are left out, since the baseline's formula is another.
func agrees(want, got any) bool {
	same := true
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for key := range want {
			same = same && (key == "margins" || agrees(want[key], got[key]))
		}
	case []any:
		got, _ := got.([]any)
		same = len(got) == len(want)
		for i := range want {
			same = same && agrees(want[i], got[i])
		}
	case float64:
		got, isNumber := got.(float64)
		same = isNumber && math.Abs(got-want) < 1e-9
	default:
		same = want == got
	}
	return same
}
