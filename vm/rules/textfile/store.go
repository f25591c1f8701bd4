package textfile

import (
	"errors"
	"io/fs"
	"path/filepath"
)

// A Store is where users' files are, by the paths that they give: the disk, or whatever stands in for it.
type Store interface {
	Stat(path string) (fs.FileInfo, error)
	Open(path string) (fs.File, error)
	// Within calls use with a folder's files. No link among them can lead outside it.
	Within(dir string, use func(fs.FS) error) error

	// Replace is the guard that every write of a user's file goes through. It writes in one step, so that a kill or
	// a full disk leaves the old file whole, and no other run can write between the rule's Check and that step.
	Replace(path, text string, rule Rule) error
	// Fill makes a folder of files where there is none or an empty one, with the file called last at the end.
	Fill(dir string, files map[string]string, last string) error
	// Remove deletes a file.
	Remove(path string) error
	// Lock keeps other runs from locking a file until release is called. The error is ErrLocked if one has it still.
	Lock(path string) (release func(), err error)

	// Full returns a path as it is from anywhere, with no link among the folders that lead to it.
	Full(path string) string
	// Same reports whether two paths are one file, or would be once it is written.
	Same(a, b string) bool
	// UserFolder returns the user's home folder, or "".
	UserFolder() string
}

// ErrLocked means that another run has kept a file locked for too long.
var ErrLocked = errors.New("another run has the file")

// IsFile refuses only what cannot be read as a file. IsRegular would refuse OneDrive's too, which Go calls irregular.
func IsFile(info fs.FileInfo) bool { return info.Mode().Type()&^fs.ModeIrregular == 0 }

// Follow returns where a relative way leads from a folder. Where that is reached through a link, ".." has two meanings;
// the real one holds, unless only the other is there.
func Follow(store Store, dir, way string) string {
	spelt, actual := filepath.Join(dir, way), filepath.Join(filepath.Dir(store.Full(filepath.Join(dir, "file"))), way)
	_, errSpelt := store.Stat(spelt)
	if _, err := store.Stat(actual); store.Full(spelt) == store.Full(actual) || err != nil && errSpelt == nil {
		return spelt
	}
	return actual
}
