package disk

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"
	"time"

	"lanista/cmd/trial/must"
	"lanista/vm/rules/textfile"
)

// linked makes top/link lead to top/deep/work.
func linked(t *testing.T) (top string) {
	top = followed(t.TempDir())
	must.Do(t, os.MkdirAll(filepath.Join(top, "deep", "work"), 0o777))
	if err := os.Symlink(filepath.Join("deep", "work"), filepath.Join(top, "link")); err != nil {
		t.Skip(err)
	}
	return top
}

func TestPathsFromAFolderThatIsReachedThroughALink(t *testing.T) {
	top := linked(t)
	must.Print(t, Files.Full(filepath.Join(top, "link")), filepath.Join(top, "link"))
	must.Print(t, textfile.Follow(Files, filepath.Join(top, "link"), "../rules"), filepath.Join(top, "deep", "rules"))
	must.Do(t, os.Mkdir(filepath.Join(top, "beside"), 0o777))
	must.Print(t, textfile.Follow(Files, filepath.Join(top, "link"), "../beside"), filepath.Join(top, "beside"))
	t.Chdir(filepath.Join(top, "link"))
	for path, want := range map[string]string{".": "deep/work", "new/a": "deep/work/new/a", "../rules": "deep/rules"} {
		must.Print(t, Files.Full(path), filepath.Join(top, want))
		must.Print(t, textfile.Follow(Files, ".", path), filepath.Clean(path))
	}
}

func TestALinkedFolderIsWatched(t *testing.T) {
	link, watcher := filepath.Join(linked(t), "link"), must.Get(NewWatcher())
	defer watcher.Close()
	must.Do(t, os.Mkdir(filepath.Join(link, "tables"), 0o777))
	watcher.Add(link)
	must.Do(t, os.WriteFile(filepath.Join(link, "tables", "a.toml"), nil, 0o666))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if !watcher.Wait(ctx) {
		t.Error("the save was not seen")
	}
}

func TestOneDrivesFilesAreRead(t *testing.T) {
	for mode, plain := range map[fs.FileMode]bool{fs.ModeIrregular: true, fs.ModeNamedPipe: false, fs.ModeDevice: false, fs.ModeSocket: false, fs.ModeDir: false} {
		if text, err := textfile.ReadFS(fstest.MapFS{"a": {Data: []byte("b"), Mode: mode}}, "a", "a"); (text == "b" && err == nil) != plain {
			t.Errorf("%v: %q, %v", mode, text, err)
		}
	}
}
