package mutate

import (
	"errors"
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// HarmlessFile lists a ruleset's changes that cannot alter a game, in paragraphs, each under a comment that says why.
const HarmlessFile = "testdata/harmless.txt"

// An Excuse is one line of that file.
type Excuse struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
	Where  string `json:"where"`
}

// A line that was pasted from the report may still have its place in front.
var pastedPlace = regexp.MustCompile(`^.*?\.(?i:toml|lua):\d+: `)

// readExcuses reads a ruleset's HarmlessFile, which it need not have.
func readExcuses(home ruleset.Home) ([]Excuse, error) {
	var text string
	err := home.Read(func(files fs.FS) (err error) {
		if _, err = fs.Stat(files, HarmlessFile); home.Single || errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		text, err = textfile.ReadFS(files, HarmlessFile, home.FileName(HarmlessFile))
		return err
	})
	if err != nil {
		return nil, err
	}
	return parseExcuses(home.FileName(HarmlessFile), text)
}

func parseExcuses(file, text string) ([]Excuse, error) {
	var excuses []Excuse
	var faults fault.List
	reason, listing := "", false
	for i, line := range strings.Split(text, "\n") {
		place := fault.Place{File: file, Line: i + 1}
		switch line = oneLine(line); {
		case line == "":
			listing = true
		case line[0] == '#':
			if listing {
				reason, listing = "", false
			}
			reason = oneLine(reason + " " + strings.TrimLeft(line, "#"))
		case reason == "":
			faults.Addf(place, "this change has no reason; above it, write a line such as: # It cannot alter a game, since ...")
		default:
			excuses, listing = append(excuses, Excuse{pastedPlace.ReplaceAllString(line, ""), reason, place.String()}), true
		}
	}
	return excuses, faults.Err()
}

// excuse takes the listed mutants off the survivors.
func (r *Run) excuse(excuses []Excuse) {
	for _, excuse := range excuses {
		if i := slices.IndexFunc(r.survivors, func(m *Mutant) bool { return oneLine(m.Name()) == excuse.Name }); i >= 0 {
			r.survivors, r.harmless = slices.Delete(r.survivors, i, i+1), append(r.harmless, excuse)
		} else {
			r.stale = append(r.stale, excuse)
		}
	}
}
