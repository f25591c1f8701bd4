package translate

import (
	"slices"
	"testing"

	"lanista/cmd/trial/must"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

var bundledLanguages = []string{"en", "es", "it"}

// The phrases have every message of any language, and a name for each kind, choice, mode, option, ruling, table, row,
// result, shown field, roll label and chapter, whether or not any language has one.
func TestEveryLanguageIsComplete(t *testing.T) {
	for _, name := range ruleset.Bundled() {
		rules := must.Get(ruleset.Load(must.Get(ruleset.FindFrom(nil, name, ""))))
		catalogs := map[string]*lang.Catalog{}
		var ids []string
		for _, tag := range bundledLanguages {
			words, err := rules.Words([]string{tag})
			if err != nil || words.Tag() != tag {
				t.Fatalf("no sound file for %s: %v", tag, err)
			}
			catalogs[tag] = words
			for _, p := range newLibrary(rules, tag, "").phrases(tag, &lang.File{}) {
				if !p.Optional && !p.Engine && !p.spare {
					ids = append(ids, p.ID)
				}
			}
		}
		ids = append(ids, "summary")
		slices.Sort(ids)
		requireAll(t, slices.Compact(ids), catalogs)
	}
}

func TestTheEngineIsComplete(t *testing.T) {
	catalogs := map[string]*lang.Catalog{}
	var ids []string
	for _, file := range lang.Builtin() {
		catalogs[file.Tag], ids = lang.New(nil, []string{file.Tag}, ""), append(ids, file.IDs...)
	}
	slices.Sort(ids)
	requireAll(t, slices.Compact(ids), catalogs)
}

func requireAll(t *testing.T, ids []string, catalogs map[string]*lang.Catalog) {
	t.Helper()
	for _, tag := range bundledLanguages {
		var missing []string
		for _, id := range ids {
			if message, found := catalogs[tag].Lookup(id); found != tag {
				missing = append(missing, id)
			} else {
				requireSamePlaceholders(t, message, catalogs)
			}
		}
		if missing != nil {
			t.Errorf("%s lacks %v", tag, missing)
		}
	}
}

// A value that only picks a gender or a plural need not be in every language. One that is shown must be.
func requireSamePlaceholders(t *testing.T, message *lang.Message, catalogs map[string]*lang.Catalog) {
	t.Helper()
	for tag, words := range catalogs {
		other, _ := words.Lookup(message.ID)
		if other == nil {
			continue
		}
		for _, use := range other.Uses() {
			if use.Choices == nil && !slices.Contains(message.Placeholders(), use.Name) {
				t.Errorf("%s: %s lacks {%s}, which %s shows", message.Place, message.ID, use.Name, tag)
			}
		}
	}
}
