// Package translate writes the file that a translator fills in, and keeps it up to date as the rules change.
package translate

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/language"

	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// A Translation is one ruleset's file for one language.
type Translation struct {
	Tag, From string
	Path      string
	// Inside is set if the file is in the ruleset's lang folder. It then leaves out what parents and includes have.
	Inside bool

	text    string
	file    *lang.File
	sheet   *sheet
	library *library
	phrases []phrase
	store   textfile.Store
}

// A Tally counts messages, apart from the optional ones.
type Tally struct {
	Done  int `json:"done"`
	Total int `json:"total"`
}

// Progress says how far a translation has come.
type Progress struct {
	File   string `json:"file"`
	Rules  Tally  `json:"rules"`
	Engine Tally  `json:"engine"`

	Missing []string `json:"missing"`
	Unnamed []string `json:"unnamed"` // names in the rules that no language has a text for; they are in no tally
	Changed []string `json:"changed"` // their source has changed since they were translated
	Unused  []string `json:"unused"`
	Slips   []string `json:"slips"` // what looks wrong in translated messages, each with its file and line
}

var tagShape = regexp.MustCompile(`^[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*$`)

// readTag returns the standard spelling of a language tag, and refuses anything else.
func readTag(typed string) (string, error) {
	if _, err := language.Parse(typed); err != nil || !tagShape.MatchString(typed) || lang.Base(lang.Canonical(typed)) == "und" {
		if tag := tagOf(typed); tag != "" {
			return "", fault.BadInput(fmt.Errorf("%q is not a language tag; write %s", typed, tag))
		}
		return "", fault.BadInput(fmt.Errorf("%q is not a language tag; give one such as fr for French, pt-BR for Brazilian Portuguese or la for Latin", typed))
	}
	return lang.Canonical(typed), nil
}

// The library's names of languages would add megabytes to the program, for the sake of one hint.
var languageNames = map[string]string{
	"en": "english inglés inglese", "es": "spanish español spagnolo castellano", "it": "italian italiano", "la": "latin latino latina",
	"fr": "french français francés francese", "de": "german deutsch alemán tedesco", "pt": "portuguese português portoghese",
	"nl": "dutch nederlands", "pl": "polish polski", "ru": "russian русский", "sv": "swedish svenska", "ca": "catalan català",
	"el": "greek", "cs": "czech", "ja": "japanese", "zh": "chinese",
}

// tagOf returns the tag of a well-known language that is given by name, or "".
func tagOf(typed string) string {
	for tag, names := range languageNames {
		if slices.ContainsFunc(strings.Fields(names), func(name string) bool { return lang.Fold(name) == lang.Fold(typed) }) {
			return tag
		}
	}
	return ""
}

// Open reads the translation into tag, which need not exist yet. path and from may be "" for the usual ones.
func Open(store textfile.Store, rules *ruleset.Ruleset, tag, from, path string) (*Translation, error) {
	tag, err := readTag(tag)
	if err != nil {
		return nil, err
	}
	t := &Translation{store: store, Tag: tag}
	own := t.locate(rules, path)
	if own != "" {
		if err := rules.Home.Guard(strings.TrimPrefix(own, rules.Home.Name+"/")); err != nil {
			return nil, fault.BadInput(err)
		}
	}
	if err := t.read(); err != nil {
		return nil, err
	}
	t.library = newLibrary(rules, own)
	if err := errors.Join(t.checkName(), t.chooseSource(rules, from)); err != nil {
		return nil, fault.BadInput(err)
	}
	if _, err := rules.Words([]string{t.From}); err != nil {
		return nil, err // else its messages would seem to be gone
	}
	t.phrases = t.library.phrases(t.From, t.file)
	return t, nil
}

