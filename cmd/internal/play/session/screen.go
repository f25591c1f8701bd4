package session

import (
	"slices"

	"lanista/vm"
)

// Viewer returns whose view a screen shows unless told otherwise: that of the only person playing, or else the public's.
func (s *Session) Viewer() vm.Viewer {
	if len(s.Humans) == 1 && s.Humans[0] != string(vm.Referee) {
		return vm.Viewer(s.Humans[0])
	}
	return vm.Public
}

// Hides reports whether a prompt, which may be nil, must be kept from others who share the screen.
func (s *Session) Hides(p *Prompt) bool { return p != nil && p.Secret && len(s.Humans) > 1 }

// A Screen is what one screen may show while a prompt waits.
type Screen struct {
	Viewer vm.Viewer
	Holder vm.Viewer // who has it to themselves, if anyone
	Cover  *Cover    // stands in for the prompt, if that is a secret of someone who does not hold the screen
}

// A Cover says whom to hand the screen to.
type Cover struct {
	Viewer vm.Viewer `json:"viewer"`
	Name   string    `json:"name"`
}

// Screen returns what may be shown on a screen that is usually one viewer's, and was last handed to holder.
func (s *Session) Screen(p *Prompt, usual, holder vm.Viewer) Screen {
	switch {
	case !s.Hides(p) || p.Viewer == vm.Public:
		return Screen{Viewer: usual}
	case holder != p.Viewer:
		cover := &Cover{p.Viewer, s.label(s.Game.State().Answerer(p.Who))}
		return Screen{Viewer: vm.Public, Cover: cover}
	case usual == vm.Referee:
		return Screen{Viewer: usual, Holder: holder}
	}
	return Screen{Viewer: holder, Holder: holder}
}

// Position returns a view without its acts, which in a long game are too many to copy for each question.
func (s *Session) Position(viewer vm.Viewer) vm.View {
	now := *s.Game
	now.Log = nil
	return now.View(viewer)
}

// A hearing is what one viewer has heard of a game's log, as far as that is settled.
type hearing struct {
	game    *vm.Game
	viewer  vm.Viewer
	acts    []vm.Act
	through int // of the log
}

// Acts returns all that a viewer may know of the log, and copies only what is new.
// The result holds until the game moves.
func (s *Session) Acts(viewer vm.Viewer) []vm.Act {
	// A shared screen goes back to the public between any two people, and a copy for each would be too many.
	h := &s.private
	if viewer == vm.Public {
		h = &s.public
	}
	if h.game != s.Game || h.viewer != viewer || h.through > s.Game.Settled() || s.Game.Runaway() {
		*h = hearing{game: s.Game, viewer: viewer}
	}
	all := append(h.acts, s.Game.Acts(viewer, h.through)...)
	h.through = s.Game.Settled()
	settled, _ := slices.BinarySearchFunc(all, h.through, func(act vm.Act, index int) int { return act.Index - index })
	h.acts = all[:settled]
	return all
}
