package turn

import "lanista/vm/state"

// A Skip moves a cursor over play that stands as it was recorded. It starts where a game has just begun, and runs no step.
type Skip struct{ w walk }

// Skip returns a skip from where the cursor is.
func (c *Cursor) Skip(layout *state.Layout, values state.Values) Skip {
	return Skip{walk{Cursor: c, Access: state.Access{Layout: layout, Store: values}, values: values}}
}

// Enter begins an inner game, as a play step would.
func (s Skip) Enter(mode *Mode, group state.List) {
	s.w.frames = append(s.w.frames, frame{step: &Step{Kind: Play, Mode: mode}})
	s.w.enterInner(s.w.top(), group)
}

// Leave ends the inner game that Enter began.
func (s Skip) Leave() {
	s.w.pop()
	s.w.leaveInner(s.w.top())
	s.w.pop()
}

// ToRound ends the skip just before a round begins.
func (s Skip) ToRound(round int) {
	game := s.w.top()
	step := game.step.Steps[roundsPart]
	game.next, s.w.values[state.Round] = roundsPart+1, round-1
	s.w.frames = append(s.w.frames, frame{step: step, next: len(step.Steps)})
}

// ToEnd ends the skip after the game's finish.
func (s Skip) ToEnd() { s.w.top().next = finishPart + 1 }
