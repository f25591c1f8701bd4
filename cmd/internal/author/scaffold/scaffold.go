// Package scaffold starts a new ruleset: a tiny game, a variant, or a copy.
package scaffold

import (
	"embed"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/editor"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
	"lanista/vm/state"
)

// A Draft is the text of each file of a ruleset that is yet to be written, by path.
type Draft map[string]string

//go:embed game
var game embed.FS

// Game drafts a tiny whole game for the folder dir.
func Game(store textfile.Store, dir string) (Draft, error) {
	files, _ := fs.Sub(game, "game")
	rules, err := ruleset.Load(ruleset.Home{Name: "game", Files: files})
	if err != nil {
		return nil, err
	}
	draft, err := Copy(dir, rules)
	if err == nil {
		err = draft.record(store, dir, rules)
	}
	return draft, err
}

var extendsLine = regexp.MustCompile(`(?m)^[ \t]*extends[ \t]*=[ \t]*(\[[^\]]*\]|.*).*$`)

// Copy drafts all the files of a ruleset, for the folder dir.
func Copy(dir string, rules *ruleset.Ruleset) (Draft, error) {
	draft, err := Files(rules.Home)
	for file, data := range draft {
		if err == nil {
			draft[file], err = textfile.Decode(rules.Home.FileName(file), []byte(data))
		}
	}
	if rules.Parent != nil {
		draft[ruleset.MainFile] = extendsLine.ReplaceAllLiteralString(draft[ruleset.MainFile], extends(dir, rules.Parents...))
	}
	draft.forEditors(rules.Layers[:len(rules.Layers)-1])
	return draft, err
}

// extends returns the line by which a ruleset in dir names its parents.
func extends(dir string, parents ...ruleset.Home) string {
	var refs state.List
	for _, parent := range parents {
		refs = append(refs, wayTo(dir, parent))
	}
	if len(refs) == 1 {
		return "extends = " + toml.Literal(refs[0])
	}
	return "extends = " + toml.Literal(refs)
}

func wayTo(dir string, parent ruleset.Home) string {
	if parent.Path == "" {
		return parent.Name
	}
	from, to := parent.Store.Full(dir), parent.Store.Full(parent.Path)
	if relative, err := filepath.Rel(from, to); err == nil { // it fails for another drive
		to = relative
	}
	if slices.Contains(ruleset.Bundled(), strings.ToLower(to)) {
		return "./" + to // a copy that has kept its name
	}
	return filepath.ToSlash(to)
}

// forEditors adds the schema and the definitions, and the scripts whose functions the ruleset's own may call.
func (d Draft) forEditors(below []*ruleset.Layer) {
	for file, text := range d {
		isRules := file == ruleset.MainFile || strings.HasPrefix(file, "tables/") && path.Ext(file) == ".toml"
		if isRules && !strings.HasPrefix(text, "#:schema") {
			d[file] = editor.SchemaLine(file) + text
		}
	}
	maps.Copy(d, editor.Files())
	for _, layer := range below {
		for _, source := range layer.Scripts {
			d[path.Join(editor.Folder, "inherited", layer.Home.Base(), path.Base(source.Name))] =
				source.Text + "\n-- This is a copy, for reference. Changing it changes no rule.\n"
		}
	}
}

// Write makes the ruleset in a vacant place. Until its main file is there, that is no ruleset.
func (d Draft) Write(store textfile.Store, dir string) error {
	return store.Fill(dir, d, ruleset.MainFile)
}
