package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/prompt"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// withRealDice returns the keeper of a bout that waits for its first die.
func withRealDice(path string) *keeper {
	rules := must.Get(ruleset.Open(disk.Files, "ave-imperator"))
	game := must.Get(session.New(must.Get(entry.Lineup(rules, "")).Start(1, 0), transcript.Seats{AskDice: true}, must.Get(rules.Words([]string{"en"}))))
	must.Get(0, game.Game.Run())
	return newKeeper(game, path, false)
}

func (k *keeper) throw(face string) error {
	must.Get(0, k.game.Answer(must.Get(k.game.ReadAnswer(k.game.Question(vm.Public), face))))
	return k.keep()
}

func (k *keeper) expectIn(t *testing.T, path string) {
	t.Helper()
	if text, err := textfile.Read(disk.Files, path); text != k.game.Text(path) {
		t.Errorf("%s holds %s%v", path, text, err)
	}
}

func TestTwoTablesAtOneFileLoseNoMove(t *testing.T) {
	t.Chdir(t.TempDir())
	first, second := withRealDice("bout.golden"), withRealDice("bout.golden")
	must.Get(0, errors.Join(first.keep(), second.keep(), first.throw("1")))
	if err := second.throw("6"); !errors.As(err, new(prompt.KeptAside)) {
		t.Errorf("the second table is told %v", err)
	}
	must.Get(0, errors.Join(first.throw("2"), first.game.Undo(), first.keep()))
	first.expectIn(t, "bout.golden")
	second.expectIn(t, "bout-spare.golden")
}

func TestTheSpareGoesOnceTheFileCanBeWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	k := withRealDice("bout.golden")
	must.Get(0, os.Mkdir("bout.golden", 0o777))
	if k.keep() == nil || k.throw("1") == nil {
		t.Error("a folder was taken for the file")
	}
	k.expectIn(t, "bout-spare.golden")
	must.Get(0, errors.Join(os.Remove("bout.golden"), k.throw("2")))
	if k.expectIn(t, "bout.golden"); len(must.Get(filepath.Glob("*"))) != 1 {
		t.Error("a spare is left")
	}
}
