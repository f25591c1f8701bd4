package transcript

import (
	"errors"
	"path/filepath"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// Owner returns the ruleset whose testdata folder holds the file at path, if there is one.
func Owner(store textfile.Store, path string) (ruleset.Home, bool) {
	for dir := filepath.Dir(path); ; dir = filepath.Join(dir, "..") {
		full := store.Full(dir)
		if full == "" || full == filepath.Dir(full) {
			return ruleset.Home{}, false
		}
		if strings.EqualFold(filepath.Base(full), "testdata") {
			home, err := ruleset.Find(store, filepath.Join(dir, "..")+string(filepath.Separator))
			return home, err == nil
		}
	}
}

// Reference returns what the rules line of a transcript saved at path calls a ruleset. It is the same on every OS.
func Reference(home ruleset.Home, path string) string {
	if home.Path == "" {
		return home.Base()
	} else if owner, ok := Owner(home.Store, path); ok && owner.Same(home) {
		return home.Base()
	}
	return wayTo(home.Store, path, home.Path)
}

// wayTo returns the way from a file's folder to a target, the same on every OS.
// It starts at ~ where it would otherwise lead in through the user's home folder, and so spell their name.
func wayTo(store textfile.Store, file, target string) string {
	from, to := filepath.Dir(store.Full(file)), store.Full(target)
	if user := store.UserFolder(); user != "" {
		fromUser, _ := filepath.Rel(user, from)
		if toUser, _ := filepath.Rel(user, to); filepath.IsLocal(toUser) && !filepath.IsLocal(fromUser) {
			return "~/" + filepath.ToSlash(toUser)
		}
	}
	relative, err := filepath.Rel(from, to)
	if err != nil {
		return filepath.ToSlash(to) // on another drive
	}
	if relative = filepath.ToSlash(relative); !strings.HasPrefix(relative, ".") {
		return "./" + relative // never a bundled name
	}
	return relative
}

// expand returns a path that a transcript has as this computer spells it.
func expand(store textfile.Store, way string) string {
	way = strings.ReplaceAll(way, `\`, "/")
	if user := store.UserFolder(); user != "" && strings.HasPrefix(way, "~/") {
		return filepath.Join(user, way[1:])
	}
	return filepath.FromSlash(way)
}

// Home returns the ruleset that the transcript, read from path, runs against.
func (t *Transcript) Home(store textfile.Store, path string) (ruleset.Home, error) {
	if home, ok := Owner(store, path); ok {
		return home, nil
	}
	if t.Rules == "" {
		return ruleset.Home{}, t.at(1).Say("ui.saved.no_rules")
	}
	way, dir := expand(store, t.Rules), filepath.Dir(path)
	home, err := ruleset.FindFrom(store, way, dir)
	if err == nil {
		return home, nil
	} else if home, errHere := ruleset.FindFrom(store, way, "."); errHere == nil {
		return home, nil
	}
	// A file that has been moved or shared may lie beside its ruleset, or in it.
	for _, near := range []string{dir, filepath.Join(dir, ".."), ".", ".."} {
		if home, errNear := ruleset.FindFrom(store, "./"+filepath.Base(way), near); errNear == nil {
			return home, nil
		}
	}
	return home, t.RulesPlace.Say("ui.saved.rules_lost", "reason", err)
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
