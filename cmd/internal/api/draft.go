package api

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing/fstest"

	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// An unsaved file is what has been typed, and what the file held when the typing began.
type unsaved struct {
	Last string `json:"last"`
	Text string `json:"text"`
}

// A draft is a user's ruleset with some unsaved files. Nothing that is done to it reaches the Store.
type draft struct {
	*source
	files map[string]unsaved // by slash path within the ruleset
}

// text returns a file as it now stands in the draft.
func (d draft) text(file string) (string, error) {
	if typed, ok := d.files[file]; ok {
		return typed.Text, nil
	}
	return d.read(file)
}

// change puts a file of the draft through edit.
func (d draft) change(file string, edit func(name, text string) (string, error)) error {
	text, err := d.text(file)
	if err != nil {
		return err
	}
	typed, ok := d.files[file]
	if !ok {
		typed.Last = text
	}
	if typed.Text, err = edit(d.home.FileName(file), text); err == nil {
		d.files[file] = typed
	}
	return err
}

// names returns the files that can be edited, saved or not, with the main one first.
func (d draft) names() (names []string) {
	walk(d.home, func(file string, _ fs.DirEntry) { names = append(names, file) })
	for file := range d.files {
		if !among(names, file) {
			names = append(names, file)
		}
	}
	names = slices.DeleteFunc(names, func(file string) bool {
		return d.home.Single || !editable(file) || strings.EqualFold(file, ruleset.MainFile)
	})
	return append([]string{ruleset.MainFile}, slices.Sorted(slices.Values(names))...)
}

// drafted returns a home that is read as if the draft were saved.
func (d draft) drafted() ruleset.Home {
	home := d.home
	home.Store = draftStore{home.Store, d}
	return home
}

func (d draft) load(sets ...string) (*ruleset.Ruleset, error) {
	if len(d.files) == 0 || len(sets) > maxSets {
		return d.source.load(sets...)
	}
	return ruleset.Load(d.drafted(), sets...)
}

type draftStore struct {
	textfile.Store
	draft draft
}

func (s draftStore) Within(dir string, use func(fs.FS) error) error {
	return s.Store.Within(dir, func(saved fs.FS) error {
		if dir != s.draft.home.Dir() {
			return use(saved)
		}
		top := fstest.MapFS{}
		for file, typed := range s.draft.files {
			inside, err := s.draft.locate(saved, file)
			if err != nil {
				return err
			}
			top[inside] = &fstest.MapFile{Data: []byte(typed.Text)}
		}
		return use(overlay{top, saved})
	})
}

// An overlay is a folder with some files laid on top of it.
type overlay struct {
	top   fstest.MapFS
	under fs.FS
}

func (o overlay) Open(name string) (fs.File, error) {
	if o.top[name] != nil {
		return o.top.Open(name)
	}
	return o.under.Open(name)
}

func (o overlay) Stat(name string) (fs.FileInfo, error) {
	if info, err := o.top.Stat(name); err == nil {
		return info, nil
	}
	return fs.Stat(o.under, name)
}

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	top, _ := o.top.ReadDir(name)
	under, err := fs.ReadDir(o.under, name)
	if len(top) > 0 && errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	all := append(top, under...)
	slices.SortStableFunc(all, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(all, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), err
}
