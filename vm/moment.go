package vm

import (
	"slices"

	"lanista/vm/dice"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// A moment is a question and all that led to it in its hook, as far as whoever is asked may know it.
// Its key is AppendPlace and then AppendInputs, and is the same in plain play as in a search of the game.

// An Input is a roll, a lot or an answer that a hook has had.
type Input struct {
	By    state.Piece // who answered; state.Game for luck
	Value state.Value // the total, and then the faces in one list if they were wanted; the item; or the answer's index
}

// A Timely World can tell a Player the moment of its question.
type Timely interface {
	// AppendMoment reports false if the game is not being played plainly. rounds is as for AppendPlace.
	AppendMoment(key []byte, q *Question, rounds bool) ([]byte, bool)
}

// AppendPlace appends what a viewer may know of the game before a hook. The referee knows all but open orders.
// Without rounds, the counter of a game with no max_rounds is left out.
func (l *Lineup) AppendPlace(key []byte, viewer state.Piece, cursor *turn.Cursor, values state.Values, rounds bool) []byte {
	access := state.Access{Layout: l.Layout, Store: values}
	shown := func(mode *turn.Mode, slot int) bool {
		if slot == state.Round {
			return rounds || mode.MaxRounds > 0
		}
		return !l.Mode.Secrets || maySee(access, viewer, slot)
	}
	key, mode := cursor.AppendOpenKey(key, len(l.Mode.Game.Fields), shown), cursor.Mode()
	for slot, v := range values {
		if shown(mode, slot) {
			key = state.AppendKey(key, v)
		} else if _, field := l.Layout.Owner(slot); field.FaceDown {
			key = state.AppendKey(key, state.Backs(v))
		}
	}
	return key
}

// AppendInputs appends a question and the inputs before it. In a mode with secrets, a viewer knows only its own.
func (l *Lineup) AppendInputs(key []byte, viewer state.Piece, inputs []Input, q *Question) []byte {
	for _, in := range inputs {
		if !l.Mode.Secrets || viewer == state.Game || viewer == in.By {
			key = state.AppendKey(key, in.Value)
		}
	}
	return state.AppendKey(q.AppendKey(key), q.Values)
}

// AppendKey appends who is asked what, and the choices.
func (q *Question) AppendKey(key []byte) []byte {
	for _, v := range [...]state.Value{q.Who, q.Name, q.Offer()} {
		key = state.AppendKey(key, v)
	}
	return key
}

// AppendMoment is that of the game that is being run.
func (w *botWorld) AppendMoment(key []byte, q *Question, rounds bool) ([]byte, bool) {
	g := w.lineup.running
	if g == nil {
		return key, false
	}
	start := slices.Clone(g.values)
	for _, change := range slices.Backward(g.hook.undo) {
		start[change.slot] = change.old
	}
	return g.AppendInputs(g.AppendPlace(key, w.me, &g.cursor, start, rounds), w.me, g.hook.trail, q), true
}

// trailWorld is a hook's World in a game with Players. It keeps the inputs for their moments.
type trailWorld struct{ hookWorld }

func (w trailWorld) keep(by state.Piece, v state.Value) {
	w.g.hook.trail = append(w.g.hook.trail, Input{by, v})
}

func (w trailWorld) Roll(who state.Piece, label string, expr *dice.Expr, wantFaces bool) (int, []int, error) {
	total, faces, err := w.hookWorld.Roll(who, label, expr, wantFaces)
	if wantFaces {
		w.keep(state.Game, Thrown(total, faces))
	} else {
		w.keep(state.Game, total)
	}
	return total, faces, err
}

// Thrown returns a total and its faces as one value.
func Thrown(total int, faces []int) state.List {
	list := append(make(state.List, 0, 1+len(faces)), total)
	for _, face := range faces {
		list = append(list, face)
	}
	return list
}

func (w trailWorld) Lot(who state.Piece, label string, items state.List, weights []float64) (int, error) {
	i, err := w.hookWorld.Lot(who, label, items, weights)
	if err == nil {
		w.keep(state.Game, items[i])
	}
	return i, err
}

func (w trailWorld) Ask(q *Question) (int, error) {
	i, err := w.hookWorld.Ask(q)
	w.keep(q.Who, i)
	return i, err
}
