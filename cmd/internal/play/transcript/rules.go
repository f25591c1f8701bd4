package transcript

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

// Owner returns the ruleset whose testdata folder holds the file at path, if there is one.
func Owner(path string) (ruleset.Home, bool) {
	for dir := filepath.Dir(path); ; dir = filepath.Join(dir, "..") {
		full, err := filepath.Abs(dir)
		if err != nil || full == filepath.Dir(full) {
			return ruleset.Home{}, false
		}
		if strings.EqualFold(filepath.Base(full), "testdata") {
			home, err := ruleset.Find(filepath.Join(dir, "..") + string(filepath.Separator))
			return home, err == nil
		}
	}
}

// Reference returns what the rules line of a transcript saved at path calls a ruleset. It is the same on every OS.
func Reference(home ruleset.Home, path string) string {
	if owner, ok := Owner(path); home.Path == "" || ok && owner.Same(home) {
		return home.Base()
	}
	return wayTo(path, home.Path)
}

// wayTo returns the way from a file's folder to a target, the same on every OS.
// It starts at ~ where it would otherwise lead in through the user's home folder, and so spell their name.
func wayTo(file, target string) string {
	from, _ := filepath.Abs(filepath.Dir(file))
	to, _ := filepath.Abs(target)
	if user, err := os.UserHomeDir(); err == nil {
		fromUser, _ := filepath.Rel(user, from)
		if toUser, _ := filepath.Rel(user, to); filepath.IsLocal(toUser) && !filepath.IsLocal(fromUser) {
			return "~/" + filepath.ToSlash(toUser)
		}
	}
	return pathFrom(file, target)
}

// expand returns a path that a transcript has as this computer spells it.
func expand(way string) string {
	way = strings.ReplaceAll(way, `\`, "/")
	if user, err := os.UserHomeDir(); err == nil && strings.HasPrefix(way, "~/") {
		return filepath.Join(user, way[1:])
	}
	return filepath.FromSlash(way)
}

// Home returns the ruleset that the transcript, read from path, runs against.
func (t *Transcript) Home(path string) (ruleset.Home, error) {
	if home, ok := Owner(path); ok {
		return home, nil
	}
	if t.Rules == "" {
		return ruleset.Home{}, t.at(1).Errorf("the transcript names no rules; add a line such as: rules NAME mode=MODE")
	}
	way, dir := expand(t.Rules), filepath.Dir(path)
	home, err := ruleset.FindFrom(way, dir)
	if err == nil {
		return home, nil
	} else if home, errHere := ruleset.FindFrom(way, "."); errHere == nil {
		return home, nil
	}
	// A file that has been moved or shared may lie beside its ruleset, or in it.
	for _, near := range []string{dir, filepath.Join(dir, ".."), ".", ".."} {
		if home, errNear := ruleset.FindFrom("./"+filepath.Base(way), near); errNear == nil {
			return home, nil
		}
	}
	return home, t.RulesPlace.Errorf("%v; mend this line, or give --rules", err)
}

// Load loads a ruleset with the transcript's settings. Like ruleset.Load, it returns a Ruleset even with faults.
func (t *Transcript) Load(home ruleset.Home) (*ruleset.Ruleset, error) {
	rules, err := ruleset.Load(home, t.Sets...)
	var faults fault.List
	if errors.As(err, &faults) {
		for _, f := range faults {
			if f.Place == ruleset.SetPlace {
				f.Place = t.RulesPlace
			}
		}
		return rules, faults
	}
	return rules, err
}
