// Package fault gives every error a place in a user's file, and a near spelling where one helps.
package fault

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A Place is a line of a file. Line is 0 for the file as a whole.
type Place struct {
	File string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Errorf returns a fault at p. By habit the text reads "what is wrong; what to do".
func (p Place) Errorf(format string, args ...any) *Fault {
	return &Fault{Place: p, Text: fmt.Sprintf(format, args...)}
}

// Wrap puts err at p, unless it is nil or has a place already.
func (p Place) Wrap(err error) error {
	if err == nil || errors.As(err, new(*Fault)) {
		return err
	}
	return p.because(err)
}

func (p Place) because(err error) *Fault { return &Fault{p, err.Error(), err} }

// A Fault is something wrong in a user's file.
type Fault struct {
	Place Place
	Text  string // in English
	cause error  // what Text was made from, for Tell
}

func (f *Fault) Error() string {
	if f.Place.File == "" {
		return f.Text
	}
	return f.Place.String() + ": " + f.Text
}

// A List gathers faults, so that all are reported at once.
type List []*Fault

// Addf adds a fault at p.
func (l *List) Addf(p Place, format string, args ...any) {
	*l = append(*l, p.Errorf(format, args...))
}

// Add adds the faults in err, which may be nil.
func (l *List) Add(err error) {
	var list List
	var one *Fault
	switch {
	case errors.As(err, &list):
		*l = append(*l, list...)
	case errors.As(err, &one):
		*l = append(*l, one)
	case err != nil:
		*l = append(*l, Place{}.because(err))
	}
}

// Err returns the faults by file and line, each once, or nil if there are none.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	seen := map[Fault]bool{}
	sorted := slices.DeleteFunc(slices.Clone(l), func(f *Fault) bool {
		said := Fault{Place: f.Place, Text: f.Text}
		twice := seen[said]
		seen[said] = true
		return twice
	})
	slices.SortStableFunc(sorted, func(a, b *Fault) int {
		return cmp.Or(cmp.Compare(a.Place.File, b.Place.File), cmp.Compare(a.Place.Line, b.Place.Line))
	})
	return sorted
}

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, f := range l {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap lets errors.As find the first fault.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, f := range l {
		errs[i] = f
	}
	return errs
}

// Input marks an error in what was handed to a command (its usage, an entry, an unreadable file),
// as against a fault in the rules.
type Input struct{ error }

// BadInput marks err as an Input error. It leaves nil alone.
func BadInput(err error) error {
	if err == nil {
		return nil
	}
	return Input{err}
}

func (i Input) Unwrap() error { return i.error }
