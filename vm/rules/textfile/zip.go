package textfile

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"lanista/vm/fault"
)

// A Zipped store shows one zip file as the folder that was packed in it, and all else as it is.
type Zipped struct {
	Store
	Folder string // what that folder was called; "" if its files were packed without it
	path   string
	files  fs.FS
}

// Unzip opens a zip file of the folder that has a file called main.
func Unzip(store Store, file, main string) (*Zipped, error) {
	data, err := Bytes(store, file)
	if err != nil {
		return nil, Failed(file, "read", err)
	}
	archive, err := OpenZip(filepath.ToSlash(file), data)
	if err != nil {
		return nil, err
	}
	tops := outermost(archive, main)
	if len(tops) != 1 {
		return nil, fault.Place{File: filepath.ToSlash(file)}.Say("ui.find.zip_folders", "count", len(tops), "file", main)
	}
	files, _ := fs.Sub(archive, tops[0]) // OpenZip left only valid names
	return &Zipped{store, strings.TrimPrefix(path.Base(tops[0]), "."), filepath.Clean(file), files}, nil
}

// OpenZip reads a zip file's bytes. It spells the names as fs wants them, and drops those that lead out and what macOS adds.
func OpenZip(name string, data []byte) (*zip.Reader, error) {
	if len(data) > MaxSize {
		return nil, fault.Place{File: name}.Say("ui.find.zip_large", "most", MaxSize>>20)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fault.Place{File: name}.Say("ui.find.zip_broken")
	}
	archive.File = slices.DeleteFunc(archive.File, func(f *zip.File) bool {
		if f.Name = strings.ReplaceAll(f.Name, `\`, "/"); !utf8.ValidString(f.Name) {
			f.Name, _ = charmap.CodePage850.NewDecoder().String(f.Name) // as Windows names them in western Europe
		}
		return !fs.ValidPath(path.Clean(f.Name)) || strings.HasPrefix(f.Name, "__MACOSX/")
	})
	return archive, nil
}

// outermost returns the folders that hold main, and are in no other that does.
func outermost(archive *zip.Reader, main string) (tops []string) {
	for _, f := range archive.File {
		if path.Base(f.Name) == main {
			tops = append(tops, path.Dir(f.Name))
		}
	}
	slices.SortFunc(tops, func(a, b string) int { return len(a) - len(b) })
	if len(tops) > 0 {
		outer := strings.TrimPrefix(tops[0]+"/", "./")
		tops = append(tops[:1], slices.DeleteFunc(tops[1:], func(top string) bool { return strings.HasPrefix(top+"/", outer) })...)
	}
	return tops
}

// Holds returns a path as it is inside the zip, if it is.
func (z *Zipped) Holds(file string) (string, bool) {
	inside, err := filepath.Rel(z.path, file)
	return filepath.ToSlash(inside), err == nil && filepath.IsLocal(inside)
}

// Stat is as for any Store.
func (z *Zipped) Stat(file string) (fs.FileInfo, error) {
	if inside, ok := z.Holds(file); ok {
		return fs.Stat(z.files, inside)
	}
	return z.Store.Stat(file)
}

// Open is as for any Store.
func (z *Zipped) Open(file string) (fs.File, error) {
	if inside, ok := z.Holds(file); ok {
		return z.files.Open(inside)
	}
	return z.Store.Open(file)
}

// Within is as for any Store.
func (z *Zipped) Within(dir string, use func(fs.FS) error) error {
	inside, ok := z.Holds(dir)
	if !ok {
		return z.Store.Within(dir, use)
	}
	files, err := fs.Sub(z.files, inside)
	if err != nil {
		return err
	}
	return use(files)
}

// Replace writes nothing inside the zip.
func (z *Zipped) Replace(file, text string, rule Rule) error {
	if _, ok := z.Holds(file); ok {
		return fault.Place{File: filepath.ToSlash(file)}.Wrap(errors.New("a zip is only read, never changed; unpack it, and work on the folder"))
	}
	return z.Store.Replace(file, text, rule)
}
