package roster

import (
	"fmt"
	"strings"

	"lanista/vm"
	"lanista/vm/entry"
	"lanista/vm/fault"
	"lanista/vm/lang"
	"lanista/vm/state"
)

// lasting returns the fields of a sort that a roster carries.
func lasting(sort *state.Sort) []*state.Field {
	var fields []*state.Field
	for _, field := range sort.Declared() {
		if field.Lasting && field.Type != state.PieceType {
			fields = append(fields, &field)
		}
	}
	return fields
}

// knownAs returns what the roster calls an entrant, or "".
func knownAs(setup *vm.Setup, entrant vm.Entrant) string {
	switch v := entrant.Fields.Get(setup.Mode.Roster); {
	case setup.Mode.Roster == "name":
		return entrant.Name
	case setup.Mode.Roster == "kind":
		return entrant.Kind
	case v != nil:
		return fmt.Sprint(v)
	}
	return ""
}

// Give adds the roster's fields to those given at entry, so that entry rules see them and the transcript holds them.
func (r *Roster) Give(setup *vm.Setup) error {
	var faults fault.List
	mode := setup.Mode
	if lasting(mode.Game) == nil && lasting(mode.Entrant) == nil {
		r.Notes.Addf(r.at(0), "mode %s has no lasting fields, so the roster will only note the event", mode.Name)
	}
	if setup.Fields == nil {
		setup.Fields = new(state.Record)
	}
	r.give(r.game, mode.Game, vm.Entrant{Name: "game", Fields: setup.Fields, Place: r.game.place}, &faults)
	for _, entrant := range setup.Entrants {
		switch name := knownAs(setup, entrant); {
		case lasting(mode.Entrant) == nil:
		case name == "":
			faults.Addf(entrant.Place, "%s has no %s, by which the roster knows an entrant; give one", entrant.Name, mode.Roster)
		case r.byKey[entry.Key(name)] != nil:
			r.give(r.byKey[entry.Key(name)], mode.Entrant, entrant, &faults)
		default:
			r.noteNewcomer(entrant, name)
		}
	}
	return fault.BadInput(faults.Err())
}

func (r *Roster) give(s *section, sort *state.Sort, to vm.Entrant, faults *fault.List) {
	for _, field := range lasting(sort) {
		l, v, err := r.held(s, sort, field)
		switch given := to.Fields.Get(field.Name); {
		case err != nil || v == nil:
			faults.Add(err)
		case given == nil:
			to.Fields.Add(field.Name, v)
		case !state.Equal(given, v):
			faults.Addf(to.Place, "%s of %s is not as in the roster (%s); leave it out of the entry, or change the roster", field.Name, to.Name, l.place)
		}
	}
	for _, l := range s.lines {
		if field, _ := r.names.Field(sort, l.key); field != nil {
			continue
		} else if near := sort.Field(fault.Nearest(l.key, sort.Names())); near != nil && near.Lasting && s.find(near.Name) == nil {
			faults.Addf(l.place, "%s is not a field; did you mean %q? If not, add a line for that too", l.key, near.Name)
		}
	}
}

// held returns a field's line and value in a section, or nil. A referee may have typed either in any language.
func (r *Roster) held(s *section, sort *state.Sort, field *state.Field) (*line, state.Value, error) {
	l := s.find(field.Name)
	for i := 0; l == nil && i < len(s.lines); i++ {
		if meant, _ := r.names.Field(sort, s.lines[i].key); meant != nil && meant.Name == field.Name {
			l = s.lines[i]
		}
	}
	if l == nil {
		return nil, nil, nil
	} else if field.Check(l.value) == nil {
		return l, l.value, nil
	}
	v, err := r.names.Value(field, l.value)
	return l, v, l.place.Wrap(err)
}

// noteNewcomer points out a name that is nearly a known one, since a slip would shed a ban or lose a purse.
func (r *Roster) noteNewcomer(entrant vm.Entrant, name string) {
	folded := lang.Fold(name)
	for _, s := range r.entrants {
		if known := lang.Fold(s.key); len(known)-len(folded) <= 1 && fault.Nearest(folded, []string{known}) != "" && !numbered(folded, known) {
			r.Notes.Addf(entrant.Place, "%s is new to the roster, which has a name much like it (%s)", entrant.Name, s.place)
			return
		}
	}
}

// numbered reports whether two names differ only by their numbers.
func numbered(a, b string) bool {
	const digits = "0123456789"
	return a != b && strings.TrimRight(a, digits) == strings.TrimRight(b, digits)
}
