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
		switch act := &s.Game.Log[i]; {
		case act.Depth >= tooDeep || !viewer.Hears(act):
		case act.Kind == vm.Began || act.Kind == vm.Ended && act.Depth > 0:
			tooDeep = act.Depth
		case act.Kind == vm.Round:
			teller.Tell([]vm.Act{*act})
			if owed := teller.Owed(); len(owed) > 0 {
				return owed[0].Text
			}
			tooDeep = act.Depth
		default:
			if line, ok := teller.Caption(act); ok && line.Style == story.Heading {
				return line.Text
			}
		}
	}
	return ""
}
