package api

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"lanista/cmd/internal/author/scaffold"
	"lanista/cmd/internal/play/story"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

func init() {
	quickCalls["shelf"] = quick((*Service).listShelf)
	jobs["new"] = long((*Service).startNew)
}

// A Shelf is the folder of the user's rulesets. It need not exist until the first is saved.
type Shelf struct {
	Store  textfile.Store // nil if there is no shelf
	Folder string
}

const longestName = 60 // of a ruleset, in bytes, since Windows bounds the whole of a path

// names returns all that is in the folder.
func (s Shelf) names() (names []string) {
	if s.Store == nil {
		return nil
	}
	_ = s.Store.Within(s.Folder, func(files fs.FS) error { // it may not be there yet
		entries, err := fs.ReadDir(files, ".")
		for _, entry := range entries {
			if _, err := fs.Stat(files, entry.Name()); err == nil { // or else it is a link that leads out
				names = append(names, entry.Name())
			}
		}
		return err
	})
	return names
}

// homes returns the rulesets on the shelf: folders, and one-file variants.
func (s Shelf) homes() (homes []ruleset.Home) {
	for _, name := range s.names() {
		if strings.HasPrefix(name, ".") || strings.EqualFold(filepath.Ext(name), ".zip") {
			continue
		}
		home, err := ruleset.FindFrom(s.Store, "./"+name, s.Folder)
		if err == nil && isRuleset(home) {
			home.Name = filepath.Base(s.Store.Full(s.Folder)) + "/" + name // the whole path would crowd each fault
			homes = append(homes, home)
		}
	}
	return homes
}

func isRuleset(home ruleset.Home) bool {
	if !home.Single {
		return true
	}
	text, _ := textfile.Read(home.Store, home.Path)
	return scaffold.IsRuleset(text)
}

// taken returns the names by which a new ruleset could be mistaken for another.
func (s Shelf) taken() []string {
	names := ruleset.Bundled()
	for _, name := range s.names() {
		names = append(names, name, strings.TrimSuffix(strings.ToLower(name), ".toml"))
	}
	return names
}

// among takes no account of letter case, as Windows and macOS take none.
func among(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// room returns the folder for a new ruleset.
func (s Shelf) room(name string) (string, error) {
	switch {
	case s.Store == nil:
		return "", errNoShelf
	case name == "" || len(name) > longestName || strings.Contains(name, "/") || portable(name) != name:
		return "", fault.Say("ui.web.shelf_bad_name", "name", name)
	case among(s.taken(), name):
		return "", fault.Say("ui.web.shelf_taken", "name", name)
	}
	return filepath.Join(s.Folder, name), nil
}

var errNoShelf = errors.New("there is no folder to keep rulesets in; give one, as in: lanista serve FOLDER")

// shelved returns the source of what has just been put on the shelf.
func (s *Service) shelved(place string) (*source, error) {
	s.sources.refresh()
	if src := s.sources.where(func(src *source) bool { return src.home.Path != "" && src.home.Store.Same(src.home.Path, place) }); src != nil {
		return src, nil
	}
	return nil, textfile.Failed(place, "read", fs.ErrNotExist)
}

// A shelfItem is a ruleset as the shelf page shows it.
type shelfItem struct {
	ID      string   `json:"id"`
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Summary string   `json:"summary"`
	Parents []string `json:"parents"`
	Place   string   `json:"place"` // "" for a bundled one
	Shelved bool     `json:"shelved"`
	Broken  bool     `json:"broken"`
}

type shelfView struct {
	Folder string      `json:"folder"`
	Items  []shelfItem `json:"items"`
}

func (s *Service) listShelf(r reader) (any, error) {
	var view shelfView
	if shelf := s.options.Shelf; shelf.Store != nil {
		view.Folder = shelf.Store.Full(shelf.Folder)
	}
	for _, src := range s.sources.all() {
		rules, broken := src.load()
		words := r.words(rules)
		item := shelfItem{ID: src.id, Name: src.home.Base(), Title: story.GameTitle(rules, words), Broken: broken != nil}
		if words.Has("summary") {
			item.Summary = words.Text("summary", nil)
		}
		if src.home.Path != "" {
			item.Place = src.home.Store.Full(src.home.Path)
			item.Shelved = filepath.Dir(item.Place) == view.Folder
		}
		for _, parent := range rules.Parents {
			item.Parents = append(item.Parents, parent.Base())
		}
		view.Items = append(view.Items, item)
	}
	return view, nil
}

// A newRequest asks for a variant of a ruleset, with any changes to it, unless it says otherwise.
type newRequest struct {
	rulesRequest
	Name  string   `json:"name"`
	With  []string `json:"with"`  // more variants, to combine with it
	Copy  bool     `json:"copy"`  // of all its files
	Blank bool     `json:"blank"` // a tiny game of its own
}

// made is the reply of a call that puts a ruleset on the shelf.
type made struct {
	ID string `json:"id"`
}

// startNew puts a ruleset on the shelf, as lanista new does.
func (s *Service) startNew(ctx context.Context, request newRequest, _ func(any)) (any, error) {
	dir, err := s.options.Shelf.room(strings.TrimSpace(request.Name))
	if err != nil {
		return nil, err
	}
	files, err := s.draftNew(dir, request)
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	} else if err := files.Write(s.options.Shelf.Store, dir); err != nil {
		return nil, err
	}
	src, err := s.shelved(dir)
	if err != nil {
		return nil, err
	}
	d := draft{src, map[string]unsaved{}}
	if _, err := d.set(request.Sets); err != nil && len(request.Sets) > 0 {
		return nil, err
	}
	return made{src.id}, s.writeAll(d)
}

func (s *Service) draftNew(dir string, request newRequest) (scaffold.Draft, error) {
	store := s.options.Shelf.Store
	if request.Blank {
		return scaffold.Game(store, dir)
	} else if request.With != nil {
		return s.combine(dir, append([]string{request.Rules}, request.With...))
	}
	src, parent, err := s.load(rulesRequest{Rules: request.Rules})
	if request.Copy && parent != nil && parent.Program != nil {
		return scaffold.Copy(dir, parent)
	} else if err != nil {
		return nil, err
	}
	if _, err := src.playable(request.Sets); err != nil {
		return nil, err
	}
	return scaffold.Variant(store, dir, parent)
}

func (s *Service) combine(dir string, ids []string) (scaffold.Draft, error) {
	var homes []ruleset.Home
	for _, id := range ids {
		src, _, err := s.load(rulesRequest{Rules: id})
		if err != nil {
			return nil, err
		}
		homes = append(homes, src.home)
	}
	return scaffold.Combined(s.options.Shelf.Store, dir, homes...)
}
