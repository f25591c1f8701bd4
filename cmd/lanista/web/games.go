package web

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/vm/rules/textfile"
)

// A gameFolder is an api.Keeper in the server's own folder. With "" it keeps nothing.
type gameFolder string

// file returns where the game with an id is kept, or "".
func (f gameFolder) file(id string) string {
	if f == "" || !token.MatchString(id) {
		return ""
	}
	return filepath.Join(string(f), "games", id+suite.Ending)
}

func (f gameFolder) Read(id string) (name, text string, err error) {
	name = f.file(id)
	if _, err := os.Stat(name); err != nil {
		return "", "", fs.ErrNotExist
	}
	text, err = textfile.Read(disk.Files, name)
	return name, text, err
}

func (f gameFolder) Replace(id, last, text string) error {
	if path := f.file(id); path != "" {
		return disk.Files.Replace(path, text, textfile.Unchanged(last))
	}
	return nil
}

func (f gameFolder) SetAside(id, text string) (err error) {
	if path := f.file(id); path != "" {
		_, err = textfile.Create(disk.Files, strings.TrimSuffix(path, suite.Ending)+"-before", suite.Ending, text)
	}
	return err
}

func (f gameFolder) Remove(id string) {
	if path := f.file(id); path != "" {
		_ = os.Remove(path) // a replay has no file
	}
}
