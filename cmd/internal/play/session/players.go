package session

import (
	"slices"

	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
	"lanista/vm/rules/entry"
)

// succession returns who now chooses for each entrant, and who has done so before in this game.
func (s *Session) succession(old transcript.Seats) (players entry.Players) {
	for _, entrant := range s.Game.Entrants {
		was, now := old.PlayerOf(entrant.Name), s.PlayerOf(entrant.Name)
		now.Entrant, now.Before = entrant.Name, was.Before
		last := entry.WithoutFolders(was.Who)
		if s.Game.Done() {
			now.Who = was.Who
		} else if last != entry.WithoutFolders(now.Who) && s.hasAnswered(entrant.Name) {
			now.Before = append(slices.Clip(was.Before), last)
		}
		if now.Who != entry.Bot || now.Before != nil {
			players = append(players, now)
		}
	}
	return players
}

func (s *Session) hasAnswered(entrant string) bool {
	return slices.ContainsFunc(s.Game.Log, func(act vm.Act) bool {
		return act.Kind == vm.Answered && s.Game.Answerer(act.Who.Piece) == vm.Viewer(entrant)
	})
}
