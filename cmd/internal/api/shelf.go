package api

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"lanista/cmd/internal/author/scaffold"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

func init() { jobs["new"] = long((*Service).startVariant) }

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
		if err == nil && home.Single {
			if text, _ := textfile.Read(s.Store, home.Path); !scaffold.IsRuleset(text) {
				continue
			}
		}
		if err == nil {
			home.Name = filepath.Base(s.Store.Full(s.Folder)) + "/" + name // the whole path would crowd each fault
			homes = append(homes, home)
		}
	}
	return homes
}

// has reports whether a new ruleset could be taken for another by its name, on any system.
func (s Shelf) has(name string) bool {
	return slices.ContainsFunc(append(s.names(), ruleset.Bundled()...), func(other string) bool {
		return strings.EqualFold(other, name) || strings.EqualFold(other, name+".toml")
	})
}

// room returns the folder for a new ruleset.
func (s Shelf) room(name string) (string, error) {
	switch {
	case s.Store == nil:
		return "", errNoShelf
	case name == "" || len(name) > longestName || strings.Contains(name, "/") || portable(name) != name:
		return "", fault.Say("ui.web.shelf_bad_name", "name", name)
	case s.has(name):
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

type newRequest struct {
	rulesRequest
	Name string `json:"name"`
}

// made is the reply of a call that puts a ruleset on the shelf.
type made struct {
	ID string `json:"id"`
}

// startVariant puts a variant of the ruleset on the shelf, as lanista new does.
func (s *Service) startVariant(ctx context.Context, request newRequest, _ func(any)) (any, error) {
	shelf := s.options.Shelf
	dir, err := shelf.room(strings.TrimSpace(request.Name))
	if err != nil {
		return nil, err
	}
	_, parent, err := s.load(rulesRequest{Rules: request.Rules})
	if err != nil {
		return nil, err
	}
	draft, err := scaffold.Variant(shelf.Store, dir, parent)
	if err = errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	} else if err := draft.Write(shelf.Store, dir); err != nil {
		return nil, err
	}
	src, err := s.shelved(dir)
	if err != nil {
		return nil, err
	}
	return made{src.id}, nil
}
