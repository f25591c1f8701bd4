package transcript

import (
	"errors"
	"path/filepath"
	"strings"

	"lanista/vm/fault"
	"lanista/vm/ruleset"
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
	return pathFrom(path, home.Path)
}

// Home returns the ruleset that the transcript, read from path, runs against.
func (t *Transcript) Home(path string) (ruleset.Home, error) {
	if home, ok := Owner(path); ok {
		return home, nil
	}
	if t.Rules == "" {
		return ruleset.Home{}, t.at(1).Errorf("the transcript names no rules; add a line such as: rules NAME mode=MODE")
	}
	home, err := ruleset.FindFrom(t.Rules, filepath.Dir(path))
	if err == nil {
		return home, nil
	}
	if home, errHere := ruleset.FindFrom(t.Rules, "."); errHere == nil {
		return home, nil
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
