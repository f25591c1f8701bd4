package transcript

import (
	"cmp"

	"lanista/vm"
	"lanista/vm/state"
)

// A cast is the pieces of a recording, as they stand at one of its lines.
type cast map[string]vm.Identity

// View returns the entrants' names, and the rounds, events, places and results as they were recorded, with no rules run.
func (t *Transcript) View(viewer vm.Viewer) vm.View {
	var entrants []vm.Sheet
	var acts []vm.Act
	pieces := cast{"game": {ID: "game", Kind: string(vm.Referee)}}
	for i, row := range t.Rows {
		if row.Kind == "game" {
			continue
		}
		name, _ := row.Cells.Get("name").(string)
		gender, _ := row.Cells.Get("gender").(string)
		name = cmp.Or(name, row.Kind)
		pieces[name] = vm.Identity{Piece: state.Piece(i + 1), ID: name, Name: name, Kind: row.Kind, Gender: gender}
		entrants = append(entrants, vm.Sheet{Identity: pieces[name], Fields: new(state.Record).Add("name", name)})
	}
	modes := []string{t.Mode}
	for _, line := range t.with(outcome) {
		if line.Verb == "set" {
			pieces.change(line)
			acts = pieces.addStanding(acts, line, len(modes)-1)
			continue
		} else if line.Verb == "begin" {
			modes = append(modes, line.word(0))
		}
		act := pieces.act(line, modes[len(modes)-1])
		if act.Index, act.Depth = len(acts), len(modes)-1; viewer.Hears(&act) {
			acts = append(acts, act)
		}
		if line.Verb == "result" && len(modes) > 1 {
			modes = modes[:len(modes)-1]
		}
	}
	return vm.View{Viewer: viewer, Mode: t.Mode, Acts: acts, Pieces: entrants, Entrants: len(entrants)}
}

func (c cast) act(line Line, mode string) vm.Act {
	act := vm.Act{Kind: vm.Kind(line.Verb), Label: mode}
	switch line.Verb {
	case "round":
		act.Value = c.value(line.Words[0])
	case "begin", "result":
		act.Value = c.value(line.Words[1:])
	default:
		act.Kind, act.Label, act.Values = vm.Said, line.event(), c.value(line.Pairs).(*state.Record)
	}
	act.Audience, act.Place.Line = line.audience(), line.Number
	return act
}

// audience returns who hears an event beside the referee, or nil for everyone.
func (l Line) audience() (ids []string) {
	if l.Verb == "secret" {
		ids = []string{}
		state.Map(l.Words[0], func(id state.Value) state.Value {
			ids = append(ids, text(id))
			return id
		})
	}
	return ids
}

func (c cast) value(v state.Value) state.Value {
	return state.Map(v, func(v state.Value) state.Value {
		w := v.(word)
		if plain := literal(w.text); w.quote == 0 && plain != w.text {
			return plain
		}
		if identity, ok := c[w.text]; ok && w.quote != '\'' {
			return identity
		}
		return w.text
	})
}

// addStanding adds the only changes of state that a bracket needs. The file does not say which others are secret.
func (c cast) addStanding(acts []vm.Act, line Line, depth int) []vm.Act {
	for key, v := range line.Pairs.All {
		if id, field, _ := target(key); field == "place" || field == "in_play" {
			acts = append(acts, vm.Act{Kind: vm.Changed, Who: c[id], Label: field, Value: c.value(v), Index: len(acts), Depth: depth})
		}
	}
	return acts
}

func (c cast) change(line Line) {
	for key, v := range line.Pairs.All {
		id, field, _ := target(key)
		identity := c[id]
		identity.ID = id
		if about := map[string]*string{"name": &identity.Name, "kind": &identity.Kind, "gender": &identity.Gender}[field]; about != nil && id != "game" {
			*about = text(v)
		}
		c[id] = identity
	}
}
