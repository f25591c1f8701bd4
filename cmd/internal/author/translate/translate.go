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

// Options say which translation to open. All but Tag may be left out.
type Options struct {
	Tag, From string
	Reads     string // the translator's own language, which a new file is from if the ruleset has it
	Path      string
	All       bool // also offer the words of Lanista's pages, screens and errors
	Memory    *Memory
}

// A Translation is one ruleset's file for one language.
type Translation struct {
	Options
	// Inside is where the file is within the ruleset, if it is. It then leaves out what parents and includes have.
	Inside string
	Saved  string // the text as it was read

	text    string
	file    *lang.File
	sheet   *sheet
	library *library
	phrases []phrase
	words   *lang.Catalog // with the file in it
	plurals []string      // the forms that its language needs
	edited  []string      // the messages that are about to be given a text
	store   textfile.Store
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

// Open reads a translation, which need not exist yet.
func Open(store textfile.Store, rules *ruleset.Ruleset, options Options) (t *Translation, err error) {
	t = &Translation{Options: options, store: store}
	if t.Tag, err = readTag(t.Tag); err != nil {
		return nil, err
	}
	own := t.locate(rules)
	if own != "" {
		if err := rules.Home.Guard(t.Inside); err != nil {
			return nil, fault.BadInput(err)
		}
	}
	if err := t.read(); err != nil {
		return nil, err
	}
	if err := errors.Join(t.checkName(rules), t.chooseSource(rules)); err != nil {
		return nil, fault.BadInput(err)
	}
	if _, err := rules.Words([]string{t.From}); err != nil {
		return nil, err // else its messages would seem to be gone
	}
	t.library, t.plurals = t.Memory.recall(rules, t.From, own), lang.PluralForms(t.Tag)
	return t, t.take(t.Saved)
}

// take makes a text the one in hand.
func (t *Translation) take(text string) (err error) {
	if t.file, err = lang.ParseFile(t.Path, t.Tag, text); err == nil {
		t.hold(text, t.file)
		t.phrases = t.library.phrases(t.Tag, t.file)
	}
	return err
}

func (t *Translation) hold(text string, file *lang.File) {
	t.text, t.sheet = text, readSheet(text, file)
	t.speak(file)
}

func (t *Translation) speak(file *lang.File) {
	t.file = file
	t.words = lang.New(append(slices.Clone(t.library.layers), lang.Layer{file}), []string{t.Tag}, t.library.rules.Language)
}

// locate settles the path. If the ruleset itself reads that file, it returns the name that it has there.
func (t *Translation) locate(rules *ruleset.Ruleset) (own string) {
	if !rules.Home.Writable() {
		t.Path = cmp.Or(t.Path, rules.Home.Base()+"."+t.Tag+".toml")
		return ""
	}
	own = rules.Home.FileName("lang/" + t.Tag + ".toml")
	for _, file := range rules.Layers[len(rules.Layers)-1].Lang {
		if file.Tag == t.Tag {
			own = file.Name // it may be spelt otherwise, as Lang/pt_br.toml
		}
	}
	inside := strings.TrimPrefix(own, rules.Home.FileName("")+"/")
	usual := filepath.ToSlash(filepath.Join(rules.Home.Path, inside))
	if t.Path = cmp.Or(t.Path, usual); t.store.Full(t.Path) != t.store.Full(usual) {
		return ""
	}
	t.Inside = inside
	return own
}

func (t *Translation) read() (err error) {
	if !strings.EqualFold(filepath.Ext(t.Path), ".toml") {
		return fault.BadInput(fault.Place{File: t.Path}.Errorf("a translation is a .toml file; give a name that ends in .%s.toml", t.Tag))
	}
	if info, err := t.store.Stat(t.Path); err == nil && !textfile.IsFile(info) {
		return fault.BadInput(fault.Place{File: t.Path}.Errorf("this is not a plain file; give another name"))
	} else if !errors.Is(err, fs.ErrNotExist) {
		if t.Saved, err = textfile.Read(t.store, t.Path); err != nil {
			return fault.BadInput(err)
		}
	}
	if t.file, err = lang.ParseFile(t.Path, t.Tag, t.Saved); err != nil {
		return fmt.Errorf("%w\n%s is left as it was; mend it and run this again", err, t.Path)
	}
	return nil
}

// NamedTag returns the language that --lang takes the file to be in: its name ends in that.
func (t *Translation) NamedTag() string {
	stem := strings.TrimSuffix(filepath.Base(t.Path), filepath.Ext(t.Path))
	return lang.Canonical(stem[strings.LastIndex(stem, ".")+1:])
}

// checkName keeps two languages out of one file.
func (t *Translation) checkName(rules *ruleset.Ruleset) error {
	other := t.file.Into
	if other == "" && t.Saved != "" && slices.Contains(lang.Tags(append(rules.Lang(), lang.Builtin())), t.NamedTag()) {
		other = t.NamedTag()
	}
	// A file that was copied and renamed for another language goes by its new name.
	if other == "" || other == t.Tag || t.NamedTag() == t.Tag {
		return nil
	}
	return fault.Place{File: t.Path}.Errorf("this file is in %s, not %s; give another file", other, t.Tag)
}

func (t *Translation) chooseSource(rules *ruleset.Ruleset) error {
	have, from := rules.Languages(), t.From
	if t.From = lang.Canonical(rules.Language); from != "" {
		t.From = lang.Canonical(from)
	} else if slices.Contains(have, t.file.From) && t.file.From != t.Tag {
		t.From = t.file.From
	} else if slices.Contains(have, t.Reads) && t.Reads != t.Tag {
		t.From = t.Reads
	}
	switch {
	case from != "" && !slices.Contains(have, t.From) && t.From != lang.Canonical(rules.Language):
		return fmt.Errorf("%s has no language %q to translate from; %s", rules.Home.Name, from, fault.Hint(from, have))
	case t.Inside != "" && t.From == t.Tag:
		return fmt.Errorf("%s is the language to translate from; give another TAG, or another --from", t.Tag)
	}
	return nil
}

// refresh brings the text in hand up to date with the rules, and writes nothing.
func (t *Translation) refresh() (Progress, error) {
	progress := Progress{File: t.Path, Missing: []string{}, Unnamed: []string{}, Changed: []string{}, Unused: []string{}, Slips: []string{}}
	text := t.render(&progress)
	file, err := lang.ParseFile(t.Path, t.Tag, text)
	if err != nil || !keeps(file, t.file) {
		return progress, fault.Place{File: t.Path}.Errorf(
			`new messages would clash with the way that this file's ids are written, so it is left as it was; put each id that has a dot in quotes, as "tiger.the" = "...", above the first [header]`)
	}
	t.hold(text, file)
	return progress, nil
}

// Text returns the text in hand.
func (t *Translation) Text() string { return t.text }

// Update writes the file anew, if anything in it has to change.
func (t *Translation) Update() (Progress, error) {
	progress, err := t.refresh()
	if err != nil {
		return progress, err
	}
	if t.count(&progress); t.text == t.Saved {
		return progress, nil
	}
	return progress, t.store.Replace(t.Path, t.text, textfile.Unchanged(t.Saved))
}
