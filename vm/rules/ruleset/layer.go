package ruleset

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"lanista/scripts"
	"lanista/tables"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/script"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
)

// A Layer is the files of one include, parent or variant.
type Layer struct {
	Home    Home
	Shared  bool       // an include
	Doc     *toml.Node // its own TOML files, joined
	Scripts []script.Source
	Lang    lang.Layer
	// LangFaults holds what is wrong in its language files, by tag. They stop play in that language only.
	LangFaults map[string]error

	ancestors []*Layer // those that it extends, at any remove; the game first
	files     []string // those in its folders that were read
	broken    bool     // a TOML file could not be parsed, so further faults would only be echoes
	intake    *intake  // while it is being read
}

// The keys that say how a ruleset is put together.
var headKeys = []string{"format", "extends", "remove", "include"}

// builtIn holds the bundled and shared layers that have been read, since they never change.
var builtIn sync.Map

func readOnce(name string, faults *fault.List, read func() *Layer) *Layer {
	kept, ok := builtIn.Load(name)
	if before := len(*faults); !ok {
		if kept = read(); len(*faults) == before {
			builtIn.Store(name, kept)
		}
	}
	layer := *kept.(*Layer)
	return &layer
}

func readLayer(home Home, in *intake, faults *fault.List) *Layer {
	if home.builtIn {
		return readOnce(home.Name, faults, func() *Layer { return readFiles(home, new(intake), faults) })
	}
	return readFiles(home, in, faults)
}

func readFiles(home Home, in *intake, faults *fault.List) *Layer {
	layer := &Layer{Home: home, LangFaults: map[string]error{}, intake: in}
	faults.Add(home.Read(func(files fs.FS) error {
		if home.Single {
			text, err := in.read(files, filepath.Base(home.Path), home.Name)
			layer.addTOML(home.Name, text, err, faults)
			return in.over
		}
		text, err := in.read(files, MainFile, home.FileName(MainFile))
		layer.addTOML(home.FileName(MainFile), text, err, faults)
		for _, file := range layer.list(files, "tables", faults) {
			text, err := in.read(files, file, home.FileName(file))
			layer.addTOML(home.FileName(file), text, err, faults)
		}
		for _, file := range layer.list(files, "scripts", faults) {
			layer.addScript(files, file, home.FileName(file), faults)
		}
		layer.addLangs(files, layer.list(files, "lang", faults), home.FileName)
		return in.over
	}))
	layer.broken = layer.broken || layer.Doc == nil || in.over != nil
	return layer
}

// Includes returns the names that include accepts.
func Includes() []string {
	names := map[string]bool{}
	for pattern, files := range map[string]fs.FS{"*.lua": scripts.Files, "*.toml": tables.Files, "lang/*": tables.Files} {
		found, _ := fs.Glob(files, pattern)
		for _, file := range found {
			names[strings.TrimSuffix(path.Base(file), path.Ext(file))] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

func readInclude(name string, faults *fault.List) *Layer {
	layer := &Layer{Home: Home{Name: name}, Shared: true, LangFaults: map[string]error{}, intake: new(intake)}
	if text, err := textfile.ReadFS(tables.Files, name+".toml", name); err == nil {
		layer.addTOML("shared/"+name+".toml", text, nil, faults)
	}
	if _, err := fs.Stat(scripts.Files, name+".lua"); err == nil {
		layer.addScript(scripts.Files, name+".lua", "shared/"+name+".lua", faults)
	}
	layer.addLangs(tables.Files, list(tables.Files, layer.Home, "lang/"+name, ".toml", faults), func(file string) string { return "shared/" + file })
	return layer
}

func (l *Layer) list(files fs.FS, folder string, faults *fault.List) []string {
	found := list(files, l.Home, folder, folders[folder], faults)
	l.files = append(l.files, found...)
	return found
}

// list returns the files of a folder that have an ending, in order of name.
func list(files fs.FS, home Home, folder, ending string, faults *fault.List) []string {
	if top, err := fs.ReadDir(files, "."); err == nil && !slices.ContainsFunc(top, func(e fs.DirEntry) bool { return e.Name() == folder }) {
		// A folder typed as "Tables" works on Windows, so it must work everywhere.
		if i := slices.IndexFunc(top, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), folder) }); i >= 0 {
			folder = top[i].Name()
		}
	}
	// It is looked at first, since opening a named pipe would wait for ever.
	var entries []fs.DirEntry
	info, err := fs.Stat(files, folder)
	if err == nil && !info.IsDir() {
		err = &fs.PathError{Err: errors.New("not a folder")}
	} else if err == nil {
		entries, err = fs.ReadDir(files, folder)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		faults.Addf(fault.Place{File: home.FileName(folder)}, "cannot read this folder: %v; it must be a plain folder inside the ruleset", errors.Unwrap(err))
	}
	var found []string
	for _, entry := range entries {
		file, name := path.Join(folder, entry.Name()), strings.ToLower(entry.Name())
		switch {
		case strings.HasPrefix(name, "."):
		case strings.HasSuffix(name, ending):
			found = append(found, file)
		case strings.HasSuffix(name, ending+".txt"):
			faults.Add(txtFault(home.FileName(file)))
		}
	}
	return found
}

func (l *Layer) addTOML(name, text string, err error, faults *fault.List) {
	var doc *toml.Node
	if err == nil {
		doc, err = toml.Parse(name, text)
	}
	if faults.Add(err); doc == nil || !l.intake.count(doc) {
		l.broken = true
		return
	}
	for _, key := range headKeys {
		if node := doc.Get(key); node != nil && l.Doc != nil {
			faults.Addf(node.Place, "%s belongs in %s; move it to the top of that file", key, MainFile)
		}
	}
	l.Doc, err = toml.Join(l.Doc, doc)
	faults.Add(err)
}

func (l *Layer) addScript(files fs.FS, file, name string, faults *fault.List) {
	text, err := l.intake.read(files, file, name)
	if faults.Add(err); err == nil {
		l.Scripts = append(l.Scripts, script.Source{Name: name, Text: text})
	}
}

// addLangs parses the language files on all cores, since they are much of a command's start.
func (l *Layer) addLangs(files fs.FS, paths []string, shown func(string) string) {
	l.Lang = make(lang.Layer, len(paths))
	errs, cores := make([]error, len(paths)), make(chan struct{}, runtime.GOMAXPROCS(0))
	var parsing sync.WaitGroup
	for i, file := range paths {
		name, tag := shown(file), strings.TrimSuffix(path.Base(file), path.Ext(file))
		text, err := l.intake.read(files, file, name)
		if l.Lang[i], errs[i] = (&lang.File{Name: name, Tag: tag}), err; err == nil {
			parsing.Go(func() {
				cores <- struct{}{}
				parsed, err := lang.ParseFile(name, tag, text)
				l.Lang[i], errs[i] = cmp.Or(parsed, l.Lang[i]), err
				<-cores
			})
		}
	}
	parsing.Wait()
	for i, err := range errs {
		if err != nil {
			l.LangFaults[l.Lang[i].Tag] = err
		}
	}
}
