package session

import (
	"lanista/cmd/internal/play/transcript"
)

// Text returns the game so far as a transcript, to be kept at path.
func (s *Session) Text(path string) string {
	seats := s.Seats
	if s.RosterPath != "" {
		seats.Roster = s.Roster.Beside(s.Store, s.RosterPath, path)
	}
	return transcript.Record(s.Game, transcript.Reference(s.Rules.Home, path), seats, s.Earlier)
}
