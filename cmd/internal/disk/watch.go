package disk

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"lanista/vm/rules/ruleset"
)

// An editor's save is several events, and a file is not whole until the last.
const settle = 120 * time.Millisecond

const mostFolders = 2000

// A Watcher watches some folders, and those below them.
type Watcher struct{ events *fsnotify.Watcher }

// NewWatcher returns a Watcher of nothing yet.
func NewWatcher() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	return &Watcher{events}, err
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Add watches a folder and those below it. For a file it watches the file's folder alone,
// since editors save by putting a new file in the old one's place.
func (w *Watcher) Add(path string) {
	path = followed(path) // a walk does not enter a link
	_ = filepath.WalkDir(path, func(inside string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || len(w.events.WatchList()) >= mostFolders:
			return fs.SkipDir
		case !entry.IsDir() && inside == path:
			_ = w.events.Add(filepath.Dir(path))
		case entry.IsDir() && inside != path && strings.HasPrefix(entry.Name(), "."):
			return fs.SkipDir
		case entry.IsDir():
			_ = w.events.Add(inside) // it may be gone already
		}
		return nil
	})
}

// AddRules watches a ruleset and its parents, as far as they are on disk.
func (w *Watcher) AddRules(rules *ruleset.Ruleset) {
	for _, layer := range rules.Layers {
		if layer.Home.Path != "" {
			w.Add(layer.Home.Path)
		}
	}
}

// Wait returns true once a file has been saved, and false if ctx ends first.
func (w *Watcher) Wait(ctx context.Context) bool {
	var settled <-chan time.Time
	for {
		select {
		case event, open := <-w.events.Events:
			if !open {
				return false
			}
			if matters(event) {
				settled = time.After(settle)
			}
		case err := <-w.events.Errors:
			if err == nil {
				return false // it has been closed
			}
			// Events were lost, so any file may have changed.
			settled = time.After(settle)
		case <-settled:
			return true
		case <-ctx.Done():
			return false
		}
	}
}

// matters passes over editors' own files. A name with no ending may be a new folder.
func matters(event fsnotify.Event) bool {
	name := strings.ToLower(filepath.Base(event.Name))
	return event.Op != fsnotify.Chmod && !strings.HasPrefix(name, ".") &&
		slices.Contains([]string{".toml", ".lua", ".golden", ".zip", ".txt", ""}, filepath.Ext(name))
}
