// Package disk is the only code below a main that touches the operating system's files.
package disk

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"lanista/vm/fault"
	"lanista/vm/rules/textfile"
)

// Files is this computer's disk.
var Files textfile.Store = store{}

type store struct{}

func (store) Stat(path string) (fs.FileInfo, error) { return os.Stat(path) }

func (store) Open(path string) (fs.File, error) {
	return openPatiently(func() (fs.File, error) { return os.Open(path) })
}

func openPatiently(open func() (fs.File, error)) (file fs.File, err error) {
	err = patiently(func() error {
		file, err = open()
		return err
	})
	return file, err
}

func (store) Within(dir string, use func(fs.FS) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return fault.Place{File: filepath.ToSlash(dir)}.Say("ui.file.folder", "reason", textfile.Reason(err))
	}
	defer root.Close()
	return use(patientFolder{root.FS().(fs.StatFS)})
}

// A patientFolder keeps Stat, since opening a named pipe would wait for ever.
type patientFolder struct{ fs.StatFS }

func (f patientFolder) Open(name string) (fs.File, error) {
	return openPatiently(func() (fs.File, error) { return f.StatFS.Open(name) })
}

func (s store) Replace(path, text string, rule textfile.Rule) error {
	target := followed(path)
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return textfile.Failed(path, "write", err)
	}
	defer hold(filepath.Dir(target))()
	if err := textfile.Check(s, path, rule); err != nil {
		return err
	} else if err := swap(target, text); err != nil {
		return textfile.Failed(path, "write", err)
	}
	return nil
}

func (store) Remove(path string) error { return patiently(func() error { return os.Remove(path) }) }

// How long a run waits for a file that another has locked.
const lockTime = 30 * time.Second

// Lock locks a file beside the one named, since that is itself replaced on writing.
func (store) Lock(path string) (func(), error) {
	path = followed(path)
	lock := flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"), flock.SetPermissions(0o666))
	waiting, cancel := context.WithTimeout(context.Background(), lockTime)
	defer cancel()
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		_, err = lock.TryLockContext(waiting, 20*time.Millisecond)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = textfile.ErrLocked
	}
	return func() { _ = lock.Close() }, err // at worst the lock ends with the program
}

func (store) Full(path string) string {
	if !filepath.IsAbs(path) {
		// The shell's name for the working folder may lead through a link, and then has another "..".
		if here, err := os.Getwd(); err == nil && strings.HasPrefix(filepath.Clean(path), ".") {
			path = filepath.Join(followed(here), path)
		}
		path, _ = filepath.Abs(path) // it fails only with no working folder, where no relative path can be used either
	}
	path = filepath.Clean(path)
	return filepath.Join(followed(filepath.Dir(path)), strings.TrimPrefix(path, filepath.Dir(path)))
}

// followed returns a path with no link in it, as far as it is there.
func followed(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	} else if dir := filepath.Dir(path); dir != path {
		return filepath.Join(followed(dir), filepath.Base(path))
	}
	return path
}

func (s store) Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	switch {
	case a == "" || b == "":
		return false
	case errA == nil && errB == nil:
		return os.SameFile(infoA, infoB)
	}
	dirA, dirB := filepath.Dir(a), filepath.Dir(b)
	return strings.EqualFold(filepath.Base(a), filepath.Base(b)) && (dirA == dirB || s.Same(dirA, dirB))
}

func (store) UserFolder() string {
	folder, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	return followed(folder)
}
