package session

import (
	"errors"
	"slices"

	"lanista/vm"
	"lanista/vm/state"
)

// HoldsSecrets reports whether the game's transcript tells more than the public may know.
func (s *Session) HoldsSecrets() bool {
	return s.Game.Mode.Secrets || s.Game.Together() ||
		slices.ContainsFunc(s.Game.Log, func(act vm.Act) bool { return act.Audience != nil })
}

// Past returns the game as it stood at the end of the hook that brought its log to a length. It is only for looking at.
func (s *Session) Past(length int) *Session {
	if length >= len(s.Game.Log) {
		return s
	}
	game := s.Game.Again(len(s.Game.Log), vm.Wait)
	if recall := s.Game.Again(length, vm.Wait).Recall; recall != nil {
		game.Recall = recall // a recalled round has no hooks to stop between
	}
	halt := &halter{Scripts: game.Scripts, game: game, length: length, then: game}
	game.Scripts = halt
	defer func() { game.Scripts = halt.Scripts }() // the lineup is the session's too
	if length > 0 {
		_ = game.Run() // it has been played this far before, so the only error is the halt
	}
	past := *s
	past.Game = halt.then
	return &past
}

var errHalt = errors.New("far enough")

// A halter ends a game between two hooks, and keeps a copy from before that.
type halter struct {
	vm.Scripts
	game, then *vm.Game
	length     int
}

func (h *halter) Hook(world vm.World, name string, args state.List) error {
	if err := h.Scripts.Hook(world, name, args); err != nil || len(h.game.Log) < h.length {
		return err
	}
	h.then = h.game.Copy()
	return errHalt
}
