package scaffold

import (
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

var (
	ownFolders = []string{"tables", "scripts", "lang", "testdata"}
	endings    = []string{".toml", ".lua", ".golden", ".md", ".csv", ".txt"}
	topFile    = regexp.MustCompile(`^(ruleset\.toml|licen[cs]e(\.txt)?|.*\.md)$`)
)

// Belongs reports whether a slash path is one of a ruleset's own files. Its folder may hold much else, such as a
// referee's secrets.
func Belongs(file string) bool {
	file = strings.ToLower(file)
	if !fs.ValidPath(file) || strings.Contains("/"+file, "/.") || strings.ContainsAny(file, `\:`) {
		return false
	} else if folder, _, inside := strings.Cut(file, "/"); inside {
		return slices.Contains(ownFolders, folder) && slices.Contains(endings, path.Ext(file))
	}
	return topFile.MatchString(file)
}

// IsRuleset tells the text of a one-file ruleset from that of a roster or a translation, even if it has faults.
func IsRuleset(text string) bool {
	return extendsLine.MatchString(text) || strings.Contains(text, "[modes")
}

// Files returns all that belongs to a ruleset, byte for byte. A one-file ruleset is its own main file.
func Files(home ruleset.Home) (Draft, error) {
	draft, room := Draft{}, int64(textfile.MaxSize)
	read := func(files fs.FS, file, as string) error {
		info, err := fs.Stat(files, file)
		if err != nil {
			return textfile.Failed(home.FileName(file), "read", err)
		} else if !textfile.IsFile(info) {
			return nil
		} else if room -= info.Size(); room < 0 {
			return fault.Place{File: home.Name}.Say("ui.file.large", "most", textfile.MaxSize>>20)
		}
		data, err := fs.ReadFile(files, file)
		draft[as] = string(data)
		return err
	}
	return draft, home.Read(func(files fs.FS) error {
		if home.Single {
			return read(files, filepath.Base(home.Path), ruleset.MainFile)
		}
		return fs.WalkDir(files, ".", func(file string, found fs.DirEntry, err error) error {
			if err == nil && file != "." && found.IsDir() && !Belongs(file+"/any.toml") {
				return fs.SkipDir
			} else if err == nil && Belongs(file) {
				return read(files, file, file)
			}
			return err
		})
	})
}
