package roster

import (
	"fmt"

	"golang.org/x/text/unicode/norm"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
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
func knownAs(setup *ruleset.Setup, entrant vm.Entrant) string {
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
func (r *Roster) Give(setup *ruleset.Setup) error {
	var faults fault.List
	mode := setup.Mode
	if lasting(mode.Game) == nil && lasting(mode.Entrant) == nil {
		r.Notes.Say(r.at(0), "ui.roster.nothing_lasts", "mode", mode.Name)
	}
	if setup.Fields == nil {
		setup.Fields = new(state.Record)
	}
	faults.Add(r.checkGame(mode.Game))
	r.give(r.game, mode.Game, vm.Entrant{Name: "game", Fields: setup.Fields, Place: r.game.place()}, &faults)
	for _, entrant := range setup.Entrants {
		switch name := knownAs(setup, entrant); {
		case lasting(mode.Entrant) == nil:
		case name == "":
			faults.Say(entrant.Place, "ui.roster.unknown", "name", entrant.Name, "field", fault.Fields(mode.Roster))
		case r.byKey[entry.Key(name)] != nil:
			r.give(r.byKey[entry.Key(name)], mode.Entrant, entrant, &faults)
		default:
			faults.Add(r.checkNewcomer(setup, entrant))
		}
	}
	return fault.BadInput(faults.Err())
}

func (r *Roster) give(s *section, sort *state.Sort, to vm.Entrant, faults *fault.List) {
	for _, field := range lasting(sort) {
		key, v, err := r.held(s, sort, field)
		switch given := to.Fields.Get(field.Name); {
		case err != nil || v == nil:
			faults.Add(err)
		case given == nil:
			to.Fields.Add(field.Name, v)
		case !state.Equal(composed(given), composed(v)):
			faults.Say(to.Place, "ui.roster.differs", "field", fault.Fields(field.Name), "name", to.Name, "place", s.node.Get(key).Place)
		}
	}
	r.checkKeys(s, sort, faults)
}

// keys returns those of a section that give a field. A referee may have typed one in any language.
func (r *Roster) keys(s *section, sort *state.Sort, field *state.Field) (keys []string) {
	for key, node := range s.node.All {
		if meant, _ := r.names.Field(sort, key); meant != nil && meant.Name == field.Name && (node.To > 0 && !node.IsTable() || key == field.Name) {
			keys = append(keys, key)
		}
	}
	return keys
}

// held returns a field's key and value in a section. The key is "" if there is none.
func (r *Roster) held(s *section, sort *state.Sort, field *state.Field) (string, state.Value, error) {
	keys := r.keys(s, sort, field)
	if keys == nil {
		return "", nil, nil
	}
	node := s.node.Get(keys[0])
	v := composed(node.Data(""))
	switch {
	case len(keys) > 1:
		return keys[0], nil, s.node.Get(keys[1]).Place.Say("ui.roster.field_twice", "field", fault.Fields(field.Name), "line", node.Place.Line)
	case node.To == 0 || node.IsTable():
		return keys[0], nil, node.Place.Say("ui.roster.table", "key", field.Name, "value", toml.Literal(field.Default))
	case field.Check(v) == nil:
		return keys[0], v, nil
	}
	v, err := r.names.Value(field, v)
	return keys[0], v, node.Place.Wrap(err)
}

// composed gives texts the form NFC, which those of an entry have.
func composed(v state.Value) state.Value {
	return state.Map(v, func(item state.Value) state.Value {
		if text, ok := item.(string); ok {
			return norm.NFC.String(text)
		}
		return item
	})
}
