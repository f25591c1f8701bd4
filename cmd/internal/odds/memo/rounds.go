package memo

import (
	"lanista/vm"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// A roundWatch is a walker's state, which notices when the round counter of a game with no max_rounds is read.
type roundWatch struct {
	state.Values
	unbounded     map[string]bool // the names of those modes; nil unless their rounds are forgotten
	read          bool
	readByIdleBot bool
}

func (w *roundWatch) Get(slot int) (state.Value, error) {
	w.note(slot)
	return w.Values[slot], nil
}

func (w *roundWatch) note(slot int) {
	if slot == state.Round && w.unbounded[w.Values[state.Mode].(string)] {
		w.read = true
	}
}

// ForgetRounds makes positions equal that differ only in a round counter with no limit.
// That is sound for as long as RoundsRead reports false.
func (e *Explorer) ForgetRounds() {
	mode := &e.lineup.Mode.Mode
	e.rounds.unbounded = map[string]bool{}
	for _, m := range append(mode.Inner(), mode) {
		e.rounds.unbounded[m.Name] = m.MaxRounds == 0
	}
	e.access.Store = &e.rounds
	e.host = watchedHost{e.host, &e.walker}
}

// RoundsRead reports whether a rule, or a bot that is playing, has read a counter that was forgotten.
func (e *Explorer) RoundsRead() bool { return e.rounds.read }

// forgetRound sets the counter in hand back to 0, and returns how many rounds of the outermost game it had counted.
func (e *Explorer) forgetRound() (rounds int) {
	if e.rounds.unbounded == nil || e.values[state.Round] == 0 {
		return 0
	}
	if mode := e.values[state.Mode].(string); e.rounds.unbounded[mode] {
		if mode == e.lineup.Mode.Name {
			rounds = e.values[state.Round].(int)
		}
		e.values[state.Round] = 0
	}
	return rounds
}

// A watchedHost gives the formulas of the sequence of play the walker's own access.
type watchedHost struct {
	turn.Host
	walker *walker
}

func (h watchedHost) Eval(f turn.Formula, me state.Value, group state.List) (state.Value, error) {
	return f.(vm.Formula).Eval(vm.Call{State: h.walker.access, Me: me, Group: group})
}
