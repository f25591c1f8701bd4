package ruleset

import (
	"errors"
	"io/fs"

	"lanista/vm/fault"
	"lanista/vm/textfile"
)

// Limits on the files of a ruleset and its parents together.
const (
	MaxText  = 8 << 20 // bytes
	MaxRules = 4 << 20 // of those bytes, in files other than translations
	MaxFiles = 500
)

// An intake counts the files that one ruleset has read.
type intake struct {
	files, bytes, rules int
	over                error
}

// read reads a file, unless it or an earlier one passes a limit.
func (in *intake) read(files fs.FS, file, name string, isRules bool) (string, error) {
	if in.over != nil {
		return "", in.over
	}
	text, err := textfile.ReadFS(files, file, name)
	if in.files, in.bytes = in.files+1, in.bytes+len(text); isRules {
		in.rules += len(text)
	}
	switch at := (fault.Place{File: name, Line: 1}); {
	case in.files > MaxFiles:
		in.over = at.Errorf("with this one the ruleset has more than %d files; join some of them", MaxFiles)
	case in.rules > MaxRules:
		in.over = at.Errorf("with this file the tables and scripts come to more than %d MB; make them smaller", MaxRules>>20)
	case in.bytes > MaxText:
		in.over = at.Errorf("with this file the ruleset comes to more than %d MB; make its files smaller", MaxText>>20)
	default:
		return text, err
	}
	return "", in.over
}

// Guard refuses a path inside the ruleset that a link would lead out of it. Call it before writing there.
func (h Home) Guard(inside string) error {
	return h.Read(func(files fs.FS) error {
		if _, err := fs.Stat(files, inside); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fault.Place{File: h.FileName(inside)}.Errorf("cannot write here: %v; it must be a plain file inside the ruleset", errors.Unwrap(err))
		}
		return nil
	})
}

// Size returns how many bytes were read for the ruleset's tables and scripts.
func (r *Ruleset) Size() int { return r.intake.rules }
