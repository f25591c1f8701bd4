package translate

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
)

// A Memory keeps what was last learnt of a game, since playing it again after each saved message would be slow.
// It and the translations that are opened with it are for one goroutine at a time.
type Memory struct {
	key     string
	library *library
}

// recall returns the library of some rules, which is the same for as long as only the file named except changes.
func (m *Memory) recall(rules *ruleset.Ruleset, from, except string) *library {
	if m == nil {
		return newLibrary(rules, from, except)
	}
	hash := sha256.New()
	note := func(parts ...any) { _, _ = fmt.Fprintln(hash, parts...) } // a hash takes all
	note(rules.Home.Name, from, except)
	for _, layer := range rules.Layers {
		note(toml.Literal(layer.Doc.Data("")), layer.Scripts)
	}
	for _, file := range slices.Concat(rules.Lang()...) {
		for _, id := range file.IDs {
			if file.Name != except {
				note(id, file.Messages[id].Place, file.Messages[id].Forms)
			}
		}
	}
	if key := string(hash.Sum(nil)); key != m.key {
		m.library, m.key = newLibrary(rules, from, except), key
	}
	return m.library
}
