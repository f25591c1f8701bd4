package toml

import (
	"slices"
	"strings"
)

// SetPath spells a path as --set takes it.
func SetPath(path []string) string {
	keys := slices.Clone(path)
	for i, key := range keys {
		if strings.ContainsAny(strings.ReplaceAll(key, "..", ""), ". '") {
			keys[i] = Key(key)
		} else if !strings.Contains(key, "=") {
			continue
		} else if span, err := ParseSpan(key); err == nil && strings.HasPrefix(key, "<=") {
			keys[i] = "<" + Literal(span.High+1) // --set ends its path at the first =
		} else if err == nil && strings.HasPrefix(key, ">=") {
			keys[i] = span.String()
		}
	}
	return strings.Join(keys, ".")
}
