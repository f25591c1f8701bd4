// Package mirror is a textfile.Store in memory, which follows a storage that others write too: the browser's,
// which all its tabs and their workers share.
package mirror

import (
	"io/fs"
	"maps"
	"path"
	"sync"
	"sync/atomic"
	"testing/fstest"
	"time"

	"lanista/vm/rules/textfile"
)

// A Record is a file as it was last written.
type Record struct {
	Path     string // with no slash before it
	Data     []byte // nil if it has been removed
	Revision int    // counts the writes to the storage
	Time     time.Time
}

// An Exchange returns the records later than the revision seen. If there are none, it first writes some, all or none.
type Exchange func(seen int, writes []Record) (news []Record, written bool)

// A Store has its files at slash paths from "/". Folders are only where files are.
type Store struct {
	exchange Exchange
	files    atomic.Pointer[fstest.MapFS] // is replaced, never changed

	mu      sync.Mutex // is held through an exchange
	seen    int
	changed []string
}

// New returns a Store that is empty until the first Pull.
func New(exchange Exchange) *Store {
	s := &Store{exchange: exchange}
	s.files.Store(&fstest.MapFS{})
	return s
}

// Pull catches up with the storage, and returns the paths that others have written since it was last called.
func (s *Store) Pull() (changed []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.trade(nil)
	changed, s.changed = s.changed, nil
	return changed
}

func (s *Store) trade(writes []Record) (written bool) {
	news, written := s.exchange(s.seen, writes)
	if len(news) == 0 {
		return written
	}
	files := maps.Clone(*s.files.Load())
	for _, r := range news {
		if delete(files, r.Path); r.Data != nil {
			files[r.Path] = &fstest.MapFile{Data: r.Data, Mode: 0o666, ModTime: r.Time}
		}
		if s.seen = max(s.seen, r.Revision); !written || writes == nil {
			s.changed = append(s.changed, "/"+r.Path)
		}
	}
	s.files.Store(&files)
	return written
}

// write writes if check passes on the files as they are at that very moment.
func (s *Store) write(check func() error, writes ...Record) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.trade(nil); ; {
		if err := check(); err != nil || s.trade(writes) {
			return err
		}
	}
}

func inside(file string) string { return path.Join(".", path.Join("/", file)) }

// Stat is as for any Store.
func (s *Store) Stat(file string) (fs.FileInfo, error) { return s.files.Load().Stat(inside(file)) }

// Open is as for any Store.
func (s *Store) Open(file string) (fs.File, error) { return s.files.Load().Open(inside(file)) }

// Within is as for any Store.
func (s *Store) Within(dir string, use func(fs.FS) error) error {
	if _, err := s.Stat(dir); err != nil {
		return textfile.Failed(dir, "read", err)
	}
	files, _ := s.files.Load().Sub(inside(dir)) // the name is valid
	return use(files)
}

// Replace is as for any Store.
func (s *Store) Replace(file, text string, rule textfile.Rule) error {
	return s.write(func() error {
		if err := s.hasRoom(path.Dir(s.Full(file))); err != nil {
			return err
		}
		return textfile.Check(s, file, rule)
	}, Record{Path: inside(file), Data: append([]byte{}, text...)})
}

// hasRoom refuses a folder where there is a file, or below one.
func (s *Store) hasRoom(dir string) error {
	for at := inside(dir); at != "."; at = path.Dir(at) {
		if (*s.files.Load())[at] != nil {
			return textfile.Failed("/"+at, "write", textfile.ErrExists)
		}
	}
	return nil
}

// Fill writes all the files in one step, so that none need be last.
func (s *Store) Fill(dir string, files map[string]string, _ string) error {
	var writes []Record
	for file, text := range files {
		writes = append(writes, Record{Path: path.Join(inside(dir), inside(file)), Data: append([]byte{}, text...)})
	}
	return s.write(func() error {
		if _, err := s.Stat(dir); err == nil {
			return textfile.Failed(dir, "write", textfile.ErrExists)
		}
		return s.hasRoom(dir)
	}, writes...)
}

// Remove is as for any Store.
func (s *Store) Remove(file string) error {
	return s.write(func() error {
		_, err := s.Stat(file)
		return err
	}, Record{Path: inside(file)})
}

// Lock locks nothing: the rule of a Replace is what keeps one tab from undoing another's work.
func (*Store) Lock(string) (func(), error) { return func() {}, nil }

// Full is as for any Store.
func (*Store) Full(file string) string { return path.Join("/", file) }

// Same is as for any Store.
func (*Store) Same(a, b string) bool { return a != "" && b != "" && inside(a) == inside(b) }

// UserFolder returns "".
func (*Store) UserFolder() string { return "" }
