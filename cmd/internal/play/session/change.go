package session

import (
	"cmp"
	"slices"

	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
)

// GoOn is Resume for a game that is to be played on. If its rules have changed, its past stands, and Change says so.
func GoOn(t *transcript.Transcript, rules *ruleset.Ruleset, words *lang.Catalog, options transcript.Options) (*Session, error) {
	s, err := Resume(t, rules, words, options)
	var game *vm.Game
	if s != nil {
		game = s.Game
	}
	if !t.Outdated(game, err) {
		return s, err
	}
	carried, change, err := t.Carry(rules)
	if err != nil {
		return nil, err
	}
	if s, err = Resume(carried, rules, words, options); s != nil {
		s.Change, s.saved = change, t
	}
	return s, err
}

// Saved returns the transcript that the game was resumed from, as it was read; or nil.
func (s *Session) Saved() *transcript.Transcript { return cmp.Or(s.saved, s.Earlier) }

// Notice returns what a viewer is to be told, once, of a change of the rules.
func (s *Session) Notice(viewer vm.Viewer) []string {
	if s.Change == nil || !s.saved.Paused && !s.Change.Loses() {
		return nil
	}
	lines := []string{s.Words.Text("ui.changed", nil)}
	if s.Change.Unfit != nil && s.Game.Mode.Secrets && viewer != vm.Referee {
		lines = append(lines, s.Words.Text("ui.changed_secret", nil))
	} else {
		for _, name := range s.Change.Unfit {
			lines = append(lines, s.Words.Say("ui.changed_value", "name", name))
		}
	}
	if s.Change.Lost == nil {
		return lines
	} else if s.Change.Round == 0 {
		lines = append(lines, s.Words.Text("ui.changed_setup", nil))
	} else {
		lines = append(lines, s.Words.Say("ui.changed_round", "round", s.Change.Round))
	}
	acts := slices.DeleteFunc(s.saved.View(viewer).Acts, func(act vm.Act) bool {
		_, lost := slices.BinarySearch(s.Change.Lost, act.Place.Line)
		return !lost
	})
	teller := story.Teller{Rules: s.Rules, Words: s.Words}
	for _, line := range teller.Tell(acts) {
		lines = append(lines, "  "+line.Text)
	}
	if untold := len(s.Change.Lost) - len(acts); untold > 0 {
		lines = append(lines, "  "+s.Words.Say("ui.changed_untold", "count", untold))
	}
	return lines
}
