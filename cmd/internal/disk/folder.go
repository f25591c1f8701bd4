package disk

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"lanista/vm/fault"
)

// Vacant refuses a place that is anything but an empty folder, or nothing yet.
func Vacant(dir string) error {
	if _, err := os.Lstat(dir); errors.Is(err, fs.ErrNotExist) && dir != "" {
		return nil
	}
	if entries, err := os.ReadDir(dir); err == nil && !slices.ContainsFunc(entries, wanted) {
		return nil
	}
	return fault.BadInput(fault.Place{File: filepath.ToSlash(dir)}.Errorf(
		"this is already there, or cannot be a folder, and nothing is ever overwritten; choose another name"))
}

// wanted leaves out what a file manager puts in any folder that it shows.
func wanted(entry fs.DirEntry) bool {
	return !isDraft(entry) && !slices.Contains([]string{".ds_store", ".localized", "desktop.ini", "thumbs.db"}, strings.ToLower(entry.Name()))
}

// Fill builds the files aside and moves them in, so that no half of a folder is left.
func (store) Fill(dir string, files map[string]string, last string) error {
	if err := Vacant(dir); err != nil {
		return err
	}
	there, missing := filepath.Clean(dir), ""
	for _, err := os.Stat(there); errors.Is(err, fs.ErrNotExist) && there != filepath.Dir(there); _, err = os.Stat(there) {
		there, missing = filepath.Dir(there), filepath.Join(filepath.Base(there), missing)
	}
	inside := map[string]string{}
	for file, text := range files {
		inside[filepath.Join(missing, filepath.FromSlash(file))] = text
	}
	if err := fill(there, inside, last); err != nil {
		return fault.BadInput(fault.Place{File: filepath.ToSlash(dir)}.Errorf("cannot make the ruleset: %v; check the name, and that the disk has room", err))
	}
	return nil
}

// fill adds files to a folder that is there, by their paths in it, and replaces nothing. They are built aside and
// moved in, with the one called last at the end.
func fill(dir string, files map[string]string, last string) error {
	defer hold(dir)()
	stage, err := os.MkdirTemp(dir, ".lanista-new-")
	if err != nil {
		return err
	}
	defer discard(stage)
	for file, text := range files {
		name := filepath.Join(stage, file)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
			return err
		}
	}
	entries, err := os.ReadDir(stage)
	for _, entry := range entries {
		if _, err := os.Lstat(filepath.Join(dir, entry.Name())); err == nil {
			return fs.ErrExist
		}
	}
	for _, atEnd := range []bool{false, true} {
		for _, entry := range entries {
			if err == nil && (entry.Name() == last) == atEnd {
				err = move(filepath.Join(stage, entry.Name()), filepath.Join(dir, entry.Name()))
			}
		}
	}
	return err
}