// locate settles the path. If the ruleset itself reads that file, it returns the name that it has there.
func (t *Translation) locate(rules *ruleset.Ruleset, path string) (own string) {
	if !rules.Home.Writable() {
		t.Path = cmp.Or(path, rules.Home.Base()+"."+t.Tag+".toml")
		return ""
	}
	own = rules.Home.FileName("lang/" + t.Tag + ".toml")
	for _, file := range rules.Layers[len(rules.Layers)-1].Lang {
		if file.Tag == t.Tag {
			own = file.Name // it may be spelt otherwise, as Lang/pt_br.toml
		}
	}
	t.Path = cmp.Or(path, own)
	if t.Inside = t.store.Full(t.Path) == t.store.Full(own); !t.Inside {
		return ""
	}
	return own
}

func (t *Translation) read() (err error) {
	if !strings.EqualFold(filepath.Ext(t.Path), ".toml") {
		return fault.BadInput(fault.Place{File: t.Path}.Errorf("a translation is a .toml file; give a name that ends in .%s.toml", t.Tag))
	}
	if info, err := t.store.Stat(t.Path); err == nil && !info.Mode().IsRegular() {
		return fault.BadInput(fault.Place{File: t.Path}.Errorf("this is not a plain file; give another name"))
	} else if !errors.Is(err, fs.ErrNotExist) {
		if t.text, err = textfile.Read(t.store, t.Path); err != nil {
			return fault.BadInput(err)
		}
	}
	if t.file, err = lang.ParseFile(t.Path, t.Tag, t.text); err != nil {
		return fmt.Errorf("%w\n%s is left as it was; mend it and run this again", err, t.Path)
	}
	t.sheet = readSheet(t.text, t.file)
	return nil
}

// NamedTag returns the language that --lang takes the file to be in: its name ends in that.
func (t *Translation) NamedTag() string {
	stem := strings.TrimSuffix(filepath.Base(t.Path), filepath.Ext(t.Path))
	return lang.Canonical(stem[strings.LastIndex(stem, ".")+1:])
}

// checkName keeps two languages out of one file.
func (t *Translation) checkName() error {
	other := t.sheet.tag
	if other == "" && t.text != "" && slices.Contains(t.library.tags, t.NamedTag()) {
		other = t.NamedTag()
	}
	// A file that was copied and renamed for another language goes by its new name.
	if other == "" || other == t.Tag || t.NamedTag() == t.Tag {
		return nil
	}
	return fault.Place{File: t.Path}.Errorf("this file is in %s, not %s; give another file", other, t.Tag)
}

func (t *Translation) chooseSource(rules *ruleset.Ruleset, from string) error {
	have := rules.Languages()
	if t.From = lang.Canonical(rules.Language); from != "" {
		t.From = lang.Canonical(from)
	} else if slices.Contains(have, t.sheet.from) && t.sheet.from != t.Tag {
		t.From = t.sheet.from
	}
	switch {
	case from != "" && !slices.Contains(have, t.From) && t.From != lang.Canonical(rules.Language):
		return fmt.Errorf("%s has no language %q to translate from; %s", rules.Home.Name, from, fault.Hint(from, have))
	case t.Inside && t.From == t.Tag:
		return fmt.Errorf("%s is the language to translate from; give another TAG, or another --from", t.Tag)
	}
	return nil
}

// Update writes the file anew, if anything in it has to change.
func (t *Translation) Update() (Progress, error) {
	progress := Progress{File: t.Path, Missing: []string{}, Unnamed: []string{}, Changed: []string{}, Unused: []string{}, Slips: []string{}}
	text := t.render(&progress)
	file, err := lang.ParseFile(t.Path, t.Tag, text)
	if err != nil || !keeps(file, t.file) {
		return progress, fault.Place{File: t.Path}.Errorf(
			`new messages would clash with the way that this file's ids are written, so it is left as it was; put each id that has a dot in quotes, as "tiger.the" = "...", above the first [header]`)
	}
	t.count(file, &progress)
	if text == t.text {
		return progress, nil
	}
	return progress, t.store.Replace(t.Path, text, textfile.Unchanged(t.text))
}
