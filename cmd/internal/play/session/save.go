package session

import (
	"slices"

	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
)

// Text returns the game so far as a transcript, to be kept at path.
func (s *Session) Text(path string) string {
	seats := s.Seats
	if s.RosterPath != "" {
		seats.Roster = s.Roster.Beside(s.Store, s.RosterPath, path)
	}
	if s.Store != nil {
		seats.Players = transcript.PlayersBeside(s.Store, s.Players, path)
	}
	return transcript.Record(s.Game, transcript.Reference(s.Rules.Home, path), seats, s.Earlier)
}

// HoldsSecrets reports whether the game's transcript tells more than the public may know.
func (s *Session) HoldsSecrets() bool {
	return s.Game.Mode.Secrets || s.Game.Together() ||
		slices.ContainsFunc(s.Game.Log, func(act vm.Act) bool { return act.Audience != nil })
}
