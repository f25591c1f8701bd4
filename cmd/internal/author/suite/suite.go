// Package suite finds golden transcripts and runs them against their rulesets.
package suite

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"lanista/cmd/internal/play/transcript"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// Ending marks the transcripts in a folder that are tests.
const Ending = ".golden"

// A Case is one transcript to test.
type Case struct {
	Name  string
	Path  string        // "" for a bundled one
	Home  *ruleset.Home // the rules to run it against; nil for those that it belongs to or names
	store textfile.Store
	read  func() (string, error)
}

// Find returns the tests of a ruleset, of a folder and those below it, or a single transcript.
func Find(store textfile.Store, ref string) ([]Case, error) {
	home, err := ruleset.Find(store, ref)
	if err == nil {
		return Own(home)
	}
	info, errStat := store.Stat(ref)
	if errStat != nil && ruleset.IsHere(store, ref) {
		return nil, err
	} else if err := ruleset.AddedTxt(store, filepath.Join(ref, ruleset.MainFile)); err != nil {
		return nil, fault.BadInput(err)
	} else if errStat != nil {
		return nil, fault.BadInput(fault.Place{File: ref}.Errorf("no such file, folder or ruleset; %s", fault.Hint(ref, ruleset.Bundled())))
	} else if !info.IsDir() {
		return []Case{{Name: filepath.ToSlash(ref), Path: ref, store: store, read: func() (string, error) { return textfile.Read(store, ref) }}}, nil
	}
	return walk(ruleset.Home{Name: filepath.ToSlash(filepath.Clean(ref)), Path: ref, Store: store}, ".", nil)
}

// Own returns the tests that Find gives for a ruleset's name.
func Own(home ruleset.Home) ([]Case, error) {
	if !home.Writable() {
		return Of(home)
	}
	return walk(home, ".", nil)
}

// Of returns the tests in a ruleset's own testdata folder.
func Of(home ruleset.Home) ([]Case, error) {
	if home.Single {
		return nil, nil
	}
	return walk(home, "testdata", &home)
}

func walk(folder ruleset.Home, start string, rules *ruleset.Home) ([]Case, error) {
	var cases []Case
	err := folder.Read(func(files fs.FS) error {
		return fs.WalkDir(files, start, func(file string, entry fs.DirEntry, err error) error {
			switch {
			case errors.Is(err, fs.ErrNotExist):
			case err != nil:
				return fault.Place{File: folder.FileName(file)}.Errorf("cannot read this folder: %v", errors.Unwrap(err))
			case strings.HasPrefix(entry.Name(), ".") && file != "." && entry.IsDir():
				return fs.SkipDir
			case isTest(entry):
				cases = append(cases, caseAt(folder, file, rules))
			}
			return nil
		})
	})
	return cases, fault.BadInput(err)
}

// isTest lets pass the .txt that Notepad adds.
func isTest(entry fs.DirEntry) bool {
	name := strings.TrimSuffix(strings.ToLower(entry.Name()), ".txt")
	return !entry.IsDir() && !strings.HasPrefix(name, ".") && strings.HasSuffix(name, Ending)
}

func caseAt(folder ruleset.Home, file string, rules *ruleset.Home) Case {
	c := Case{Name: folder.FileName(file), Home: rules, store: folder.Store}
	if folder.Path != "" {
		c.Path = filepath.Join(folder.Path, filepath.FromSlash(file))
	}
	c.read = func() (text string, err error) {
		err = folder.Read(func(files fs.FS) error {
			text, err = textfile.ReadFS(files, file, c.Name)
			return err
		})
		return text, err
	}
	return c
}

// Read reads the case's transcript.
func (c Case) Read() (*transcript.Transcript, error) {
	text, err := c.read()
	if err != nil {
		return nil, err
	}
	return transcript.Parse(c.Name, text)
}

// A Runner runs cases, and loads each ruleset once.
type Runner struct {
	transcript.Options
	Update bool     // record again each recording that fails, or that lacks its chances
	Sets   []string // changes on top of each transcript's own
	loaded map[string]loaded
}

