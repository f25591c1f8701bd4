package textfile

import (
	"errors"
	"fmt"
	"strings"

	"lanista/vm/fault"
)

// A Rule says why a file that holds old must not be replaced, or returns nil. The nil Rule lets anything be replaced.
type Rule func(old string) error

// The refusals of the rules in this package.
var (
	ErrExists  = fault.Say("ui.file.exists")
	ErrChanged = fault.Say("ui.file.changed")
)

// Unchanged lets a file be replaced while it holds what was read from it, with or without a last line end.
func Unchanged(read string) Rule {
	return func(old string) error {
		if strings.TrimSuffix(old, "\n") != strings.TrimSuffix(read, "\n") {
			return ErrChanged
		}
		return nil
	}
}

// Unless returns the rule, or none if the user has given --force.
func (r Rule) Unless(force bool) Rule {
	if force {
		return nil
	}
	return r
}

// Check returns the refusal that Replace would meet now. No rule is asked about a file that is missing or empty.
func Check(store Store, path string, rule Rule) error {
	info, err := store.Stat(path)
	if err == nil && !IsFile(info) {
		return Failed(path, "write", fault.Say("ui.file.not_plain"))
	} else if err != nil || info.Size() == 0 || rule == nil {
		return nil
	}
	data, err := Bytes(store, path)
	if err != nil {
		return Failed(path, "write", err)
	}
	old, err := Decode(path, data)
	if err != nil {
		old = string(data)
	}
	if err := rule(old); err != nil {
		return refusal{fault.Place{File: path}.Wrap(err), err}
	}
	return nil
}

// A refusal reads as a fault at the file, and is the rule's own error too.
type refusal struct {
	error
	reason error
}

func (r refusal) Unwrap() []error { return []error{r.error, r.reason} }

// Write makes a file, and replaces none.
func Write(store Store, path, text string) error {
	return store.Replace(path, text, func(string) error { return ErrExists })
}

// Create writes a file under a name that nothing has: stem+ending, or else with -2, -3 and so on between them.
func Create(store Store, stem, ending, text string) (string, error) {
	for n, path := 2, stem+ending; ; n++ {
		if _, err := store.Stat(path); err != nil {
			if err := Write(store, path, text); !errors.Is(err, ErrExists) {
				return path, err
			}
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, ending)
	}
}
