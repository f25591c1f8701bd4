// Package must holds what every test says. It imports nothing of Lanista's, so that any test can import it.
package must

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/google/go-cmp/cmp"
)

// A T is a test, a benchmark or a property.
type T interface {
	Helper()
	Fatal(args ...any)
	Errorf(format string, args ...any)
}

// Do ends the test at any error.
func Do(t T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// Get returns v, for a call that is not what is being tested. It panics at an error.
func Get[V any](v V, err error) V {
	if err != nil {
		panic(err)
	}
	return v
}

// Equal wants two values to be deeply equal.
func Equal[V any](t T, got, want V) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got\n%s", diff)
	}
}

// Print wants a value to print as a text.
func Print(t T, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// HowMany returns usual, or long where LANISTA_LONG is set.
func HowMany[N any](usual, long N) N {
	if os.Getenv("LANISTA_LONG") != "" {
		return long
	}
	return usual
}

// Lines returns n lines of a format, in which @ counts from 0 and $ from 1.
func Lines(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("@", fmt.Sprint(i), "$", fmt.Sprint(i+1)).Replace(format) + "\n")
	}
	return text.String()
}
