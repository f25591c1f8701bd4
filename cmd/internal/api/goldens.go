package api

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

func init() {
	jobs["test"] = long((*Service).test)
	jobs["accept"] = long((*Service).accept)
	quickCalls["failure"] = quick((*Service).failure)
}

type testRequest struct {
	rulesRequest
	Own bool `json:"own"` // leave out the parents' goldens
}

// A testRun is what lanista test says of a ruleset, and then what it says with --parent.
type testRun struct {
	Progress  float64           `json:"progress,omitempty"`
	Own       *suite.Tally      `json:"own,omitempty"`
	Stamps    map[string]string `json:"stamps,omitempty"` // of those that can be accepted, by name
	Inherited *suite.Tally      `json:"inherited,omitempty"`
	Done      bool              `json:"done,omitempty"`
}

func (s *Service) test(ctx context.Context, request testRequest, send func(any)) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	rules, _ := src.load() // its faults are those of each test
	own, errOwn := suite.Own(src.home)
	inherited, err := suite.Inherited(rules)
	if err = errors.Join(errOwn, err); err != nil {
		return nil, err
	} else if request.Own {
		inherited = nil
	}
	run, runner := testRun{Own: new(suite.NewTally()), Stamps: map[string]string{}, Inherited: new(suite.NewTally())}, suite.Runner{}
	for i := 0; i < len(own) && ctx.Err() == nil; i++ {
		send(testRun{Progress: float64(i) / float64(len(own)+len(inherited))})
		result := runner.Run(own[i])
		run.Own.Count(result)
		if _, stamp := src.renewal(result); stamp != "" {
			run.Stamps[result.Name] = stamp
		}
	}
	send(testRun{Own: run.Own, Stamps: run.Stamps})
	for i := 0; i < len(inherited) && ctx.Err() == nil; i++ {
		send(testRun{Progress: float64(len(own)+i) / float64(len(own)+len(inherited))})
		run.Inherited.Count(runner.Run(inherited[i]))
	}
	run.Done = true
	return run, ctx.Err()
}

// renewal returns what accepting would make of one of the ruleset's own goldens, or "" if it would change nothing.
// The stamp stands for both texts, so that nothing is accepted but what the page was shown.
func (src *source) renewal(result suite.Result) (text, stamp string) {
	if !src.own() || !result.Stale() {
		return "", ""
	}
	text, err := result.Again()
	if old := result.Transcript.Text(); err == nil && text != old {
		return text, fmt.Sprintf("%x", sha256.Sum256([]byte(old+"\x00"+text)))
	}
	return "", ""
}

type acceptRequest struct {
	rulesRequest
	Stamps map[string]string `json:"stamps"`
}

// accept is test --update for some of a ruleset's own goldens. Like that, it never writes one of a parent's.
func (s *Service) accept(ctx context.Context, request acceptRequest, _ func(any)) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	own, err := suite.Own(src.home)
	if err != nil {
		return nil, err
	}
	var faults fault.List
	var runner suite.Runner
	for _, name := range slices.Sorted(maps.Keys(request.Stamps)) {
		if i := slices.IndexFunc(own, func(c suite.Case) bool { return c.Name == name }); i < 0 {
			faults.Say(fault.Place{File: name}, "ui.web.test_not_own")
		} else if ctx.Err() == nil {
			faults.Add(s.renew(src, runner.Run(own[i]), request.Stamps[name]))
		}
	}
	return struct{}{}, errors.Join(faults.Err(), ctx.Err())
}

func (s *Service) renew(src *source, result suite.Result, seen string) error {
	text, stamp := src.renewal(result)
	if stamp == "" || stamp != seen {
		return fault.Place{File: result.Name}.Say("ui.web.test_moved")
	}
	file, err := filepath.Rel(src.home.Path, result.Path)
	if err != nil {
		return err
	}
	return s.write(src, filepath.ToSlash(file), result.Transcript.Text(), text)
}

type failureRequest struct {
	rulesRequest
	Name      string `json:"name"`
	Inherited bool   `json:"inherited"`
}

// A failure is one golden beside what the rules now make of it.
type failure struct {
	Faults   []problem    `json:"faults,omitempty"`
	Expected string       `json:"expected,omitempty"`
	Actual   string       `json:"actual,omitempty"`
	Behind   []story.Line `json:"behind,omitempty"`
	Rows     []suite.Row  `json:"rows,omitempty"`
	Typed    []string     `json:"typed,omitempty"`   // the file's lines, if it records no story
	Line     int          `json:"line,omitempty"`    // where the file and the rules part
	Expects  bool         `json:"expects,omitempty"` // it has expect lines
	Stamp    string       `json:"stamp,omitempty"`
}

func (s *Service) failure(request failureRequest) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	rules, _ := src.load()
	result, err := runNamed(rules, request.Name, request.Inherited)
	if err != nil {
		return nil, err
	}
	f := failure{Rows: result.Stories(request.words(rules))}
	if !request.Inherited {
		_, f.Stamp = src.renewal(result)
	}
	if t := result.Transcript; t != nil {
		if f.Expects = t.Typed(); !t.Recording() {
			f.Typed = strings.Split(strings.TrimRight(t.Text(), "\n"), "\n")
		}
	}
	var d *transcript.Difference
	if errors.As(result.Err, &d) {
		result.Err, f.Line, f.Behind = d.Unwrap(), d.Place.Line, suite.Likeliest(d, result.Rules)
		f.Expected, f.Actual = d.Sides(lang.ForFaults(rules.Lang(), request.Lang, rules.Language).Tell)
	}
	f.Faults = problems(request.worded(rules, result.Err))
	return f, nil
}

func runNamed(rules *ruleset.Ruleset, name string, inherited bool) (suite.Result, error) {
	cases, err := suite.Own(rules.Home)
	if inherited {
		cases, err = suite.Inherited(rules)
	}
	if i := slices.IndexFunc(cases, func(c suite.Case) bool { return c.Name == name }); i >= 0 {
		return new(suite.Runner).Run(cases[i]), nil
	}
	return suite.Result{}, cmp.Or(err, fault.Say("ui.saved.no_golden", "rules", rules.Home.Base(), "name", name))
}
