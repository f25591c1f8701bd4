package session_test

import (
	"reflect"
	"testing"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// shoal starts a game in which all choose together, and in secret. Puffin is a bot.
func shoal(t *testing.T, humans ...string) *session.Session {
	rules := must.Get(ruleset.Open(disk.Files, "../../../../docs/examples/shoal"))
	setup := must.Get(entry.Setup(rules, "season", nil))
	setup.Words = must.Get(rules.Words([]string{"en"}))
	s := must.Get(session.New(must.Get(setup.Lineup()).Start(1, 0), transcript.Seats{Humans: humans}, setup.Words))
	if err := s.Game.Run(); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestASecretIsHiddenOnlyWherePeopleShareTheScreen(t *testing.T) {
	alone, shared := shoal(t, "Gull"), shoal(t, "Gull", "Tern")
	handover := session.Screen{Viewer: vm.Public, Handover: &session.Handover{Viewer: "Gull", Name: "Gull"}}
	for _, c := range []struct {
		s             *session.Session
		usual, holder vm.Viewer
		want          session.Screen
	}{
		{alone, "Gull", "Tern", session.Screen{Viewer: "Gull"}},
		{shared, vm.Public, "", handover},
		{shared, vm.Public, "Tern", handover},
		{shared, vm.Referee, "", handover},
		{shared, vm.Public, "Gull", session.Screen{Viewer: "Gull", Holder: "Gull"}},
		{shared, vm.Referee, "Gull", session.Screen{Viewer: vm.Referee, Holder: "Gull"}},
	} {
		if got := c.s.ScreenFor(c.usual, c.holder); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s's screen, held by %q, shows %+v", c.usual, c.holder, got)
		}
	}
}

func TestActsKeepUpWithAnswersAndUndo(t *testing.T) {
	for _, viewers := range [][]vm.Viewer{{vm.Public, "Gull"}, {"Tern", vm.Referee}} {
		s := shoal(t, "Gull", "Tern")
		for move := 1; s.Question(vm.Referee) != nil; move++ {
			err := s.Answer(s.Question(vm.Referee).Options[move%2].Value)
			if err == nil && move%3 == 0 {
				err = s.Undo()
			}
			for _, viewer := range viewers {
				if err != nil || !reflect.DeepEqual(s.Acts(viewer), s.Game.Acts(viewer, 0)) {
					t.Fatalf("after move %d, %s has other acts than the game's: %v", move, viewer, err)
				}
			}
		}
	}
}

func TestWhatHasBeenHeardIsNotCopiedAgain(t *testing.T) {
	s := shoal(t)
	if first, second := s.Acts(vm.Public), s.Acts(vm.Public); &first[0] != &second[0] {
		t.Error("the log was copied")
	}
}
