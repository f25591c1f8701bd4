package story

import (
	"cmp"
	"fmt"
	"strings"

	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/state"
)

// Value returns a value in words. Its pieces must be identities.
func Value(words *lang.Catalog, v state.Value) string {
	return words.Say("ui.value", "value", named(words, v))
}

// Choice is Value for what a field holds, or a formula if that is nil. A number among its choices may have a name too.
func Choice(words *lang.Catalog, field *state.Field, v state.Value) string {
	return cmp.Or(entry.Numbered(words, field, v), Value(words, v))
}

// ID returns what the rules call a value, or "" if it has no one name.
func ID(v state.Value) string {
	switch v := v.(type) {
	case vm.Identity:
		return v.ID
	case *state.Record:
		return v.Row()
	case state.List:
		return ""
	}
	return fmt.Sprint(v)
}

// named puts a name in place of each record.
func named(words *lang.Catalog, v state.Value) state.Value {
	switch v := v.(type) {
	case state.List:
		names := make(state.List, len(v))
		for i, item := range v {
			names[i] = named(words, item)
		}
		return names
	case *state.Record:
		if v.Row() != "" {
			return v.Row()
		}
		return describe(words, v)
	}
	return v
}

// describe calls a record that has no name by what it holds, as in "advance (card 3)".
func describe(words *lang.Catalog, record *state.Record) string {
	var names, figures []string
	for key, v := range record.All {
		switch label := Label(words, "field."+key, key); v.(type) {
		case nil:
		case bool:
			if v == true {
				figures = append(figures, label)
			}
		case int, float64:
			figures = append(figures, label+" "+Value(words, v))
		default:
			names = append(names, Value(words, v))
		}
	}
	name, aside := strings.Join(names, " "), strings.Join(figures, ", ")
	if name == "" || aside == "" {
		return name + aside
	}
	return name + " (" + aside + ")"
}
