package bundled_test

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"lanista/cmd/internal/author/book"
	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/trial/must"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/toml"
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

var (
	markup = regexp.MustCompile(`(?s)<style>.*</style>|<[^>]*>`)
	code   = regexp.MustCompile(`.{0,30}(\pL_\pL|\pL\.\pL|\pL\(|''|[=≠<>›{}\[\]|&*?]).{0,30}`)
	word   = regexp.MustCompile(`\pL{3,}`)
)

func TestNoBookHoldsCodeOrIDs(t *testing.T) {
	eachRuleset(t, func(t *testing.T, rules *ruleset.Ruleset) {
		scan(t, rules)
		scan(t, load(t, rules.Home.Name, everyNumberChanged(rules)...))
	})
	for _, variant := range []string{"hard-school", "pit-and-pillars", "scissor", "second-wind"} {
		scan(t, load(t, "../../../docs/examples/"+variant))
	}
}

// scan takes for an id any key of the rules that no message of the book's language has as a word.
func scan(t *testing.T, rules *ruleset.Ruleset) {
	t.Helper()
	for _, tag := range bundledLanguages {
		words := must.Get(rules.Words([]string{tag}))
		var page strings.Builder
		must.Get(book.Write(&page, rules, words))
		text := html.UnescapeString(markup.ReplaceAllString(page.String(), " "))
		for _, found := range code.FindAllString(text, -1) {
			t.Errorf("%s, %s: code in %q", rules.Home.Name, tag, found)
		}
		spoken, ids := vocabulary(words), keys(rules.Doc)
		for _, w := range word.FindAllString(strings.ToLower(text), -1) {
			if !spoken[w] && slices.Contains(ids, w) {
				t.Errorf("%s, %s: the id %q", rules.Home.Name, tag, w)
			}
		}
	}
}

var placeholder = regexp.MustCompile(`\{\w+|\w+=`)

func vocabulary(words *lang.Catalog) map[string]bool {
	all := map[string]bool{}
	for _, message := range words.Layer()[0].Messages {
		for _, w := range word.FindAllString(strings.ToLower(placeholder.ReplaceAllString(message.Forms["other"], " ")), -1) {
			all[w] = true
		}
	}
	return all
}

func keys(node *toml.Node) (all []string) {
	for key, inner := range node.All {
		all = append(append(all, key), keys(inner)...)
	}
	return all
}

// everyNumberChanged returns a --set for each number of the options, the records and the formulas, and each switch.
func everyNumberChanged(rules *ruleset.Ruleset) (sets []string) {
	d := ruletext.New(rules, must.Get(rules.Words(nil)))
	var cells []*ruletext.Cell
	for _, option := range d.Options {
		cells = append(cells, option.Cell)
	}
	for _, f := range d.Formulas {
		cells = append(cells, f.Cell)
	}
	for _, table := range slices.Concat(d.Tables, d.Modifiers) {
		for _, row := range table.Rows {
			cells = append(cells, row.Cells...)
		}
	}
	for _, cell := range slices.DeleteFunc(cells, func(c *ruletext.Cell) bool { return c == nil || c.Path == "" }) {
		switch v := cell.Value.(type) {
		case int:
			sets = append(sets, fmt.Sprint(cell.Path, "=", v+1))
		case bool:
			sets = append(sets, fmt.Sprint(cell.Path, "=", !v))
		}
	}
	return sets
}
