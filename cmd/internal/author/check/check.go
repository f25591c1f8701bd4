// Package check finds what is wrong in a ruleset without a person playing it. Each lint is a file of its own, and
// lints.go lists them.
//
// What is used but never supplied is an error. What is supplied but unused, or only looks wrong, is a note.
package check

import (
	"cmp"
	"slices"

	"lanista/cmd/internal/author/ruletext"
	"lanista/cmd/internal/author/speech"
	"lanista/vm/fault"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// A Finding is an error or a note. Its text reads "what is wrong; what to do".
type Finding struct {
	fault.Fault
	Note bool
}

func (f Finding) String() string {
	if f.Note {
		f.Text = "note: " + f.Text
	}
	return f.Error()
}

// A Report is all that was found: errors before notes, those in the ruleset's own files first, and then by file and line.
type Report struct {
	Findings []Finding
	Games    int // how many were played
}

// Errors counts the findings that are not notes.
func (r *Report) Errors() int {
	if i := slices.IndexFunc(r.Findings, func(f Finding) bool { return f.Note }); i >= 0 {
		return i
	}
	return len(r.Findings)
}

// Extras say what to check beside the ruleset.
type Extras struct {
	Loose      *lang.File // a translation from outside the ruleset
	LooseFault error      // what was wrong in reading it
	Unplayed   bool       // only read the rules, and play no games
}

// A checker holds what the lints share.
type checker struct {
	*ruleset.Ruleset
	Extras
	*ruleset.Usage
	Report
	loaded   bool // with no faults but slips
	unfit    bool // a record would only fail in play, in lines that are not at fault
	words    *lang.Catalog
	work     int  // spent on playing
	stopped  bool // for too much of it
	seen     map[Finding]bool
	wrong    map[fault.Place]bool // the lines that have an error
	wordings []wording
	catalogs map[string]*lang.Catalog

	ids    *knownIDs      // nil unless every script could be read
	speech *speech.Speech // nil unless the rules loaded

	printedFormulas []ruletext.Wording
}

// Ruleset loads a ruleset and checks it. The only error is a wrong change in sets.
func Ruleset(home ruleset.Home, extras Extras, sets ...string) (*Report, error) {
	rules, err := ruleset.Load(home, sets...)
	if _, wrongSet := err.(fault.Input); wrongSet && rules.Program != nil { //nolint:errorlint // Load returns it bare
		return nil, err
	}
	c := newChecker(rules, extras)
	c.faults(err)
	for _, lint := range lints {
		if lint.needs(c) {
			lint.run(c)
		}
	}
	slices.SortStableFunc(c.Findings, c.compare)
	return &c.Report, nil
}

func newChecker(rules *ruleset.Ruleset, extras Extras) *checker {
	c := &checker{Ruleset: rules, Extras: extras, loaded: rules.Built, seen: map[Finding]bool{}, wrong: map[fault.Place]bool{}}
	c.catalogs = map[string]*lang.Catalog{}
	c.readWordings()
	if rules.Program != nil {
		c.Usage = ruleset.NewUsage(rules)
	}
	if c.loaded {
		c.speech = speech.Of(rules, c.All.Questions)
	}
	return c
}

func (c *checker) compare(a, b Finding) int {
	return cmp.Or(first(!a.Note, !b.Note), first(c.own(a.Place), c.own(b.Place)),
		cmp.Compare(a.Place.File, b.Place.File), cmp.Compare(a.Place.Line, b.Place.Line))
}

// first orders true before false.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

func (c *checker) add(note bool, at fault.Place, format string, args ...any) {
	if f := (Finding{*at.Errorf(format, args...), note}); !c.seen[f] {
		c.Findings, c.seen[f] = append(c.Findings, f), true
		c.wrong[at] = c.wrong[at] || !note
	}
}

func (c *checker) errorf(at fault.Place, format string, args ...any) {
	c.add(false, at, format, args...)
}

// notef keeps quiet about a parent's files, which are not the writer's to change.
func (c *checker) notef(at fault.Place, format string, args ...any) {
	if c.own(at) {
		c.add(true, at, format, args...)
	}
}

// unusedf notes what nothing uses, unless loading has refused it as a slip, or has failed before its use could be read.
func (c *checker) unusedf(at fault.Place, format string, args ...any) {
	if c.loaded && !c.wrong[at] {
		c.notef(at, format, args...)
	}
}

func (c *checker) faults(err error) {
	var list fault.List
	list.Add(err)
	for _, f := range list {
		c.errorf(f.Place, "%s", f.Text)
	}
}

// own reports whether a place is in the ruleset's own files, or in the loose translation.
func (c *checker) own(at fault.Place) bool {
	return at.File == c.Home.Name || c.Loose != nil && at.File == c.Loose.Name || c.Home.Holds(at.File)
}
