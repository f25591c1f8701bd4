package bundled_test

import (
	"io"
	"testing"

	"lanista/cmd/internal/author/book"
	"lanista/vm/rules/ruleset"
)

var bundledLanguages = []string{"en", "es", "it"}

func TestEveryBookIsWhole(t *testing.T) {
	eachRuleset(t, func(t *testing.T, rules *ruleset.Ruleset) {
		if len(rules.Book) == 0 {
			t.Error("there are no chapters")
		}
		for _, tag := range bundledLanguages {
			words, _ := rules.Words([]string{tag})
			if warnings, err := book.Write(io.Discard, rules, words); err != nil || warnings != nil {
				t.Errorf("%s: %v %v", tag, err, warnings)
			}
		}
	})
}
