package lang

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"lanista/vm/fault"
)

// A Glossary knows what things are called in every language. It gathers the names when it is first asked.
type Glossary struct{ lexicons func() []*lexicon }

// NewGlossary returns the glossary of some layers, and of the program's own messages.
func NewGlossary(layers []Layer) Glossary {
	return Glossary{sync.OnceValue(func() (lexicons []*lexicon) {
		for _, tag := range Tags(append(slices.Clip(layers), Builtin())) {
			lexicons = append(lexicons, newLexicon(layers, tag))
		}
		return lexicons
	})}
}

// Meanings returns the candidate ids that a person may mean by typed: by id, by name or by one of the
// comma-separated "ID.aliases", in any language. An exact id is the only meaning.
func (g Glossary) Meanings(typed string, candidates []string) []string {
	if typed = strings.TrimSpace(typed); slices.Contains(candidates, typed) {
		return []string{typed}
	}
	lexicons := g.lexicons()
	var meant []string
	folded := Fold(typed)
	matches := func(spelling string) bool { return folded != "" && Fold(spelling) == folded }
	for _, id := range candidates {
		if slices.ContainsFunc(spellings(lexicons, id), matches) && !slices.Contains(meant, id) {
			meant = append(meant, id)
		}
	}
	return meant
}

// Nearest returns the one of the names that typed is most likely a slip for, in any language, or "".
func (g Glossary) Nearest(typed string, names fault.Names) string {
	var spelt, ids []string
	for _, id := range names.IDs {
		for _, spelling := range spellings(g.lexicons(), names.Prefix+id) {
			if spelling != "" {
				spelt, ids = append(spelt, Fold(spelling)), append(ids, id)
			}
		}
	}
	if near := fault.Nearest(Fold(typed), spelt); near != "" {
		return ids[slices.Index(spelt, near)]
	}
	return ""
}

// Spellings returns the name that the reader is shown for id, and the aliases that go with it.
func (c *Catalog) Spellings(id string) []string {
	_, chain := c.grammar(id)
	aliases, _ := findName(chain, id+".aliases")
	return append([]string{c.Name(id)}, strings.Split(aliases, ",")...)
}

func spellings(lexicons []*lexicon, id string) []string {
	all := []string{id}
	for i := range lexicons {
		name, _ := findName(lexicons[i:i+1], id)
		aliases, _ := findName(lexicons[i:i+1], id+".aliases")
		all = append(append(all, name), strings.Split(aliases, ",")...)
	}
	return all
}

// Fold strips what does not tell names apart: case, accents, spaces, hyphens and underscores.
// The dash of -1 or 1-2 stays, since those are not 1 and 12.
func Fold(s string) string {
	letters := []rune(norm.NFKD.String(cases.Fold().String(s)))
	var kept []rune
	for i, r := range letters {
		switch dash := unicode.Is(unicode.Pd, r) || r == '−'; {
		case dash && i+1 < len(letters) && unicode.IsDigit(letters[i+1]) && (len(kept) == 0 || unicode.IsDigit(kept[len(kept)-1])):
			kept = append(kept, '-')
		case r == '’':
			kept = append(kept, '\'')
		case dash, r == '_', unicode.IsSpace(r), isAccent(r):
		default:
			kept = append(kept, r)
		}
	}
	return string(kept)
}

// isAccent leaves out the marks of other scripts, where they are vowels or make a different letter.
func isAccent(r rune) bool { return 0x300 <= r && r <= 0x36F }
