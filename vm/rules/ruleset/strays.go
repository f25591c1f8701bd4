package ruleset

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/textfile"
)

// A ruleset's folder may hold much else, so the search for strays is bounded.
const (
	strayDepth    = 3
	mostStraySeen = 2000
)

// The folders that are read, with the ending of their files.
var folders = map[string]string{"tables": ".toml", "scripts": ".lua", "lang": ".toml"}

// A file is known by a line of it, since one that was never read may well not parse.
var (
	luaLine      = regexp.MustCompile(`(?m)^\s*(local\s+)?function\s+[\w.:]+\s*\(`)
	rulesLine    = regexp.MustCompile(`(?m)^\s*(\[\s*(` + ruleHeadings + `|board|aliases|rulings)\s*[.\]]|(` + ruleHeadings + `)(\.[\w."-]+\s*=|\s*=\s*\{))`)
	messageLine  = regexp.MustCompile(`(?m)^\s*[\w."-]+\s*=\s*["']`)
	standsAlone  = regexp.MustCompile(`(?m)^\s*(extends|ruleset)\s*=\s*["']|^\s*format\s*=(?s:.*)^\s*(\[\s*)?modes\b`) // a variant, a roster or a game
	inProgress   = regexp.MustCompile(`(?m)^#\| `)
	languageTag  = regexp.MustCompile(`^[a-z]{2,3}([-_][a-z0-9]{2,4})*$`)
	languageDirs = regexp.MustCompile(`^(lang|script|table|locale)`)
	setAside     = regexp.MustCompile(`(~|#|\.(md|bak|old|orig|off|tmp|swp|golden))$`)
)

const ruleHeadings = "options|state|modes|steps|records|ranges|matrix|modifiers|formulas|entry_rules|sheet"

// refuseStrays finds the files of rules that lie where they are not read.
func (l *loader) refuseStrays() {
	for _, layer := range l.Layers {
		switch home := layer.Home; {
		case home.Path == "":
		case !home.Single:
			l.faults.Add(home.Read(func(files fs.FS) error { return l.walkStrays(layer, files) }))
		case strings.EqualFold(filepath.Base(home.Path), MainFile):
			l.faults.Add(home.Read(func(files fs.FS) error { return leftOut(home, files) }))
		}
	}
}

// leftOut refuses a ruleset that was named by its main file, and so would be read without the rest.
func leftOut(home Home, files fs.FS) error {
	for folder, ending := range folders {
		if len(list(files, home, folder, ending, new(fault.List))) > 0 {
			return fault.Place{File: home.Name}.Errorf("this file alone leaves out the folders beside it; name its folder, %q", path.Dir(home.Name))
		}
	}
	return nil
}

func (l *loader) walkStrays(layer *Layer, files fs.FS) error {
	seen := 0
	return fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
		switch seen++; {
		case seen > mostStraySeen:
			return fs.SkipAll
		case err != nil || file == ".":
		case entry.IsDir():
			if _, err := fs.Stat(files, path.Join(file, MainFile)); err == nil || entry.Name()[0] == '.' || strings.Count(file, "/") == strayDepth {
				return fs.SkipDir
			}
		case entry.Name()[0] != '.' && !strings.EqualFold(file, MainFile):
			l.faults.Add(l.stray(layer, files, file))
		}
		return nil
	})
}

// stray returns what is wrong with the place or the name of a file, or nil.
func (l *loader) stray(layer *Layer, files fs.FS, file string) error {
	at := fault.Place{File: layer.Home.FileName(file)}
	dir, name := strings.ToLower(path.Dir(file)), strings.ToLower(path.Base(file))
	stem, _, _ := strings.Cut(path.Base(file), ".")
	read, typed := slices.Contains(layer.files, file), strings.Contains(name, ".toml") || strings.Contains(name, ".lua")
	switch {
	case read && (dir != "lang" || languageTag.MatchString(strings.TrimSuffix(name, ".toml"))):
		return nil
	case dir == "." && name == MainFile+".txt":
		return at.Errorf(`the editor added ".txt" to this copy, which is not read; put it in the place of %s, or delete it`, MainFile)
	case setAside.MatchString(name), !typed && folders[dir] == "", folders[dir] != "" && strings.HasSuffix(name, folders[dir]+".txt"):
		return nil // the last was refused on reading
	}
	text, err := textfile.ReadFS(files, file, at.File)
	folder := l.belongs(dir, name, text)
	if err != nil || folder == "" || slices.ContainsFunc(l.Layers, func(other *Layer) bool { return other.Home.Name == at.File }) {
		return nil
	}
	if folder == "lang" {
		stem = tagOf(name)
	}
	proper := path.Join(folder, stem+folders[folder])
	if read && strings.EqualFold(proper, file) {
		return nil
	}
	return at.Errorf(`this file is not read where it is; move it to %s, or set it aside by ending its name in ".off"`, layer.Home.FileName(proper))
}

// belongs returns the folder that a file of rules or words belongs in, or "" for any other file.
func (l *loader) belongs(dir, name, text string) string {
	top, _, _ := strings.Cut(dir, "/")
	tag, plainName := tagOf(name), strings.HasPrefix(name, tagOf(name)+".")
	isWords := languageTag.MatchString(tag) && messageLine.MatchString(text) && (!rulesLine.MatchString(text) || inProgress.MatchString(text))
	switch {
	case strings.HasSuffix(name, ".lua") || luaLine.MatchString(text):
		return "scripts"
	case standsAlone.MatchString(text):
		return ""
	case isWords && (top == "lang" || plainName && languageDirs.MatchString(top)):
		return "lang"
	case isWords && plainName && dir == "." && !inProgress.MatchString(text) && slices.Contains(append(l.Languages(), l.Language), lang.Canonical(tag)):
		return "lang" // a new language may be on trial with --lang FILE, but these words were meant to replace others
	case rulesLine.MatchString(text) && !isWords, top == "tables" && strings.HasSuffix(name, ".toml"):
		return "tables"
	}
	return ""
}

// tagOf returns the language that a file's name gives: fr for fr.toml, race.fr.toml and fr.txt.
func tagOf(name string) string {
	name, _, _ = strings.Cut(name, ".toml")
	parts := strings.Split(name, ".")
	if languageTag.MatchString(parts[0]) && (len(parts) == 1 || len(parts[0]) == 2) {
		return parts[0]
	}
	return parts[len(parts)-1]
}
