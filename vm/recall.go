package vm

import (
	"errors"
	"maps"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// A Recall is asked, as each game or inner game begins, for the acts of it that stand as they were recorded,
// whatever the rules have become. They end with that game's result, or with the round from which it is played.
// Their values hold pieces, not identities, and Who needs only its ID.
type Recall func(*Game) []Act

var errCutShort = fault.Say("ui.saved.cut_short")

// A recollection is recorded acts as they are put into a game.
type recollection struct {
	*Game
	skip   turn.Skip
	depth  int         // of the game that they are of
	unkept map[int]Act // by slot
}

func (g *Game) recall() error {
	var acts []Act
	if g.begun = false; g.Recall != nil {
		acts = g.Recall(g)
	}
	if len(acts) == 0 {
		return nil
	} else if g.recalled == nil {
		g.recalled = map[int][]Act{}
	}
	g.recalled[len(g.Log)] = acts
	r := recollection{g, g.cursor.Skip(g.Layout, g.values), g.luck.depth(), map[int]Act{}}
	for _, act := range acts[:len(acts)-1] {
		if err := r.put(act); err != nil {
			return act.Place.Wrap(err)
		}
	}
	err := r.end(acts[len(acts)-1])
	for _, slot := range slices.Sorted(maps.Keys(r.unkept)) {
		g.Unkept = append(g.Unkept, r.unkept[slot])
	}
	return err
}

func (r recollection) put(act Act) error {
	who, known := r.Layout.Find(act.Who.ID)
	if known {
		act.Who = identityOf(r.Layout, r.values, who)
	}
	switch act.Kind {
	case Rolled, Drew, Answered:
		r.nextLuck(act.Kind, who, act.Label) // so that no die falls twice
		act.Audience, act.Supplied = r.witnesses(act.Kind, who), true
	case Changed:
		act.Audience = []string{} // a field that is gone may have been a secret
		if slot, err := r.Layout.Slot(who, act.Label); known && err == nil {
			act.Audience = r.change(slot, act)
		}
	case Round:
		if err := r.setUpDone(); err != nil {
			return err
		}
		r.hooks++
		r.values[state.Round], act.Label = act.Value, r.values[state.Mode].(string)
	case Began:
		r.hooks++
		r.skip.Enter(r.modeCalled(act.Label), act.Value.(state.List))
		r.luck.Follow(turn.InnerBegan)
	case Ended:
		r.win(act.Value.(state.List))
		err := r.reached(turn.Ended)
		r.skip.Leave()
		return err
	}
	r.note(act)
	return r.checkActs()
}

// end takes up the sequence of play, which notes the last act itself.
func (r recollection) end(last Act) error {
	switch {
	case r.luck.depth() == r.depth && last.Kind == Round:
		r.skip.ToRound(last.Value.(int))
	case r.luck.depth() == r.depth && last.Kind == Ended:
		r.win(last.Value.(state.List))
		r.skip.ToEnd()
	default:
		return errors.Join(r.put(last), errCutShort)
	}
	return r.setUpDone()
}

func (r recollection) setUpDone() error {
	if r.setUp || r.luck.depth() > 0 {
		return nil
	}
	return r.give()
}

func (r recollection) win(winners state.List) {
	for _, p := range winners {
		r.values[r.Layout.At(p.(state.Piece), state.Won)] = true
	}
}

// change sets a field as nearly as it can be, and returns who may know of that.
func (r recollection) change(slot int, act Act) []string {
	p, field := r.Layout.Owner(slot)
	delete(r.unkept, slot)
	switch {
	case p != state.Game && slot == r.Layout.At(p, state.Kind):
		r.takeKind(p, act.Value)
	case field.Fixed:
	case field.Check(act.Value) == nil || state.Equal(act.Value, field.Default):
		r.values[slot] = act.Value
	default:
		r.values[slot], r.unkept[slot] = field.Nearest(act.Value), act
	}
	return r.ifSecret(p, field)
}

// takeKind gives a spawned piece its kind's cells, since the record lacks those that are new.
func (r recollection) takeKind(p state.Piece, v state.Value) {
	kind, _ := v.(string)
	r.values[r.Layout.At(p, state.Kind)] = kind
	for _, field := range r.Layout.Sort(p).Declared() {
		slot, _ := r.Layout.Slot(p, field.Name)
		r.values[slot] = r.Layout.Initial(slot, kind)
	}
}

// modeCalled returns a mode, or an empty one for a name that the rules no longer play.
func (g *Game) modeCalled(name string) *turn.Mode {
	for _, mode := range g.Mode.Inner() {
		if mode.Name == name {
			return mode
		}
	}
	gone := &turn.Mode{Name: name}
	gone.Seal()
	return gone
}
