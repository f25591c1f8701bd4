package entry

import (
	"slices"

	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// Columns returns the names of the fields that a mode's entry sheet asks for.
func Columns(rules *ruleset.Ruleset, mode *ruleset.Mode) []string {
	return newHeadings(rules, mode).asked
}

// Givable returns the declared fields of a sort that may be given at entry.
func Givable(sort *state.Sort) []state.Field {
	return slices.DeleteFunc(slices.Clone(sort.Declared()), func(field state.Field) bool { return !givable(&field) })
}
