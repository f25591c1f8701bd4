package main

import (
	"strings"
	"testing"

	"lanista/cmd/trial/must"
)

func TestTheNoticesAreThoseOfWhatIsBuiltIn(t *testing.T) {
	t.Chdir("../..")
	texts := map[string]string{
		"page": must.Get(notices(pageTarget, "./"+pageDir)), "windows": must.Get(notices("windows/amd64", program)), "linux": must.Get(notices("linux/amd64", program)),
	}
	for words, want := range map[string]string{
		"== Go\n\nCopyright 2009 The Go Authors": "page windows linux",
		"Copyright (c) 2015 Yusuke Inuzuka":      "page windows linux",
		"== github.com/spf13/cobra":              "windows linux",
		"== github.com/charmbracelet/x/termios":  "linux",
		"esbuild":                                "",
	} {
		for name, text := range texts {
			if has := strings.Contains(text, words); has != strings.Contains(want, name) {
				t.Errorf("that %s has %q is %v", name, words, has)
			}
		}
	}
}

func TestThePageLinksToNoOtherFile(t *testing.T) {
	t.Chdir("../..")
	frame := must.Get(buildFrame())
	for _, outside := range []string{`.svg"`, `.css"`, `src="`, "fetch(", "EventSource"} {
		if strings.Contains(frame, outside) {
			t.Errorf("the page has %s", outside)
		}
	}
	must.Equal(t, strings.Count(frame, "</script"), 5)
}

func TestALargePageIsRefused(t *testing.T) {
	if checkSize(11_999_999) != nil || checkSize(12_000_000) == nil {
		t.Error("the limit is not 12 MB")
	}
}
