package transcript

import (
	"path/filepath"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// A Roster says which roster an event is to be written into when it ends.
type Roster struct {
	File  string // a path from the transcript's own folder; "" if there is none
	Event string // the same in every copy of the transcript, so that the event counts once
	New   bool   // there was no such file when the event began
}

// Beside returns the roster at a path as a transcript saved at another path names it.
func (r Roster) Beside(store textfile.Store, roster, transcript string) Roster {
	r.File = wayTo(store, transcript, roster)
	return r
}

// Path returns the roster's file as seen from a folder.
func (r Roster) Path(store textfile.Store, dir string) string { return pathFrom(store, dir, r.File) }

func pathFrom(store textfile.Store, dir, way string) string {
	local := expand(store, way)
	if filepath.IsAbs(local) {
		return local
	}
	return textfile.Follow(store, dir, local)
}

func (r *Roster) read(line Line) error {
	*r = Roster{File: line.word(0)}
	for key, v := range line.Pairs.All {
		switch strings.ToLower(key) {
		case "event":
			r.Event = strings.ToLower(text(v))
		case "new":
			r.New = literal(text(v)) == true
		}
	}
	if r.Event == "" || r.File == "" {
		return fault.Say("ui.saved.roster", "example", forms["roster"].example)
	}
	return nil
}

func (r Roster) line() Line {
	pairs := new(state.Record).Add("event", name(r.Event))
	if r.New {
		pairs.Add("new", bare("true"))
	}
	return Line{Verb: "roster", Words: state.List{name(r.File)}, Pairs: pairs}
}
