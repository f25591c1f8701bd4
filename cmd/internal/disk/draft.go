package disk

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// Tests stand in for these.
var (
	rename   = os.Rename
	patience = 2 * time.Second // as long as the go command waits
)

// patiently tries again while a virus scanner or a sync program holds a file. robustio's own loop takes no other work.
func patiently(try func() error) error {
	deadline := time.Now().Add(patience)
	for pause := time.Millisecond; ; pause = min(2*pause, patience/20) {
		err := try()
		held := robustio.IsEphemeralError(err) && !errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.EBUSY)
		if !held || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause)
	}
}

var draftName = regexp.MustCompile(`^\.lanista-([A-Z2-7]{10}\.tmp|new-\d+)$`)

// isDraft reports whether a file or a folder is one that is being written, or was when its run was killed.
func isDraft(entry fs.DirEntry) bool { return draftName.MatchString(entry.Name()) }

var swept sync.Map // the folders that this run has cleared of drafts

// hold makes runs take turns at writing in a folder, so that any draft which is found there is a dead run's.
// Some disks have no locks, and writing goes on without.
func hold(dir string) (release func()) {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // it cannot lock a folder, but each user has a temporary one
		lock = flock.New(filepath.Join(os.TempDir(), "lanista.lock"))
	}
	waiting, cancel := context.WithTimeout(context.Background(), 5*patience)
	defer cancel()
	if locked, _ := lock.TryLockContext(waiting, 2*time.Millisecond); locked {
		sweep(dir)
	}
	return func() { _ = lock.Close() }
}

func sweep(dir string) {
	full, _ := filepath.Abs(dir)
	if _, done := swept.LoadOrStore(full, true); done {
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if isDraft(entry) {
			_ = os.RemoveAll(filepath.Join(dir, entry.Name())) // or else the next run will
		}
	}
}

// swap makes its own draft, since os.CreateTemp would leave a new file readable by its owner alone.
func swap(path, text string) error {
	name := filepath.Join(filepath.Dir(path), ".lanista-"+rand.Text()[:10]+".tmp")
	mode := fs.FileMode(0o666)
	old, _ := os.Stat(path)
	if old != nil {
		mode = old.Mode().Perm()
	}
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer discard(name)
	if old != nil {
		_ = draft.Chmod(mode) // undoes the umask; some disks have no permissions
	}
	_, err = draft.WriteString(text)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return move(name, path)
}

func move(from, to string) error {
	err := patiently(func() error { return rename(from, to) })
	if cause := new(os.LinkError); errors.As(err, &cause) {
		return cause.Err // the draft's name would only confuse
	}
	return err
}

func discard(draft string) { _ = robustio.RemoveAll(draft) } // or else the next run will
