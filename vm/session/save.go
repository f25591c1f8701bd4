package session

import (
	"os"

	"lanista/vm/fault"
	"lanista/vm/textfile"
	"lanista/vm/transcript"
)

// Text returns the game so far as a transcript, to be kept at path.
func (s *Session) Text(path string) string {
	seats := s.Seats
	if s.RosterPath != "" {
		seats.Roster = s.Roster.Beside(s.RosterPath, path)
	}
	return transcript.Record(s.Game, transcript.Reference(s.Game.Rules.Home, path), seats, s.Earlier)
}

// Save writes the game so far to path.
func (s *Session) Save(path string) error { return fault.BadInput(textfile.Write(path, s.Text(path))) }

// CheckSave refuses a path where saving would replace something other than a recorded game.
func CheckSave(path string) error {
	if info, err := os.Stat(path); err != nil || info.Mode().IsRegular() && info.Size() == 0 {
		return nil // there is nothing to lose
	}
	if t, err := transcript.Read(path); err != nil || t.Typed() {
		return fault.BadInput(fault.Place{File: path}.Errorf("this is not a saved game, and saving would replace it; choose another name"))
	}
	return nil
}