type loaded struct {
	rules *ruleset.Ruleset
	err   error
}

// A Result is how a case went.
type Result struct {
	Case
	Transcript *transcript.Transcript // nil if it cannot be read
	Rules      *ruleset.Ruleset       // as the transcript sets them; nil if they cannot be found
	Err        error                  // nil if it passed
	Updated    bool
	Broken     bool // the fault is in the ruleset's files, and so the same for all its cases
}

// Run runs one case.
func (r *Runner) Run(c Case) Result {
	t, err := c.Read()
	if err != nil {
		return Result{Case: c, Err: err}
	}
	rules, err := r.rules(c, t)
	result := Result{Case: c, Transcript: t, Rules: rules, Err: err, Broken: err != nil && rules != nil}
	if err == nil {
		result.Err = t.Test(rules, r.Options)
	}
	if r.Update && result.Stale() {
		result.Err = r.update(&result)
	}
	return result
}

// Stale reports whether an update records the test again: it is no typed test and fails, or it lacks its chances.
func (r Result) Stale() bool {
	if r.Rules == nil || r.Broken {
		return false
	} else if r.Err == nil {
		return r.Transcript.Incomplete() && r.Path != ""
	}
	return r.Transcript.Recording() || !r.Transcript.Typed()
}

// Again returns what an update puts in the place of a Stale test.
func (r Result) Again() (string, error) {
	t := *r.Transcript
	t.Paused = t.Paused || r.Err == nil && t.Typed() // it may stop early without saying so, and must not be played on
	return t.Update(r.Rules)
}

func (r *Runner) rules(c Case, t *transcript.Transcript) (*ruleset.Ruleset, error) {
	if c.Home == nil {
		home, err := t.Home(c.store, c.Path)
		if err != nil {
			return nil, err
		}
		c.Home = &home
	}
	t.Sets = append(t.Sets, r.Sets...)
	key := strings.Join(append([]string{c.Home.Name, c.Home.Path}, t.Sets...), "\n")
	if r.loaded == nil {
		r.loaded = map[string]loaded{}
	}
	if _, ok := r.loaded[key]; !ok {
		rules, err := t.Load(*c.Home)
		r.loaded[key] = loaded{rules, err}
	}
	return r.loaded[key].rules, r.loaded[key].err
}

func (r *Runner) update(result *Result) error {
	if result.Path == "" {
		return fault.Place{File: result.Name}.Errorf("a bundled test cannot be updated; work on a copy, made with: lanista new")
	}
	text, err := result.Again()
	if err != nil {
		return err
	}
	updated, err := transcript.Parse(result.Name, text)
	if err == nil {
		err = result.store.Replace(result.Path, text, textfile.Unchanged(result.Transcript.Text()))
	}
	if err != nil {
		return err
	}
	result.Transcript, result.Updated = updated, true
	return updated.Test(result.Rules, r.Options) // its expect lines may still fail
}

// Inherited returns the tests of a variant's parents, to be run against the variant.
func Inherited(variant *ruleset.Ruleset) ([]Case, error) {
	var all []Case
	for _, layer := range variant.Layers[:len(variant.Layers)-1] {
		if layer.Shared {
			continue
		}
		cases, err := Of(layer.Home)
		if err != nil {
			return nil, err
		}
		for _, c := range cases {
			c.Home = &variant.Home
			all = append(all, c)
		}
	}
	return all, nil
}

// Admit returns a transcript as it is to be kept in a file of a ruleset's tests, or why it would fail there.
// A recording loses the lines that name other files, since their paths lead nowhere from that folder.
func Admit(home ruleset.Home, file, text string) (string, error) {
	result := new(Runner).Run(Case{Name: file, Home: &home, read: func() (string, error) { return text, nil }})
	if result.Err != nil || !result.Transcript.Recording() {
		return text, result.Err
	}
	t := result.Transcript
	t.Rules, t.Players, t.Roster = home.Base(), nil, transcript.Roster{}
	return t.Rerecord(result.Rules)
}
