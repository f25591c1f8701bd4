package web

import (
	"context"
	"fmt"
	"net/http"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"lanista/cmd/internal/disk"
	"lanista/vm/rules/ruleset"
)

// A shelf is all the rulesets that a page may name. Only the first can be on disk.
type shelf []*offer

// An offer is one ruleset, as its files now stand.
type offer struct {
	id   string
	home ruleset.Home

	mu      sync.Mutex
	rules   *ruleset.Ruleset // nil until they are wanted
	faults  error
	version int           // how often the files have been saved
	saved   chan struct{} // is closed at the next save
}

// bundled is shared by all servers, since these rules never change.
var bundled = sync.OnceValue(func() (s shelf) {
	for _, name := range ruleset.Bundled() {
		home, _ := ruleset.FindFrom(disk.Files, name, "") // a bundled name is always found
		s = append(s, newOffer(home))
	}
	return s
})

func newOffer(home ruleset.Home) *offer {
	return &offer{id: home.Base(), home: home, saved: make(chan struct{})}
}

func newShelf(first *ruleset.Home) shelf {
	if first == nil {
		return bundled()
	}
	own, others := newOffer(*first), slices.Clone(bundled())
	if i := slices.IndexFunc(others, func(o *offer) bool { return o.id == own.id }); i >= 0 && first.Path == "" {
		others = slices.Delete(others, i, i+1)
	} else if i >= 0 {
		own.id = "./" + own.id // a copy that has kept its name
	}
	return append(shelf{own}, others...)
}

// find returns the offer with an id, or the first for "".
func (s shelf) find(id string) (*offer, error) {
	if i := slices.IndexFunc(s, func(o *offer) bool { return o.id == id || id == "" }); i >= 0 {
		return s[i], nil
	}
	return nil, &refusal{http.StatusNotFound, "", fmt.Sprintf("no ruleset called %q is on offer", id)}
}

// named returns the offer that a transcript's rules line means, or nil. The line is only compared, never opened.
func (s shelf) named(line string) *offer {
	line = strings.ToLower(strings.ReplaceAll(line, `\`, "/"))
	base := strings.TrimSuffix(path.Base(line), ".toml")
	i := slices.IndexFunc(s, func(o *offer) bool { return o.home.Path == "" && o.id == line })
	if i < 0 {
		i = slices.IndexFunc(s, func(o *offer) bool { return strings.EqualFold(o.home.Base(), base) })
	}
	if i < 0 {
		return nil
	}
	return s[i]
}

// reference is what a download calls the ruleset: as from beside it, since a full path would tell the user's name.
func (o *offer) reference() string {
	if o.home.Path == "" {
		return o.home.Name
	}
	return "./" + path.Base(o.location())
}

func (o *offer) location() string {
	if o.home.Path == "" {
		return o.home.Name
	}
	full, _ := filepath.Abs(o.home.Path)
	return filepath.ToSlash(full)
}

// load is ruleset.Load. It returns nil rules only with a refusal.
func (o *offer) load(sets ...string) (*ruleset.Ruleset, error) {
	if len(sets) > MaxSets {
		return nil, errTooLarge
	} else if len(sets) > 0 {
		return ruleset.Load(o.home, sets...)
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.rules == nil {
		o.rules, o.faults = ruleset.Load(o.home)
	}
	return o.rules, o.faults
}

// now returns the version of the files, and a channel that is closed when they change.
func (o *offer) now() (int, <-chan struct{}) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.version, o.saved
}

func (o *offer) watch(ctx context.Context) error {
	if o.home.Path == "" {
		return nil
	}
	watcher, err := disk.NewWatcher()
	if err != nil {
		return fmt.Errorf("the files cannot be watched, so start again to see an edit: %w", err)
	}
	o.follow(watcher)
	go func() {
		defer watcher.Close()
		for watcher.Wait(ctx) {
			o.forget()
			o.follow(watcher)
		}
	}()
	return nil
}

// follow is done after each save, which may have brought a new folder or another parent.
func (o *offer) follow(watcher *disk.Watcher) {
	defer func() { _ = recover() }() // the next request meets the same panic, and reports it
	watcher.Add(o.home.Path)
	rules, _ := o.load()
	watcher.AddRules(rules)
}

func (o *offer) forget() {
	o.mu.Lock()
	defer o.mu.Unlock()
	close(o.saved)
	o.rules, o.version, o.saved = nil, o.version+1, make(chan struct{})
}

// serveSaves sends the version of the files, and again after each save.
func (s *Server) serveSaves(w http.ResponseWriter, r *http.Request) {
	select {
	case s.streams <- struct{}{}:
		defer s.streams.free()
	default:
		reply(w, nil, errBusy)
		return
	}
	for out := newStream(w); r.Context().Err() == nil; {
		version, saved := s.shelf[0].now()
		out.send(version)
		select {
		case <-saved:
		case <-r.Context().Done():
		}
	}
}
