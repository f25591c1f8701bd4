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

	data []byte // the file as it was read
	old  string // and as text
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
	r := &Roster{Path: path, store: store}
	if _, err := store.Stat(path); errors.Is(err, fs.ErrNotExist) && !mayStart {
		return nil, fault.BadInput(r.missing())
	}
	if err := r.acquire(); err != nil {
		return nil, fault.BadInput(err)
	}
	if err := r.read(rules, mayStart); err != nil {
		r.Close()
		return nil, fault.BadInput(err)
	}
	return r, nil
}

// Parse reads a roster that has no file to lock or to write, such as one that a page sends. See Applied.
func Parse(name string, data []byte, rules *ruleset.Ruleset, mayStart bool) (*Roster, error) {
	r := &Roster{Path: name, data: data}
	return r, fault.BadInput(r.parse(rules, mayStart))
}

// Close lets other runs open the roster. It may be called twice.
func (r *Roster) Close() { r.release() }

func (r *Roster) at(line int) fault.Place { return fault.Place{File: r.Path, Line: line} }

func (r *Roster) acquire() (err error) {
	if info, err := r.store.Stat(r.Path); err == nil && !textfile.IsFile(info) {
		return r.at(0).Say("ui.roster.not_plain")
	}
	if r.release, err = r.store.Lock(r.Path); errors.Is(err, textfile.ErrLocked) {
		return r.at(0).Say("ui.roster.in_use")
	} else if err != nil {
		return r.at(0).Say("ui.roster.lock", "reason", textfile.Reason(err))
	}
	return nil
}

func (r *Roster) missing() error {
	dir, name := filepath.Split(r.Path)
	refusal := r.at(0).Say("ui.roster.missing")
	_ = r.store.Within(filepath.Clean(dir), func(files fs.FS) error { // a failure only loses the hint
		names, err := fs.Glob(files, "*.*")
		if near := fault.Nearest(name, names); near != "" {
			refusal = r.at(0).Say("ui.roster.misspelt", "file", filepath.Join(dir, near))
		}
		return err
	})
	return refusal
}

func (r *Roster) read(rules *ruleset.Ruleset, mayStart bool) (err error) {
	if r.data, err = textfile.Bytes(r.store, r.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return textfile.Failed(r.Path, "read", err)
	} else if len(r.data) > textfile.MaxSize {
		return r.at(0).Say("ui.file.large", "most", textfile.MaxSize>>20)
	}
	return r.parse(rules, mayStart)
}

func (r *Roster) parse(of *ruleset.Ruleset, mayStart bool) (err error) {
	if r.old, err = textfile.Decode(r.Path, r.data); err != nil {
		return err
	}
	rules := of.Home.Base()
	r.names = entry.NewNames(of)
	text := strings.TrimPrefix(r.old, mark)
	if r.New = strings.TrimSpace(text) == ""; r.New && !mayStart {
		return r.at(0).Say("ui.roster.empty")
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
			faults.Say(s.place(), "ui.roster.name_twice", "name", s.name(), "line", first.place().Line)
		}
		r.byKey[entry.Key(s.name())] = s
	}
	return faults.Err()
}

func (r *Roster) checkHead(rules string) error {
	format, of := find(r.root, "format"), find(r.root, "ruleset")
	if format != nil {
		if version, _ := strconv.Atoi(fmt.Sprint(format.Value)); version > Format {
			return format.Place.Say("ui.roster.newer", "version", version, "format", Format)
		} else if version < 1 {
			return format.Place.Say("ui.saved.format", "version", toml.Literal(format.Data("")), "example", fmt.Sprint("format = ", Format))
		}
	}
	if format == nil || of == nil {
		return r.at(1).Say("ui.roster.other", "format", Format, "rules", rules)
	}
	if name, _ := of.Value.(string); entry.Key(name) != entry.Key(rules) {
		return of.Place.Say("ui.roster.other_rules", "theirs", toml.Literal(of.Data("")), "rules", rules)
	}
	return nil
}

// text returns the file with its changes, and with the line ends and the byte order mark that it has.
func (r *Roster) text() (string, error) {
	text, err := r.edited(r.Path)
	if err != nil {
		return "", r.at(0).Say("ui.roster.layout")
	}
	if bytes.Contains(r.data, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(r.data, []byte(mark)) {
		text = mark + text
	}
	return text, nil
}
