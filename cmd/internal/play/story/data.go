package story

import (
	"bytes"
	"encoding/json"

	"lanista/vm"
	"lanista/vm/hex"
	"lanista/vm/state"
)

// Data returns a value ready for encoding/json: identities by ID, hexes by label, and records with their keys in order.
func Data(v state.Value) any {
	switch v := v.(type) {
	case vm.Identity:
		return v.ID
	case hex.Hex:
		return v.String()
	case state.List:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = Data(item)
		}
		return items
	case *state.Record:
		return object{v}
	}
	return v
}

// MarshalJSON writes a line as --json prints it.
func (l Line) MarshalJSON() ([]byte, error) {
	pairs := new(state.Record).Add("style", string(l.Style))
	if l.Message != "" {
		pairs.Add("message", l.Message)
	}
	if l.Values != nil {
		pairs.Add("values", l.Values)
	}
	if pairs.Add("text", l.Text); l.Where != "" {
		pairs.Add("where", l.Where)
	}
	return object{pairs}.MarshalJSON()
}

type object struct{ *state.Record }

func (o object) MarshalJSON() ([]byte, error) {
	var pairs [][]byte
	for key, v := range o.All {
		name, _ := json.Marshal(key) // a string always can be
		value, err := json.Marshal(Data(v))
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, append(append(name, ':'), value...))
	}
	return []byte("{" + string(bytes.Join(pairs, []byte(","))) + "}"), nil
}
