package transcript_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// FuzzTranscript wants a place on every refusal, and an update that reads back, holds and stays as it is.
func FuzzTranscript(f *testing.F) {
	rules, err := ruleset.Open(disk.Files, "../../../../testdata/pig", "goal=12")
	goldens, _ := filepath.Glob("../../../../testdata/pig/testdata/*.golden")
	if err != nil || goldens == nil {
		f.Fatal(err, goldens)
	}
	for _, golden := range goldens {
		text, _ := os.ReadFile(golden)
		f.Add(text)
	}
	f.Add([]byte("lanista 1\nrules pig mode=one_turn\nseed 3 game=2 # note\nenter \"A b\" score=3\nhuman \"A b\"\ndice ask\nround 1\nroll \"A b\" throw 2\npaused\n"))
	f.Add([]byte("lanista 1\nenter 'x'\nenter y\nlot game l [1, {a=b}]\nsecret [x] e k=none\nset x.score = 1\nbegin game x\nresult draw\nroster r event=e\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := textfile.Decode("f", data)
		if err != nil {
			return
		}
		first, err := transcript.Parse("f", text)
		if at := new(fault.Fault); err != nil && (!errors.As(err, &at) || at.Place.Line == 0) {
			t.Fatalf("no place in: %v", err)
		} else if err != nil {
			return
		}
		_ = first.Test(rules, transcript.Options{})
		first.View("referee")
		if text, err = first.Update(rules); err != nil {
			return
		}
		second, err := transcript.Parse("f", text)
		if err == nil && !second.Typed() {
			err = second.Test(rules, transcript.Options{})
		}
		if err != nil {
			t.Fatalf("%v, in:\n%s", err, text)
		}
		if again, err := second.Update(rules); again != text {
			t.Fatalf("%v: a second update made\n%s\nof\n%s", err, again, text)
		}
	})
}
