package api

import (
	"archive/zip"
	"io"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/editor"
	"lanista/cmd/internal/author/scaffold"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

func init() { quickCalls["unzip"] = quick((*Service).unzip) }

const mostOpened = 100 // rulesets at once

// A parcel is what is being opened onto the shelf: zips, the files of a folder, or one-file variants.
type parcel struct {
	shelf    Shelf
	files    map[string]string         // by slash path, with a zip as a folder
	room     int                       // the bytes that may yet be taken
	rulesets map[string]scaffold.Draft // by the path of the folder or the one file
	places   map[string]string         // and the names that they have been given on the shelf
	left     []string                  // the files that are no part of any
}

type unzipped struct {
	ID     string   `json:"id"` // the one that no other extends, or the first such
	Opened []string `json:"opened"`
	Left   []string `json:"left"`
}

// unzip puts each ruleset of a parcel in a folder of its own. It replaces nothing, and adds none that is there already.
func (s *Service) unzip(request struct{ Files []binary }) (any, error) {
	u := &parcel{shelf: s.options.Shelf, files: map[string]string{}, room: textfile.MaxSize, rulesets: map[string]scaffold.Draft{}, places: map[string]string{}}
	for _, file := range request.Files {
		if err := u.receive(file); err != nil {
			return nil, err
		}
	}
	if err := u.sort(); err != nil {
		return nil, err
	}
	var reply unzipped
	for _, at := range slices.Sorted(maps.Keys(u.rulesets)) {
		outermost := u.places[at] == ""
		name, err := u.shelve(at)
		if err != nil {
			return nil, err
		}
		src, err := s.shelved(filepath.Join(u.shelf.Folder, name))
		if err != nil {
			return nil, err
		} else if reply.Opened = append(reply.Opened, src.id); outermost && (reply.ID == "" || s.extends(src, reply.ID)) {
			reply.ID = src.id
		}
	}
	reply.Left = slices.Sorted(slices.Values(u.left))
	return reply, nil
}

func (s *Service) extends(src *source, id string) bool {
	parent, err := s.sources.find(id)
	rules, _ := src.load()
	return err == nil && slices.ContainsFunc(usersParents(rules), parent.home.Same)
}

// What systems and editors leave in a folder is passed over unsaid.
var (
	litter  = regexp.MustCompile(`(?i)(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)`)
	packing = regexp.MustCompile(`(?i)\.(zip|toml)$`)
)

func (u *parcel) receive(file binary) error {
	name := path.Clean(strings.ReplaceAll(file.Name, `\`, "/"))
	if !strings.EqualFold(path.Ext(name), ".zip") || litter.MatchString(name) {
		return u.take(name, len(file.Data), func() ([]byte, error) { return file.Data, nil })
	}
	archive, err := textfile.OpenZip(name, file.Data)
	if err != nil {
		return err
	}
	for _, f := range archive.File {
		if inside := path.Join(name, f.Name); f.Mode()&fs.ModeSymlink != 0 {
			u.left = append(u.left, inside)
		} else if !f.Mode().IsDir() {
			if err := u.take(inside, int(min(f.UncompressedSize64, textfile.MaxSize+1)), func() ([]byte, error) { return inflate(f) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// inflate fails on a file that is larger than its zip says.
func inflate(f *zip.File) ([]byte, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return io.ReadAll(r)
}

// take reads a file if it could be of use, and there is room for it.
func (u *parcel) take(name string, size int, read func() ([]byte, error)) error {
	base := portable(path.Base(name))
	switch {
	case litter.MatchString(name):
		return nil
	case len(u.files)+len(u.left) >= maxFiles:
		return errTooMuch
	case !scaffold.Belongs(base) && !scaffold.Belongs("tables/"+base):
		u.left = append(u.left, name)
		return nil
	case size > u.room:
		return errTooMuch
	}
	data, err := read()
	if err != nil {
		return fault.Place{File: name}.Say("ui.find.zip_broken")
	} else if old, twice := u.files[name]; twice && old != string(data) {
		return fault.Say("ui.web.shelf_twice", "name", name)
	}
	u.files[name], u.room = string(data), u.room-size
	return nil
}

var errTooMuch = fault.Say("ui.web.shelf_too_much", "size", textfile.MaxSize>>20, "files", maxFiles, "rulesets", mostOpened)

// sort deals the files out to the rulesets, and refuses the whole before any is written.
func (u *parcel) sort() error {
	for name := range u.files {
		if strings.EqualFold(path.Base(name), ruleset.MainFile) {
			u.rulesets[path.Dir(name)] = scaffold.Draft{}
		}
	}
	seen := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(u.files)) {
		at, inside := u.owner(name)
		text, err := textfile.Decode(name, []byte(u.files[name]))
		if at == "" && strings.EqualFold(path.Ext(name), ".toml") && scaffold.IsRuleset(text+u.files[name]) {
			at, inside, u.rulesets[name] = name, ruleset.MainFile, scaffold.Draft{}
		}
		switch key := at + "/" + strings.ToLower(inside); {
		case at == "":
			u.left = append(u.left, name)
		case seen[key]:
			return fault.Say("ui.web.shelf_twice", "name", name)
		case err != nil && among([]string{".toml", ".lua"}, path.Ext(name)):
			return err
		default:
			u.rulesets[at][inside], seen[key] = u.files[name], true
		}
	}
	if len(u.rulesets) == 0 {
		return fault.Say("ui.web.shelf_none", "file", ruleset.MainFile)
	} else if len(u.rulesets) > mostOpened {
		return errTooMuch
	}
	return nil
}

// owner returns the folder of the ruleset that a file belongs to, or "", and the path that it is to have there.
func (u *parcel) owner(name string) (at, inside string) {
	for at = path.Dir(name); u.rulesets[at] == nil; at = path.Dir(at) {
		if at == path.Dir(at) {
			return "", ""
		}
	}
	if inside = portable(strings.TrimPrefix(name, at+"/")); !scaffold.Belongs(inside) {
		return "", ""
	} else if folder, rest, ok := strings.Cut(inside, "/"); ok {
		return at, strings.ToLower(folder) + "/" + rest
	} else if strings.EqualFold(inside, ruleset.MainFile) {
		return at, ruleset.MainFile
	}
	return at, inside
}

// shelve writes a ruleset after those that it extends, and returns its name on the shelf.
func (u *parcel) shelve(at string) (name string, err error) {
	if name = u.places[at]; name != "" {
		return name, nil
	}
	files := u.rulesets[at]
	u.places[at] = folderName(at) // for one that leads back to itself
	reparent(files, func(ref string) string {
		parent, errParent := u.parent(at, strings.ReplaceAll(ref, `\`, "/"))
		if errParent != nil {
			err = errParent
		}
		return "../" + parent
	})
	if err != nil {
		return "", err
	}
	for _, home := range u.shelf.homes() {
		if there, _ := scaffold.Files(home); maps.Equal(there, files) {
			u.places[at] = filepath.Base(home.Path)
			return u.places[at], nil
		}
	}
	u.places[at] = numbered(folderName(at), u.shelf.taken())
	dir, err := u.shelf.room(u.places[at])
	if err != nil {
		return "", err
	}
	if strings.Contains(files[ruleset.MainFile], "#:schema") {
		maps.Copy(files, editor.Files()) // they are left out of zips
	}
	return u.places[at], files.Write(u.shelf.Store, dir)
}

// parent returns the name on the shelf of what a ruleset extends. It never leads off the shelf, whatever a stranger wrote.
func (u *parcel) parent(at, ref string) (string, error) {
	if _, single := u.files[at]; single {
		at = path.Dir(at)
	}
	wanted, all := strings.ToLower(path.Join(at, ref)), slices.Sorted(maps.Keys(u.rulesets))
	for _, fits := range []func(string) bool{
		func(other string) bool { return strings.HasPrefix(strings.ToLower(other)+"/", wanted+"/") },
		func(other string) bool { return other != at && strings.EqualFold(folderName(other), folderName(ref)) },
	} {
		if i := slices.IndexFunc(all, fits); i >= 0 {
			return u.shelve(all[i])
		}
	}
	if name := path.Base(ref); slices.Contains(u.shelf.names(), name) {
		return name, nil
	}
	return folderName(ref), nil
}

// folderName returns what to call a ruleset that came from a path.
func folderName(from string) string {
	name := packing.ReplaceAllString(path.Base(from), "")
	if strings.Trim(name, "./ ") == "" {
		return "variant"
	}
	return portable(strings.ToValidUTF8(name[:min(len(name), longestName-len("_-100"))], ""))
}
