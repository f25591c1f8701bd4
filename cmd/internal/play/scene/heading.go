package scene

import (
	"math"

	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/story"
	"lanista/vm"
)

// heading returns what the story calls the round in hand. An inner game whose rounds have no heading takes its stage's.
func heading(s *session.Session, viewer vm.Viewer) string {
	teller, tooDeep := s.Teller(), math.MaxInt
	for i := s.Game.Settled() - 1; i >= 0 && tooDeep > 0; i-- {
		switch entry := &s.Game.Log[i]; {
		case entry.Depth >= tooDeep || !viewer.Hears(entry):
		case entry.Kind == vm.Began || entry.Kind == vm.Ended && entry.Depth > 0:
			tooDeep = entry.Depth
		case entry.Kind == vm.Round:
			teller.Tell([]vm.Entry{*entry})
			if owed := teller.Owed(); len(owed) > 0 {
				return owed[0].Text
			}
			tooDeep = entry.Depth
		default:
			if line, ok := teller.Caption(entry); ok && line.Style == story.Heading {
				return line.Text
			}
		}
	}
	return ""
}
