package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"lanista/vm/fault"
)

// A Rule says why a file that holds old must not be replaced, or returns nil. The nil Rule lets anything be replaced.
type Rule func(old string) error

// The refusals of the rules in this package.
var (
	ErrExists  = errors.New("this file is there already, so it is left as it is; choose another name")
	ErrChanged = errors.New("something else has changed this file since it was read, so it is left as it is; run this again")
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
func Check(path string, rule Rule) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return failed(path, "write", errors.New("not a plain file"))
	} else if err != nil || info.Size() == 0 || rule == nil {
		return nil
	}
	data, err := load(func() (fs.File, error) { return os.Open(path) })
	if err != nil {
		return failed(path, "write", err)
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

// Replace is the guard that every write of a user's file goes through. It writes in one step, so that a kill or a
// full disk leaves the old file whole, and no other run can write between the rule's look and that step.
func Replace(path, text string, rule Rule) error {
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return failed(path, "write", err)
	}
	defer hold(filepath.Dir(target))()
	if err := Check(path, rule); err != nil {
		return err
	} else if err := swap(target, text); err != nil {
		return failed(path, "write", err)
	}
	return nil
}

// Write makes a file, and replaces none.
func Write(path, text string) error {
	return Replace(path, text, func(string) error { return ErrExists })
}

// Create writes a file under a name that nothing has: stem+ending, or else with -2, -3 and so on between them.
func Create(stem, ending, text string) (string, error) {
	for n, path := 2, stem+ending; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			if err := Write(path, text); !errors.Is(err, ErrExists) {
				return path, err
			}
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, ending)
	}
}
