package api

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"lanista/cmd/internal/author/scaffold"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// own reports whether the pages may write the ruleset's files: it is the user's, and no zip.
func (src *source) own() bool { return src.home.Writable() || src.home.Single }

// read returns a file of the ruleset, by its slash path within it, or "" if there is none yet.
// A one-file variant is its own ruleset.MainFile.
func (src *source) read(file string) (text string, err error) {
	if src.home.Single && file != ruleset.MainFile {
		return "", nil
	}
	err = src.home.Read(func(files fs.FS) error {
		inside, err := src.locate(files, file)
		if _, errStat := fs.Stat(files, inside); err == nil && !errors.Is(errStat, fs.ErrNotExist) {
			text, err = textfile.ReadFS(files, inside, src.home.FileName(inside))
		}
		return err
	})
	return text, err
}

// write is the one way in which a page changes a ruleset's file. last is what read gave: if the file no longer holds
// that, the error is textfile.ErrChanged. The file keeps its line ends and its byte order mark.
func (s *Service) write(src *source, file, last, text string) error {
	target, err := src.target(file)
	if err != nil {
		return err
	}
	old, _ := textfile.Bytes(src.home.Store, target) // there may be none
	if err := src.home.Store.Replace(target, spelledLike(old, text), textfile.Unchanged(last)); err != nil {
		return err
	}
	s.sources.refresh(src.home)
	return nil
}

// target returns the path in the Store of a file that may be written.
func (src *source) target(file string) (target string, err error) {
	if !src.own() {
		return "", fault.Say("ui.web.shelf_not_own", "name", src.home.Base())
	} else if src.home.Single && file != ruleset.MainFile {
		return "", fault.Say("ui.web.shelf_one_file", "name", src.home.Base())
	}
	err = src.home.Read(func(files fs.FS) error {
		inside, err := src.locate(files, file)
		if err != nil {
			return err
		}
		// A Store's Replace follows links, but its Within refuses one that leads out.
		if _, err := fs.Stat(files, inside); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return textfile.Failed(src.home.FileName(inside), "write", err)
		} else if err != nil && portable(file) != file {
			return fault.Say("ui.web.shelf_bad_name", "name", file)
		}
		target = filepath.Join(src.home.Dir(), filepath.FromSlash(inside))
		return nil
	})
	return target, err
}

// asideEnding marks a text that was given up for another.
const asideEnding = ".bak"

var asideMark = regexp.MustCompile(`(-\d+)?\.bak$`)

func editable(file string) bool { return scaffold.Belongs(asideMark.ReplaceAllString(file, "")) }

// locate returns a file's path in the letter case that it and its folders have already, as Windows would find it.
func (src *source) locate(files fs.FS, file string) (inside string, err error) {
	if src.home.Single {
		return filepath.Base(src.home.Path), nil
	} else if !editable(file) {
		return "", fault.Say("ui.web.shelf_not_a_file", "name", file)
	}
	for part := range strings.SplitSeq(file, "/") {
		entries, _ := fs.ReadDir(files, path.Clean(inside)) // a new folder has none
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
		if i >= 0 && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == part }) {
			part = entries[i].Name()
		}
		inside = path.Join(inside, part)
	}
	return inside, nil
}

var (
	unportable = regexp.MustCompile(`[<>:"\\|?*\p{C}]|^[. ]|[. ]$`)
	device     = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³]) *(\.|$)`)
)

// portable mends a slash path so that Windows allows it, and nothing in it is hidden.
func portable(file string) string {
	parts := strings.Split(file, "/")
	for i, part := range parts {
		parts[i] = device.ReplaceAllString(unportable.ReplaceAllString(part, "_"), "${1}_$2")
	}
	return strings.Join(parts, "/")
}

const byteOrderMark = "\uFEFF"

// spelledLike gives a text the byte order mark and the line ends of a file. It is always in UTF-8.
func spelledLike(file []byte, text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r\n", "\n")
	if 2*bytes.Count(file, []byte("\r")) > bytes.Count(file, []byte("\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if slices.ContainsFunc([]string{byteOrderMark, "\xFF\xFE", "\xFE\xFF"}, func(mark string) bool { return bytes.HasPrefix(file, []byte(mark)) }) {
		text = byteOrderMark + text
	}
	return text
}
