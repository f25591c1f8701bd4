package check

import (
	"strings"

	"lanista/cmd/internal/author/speech"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// homonyms finds two choices that a language gives one word, so that a player can neither tell them apart nor type one.
func (c *checker) homonyms() {
	for _, tag := range ruleset.Unique([]string{c.Language}, c.translations()) {
		words, told := c.catalog(tag), map[[2]string]bool{}
		for _, set := range c.speech.Sets {
			if set.Chosen != "" {
				c.homonymsIn(set, words, told)
			}
		}
	}
}

func (c *checker) homonymsIn(set *speech.Set, words *lang.Catalog, told map[[2]string]bool) {
	meant := map[string]string{}
	for _, id := range set.Names {
		for _, word := range words.Spellings(id) {
			folded := lang.Fold(word)
			other := meant[folded]
			if pair := [2]string{min(id, other), max(id, other)}; other != "" && other != id && folded != "" && !told[pair] {
				if m := c.ownWord(words, id, other, id+".aliases", other+".aliases"); m != nil {
					told[pair] = true
					c.notef(m.Place, "%s: %q is the word for both %s and %s, which are %s; give each a word of its own",
						m.ID, strings.TrimSpace(word), other, id, set.Chosen)
				}
			}
			meant[folded] = id
		}
	}
}

// ownWord returns the first of some messages that is the writer's to change, in the reader's language; or nil.
func (c *checker) ownWord(words *lang.Catalog, ids ...string) *lang.Message {
	for _, id := range ids {
		if m, tag := words.Lookup(id); m != nil && tag == words.Tag() && c.own(m.Place) {
			return m
		}
	}
	return nil
}
