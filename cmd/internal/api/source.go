package api

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"lanista/vm/rules/ruleset"
)

// Sources are all the rulesets that a page may name. Only the first can be a user's own.
type sources []*source

// A source is one ruleset, as its files now stand.
type source struct {
	id   string
	home ruleset.Home

	mu      sync.Mutex
	rules   *ruleset.Ruleset // nil until they are wanted
	faults  error
	version int           // how often the files have been saved
	saved   chan struct{} // is closed at the next save
}

// bundled is shared by all services, since these rules never change.
var bundled = sync.OnceValue(func() (s sources) {
	for _, name := range ruleset.Bundled() {
		home, _ := ruleset.FindFrom(nil, name, "") // a bundled name is always found
		s = append(s, newSource(home))
	}
	return s
})

func newSource(home ruleset.Home) *source {
	return &source{id: home.Base(), home: home, saved: make(chan struct{})}
}

func newSources(first *ruleset.Home) sources {
	if first == nil {
		return bundled()
	}
	own, others := newSource(*first), slices.Clone(bundled())
	if i := slices.IndexFunc(others, func(src *source) bool { return src.id == own.id }); i >= 0 && first.Path == "" {
		others = slices.Delete(others, i, i+1)
	} else if i >= 0 {
		own.id = "./" + own.id // a copy that has kept its name
	}
	return append(sources{own}, others...)
}

// find returns the source with an id, or the first for "".
func (s sources) find(id string) (*source, error) {
	if i := slices.IndexFunc(s, func(src *source) bool { return src.id == id || id == "" }); i >= 0 {
		return s[i], nil
	}
	return nil, &Refusal{Missing, "", fmt.Sprintf("no ruleset called %q is on offer", id)}
}

// named returns the source that a transcript's rules line means, or nil. The line is only compared, never opened.
func (s sources) named(line string) *source {
	line = strings.ToLower(strings.ReplaceAll(line, `\`, "/"))
	base := strings.TrimSuffix(path.Base(line), ".toml")
	i := slices.IndexFunc(s, func(src *source) bool { return src.home.Path == "" && src.id == line })
	if i < 0 {
		i = slices.IndexFunc(s, func(src *source) bool { return strings.EqualFold(src.home.Base(), base) })
	}
	if i < 0 {
		return nil
	}
	return s[i]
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
		src.rules, src.faults = ruleset.Load(src.home)
	}
	return src.rules, src.faults
}

// now returns the version of the files, and a channel that is closed when they change.
func (src *source) now() (int, <-chan struct{}) {
	src.mu.Lock()
	defer src.mu.Unlock()
	return src.version, src.saved
}

// A Watcher tells when files are saved.
type Watcher interface {
	// Add watches a file, or a folder and those below it.
	Add(path string)
	// AddRules watches a ruleset and its parents.
	AddRules(*ruleset.Ruleset)
	// Wait returns true once a file has been saved, and false if ctx ends first.
	Wait(ctx context.Context) bool
}

// Watch follows the files of Options.Home from now until ctx ends.
func (s *Service) Watch(ctx context.Context, watcher Watcher) {
	src := s.sources[0]
	src.follow(watcher)
	go func() {
		for watcher.Wait(ctx) {
			src.forget()
			src.follow(watcher)
		}
	}()
}

// follow is done after each save, which may have brought a new folder or another parent.
func (src *source) follow(watcher Watcher) {
	defer func() { _ = recover() }() // the next request meets the same panic, and reports it
	watcher.Add(src.home.Path)
	rules, _ := src.load()
	watcher.AddRules(rules)
}

func (src *source) forget() {
	src.mu.Lock()
	defer src.mu.Unlock()
	close(src.saved)
	src.rules, src.version, src.saved = nil, src.version+1, make(chan struct{})
}

// saves sends the version of the files, and again after each save, until nobody listens.
func (s *Service) saves(ctx context.Context, _ struct{}, send func(any)) (any, error) {
	for ctx.Err() == nil {
		version, saved := s.sources[0].now()
		send(version)
		select {
		case <-saved:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}
