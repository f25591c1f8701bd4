//go:build unix

package disk

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm/rules/textfile"
)

func TestFullDiskLeavesTheOldFileWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "roster.toml")
	var usual syscall.Rlimit
	must.Do(t, textfile.Write(Files, path, "old"), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must.Do(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	err := Files.Replace(path, strings.Repeat("new", 1<<20), nil)
	must.Do(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	text, _ := textfile.Read(Files, path)
	if left, _ := os.ReadDir(filepath.Dir(path)); err == nil || text != "old" || len(left) != 1 {
		t.Errorf("error %v, text %.10q, files %v", err, text, left)
	}
}

func TestPermissionsAreUsualOrKept(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	path := filepath.Join(t.TempDir(), "roster.toml")
	for _, step := range [][2]os.FileMode{{0o644, 0o600}, {0o600, 0o664}, {0o664, 0o664}} {
		must.Do(t, Files.Replace(path, "text", nil))
		if info, _ := os.Stat(path); info.Mode() != step[0] {
			t.Errorf("mode %v, want %v", info.Mode(), step[0])
		}
		must.Do(t, os.Chmod(path, step[1]))
	}
}
