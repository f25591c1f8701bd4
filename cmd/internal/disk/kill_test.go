package disk

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"lanista/vm/rules/textfile"
)

func TestAKillLeavesAWholeFile(t *testing.T) {
	texts := []string{strings.Repeat("a", 1<<20), strings.Repeat("b", 1<<20)}
	if path := os.Getenv("LANISTA_WRITE_FOR_EVER"); path != "" {
		for i := 0; Files.Replace(path, texts[i%2], nil) == nil; i++ {
			continue
		}
		return
	}
	for delay := range 5 {
		path := filepath.Join(t.TempDir(), "saved.golden")
		writer := exec.Command(os.Args[0], "-test.run="+t.Name(), "-test.timeout=1m")
		writer.Env = append(os.Environ(), "LANISTA_WRITE_FOR_EVER="+path)
		if err := writer.Start(); err != nil {
			t.Fatal(err)
		}
		for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(time.Millisecond) {
			if _, err := os.Stat(path); err == nil {
				break
			}
		}
		time.Sleep(time.Duration(delay) * 3 * time.Millisecond)
		_, _ = writer.Process.Kill(), writer.Wait()
		if text, err := textfile.Read(Files, path); text != texts[0] && text != texts[1] {
			t.Errorf("%d bytes are left, %v", len(text), err)
		}
	}
}
