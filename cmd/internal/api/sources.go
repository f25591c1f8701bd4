package api

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"lanista/vm/rules/ruleset"
)

// A stock is all the rulesets that a page may name: the one that the host was started with, those on the shelf, and
// the bundled ones.
type stock struct {
	first *source // what a page opens on
	shelf Shelf

	mu      sync.Mutex
	users   []*source
	version int           // how often any of their files has been saved
	saved   chan struct{} // is closed at the next save
}

// bundled is shared by all services, since these rules never change.
var bundled = sync.OnceValue(func() (all []*source) {
	for _, name := range ruleset.Bundled() {
		home, _ := ruleset.FindFrom(nil, name, "") // a bundled name is always found
		all = append(all, &source{id: name, home: home})
	}
	return all
})

func newStock(first *ruleset.Home, shelf Shelf) *stock {
	s := &stock{first: bundled()[0], shelf: shelf, saved: make(chan struct{})}
	if first != nil && first.Path != "" {
		s.first = s.add(*first)
	} else if first != nil {
		s.first = s.named(first.Name)
	}
	s.scan()
	return s
}

func (s *stock) add(home ruleset.Home) *source {
	src := &source{id: home.Base(), home: home}
	for slices.ContainsFunc(slices.Concat(s.users, bundled()), func(other *source) bool { return other.id == src.id }) {
		src.id = "./" + src.id // a copy that has kept its name
	}
	s.users = append(s.users, src)
	return src
}

// scan follows what has been put on the shelf or taken off it, and reports whether anything has.
func (s *stock) scan() (changed bool) {
	homes, before := s.shelf.homes(), len(s.users)
	s.users = slices.DeleteFunc(s.users, func(src *source) bool {
		return src != s.first && !slices.ContainsFunc(homes, func(home ruleset.Home) bool { return home.Path == src.home.Path })
	})
	changed = len(s.users) < before
	for _, home := range homes {
		if !slices.ContainsFunc(s.users, func(src *source) bool { return src.home.Path == home.Path }) && !home.Same(s.first.home) {
			s.add(home)
			changed = true
		}
	}
	return changed
}

// all returns the user's rulesets, and then the bundled ones.
func (s *stock) all() []*source {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Concat(s.users, bundled())
}

func (s *stock) where(fits func(*source) bool) *source {
	all := s.all()
	if i := slices.IndexFunc(all, fits); i >= 0 {
		return all[i]
	}
	return nil
}

// find returns the source with an id, or the first for "".
func (s *stock) find(id string) (*source, error) {
	if id == "" {
		return s.first, nil
	} else if src := s.where(func(src *source) bool { return src.id == id }); src != nil {
		return src, nil
	}
	return nil, &Refusal{Missing, "", fmt.Sprintf("no ruleset called %q is on offer", id)}
}

// named returns the source that a transcript's rules line means, or nil. The line is only compared, never opened.
func (s *stock) named(line string) *source {
	line = strings.ToLower(strings.ReplaceAll(line, `\`, "/"))
	if src := s.where(func(src *source) bool { return src.home.Path == "" && src.id == line }); src != nil {
		return src
	}
	base := strings.TrimSuffix(path.Base(line), ".toml")
	return s.where(func(src *source) bool { return strings.EqualFold(src.home.Base(), base) })
}

// Reread is for a host with no Watcher, when something else has changed the user's files.
func (s *Service) Reread() {
	var homes []ruleset.Home
	for _, src := range s.sources.all() {
		homes = append(homes, src.home)
	}
	s.sources.refresh(homes...)
}

// refresh forgets the rules whose files have changed, and tells the pages. Some files may be known to have been written.
func (s *stock) refresh(written ...ruleset.Home) {
	s.mu.Lock()
	defer s.mu.Unlock()
	changed := s.scan() || len(written) > 0
	for _, src := range s.users {
		changed = src.forgetIf(func(src *source) bool {
			return src.rules != nil && (slices.ContainsFunc(written, src.readsFrom) || src.touched())
		}) || changed
	}
	if changed {
		for _, src := range s.users {
			src.forgetIf(func(src *source) bool { return src.rules == nil || src.rules.Program == nil }) // its parent may have come
		}
		close(s.saved)
		s.version, s.saved = s.version+1, make(chan struct{})
	}
}

// now returns the version of all the files, and a channel that is closed when they change.
func (s *stock) now() (int, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.version, s.saved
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

// Watch follows what other programs do to the user's rulesets, from now until ctx ends.
func (s *Service) Watch(ctx context.Context, watcher Watcher) {
	_, saved := s.sources.now()
	s.sources.follow(watcher)
	go func() {
		for watcher.Wait(ctx) {
			s.sources.refresh()
			s.sources.follow(watcher) // even if nothing has changed, since a new folder may not be a ruleset yet
		}
	}()
	go func() { // a page's save may make the shelf, which nothing watches until it is there
		for ctx.Err() == nil {
			select {
			case <-saved:
				_, saved = s.sources.now()
				s.sources.follow(watcher)
			case <-ctx.Done():
			}
		}
	}()
}

// follow is done after each save, which may have brought a new folder or another parent.
func (s *stock) follow(watcher Watcher) {
	defer func() { _ = recover() }() // the next request meets the same panic, and reports it
	if s.shelf.Store != nil {
		watcher.Add(s.shelf.Folder)
	}
	for _, src := range s.all() {
		if src.home.Path != "" {
			watcher.Add(src.home.Path)
			rules, _ := src.load()
			watcher.AddRules(rules)
		}
	}
}

// saves sends the version of the files, and again after each save, until nobody listens.
func (s *Service) saves(ctx context.Context, _ struct{}, send func(any)) (any, error) {
	for ctx.Err() == nil {
		version, saved := s.sources.now()
		send(version)
		select {
		case <-saved:
		case <-ctx.Done():
		}
	}
	return nil, ctx.Err()
}
