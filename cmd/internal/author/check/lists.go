package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

// orElse ends a message about an unknown name: with the nearest spelling, or else with the advice.
func orElse(name string, known []string, advice string) string {
	if near := nearest(name, known); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return advice
}

// nearest returns the other known name that name is most likely a slip for, or "".
func nearest(name string, known []string) string {
	near := fault.Nearest(name, known)
	if strings.EqualFold(near, name) {
		return fault.Nearest(name, slices.DeleteFunc(slices.Clone(known), func(other string) bool { return other == name }))
	}
	return near
}

// some lists the first few names.
func some(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

func sorted[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func shared(a, b []string) int { return len(a) + len(b) - len(ruleset.Unique(a, b)) }
