package ruleset

import (
	"errors"
	"io/fs"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/rules/textfile"
	"lanista/vm/rules/toml"
)

// Limits on the files of a ruleset and its parents together.
const (
	MaxText      = 4 << 20 // bytes
	MaxFiles     = 500
	MaxOptions   = 1000
	MaxCells     = 250_000     // of one table, empty ones too
	MaxBookParts = 2000        // chapters and their values
	MaxBookWork  = 20_000      // steps for one value
	MaxOddsWork  = 600_000_000 // in checking that ranges tables cover their dice
)

// An intake counts the files that one ruleset has read.
type intake struct {
	files, bytes, values, oddsWork int
	over                           error
}

// read reads a file, unless it or an earlier one passes a limit.
func (in *intake) read(files fs.FS, file, name string) (string, error) {
	if in.over != nil {
		return "", in.over
	}
	text, err := textfile.ReadFS(files, file, name)
	in.files, in.bytes = in.files+1, in.bytes+len(text)
	switch at := (fault.Place{File: name, Line: 1}); {
	case in.files > MaxFiles:
		in.over = at.Errorf("with this one the ruleset has more than %d files; join some of them", MaxFiles)
	case in.bytes > MaxText:
		in.over = at.Errorf("with this file the ruleset comes to more than %d MB; make its files smaller", MaxText>>20)
	default:
		return text, err
	}
	return "", in.over
}

// count holds all the TOML files together to the limit on one, and reports whether doc is within it.
func (in *intake) count(doc *toml.Node) bool {
	if doc == nil {
		return true
	}
	if in.values++; in.values > toml.MaxValues {
		in.over = doc.Place.Errorf("the ruleset has more than %d values; make its tables smaller", toml.MaxValues)
		return false
	}
	for _, field := range doc.All {
		if !in.count(field) {
			return false
		}
	}
	return !slices.ContainsFunc(doc.Items, func(item *toml.Node) bool { return !in.count(item) })
}

// ranges reads a ranges table. After the one whose dice pass the limit, it returns nil.
func (in *intake) ranges(name string, node *toml.Node) (*toml.Ranges, error) {
	if in.oddsWork > MaxOddsWork {
		return nil, nil
	}
	ranges, err := toml.NewRanges(name, node)
	if ranges != nil && ranges.Roll != nil {
		in.oddsWork += ranges.Roll.OddsWork()
	}
	if in.oddsWork > MaxOddsWork {
		err = node.Place.Errorf("ranges.%s: the tables' dice take too long to check; use smaller dice, or leave out roll and use lookup", name)
	}
	return ranges, err
}

// isSparse reports whether a table would make a vast grid, as it does when each row has keys of its own.
func isSparse(rows *toml.Node) bool {
	columns := map[string]bool{}
	for _, row := range rows.All {
		for _, key := range row.Names() {
			columns[key] = true
		}
	}
	return len(rows.Names())*len(columns) > MaxCells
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

// Size returns how many bytes were read from disk for the ruleset and its parents.
func (r *Ruleset) Size() int { return r.intake.bytes }
