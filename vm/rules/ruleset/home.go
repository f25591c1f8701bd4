package ruleset

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lanista/rulesets"
	"lanista/vm/fault"
	"lanista/vm/rules/textfile"
)

// MainFile is the one file that a ruleset's folder must have.
const MainFile = "ruleset.toml"

// A Home is where a ruleset's files are: in a Store at Path, or else in Files.
type Home struct {
	Name   string         // a bundled name, or the path as the user gave it; errors name files from here
	Path   string         // the folder or the single file; "" unless it is in a Store
	Single bool           // one .toml file, which reads no folders beside it
	Store  textfile.Store // where its parent is looked for too; nil if it can only be a bundled one
	Files  fs.FS

	builtIn bool
	packed  string // the name of its folder, if that is in a zip
}

// Bundled returns the names of the rulesets that are built in.
func Bundled() []string {
	mains, _ := fs.Glob(rulesets.Files, "*/"+MainFile)
	for i, main := range mains {
		mains[i] = path.Dir(main)
	}
	return mains
}

func bundled(name string) (Home, bool) {
	name = strings.ToLower(name)
	if !slices.Contains(Bundled(), name) {
		return Home{}, false
	}
	files, _ := fs.Sub(rulesets.Files, name)
	return Home{Name: name, Files: files, builtIn: true}, true
}

// Find resolves a RULESET argument. A folder comes before a bundled name, so that edits to a copy are never ignored.
func Find(store textfile.Store, ref string) (Home, error) {
	home, err := stored(store, ref)
	if built, ok := bundled(ref); ok && err != nil {
		return built, nil
	} else if err != nil && IsHere(store, ref) {
		err = fault.Place{File: ref}.Say("ui.find.inside")
	}
	return home, fault.BadInput(err)
}

// IsHere reports whether ref is the name of the working folder, and that is a ruleset.
func IsHere(store textfile.Store, ref string) bool {
	here, err := stored(store, ".")
	return err == nil && strings.EqualFold(here.Base(), filepath.Clean(ref))
}

// AddedTxt returns the fault of a file that is there only with the ".txt" that Notepad adds, or nil.
func AddedTxt(store textfile.Store, file string) error {
	if _, err := store.Stat(file); err == nil || filepath.Ext(file) == "" {
		return nil
	} else if _, err := store.Stat(file + ".txt"); err != nil {
		return nil
	}
	return txtFault(filepath.ToSlash(file) + ".txt")
}

func txtFault(file string) error {
	return fault.Place{File: file}.Say("ui.find.txt", "ending", path.Ext(file[:len(file)-len(".txt")]))
}

// FindFrom resolves a ruleset that a file in dir names: a bundled name, or else a path from dir.
func FindFrom(store textfile.Store, ref, dir string) (Home, error) {
	if home, ok := bundled(ref); ok {
		return home, nil
	}
	if store == nil {
		return Home{}, fault.Place{File: ref}.Say("ui.find.not_bundled", "hint", fault.Typed(Bundled()...).Hint(ref))
	}
	slashed := strings.ReplaceAll(ref, `\`, "/")
	if strings.HasPrefix(slashed, "//") || strings.HasPrefix(slashed, "/??/") {
		// Windows would sign in to that computer, on a stranger's word.
		return Home{}, fault.Place{File: ref}.Say("ui.find.network")
	}
	local := filepath.FromSlash(slashed)
	if !filepath.IsAbs(local) {
		local = textfile.Follow(store, dir, local)
	}
	return stored(store, local)
}

func stored(store textfile.Store, local string) (Home, error) {
	local = filepath.Clean(local)
	home := Home{Name: filepath.ToSlash(local), Path: local, Store: store}
	at := fault.Place{File: home.Name}
	if err := cmp.Or(AddedTxt(store, local), AddedTxt(store, filepath.Join(local, MainFile))); err != nil {
		return home, err
	}
	info, err := store.Stat(local)
	if err != nil {
		return home, at.Say("ui.find.missing", "hint", fault.Typed(Bundled()...).Hint(filepath.Base(local)))
	}
	if textfile.IsFile(info) && strings.EqualFold(filepath.Ext(local), ".zip") {
		zipped, err := textfile.Unzip(store, local, MainFile)
		if err == nil {
			home.Store, home.packed = zipped, cmp.Or(zipped.Folder, strings.TrimSuffix(filepath.Base(local), filepath.Ext(local)))
		}
		return home, err
	}
	if home.Single = !info.IsDir(); home.Single {
		if strings.HasSuffix(strings.ToLower(local), ".toml.txt") {
			return home, txtFault(home.Name)
		} else if !strings.EqualFold(filepath.Ext(local), ".toml") {
			return home, at.Say("ui.find.other")
		}
	} else if _, err := store.Stat(filepath.Join(local, MainFile)); err != nil {
		return home, at.Say("ui.find.no_main", "file", MainFile)
	}
	return home, nil
}

// Dir returns the folder that the ruleset's paths start from.
func (h Home) Dir() string {
	if h.Single {
		return filepath.Dir(h.Path)
	}
	return h.Path
}

// Writable reports whether the ruleset is a folder that files can be added to.
func (h Home) Writable() bool { return h.Path != "" && !h.Single && h.packed == "" }

// Base returns the ruleset's short name: that of its folder or its file.
func (h Home) Base() string {
	if h.Path == "" {
		return h.Name
	} else if h.packed != "" {
		return h.packed
	}
	full := h.Store.Full(h.Path)
	if h.Single {
		full = strings.TrimSuffix(full, filepath.Ext(full))
	}
	return filepath.Base(full)
}

// Same reports whether two homes are one place.
func (h Home) Same(other Home) bool {
	if h.Path != "" && other.Path != "" {
		return h.Store.Same(h.Path, other.Path)
	}
	return h.Name == other.Name && h.Path == other.Path
}

// FileName returns one of the ruleset's files as errors show it.
func (h Home) FileName(inside string) string {
	if h.Single {
		return h.Name
	}
	return path.Join(h.Name, inside)
}

// Holds reports whether a file, as errors show it, is one of the ruleset's own rules or words.
func (h Home) Holds(file string) bool {
	return file == h.FileName(MainFile) || !h.Single && slices.ContainsFunc([]string{"tables", "scripts", "lang"}, func(folder string) bool {
		return strings.HasPrefix(strings.ToLower(file), strings.ToLower(h.FileName(folder))+"/")
	})
}

// Read calls use with the ruleset's files. No link among them can lead outside its folder.
func (h Home) Read(use func(fs.FS) error) error {
	if h.Path == "" {
		return use(h.Files)
	}
	return h.Store.Within(h.Dir(), use)
}
