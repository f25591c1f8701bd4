package turn

import (
	"encoding/binary"
	"slices"

	"lanista/vm/state"
)

// Limits that end a game which would never end.
const (
	MaxRounds = 10_000 // of a mode with no max_rounds
	MaxPasses = 10_000 // of one repeat
)

// What a move adds to the game's work, beside the entrants and fields that it goes through.
const stepsPerMove = 8

// A Cursor is a place in the sequence of play.
type Cursor struct {
	frames []frame
	moves  int
}

// A frame is a step in progress. Its slices are never changed in place, so copies may share them.
type frame struct {
	step   *Step
	next   int         // the inner step that comes next
	passes int         // how often the inner steps have been started
	me     state.Value // inside each
	group  state.List  // inside tied; for play, the group that is playing
	queue  state.List  // the entrants or groups still to come
	saved  state.List  // what must be put back: me's fields in a together step, the outer game's in play
	held   state.List  // in a together step, the last finished entrant, its fields, and what was held before
}

// Start returns the place before a mode's setup.
func Start(mode *Mode) Cursor { return Cursor{frames: []frame{{step: mode.root}}} }

// Copy returns a cursor that moves on its own.
func (c *Cursor) Copy() Cursor { return Cursor{slices.Clone(c.frames), c.moves} }

// Done reports whether the game is over and its finish has run.
func (c *Cursor) Done() bool { return len(c.frames) == 0 }

// AppendKey appends bytes that are equal for cursors of one mode that will go on alike.
// The counts behind the safety limits are left out, so that the passes of a loop can merge.
func (c *Cursor) AppendKey(key []byte) []byte {
	for i := range c.frames {
		f := &c.frames[i] // each frame's step follows from the frame before it
		key = state.AppendKey(binary.AppendUvarint(key, uint64(f.next)), f.me)
		for _, list := range [...]state.List{f.group, f.queue, f.saved, f.held} {
			key = binary.AppendUvarint(key, uint64(len(list)))
			for _, v := range list {
				key = state.AppendKey(key, v)
			}
		}
	}
	return key
}

// AppendOpenKey is AppendKey without the open orders of a together step.
// Of the game's so many fields, it has only those of an outer game that are shown.
func (c *Cursor) AppendOpenKey(key []byte, fields int, shown func(mode *Mode, slot int) bool) []byte {
	var mode *Mode
	for i := range c.frames {
		f := &c.frames[i]
		if f.step.Kind == game {
			mode = f.step.Mode
		}
		key = state.AppendKey(binary.AppendUvarint(key, uint64(f.next)), f.me)
		for _, list := range [...]state.List{f.group, f.queue} {
			key = binary.AppendUvarint(key, uint64(len(list)))
			for _, v := range list {
				key = state.AppendKey(key, v)
			}
		}
		for slot, v := range f.saved {
			if f.step.Kind != Play || slot >= fields || shown(mode, slot) {
				key = state.AppendKey(key, v)
			}
		}
	}
	return key
}

// Mode returns that of the game in hand, which must not be done.
func (c *Cursor) Mode() *Mode { return c.frames[c.gameFrame()].step.Mode }

func (c *Cursor) gameFrame() int {
	i := len(c.frames) - 1
	for c.frames[i].step.Kind != game {
		i--
	}
	return i
}

// Unseen returns the entrant whose together step is in progress, and its fields as the others still see them.
func (c *Cursor) Unseen() (state.Piece, state.List) {
	for i := range c.frames {
		if f := &c.frames[i]; f.step.Together && f.saved != nil {
			return f.me.(state.Piece), f.saved
		}
	}
	return state.Game, nil
}

// A walk is a cursor on the move.
type walk struct {
	*Cursor
	state.Access
	values state.Values
	host   Host
}

// Next moves past the next hook and returns it, for the caller to run. It returns nil when the game is done.
// On the way it changes values as the sequence demands, as when a round begins.
func (c *Cursor) Next(layout *state.Layout, values state.Values, host Host) (*Call, error) {
	w := walk{c, state.Access{Layout: layout, Store: host.State()}, values, host}
	w.abandon()
	for !c.Done() {
		f := w.top()
		c.moves++
		if err := layout.Work.Spend(stepsPerMove + len(c.frames)/8); err != nil {
			return nil, f.step.Place.Wrap(err)
		}
		call, err := w.move(f)
		if call != nil || err != nil {
			return call, f.step.Place.Wrap(err)
		}
	}
	return nil, nil
}

