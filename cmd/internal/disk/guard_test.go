package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"lanista/vm/rules/textfile"
)

// holdFor makes so many renames fail, as they do while a scanner has the file.
func holdFor(t *testing.T, tries int) {
	t.Cleanup(func() { rename = os.Rename })
	rename = func(from, to string) error {
		if tries--; tries >= 0 {
			return &os.LinkError{Op: "rename", Old: from, New: to, Err: syscall.EBUSY}
		}
		return os.Rename(from, to)
	}
}

func expectOnly(t *testing.T, path, want string) {
	t.Helper()
	text, _ := textfile.Read(Files, path)
	if left, _ := os.ReadDir(filepath.Dir(path)); text != want || len(left) != 1 {
		t.Errorf("it holds %q, want %q; the folder has %v", text, want, left)
	}
}

func TestAHeldFileIsWaitedFor(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game")
	holdFor(t, 5)
	if err := Files.Replace(path, "new", nil); err != nil {
		t.Error(err)
	}
	expectOnly(t, path, "new")

	defer func(usual time.Duration) { patience = usual }(patience)
	patience = 20 * time.Millisecond
	holdFor(t, 1<<30)
	if err := Files.Replace(path, "newer", nil); err == nil || strings.Contains(err.Error(), ".tmp") {
		t.Errorf("the error is %v", err)
	}
	expectOnly(t, path, "new")
}

type heldFiles struct {
	fstest.MapFS
	tries int
}

func (h *heldFiles) Open(name string) (fs.File, error) {
	if h.tries--; h.tries >= 0 {
		return nil, syscall.EBUSY
	}
	return h.MapFS.Open(name)
}

func TestAReadWaitsToo(t *testing.T) {
	if text, err := textfile.ReadFS(patientFolder{&heldFiles{fstest.MapFS{"a": {Data: []byte("text")}}, 5}}, "a", "a"); text != "text" {
		t.Error(text, err)
	}
}

func TestWritersLoseNoneOfEachOthersWork(t *testing.T) {
	path := filepath.Join(t.TempDir(), "count")
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for added := 0; added < 10; {
				old, _ := textfile.Read(Files, path)
				n, _ := strconv.Atoi(old)
				if err := Files.Replace(path, strconv.Itoa(n+1), textfile.Unchanged(old)); err == nil {
					added++
				} else if !errors.Is(err, textfile.ErrChanged) {
					t.Error(err)
					return
				}
			}
		})
	}
	writers.Wait()
	expectOnly(t, path, "40")
}

func TestCreateTakesANameThatIsFree(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, want := range []string{"a.txt", "a-2.txt", "a-3.txt"} {
		if path, err := textfile.Create(Files, "a", ".txt", "text"); path != want || err != nil {
			t.Errorf("%s, %v; want %s", path, err, want)
		}
	}
}
