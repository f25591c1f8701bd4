package session

import (
	"lanista/vm"
	"lanista/vm/state"
)

// Viewer returns whose view a screen shows unless told otherwise: that of the only person playing, or else the public's.
func (s *Session) Viewer() vm.Viewer {
	if len(s.Humans) == 1 && s.Humans[0] != string(vm.Referee) {
		return vm.Viewer(s.Humans[0])
	}
	return vm.Public
}

// Asked returns who must answer what the game waits for.
// A veiled die falls to a referee who is a person, or else to anyone, but a person draws their own cards.
func (s *Session) Asked() vm.Viewer {
	switch {
	case !s.veiled(), s.drawsCard() && s.Game.Waiting().Who != state.Game && s.IsHuman(s.Game.Answerer(s.Game.Waiting().Who)):
		return s.Game.Answerer(s.Game.Waiting().Who)
	case s.IsHuman(vm.Referee):
		return vm.Referee
	}
	return vm.Public
}

// Hiding reports whether a question waits that must be kept from others who share the screen.
func (s *Session) Hiding() bool {
	return s.Game.Waiting() != nil && !s.Game.Open() && len(s.Humans) > 1
}

// A Screen is what one screen may show now.
type Screen struct {
	Viewer   vm.Viewer
	Holder   vm.Viewer // who has it to themselves, if anyone
	Handover *Handover // stands in for the question, if that is a secret of someone who does not hold the screen
}

// A Handover says whom to hand the screen to.
type Handover struct {
	Viewer vm.Viewer `json:"viewer"`
	Name   string    `json:"name"`
}

// ScreenFor returns what may be shown on a screen that is usually one viewer's, and was last handed to holder.
func (s *Session) ScreenFor(usual, holder vm.Viewer) Screen {
	switch {
	case !s.Hiding() || s.Asked() == vm.Public:
		return Screen{Viewer: usual}
	case holder != s.Asked():
		asked := state.Game
		if s.Asked() != vm.Referee {
			asked = s.Game.State().Answerer(s.Game.Waiting().Who)
		}
		return Screen{Viewer: vm.Public, Handover: &Handover{s.Asked(), s.label(asked)}}
	case usual == vm.Referee:
		return Screen{Viewer: usual, Holder: holder}
	}
	return Screen{Viewer: holder, Holder: holder}
}