func (w *walk) top() *frame { return &w.frames[len(w.frames)-1] }

func (w *walk) pop() { w.frames = w.frames[:len(w.frames)-1] }

// abandon drops the steps around a hook that gave the result, unless they are the finish.
func (w *walk) abandon() {
	if w.Done() || w.values[state.Over] != true {
		return
	}
	if i := w.gameFrame(); w.frames[i].next <= finishPart {
		w.frames = w.frames[:i+1]
	}
}

func (w *walk) move(f *frame) (*Call, error) {
	if f.step.Kind == game {
		return nil, w.nextPart(f)
	}
	if f.next == len(f.step.Steps) {
		return nil, w.again(f)
	}
	step := f.step.Steps[f.next]
	f.next++
	call, err := w.enter(step, f)
	return call, step.Place.Wrap(err)
}

// enter begins a step inside outer.
func (w *walk) enter(step *Step, outer *frame) (*Call, error) {
	if step.Kind != Each {
		if ok, err := w.holds(step.When, outer); !ok {
			return nil, err
		}
	}
	if step.Kind == Hook {
		return w.call(step, outer), nil
	}
	// All but run and repeat start at their end, where again takes up the first entrant, group or round.
	f := frame{step: step, me: outer.me, group: outer.group, next: len(step.Steps)}
	var err error
	switch step.Kind {
	case Run, Repeat:
		f.next = 0
	case Each, Tied:
		f.queue, err = w.inOrder(step, outer)
	case Play:
		f.queue, err = w.groups(step, outer)
	}
	if step.Together && err == nil {
		err = w.host.Reached(TogetherBegan)
	}
	w.frames = append(w.frames, f)
	return nil, err
}

func (w *walk) call(step *Step, outer *frame) *Call {
	var args state.List
	if me, ok := outer.me.(state.Piece); ok {
		args = state.List{me, w.Foe(me)}
	} else {
		args = w.present(outer)
	}
	place := 4 * len(args)
	if len(args) > 0 {
		place += int(args[0].(state.Piece))
	}
	alone, _ := w.Unseen()
	recent := &step.calls[place%len(step.calls)]
	call := recent.Load()
	if call == nil || call.Alone != alone || !slices.Equal(call.Args, args) {
		call = &Call{step.Name, slices.Clone(args), step.Place, alone}
		recent.Store(call)
	}
	return call
}

// present returns the entrants that a frame's steps are about.
func (w *walk) present(f *frame) state.List {
	if f.group != nil {
		return f.group
	}
	return w.Playing()
}

// again starts the next pass of a frame's inner steps, or leaves the frame.
func (w *walk) again(f *frame) error {
	var more bool
	var err error
	switch f.step.Kind {
	case Repeat:
		more, err = w.repeats(f)
	case rounds:
		more, err = w.nextRound(f)
	case Each:
		more, err = w.nextEntrant(f)
	case Tied:
		more = w.nextTie(f)
	case Play:
		return w.nextGame(f)
	}
	if more {
		f.next = 0
	} else {
		w.pop()
	}
	return err
}

func (w *walk) repeats(f *frame) (bool, error) {
	if done, err := w.holds(f.step.Until, f); done || err != nil {
		return false, err
	}
	if f.passes++; f.passes >= MaxPasses {
		return false, f.step.Place.Errorf("this repeat has run %d times; make its until come true", MaxPasses)
	}
	return true, nil
}

func (w *walk) nextRound(f *frame) (bool, error) {
	played, limit := w.values[state.Round].(int), f.step.Mode.MaxRounds
	if len(f.step.Steps) == 0 || limit > 0 && played >= limit {
		return false, nil
	}
	if limit == 0 && played >= MaxRounds {
		return false, f.step.Place.Errorf("modes.%s has no result after %d rounds; call win or draw in a hook, or set max_rounds",
			f.step.Mode.Name, MaxRounds)
	}
	w.values[state.Round] = played + 1
	return true, w.host.Reached(RoundBegan)
}

// holds tests a condition. One that was not given holds.
func (w *walk) holds(condition Formula, f *frame) (bool, error) {
	if condition == nil {
		return true, nil
	}
	v, err := w.host.Eval(condition, f.me, f.group)
	ok, isBool := v.(bool)
	if err == nil && v != nil && !isBool {
		err = errWants("when and until", `true or false, as in "me.wounds > 0"`, v)
	}
	return ok && err == nil, err
}
