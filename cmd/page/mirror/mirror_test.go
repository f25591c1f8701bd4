package mirror

import (
	"errors"
	"io/fs"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm/rules/textfile"
)

// A storage stands in for the browser's. Something else may happen just before a write.
type storage struct {
	log       []Record
	meanwhile func()
}

func (s *storage) exchange(seen int, writes []Record) ([]Record, bool) {
	if happen := s.meanwhile; writes != nil && happen != nil {
		s.meanwhile = nil
		happen()
	}
	if seen < len(s.log) {
		return s.log[seen:], false
	}
	for _, r := range writes {
		r.Revision = len(s.log) + 1
		s.log = append(s.log, r)
	}
	return s.log[seen:], true
}

func twoTabs() (shared *storage, a, b *Store) {
	shared = new(storage)
	return shared, New(shared.exchange), New(shared.exchange)
}

func TestNoTabWritesOverWhatItHasNotRead(t *testing.T) {
	shared, a, b := twoTabs()
	must.Do(t, a.Replace("/x/rules", "first", nil))
	shared.meanwhile = func() { must.Do(t, b.Replace("/x/rules", "b's", textfile.Unchanged("first"))) }
	if err := a.Replace("/x/rules", "a's", textfile.Unchanged("first")); !errors.Is(err, textfile.ErrChanged) {
		t.Fatal(err)
	}
	shared.meanwhile = func() { must.Do(t, b.Replace("/x/other", "", nil)) }
	must.Do(t, a.Replace("/x/rules", "a's", textfile.Unchanged("b's")))
	b.Pull()
	must.Equal(t, must.Get(textfile.Read(b, "/x/rules")), "a's")
	must.Equal(t, must.Get(textfile.Read(a, "x/../x/other")), "")
}

func TestAFolderIsMadeOnce(t *testing.T) {
	shared, a, b := twoTabs()
	shared.meanwhile = func() { must.Do(t, b.Fill("/x", map[string]string{"b": "\xff", "deep/b": ""}, "b")) }
	if a.Fill("/x", map[string]string{"a": ""}, "a") == nil || a.Replace("/x/b/a", "", nil) == nil || a.Replace("/x/deep", "", nil) == nil {
		t.Error("something has been written over")
	}
	must.Equal(t, must.Get(textfile.Bytes(a, "/x/b")), []byte("\xff"))
	a.Pull()
	must.Do(t, b.Remove("/x/deep/b"), a.Replace("/own", "", nil))
	must.Equal(t, a.Pull(), []string{"/x/deep/b"})
	must.Do(t, a.Within("/x", func(files fs.FS) error {
		must.Equal(t, must.Get(fs.Glob(files, "*")), []string{"b"})
		return nil
	}))
}
