package sandbox

import (
	"errors"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"lanista/vm/fault"
)

// load gives a sealed Box that has loaded text as rules.lua, after any preparation.
func load(text string, opts Options, prepare ...func(*Box)) (*Box, error) {
	chunk, err := Compile(Source{"rules.lua", text}, opts)
	if err != nil {
		return nil, err
	}
	b := New()
	for _, step := range prepare {
		step(b)
	}
	if err := b.Load(chunk); err != nil {
		return nil, err
	}
	b.Seal()
	return b, nil
}

func mustLoad(t testing.TB, text string, opts Options, prepare ...func(*Box)) *Box {
	t.Helper()
	b, err := load(text, opts, prepare...)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// call returns the result of a global function as text.
func call(b *Box, name string, args ...lua.LValue) (string, error) {
	result, err := b.Call(b.L.GetGlobal(name), args...)
	return Text(result), err
}

// evaluate runs body as a function that starts on line 1.
func evaluate(body string, opts Options) (string, error) {
	b, err := load("function main(...) "+body+"\nend", opts)
	if err != nil {
		return "", err
	}
	return call(b, "main")
}

func wantResult(t *testing.T, b *Box, name, want string, args ...lua.LValue) {
	t.Helper()
	if got, err := call(b, name, args...); err != nil || got != want {
		t.Errorf("%s gave %q, %v; want %q", name, got, err, want)
	}
}

func wantFault(t *testing.T, err error, line int, words string) {
	t.Helper()
	var f *fault.Fault
	if !errors.As(err, &f) || f.Place != (fault.Place{File: "rules.lua", Line: line}) || !strings.Contains(f.Text, words) {
		t.Errorf("got %v; want a fault at rules.lua:%d with %q", err, line, words)
	} else if strings.Contains(f.Text, "0x") || strings.Contains(f.Text, "\n") || strings.Contains(f.Text, "rules.lua") {
		t.Errorf("%q shows an address, a traceback or a second place", f.Text)
	}
}
