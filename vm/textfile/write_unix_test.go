//go:build unix

package textfile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestFullDiskLeavesTheOldFileWhole(t *testing.T) {
	path := filepath.Join(t.TempDir(), "roster.toml")
	var usual syscall.Rlimit
	must(t, Write(path, "old"), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	err := Replace(path, strings.Repeat("new", 1<<20), nil)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	text, _ := Read(path)
	if left, _ := os.ReadDir(filepath.Dir(path)); err == nil || text != "old" || len(left) != 1 {
		t.Errorf("error %v, text %.10q, files %v", err, text, left)
	}
}

func TestPermissionsAreUsualOrKept(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o022))
	path := filepath.Join(t.TempDir(), "roster.toml")
	for _, step := range [][2]os.FileMode{{0o644, 0o600}, {0o600, 0o664}, {0o664, 0o664}} {
		must(t, Replace(path, "text", nil))
		if info, _ := os.Stat(path); info.Mode() != step[0] {
			t.Errorf("mode %v, want %v", info.Mode(), step[0])
		}
		must(t, os.Chmod(path, step[1]))
	}
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}
