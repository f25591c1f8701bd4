// Package roster carries lasting fields from one event to the next, in a TOML file that a referee may read and edit.
package roster

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
)

// Format is the newest version of rosters that this program reads.
const Format = 1

const mark = "\uFEFF" // of byte order

// A Roster is an open file, which no other run can open until Close. Its errors are fault.Input.
type Roster struct {
	Path      string
	New       bool       // there is no file yet, or an empty one
	Newcomers []string   // names that Give is to take as new, however like a known one
	Notes     fault.List // of Give

	old string // the file as it was read
	*document
	byKey   map[string]*section
	names   entry.Names
	store   textfile.Store
	release func()
}

// NewEvent returns an ID that tells an event from all others, even those with the same seed and entrants.
func NewEvent() string { return "e" + strings.ToLower(rand.Text()[:15]) }

// Open locks a roster and reads it. The file may be missing or empty only if mayStart.
func Open(store textfile.Store, path string, rules *ruleset.Ruleset, mayStart bool) (*Roster, error) {
	r := &Roster{Path: path, store: store, names: entry.NewNames(rules)}
	if _, err := store.Stat(path); errors.Is(err, fs.ErrNotExist) && !mayStart {
		return nil, fault.BadInput(r.missing())
	}
	if err := r.acquire(); err != nil {
		return nil, fault.BadInput(err)
	}
	if err := r.read(rules.Home.Base(), mayStart); err != nil {
		r.Close()
		return nil, fault.BadInput(err)
	}
	return r, nil
}

// Close lets other runs open the roster. It may be called twice.
func (r *Roster) Close() { r.release() }

func (r *Roster) at(line int) fault.Place { return fault.Place{File: r.Path, Line: line} }

func (r *Roster) acquire() (err error) {
	if info, err := r.store.Stat(r.Path); err == nil && !info.Mode().IsRegular() {
		return r.at(0).Errorf("this is not a plain file; give a roster's file, such as roster.toml")
	}
	if r.release, err = r.store.Lock(r.Path); errors.Is(err, textfile.ErrLocked) {
		return r.at(0).Errorf("another run is using this roster; try again when it has ended")
	} else if err != nil {
		return r.at(0).Errorf("cannot lock the roster: %v; keep it in a folder that you can write to", err)
	}
	return nil
}

func (r *Roster) missing() error {
	dir, name := filepath.Split(r.Path)
	hint := "check its name and its folder"
	_ = r.store.Within(filepath.Clean(dir), func(files fs.FS) error { // a failure only loses the hint
		names, err := fs.Glob(files, "*.*")
		if near := fault.Nearest(name, names); near != "" {
			hint = "did you mean " + filepath.Join(dir, near) + "? If so, give that"
		}
		return err
	})
	return r.at(0).Errorf("there is no such roster; %s or, to start a new one, add --new-roster", hint)
}

func (r *Roster) read(rules string, mayStart bool) (err error) {
	if _, err = r.store.Stat(r.Path); !errors.Is(err, fs.ErrNotExist) {
		if r.old, err = textfile.Read(r.store, r.Path); err != nil {
			return err
		}
	}
	text := strings.TrimPrefix(r.old, mark)
	if r.New = strings.TrimSpace(text) == ""; r.New && !mayStart {
		return r.at(0).Errorf("the roster is empty; put back a copy of it or, to start everyone afresh, add --new-roster")
	} else if r.New {
		text = fmt.Sprintf("format = %d\nruleset = %s\n", Format, toml.Literal(rules))
	}
	if r.document, err = parseDocument(r.Path, text); r.document == nil {
		return err
	}
	if wrong := r.checkHead(rules); wrong != nil {
		return wrong
	}
	var faults fault.List
	faults.Add(err)
	r.byKey = map[string]*section{}
	for _, s := range r.entrants {
		if first := r.byKey[entry.Key(s.name())]; first != nil {
			faults.Addf(s.place(), "%q stands on line %d too; join the two", s.name(), first.place().Line)
		}
		r.byKey[entry.Key(s.name())] = s
	}
	return faults.Err()
}

func (r *Roster) checkHead(rules string) error {
	format, of := find(r.root, "format"), find(r.root, "ruleset")
	if format != nil {
		if version, _ := strconv.Atoi(fmt.Sprint(format.Value)); version > Format {
			return format.Place.Errorf("this roster is of format %d, newer than this program reads (%d); install a newer Lanista", version, Format)
		} else if version < 1 {
			return format.Place.Errorf("there is no format %s; write: format = %d", toml.Literal(format.Data("")), Format)
		}
	}
	if format == nil || of == nil {
		return r.at(1).Errorf("this is not a roster, which starts with the lines format = %d and ruleset = %q; give another file", Format, rules)
	}
	if name, _ := of.Value.(string); entry.Key(name) != entry.Key(rules) {
		return of.Place.Errorf("this is a roster of %s, not of %q; give another file, or change this line to move it to these rules", toml.Literal(of.Data("")), rules)
	}
	return nil
}

// write saves the changes, with the line ends and the byte order mark that the file has.
func (r *Roster) write() error {
	text, err := r.edited(r.Path)
	if err != nil {
		return r.at(0).Errorf(`this event cannot be added to the roster as it is laid out; give each entrant a header, [entrants."NAME"]`)
	}
	data, _ := textfile.Bytes(r.store, r.Path) // a new roster has neither
	if bytes.Contains(data, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(data, []byte(mark)) {
		text = mark + text
	}
	return r.store.Replace(r.Path, text, textfile.Unchanged(r.old))
}
