package session_test

import (
	"errors"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/trial/must"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

func goOn(t *testing.T, text string, rules *ruleset.Ruleset) *session.Session {
	t.Helper()
	saved := must.Get(transcript.Parse("saved.golden", text))
	return must.Get(session.GoOn(saved, rules, must.Get(rules.Words([]string{"en"})), transcript.Options{}))
}

// playOn has the bots play up to the end of a round.
func playOn(t *testing.T, s *session.Session, round int) string {
	t.Helper()
	s.Game.Rounds = round
	must.Get(0, errors.Join(s.Seat(transcript.Seats{}), s.Game.Run()))
	return s.Text("saved.golden")
}

// A past that is recalled must leave the game just where playing it did, at whatever point it was saved.
func TestARecalledGameGoesOnAsAPlayedOneDoes(t *testing.T) {
	const rounds = 3
	for _, name := range ruleset.Bundled() {
		rules := must.Get(ruleset.Open(disk.Files, name))
		for _, mode := range rules.Modes {
			if mode.Inner {
				continue
			}
			t.Run(name+"/"+mode.Name, func(t *testing.T) {
				t.Parallel()
				whole := must.Get(entry.Lineup(rules, mode.Name)).Start(11, 0)
				whole.Rounds = rounds
				must.Get(0, whole.Run())
				for part := 1; part <= 4; part++ {
					cut := whole.Again(len(whole.Log)*part/4-part%2, vm.Wait)
					must.Get(0, cut.Run())
					saved := must.Get(transcript.Parse("saved.golden", transcript.Record(cut, name, transcript.Seats{AskDice: true, Humans: everyone(cut)}, nil)))
					carried, change, err := saved.Carry(rules)
					if must.Get(0, err); change.Loses() {
						t.Fatalf("the same rules lose %+v", change)
					}
					s := goOn(t, carried.Text(), rules)
					if !cut.Done() && !cut.Paused() {
						playOn(t, s, rounds)
					}
					text := transcript.Record(s.Game, name, transcript.Seats{}, nil)
					if diff := cmp.Diff(transcript.Record(whole, name, transcript.Seats{}, nil), text); diff != "" || s.Change != nil {
						t.Fatalf("part %d: %v %s", part, s.Change, diff)
					}
					if a, b := whole.State().Store.(state.Values), s.Game.State().Store.(state.Values); !state.Equal(state.List(a), state.List(b)) {
						t.Fatalf("part %d: the state differs: %s", part, cmp.Diff(state.Format(state.List(a)), state.Format(state.List(b))))
					}
				}
			})
		}
	}
}

func everyone(game *vm.Game) []string {
	names := []string{string(vm.Referee)}
	for _, entrant := range game.Entrants {
		names = append(names, entrant.Name)
	}
	return names
}

// Each edit changes what nearly every recorded game did.
var edits = map[string][]string{
	"ave-imperator":  {"records.dice.combat.roll=d20"},
	"gladiadores":    {"records.dice.test.critical=45"},
	"gladiatori":     {"records.dice.melee.roll=3d6"},
	"ludi-circenses": {"records.dice.accident.roll=d100+30"},
	"ludi-munera":    {"records.dice.combat.roll=d20+3"},
}

var (
	lastRound = regexp.MustCompile(`(?s)^.*\nround \d+\n`)
	chances   = regexp.MustCompile(`(?m)^((?:roll|lot|answer) .*?) (?:dice|of)=.*$`)
)

func TestFrozenGamesGoOnUnderOtherRules(t *testing.T) {
	paths, modes := must.Get(filepath.Glob("../../../../testdata/format-1-paused/*.golden")), map[string]bool{}
	for _, path := range paths {
		frozen := must.Get(transcript.Read(disk.Files, path))
		modes[frozen.Rules+" "+frozen.Mode] = true
		for _, sets := range [][]string{nil, edits[frozen.Rules]} {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				rules := must.Get(ruleset.Open(disk.Files, frozen.Rules, sets...))
				s := goOn(t, frozen.Text(), rules)
				stands := strings.TrimSuffix(frozen.Text(), "paused\n")
				if s.Change.Loses() && frozen.Humans == nil && !frozen.AskDice {
					t.Errorf("a game that was saved between rounds loses %+v", s.Change)
				} else if s.Change.Loses() {
					stands = lastRound.FindString(stands)
				}
				text := playOn(t, s, 4)
				if past := only(inputs, stands); !strings.HasPrefix(only(inputs, text), past) {
					t.Errorf("its dice and answers are rewritten: %s", cmp.Diff(past, only(inputs, text)))
				}
				if frozen.Humans != nil || frozen.AskDice { // today's rules may tell more of an unfinished round
					stands = lastRound.FindString(stands)
				}
				if past := outcomes(stands); !strings.HasPrefix(outcomes(text), past) {
					t.Errorf("its past is rewritten: %s", cmp.Diff(past, outcomes(text)))
				}
				if again := goOn(t, text, rules); again.Change != nil || again.Text("saved.golden") != text {
					t.Errorf("it does not resume again as it is: %+v %s", again.Change, cmp.Diff(text, again.Text("saved.golden")))
				}
			})
		}
	}
	if len(modes) != 18 {
		t.Errorf("%d modes are frozen", len(modes))
	}
}

var told = regexp.MustCompile(`(?m)^(roll|lot|answer|event|secret|round|begin|result) .*\n`)

var inputs = regexp.MustCompile(`(?m)^(roll|lot|answer) .*\n`)

func outcomes(text string) string { return only(told, text) }

func only(lines *regexp.Regexp, text string) string {
	return strings.Join(lines.FindAllString(chances.ReplaceAllString(text, "$1"), -1), "")
}
