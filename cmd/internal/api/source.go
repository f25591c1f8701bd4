package api

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"lanista/vm/rules/ruleset"
)

// A source is one ruleset, as its files now stand.
type source struct {
	id   string
	home ruleset.Home

	mu      sync.Mutex
	rules   *ruleset.Ruleset // nil until they are wanted
	faults  error
	stamp   string // of the files that the rules were loaded from
	version int    // how often the files have been saved
}

// reference is what a download calls the ruleset: as from beside it, since a full path would tell the user's name.
func (src *source) reference() string {
	if src.home.Path == "" {
		return src.home.Name
	}
	return "./" + path.Base(src.location())
}

func (src *source) location() string {
	if src.home.Path == "" {
		return src.home.Name
	}
	return filepath.ToSlash(src.home.Store.Full(src.home.Path))
}

// load is ruleset.Load. It returns nil rules only with a refusal.
func (src *source) load(sets ...string) (*ruleset.Ruleset, error) {
	if len(sets) > maxSets {
		return nil, ErrTooLarge
	} else if len(sets) > 0 {
		return ruleset.Load(src.home, sets...)
	}
	src.mu.Lock()
	defer src.mu.Unlock()
	if src.rules == nil {
		own := stamp(src.home) // first, so that a save during the loading is not missed
		src.rules, src.faults = ruleset.Load(src.home)
		src.stamp = own + stamp(usersParents(src.rules)...)
	}
	return src.rules, src.faults
}

// usersParents returns all that a ruleset extends, at any remove, but for what is bundled.
func usersParents(rules *ruleset.Ruleset) (homes []ruleset.Home) {
	for _, layer := range rules.Layers[:len(rules.Layers)-1] {
		if layer.Home.Path != "" {
			homes = append(homes, layer.Home)
		}
	}
	return homes
}

// saves returns the version of the files.
func (src *source) saves() int {
	src.mu.Lock()
	defer src.mu.Unlock()
	return src.version
}

// forgetIf drops the rules if they are out of date, and reports whether it did.
func (src *source) forgetIf(stale func(*source) bool) bool {
	src.mu.Lock()
	defer src.mu.Unlock()
	if !stale(src) {
		return false
	}
	src.rules, src.version = nil, src.version+1
	return true
}

// readsFrom reports whether the loaded rules have a home among their layers.
func (src *source) readsFrom(home ruleset.Home) bool {
	return src.home.Same(home) || slices.ContainsFunc(usersParents(src.rules), home.Same)
}

func (src *source) touched() bool {
	return src.stamp != stamp(src.home)+stamp(usersParents(src.rules)...)
}

// stamp returns a text that changes when a file of the rulesets is saved, added or taken away.
func stamp(homes ...ruleset.Home) string {
	var text strings.Builder
	for _, home := range homes {
		if home.Path == "" {
			continue
		}
		walk(home, func(file string, entry fs.DirEntry) {
			if info, err := entry.Info(); err == nil {
				fmt.Fprintln(&text, file, info.Size(), info.ModTime().UnixNano())
			}
		})
	}
	return text.String()
}

// walk visits the files of a ruleset that are not hidden, as far as they can be listed.
func walk(home ruleset.Home, visit func(file string, entry fs.DirEntry)) {
	start, seen := ".", 0
	if home.Single {
		start = filepath.Base(home.Path)
	}
	_ = home.Read(func(files fs.FS) error { // loading reports what cannot be read
		return fs.WalkDir(files, start, func(file string, entry fs.DirEntry, err error) error {
			switch seen++; {
			case seen > maxFiles:
				return fs.SkipAll
			case err != nil:
			case file == start || !strings.HasPrefix(entry.Name(), "."):
				if !entry.IsDir() {
					visit(file, entry)
				}
			case entry.IsDir():
				return fs.SkipDir
			}
			return nil
		})
	})
}
