package session

import (
	"lanista/cmd/internal/play/story"
	"lanista/vm"
)

// A Narrator tells one viewer each thing once, as the game goes on.
type Narrator struct {
	session *Session
	viewer  vm.Viewer
	teller  *story.Teller
	from    int          // all that the viewer may hear before this act has been told
	told    map[int]bool // and these after it

	// Changed holds the fields that have been seen to change since the latest game's first round.
	Changed map[string]bool
}

// Narrator returns one who has told nothing yet.
func (s *Session) Narrator(viewer vm.Viewer) *Narrator {
	return &Narrator{session: s, viewer: viewer, teller: s.position(viewer).Teller(), told: map[int]bool{}, Changed: map[string]bool{}}
}

// News returns the lines since it was last called. Before a question they end with that round's heading.
func (n *Narrator) News() []story.Line {
	game := n.session.Game
	var fresh []vm.Act
	for _, act := range game.Acts(n.viewer, n.from) {
		if !n.told[act.Index] {
			fresh = append(fresh, act)
			n.note(&act)
		}
		if act.Index >= game.Settled() {
			n.told[act.Index] = true
		}
	}
	n.from = game.Settled()
	lines := n.teller.Tell(fresh)
	if game.Waiting() != nil {
		lines = append(lines, n.teller.Owed()...)
	}
	return lines
}

func (n *Narrator) note(act *vm.Act) {
	if act.Kind == vm.Round && act.Value == 1 {
		clear(n.Changed)
	} else if act.Kind == vm.Changed {
		n.Changed[act.Label] = true
	}
}

// Rewind forgets what an undo has taken back.
func (n *Narrator) Rewind() {
	n.from = n.session.Game.Settled()
	for index := range n.told {
		if index >= len(n.session.Game.Log) {
			delete(n.told, index)
		}
	}
}
