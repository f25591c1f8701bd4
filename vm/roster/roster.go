// Package roster carries lasting fields from one event to the next, in a TOML file that a referee may read and edit.
package roster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"lanista/vm/entry"
	"lanista/vm/fault"
	"lanista/vm/ruleset"
	"lanista/vm/textfile"
)

// Format is the newest version of rosters that this program reads.
const Format = 1

// MaxWait is how long one run waits for another to finish with a roster.
const MaxWait = 30 * time.Second

// A Roster is an open file, which no other run can open until Close. Its errors are fault.Input.
type Roster struct {
	Path  string
	New   bool       // there is no file yet
	Notes fault.List // what Give found that may be a slip

	*document
	byKey map[string]*section
	names entry.Names
	lock  *flock.Flock
}

// NewEvent returns an ID that tells an event from all others, even those with the same seed and entrants.
func NewEvent() string { return "e" + strings.ToLower(rand.Text()[:15]) }

// Open locks a roster and reads it. The file need not exist.
func Open(path string, rules *ruleset.Ruleset) (*Roster, error) {
	r := &Roster{Path: path, names: entry.NewNames(rules)}
	if err := r.acquire(); err != nil {
		return nil, fault.BadInput(err)
	}
	if err := r.read(rules.Home.Base()); err != nil {
		r.Close()
		return nil, fault.BadInput(err)
	}
	return r, nil
}

// Close lets other runs open the roster. It may be called twice.
func (r *Roster) Close() { _ = r.lock.Close() } // at worst the lock ends with the program

func (r *Roster) at(line int) fault.Place { return fault.Place{File: r.Path, Line: line} }

// acquire locks a file beside the roster, since the roster itself is replaced on writing.
func (r *Roster) acquire() error {
	path := r.Path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return r.at(0).Errorf("this is not a plain file; give a roster's file, such as roster.toml")
	}
	r.lock = flock.New(filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock"), flock.SetPermissions(0o666))
	waiting, cancel := context.WithTimeout(context.Background(), MaxWait)
	defer cancel()
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		_, err = r.lock.TryLockContext(waiting, 20*time.Millisecond)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return r.at(0).Errorf("another run is using this roster; try again when it has ended")
	} else if err != nil {
		return r.at(0).Errorf("cannot lock the roster: %v; keep it in a folder that you can write to", err)
	}
	return nil
}

func (r *Roster) read(rules string) (err error) {
	var text string
	if _, err = os.Stat(r.Path); errors.Is(err, fs.ErrNotExist) {
		r.New = true
	} else if text, err = textfile.Read(r.Path); err != nil {
		return err
	}
	if r.document, err = parseDocument(r.Path, text); r.document == nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		if !r.New {
			r.Notes.Addf(r.at(0), "the roster is empty, so everyone starts afresh")
		}
		r.top.set("format", Format)
		r.top.set("ruleset", rules)
	}
	if wrong := r.checkHead(rules); wrong != nil {
		return wrong
	}
	var faults fault.List
	faults.Add(err)
	r.byKey = map[string]*section{}
	for _, s := range r.entrants {
		if first := r.byKey[entry.Key(s.key)]; first != nil {
			faults.Addf(s.place, "%q stands on line %d too; join the two", s.key, first.place.Line)
		}
		r.byKey[entry.Key(s.key)] = s
	}
	return faults.Err()
}

func (r *Roster) checkHead(rules string) error {
	format, of := r.top.find("format"), r.top.find("ruleset")
	if format != nil {
		if version, _ := strconv.Atoi(fmt.Sprint(format.value)); version > Format {
			return format.place.Errorf("this roster is of format %d, newer than this program reads (%d); install a newer Lanista", version, Format)
		} else if version < 1 {
			return format.place.Errorf("there is no format %s; write: format = %d", format.text, Format)
		}
	}
	if format == nil || of == nil {
		return r.at(1).Errorf("this is not a roster, which starts with the lines format = %d and ruleset = %q; give another file", Format, rules)
	}
	if name, _ := of.value.(string); !strings.EqualFold(name, rules) {
		return of.place.Errorf("this is a roster of %s, not of %q; give another file, or change this line to move it to these rules", of.text, rules)
	}
	return nil
}
