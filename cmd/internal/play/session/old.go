package session

import (
	"slices"
	"strconv"

	"lanista/cmd/internal/play/story"
	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/state"
)

// Hides reports whether a prompt, which may be nil, must be kept from others who share the screen.
func (s *Session) Hides(p *Prompt) bool { return p != nil && p.Secret && len(s.Humans) > 1 }

// Screen returns what may be shown on a screen that is usually one viewer's, and was last handed to holder.
func (s *Session) Screen(p *Prompt, usual, holder vm.Viewer) Screen {
	switch {
	case !s.Hides(p) || p.Viewer == vm.Public:
		return Screen{Viewer: usual}
	case holder != p.Viewer:
		cover := &Handover{p.Viewer, s.label(s.Game.State().Answerer(p.Who))}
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

// Cover is Handover.
type Cover = Handover

// Opening returns the lines that start the story: the title, the entrants and, unless it is a secret, the seed.
func (s *Session) Opening(viewer vm.Viewer) []story.Line {
	entrants := make(state.List, len(s.Game.Entrants))
	for i := range entrants {
		entrants[i] = s.Game.Identify(state.Piece(i + 1))
	}
	lines := s.Teller().Opening(s.Game.Mode.Name, entrants)
	if seed := s.Position(viewer).Seed; seed != nil && !s.AskDice && (s.Earlier == nil || s.Earlier.Recording()) {
		values := new(state.Record).Add("seed", strconv.FormatUint(*seed, 10))
		lines = append(lines, story.Line{Style: story.Aside, Text: s.Words.Text("ui.seed", values), Message: "ui.seed", Values: values})
	}
	return lines
}

// Teller returns a teller for the game's story from its start.
func (s *Session) Teller() *story.Teller {
	teller := &story.Teller{Rules: s.Rules, Words: s.Words}
	if s.Game.Explain {
		teller.Explain = s.Game.Layout
	}
	return teller
}

// veil returns a roll or a lot as a bare die, since who rolls, and why, could give a secret away.
// A referee at the table is handed the screen for it. With none, anyone may throw it.
func (s *Session) veil(p *Prompt) *Prompt {
	need := &vm.Need{Kind: vm.Rolled, Dice: p.Dice}
	if p.Kind == vm.Drew {
		need.Dice, _ = dice.Parse("d" + strconv.Itoa(sidesFor(p.Weights))) // there are never too many
	}
	if p.Viewer = vm.Public; slices.Contains(s.Humans, string(vm.Referee)) {
		p.Viewer = vm.Referee
	}
	text := s.Words.Say("ui.ask_veiled", "dice", need.Dice.String())
	return &Prompt{Need: need, Viewer: p.Viewer, Name: s.label(state.Game), Text: text, Secret: true, unveiled: p}
}

// For returns the prompt, which may be nil, as a screen shows it to a viewer. Only the referee sees through a veil.
func (p *Prompt) For(viewer vm.Viewer) *Prompt {
	if p != nil && p.unveiled != nil && viewer == vm.Referee {
		return p.unveiled
	}
	return p
}
