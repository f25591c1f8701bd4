package vm

import (
	"errors"
	"maps"
	"slices"

	"lanista/vm/state"
	"lanista/vm/turn"
)

// A Recall is asked, as each game or inner game begins, for the entries of it that stand as they were recorded,
// whatever the rules have become. They end with that game's result, or with the round from which it is played.
// Their values hold pieces, not figures, and Who needs only its ID.
type Recall func(*Game) []Entry

var errCutShort = errors.New("the recorded game stops in the middle of a round")

// A recollection is recorded entries as they are put into a game.
type recollection struct {
	*Game
	skip   turn.Skip
	depth  int           // of the game that they are of
	unkept map[int]Entry // by slot
}

func (g *Game) recall() error {
	var entries []Entry
	if g.begun = false; g.Recall != nil {
		entries = g.Recall(g)
	}
	if len(entries) == 0 {
		return nil
	} else if g.recalled == nil {
		g.recalled = map[int][]Entry{}
	}
	g.recalled[len(g.Log)] = entries
	r := recollection{g, g.cursor.Skip(g.Layout, g.values), g.luck.depth(), map[int]Entry{}}
	for _, entry := range entries[:len(entries)-1] {
		if err := r.put(entry); err != nil {
			return entry.Place.Wrap(err)
		}
	}
	err := r.end(entries[len(entries)-1])
	for _, slot := range slices.Sorted(maps.Keys(r.unkept)) {
		g.Unkept = append(g.Unkept, r.unkept[slot])
	}
	return err
}

func (r recollection) put(entry Entry) error {
	who, known := r.Layout.Find(entry.Who.ID)
	if known {
		entry.Who = figure(r.Layout, r.values, who)
	}
	switch entry.Kind {
	case Rolled, Drew, Answered:
		r.luck.next(who, streamOf(entry.Kind, entry.Label)) // so that no die falls twice
		entry.Audience, entry.Supplied = r.witnesses(entry.Kind, who), true
	case Changed:
		entry.Audience = []string{} // a field that is gone may have been a secret
		if slot, err := r.Layout.Slot(who, entry.Label); known && err == nil {
			entry.Audience = r.change(slot, entry)
		}
	case Round:
		if err := r.setUpDone(); err != nil {
			return err
		}
		r.hooks++
		r.values[state.Round], entry.Label = entry.Value, r.values[state.Mode].(string)
	case Began:
		r.hooks++
		r.skip.Enter(r.modeCalled(entry.Label), entry.Value.(state.List))
		r.luck.enter()
	case Ended:
		r.win(entry.Value.(state.List))
		err := host{r.Game}.Reached(turn.Ended)
		r.skip.Leave()
		return err
	}
	r.note(entry)
	return r.checkActs()
}

// end takes up the sequence of play, which notes the last entry itself.
func (r recollection) end(last Entry) error {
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
func (r recollection) change(slot int, entry Entry) []string {
	p, field := r.Layout.Owner(slot)
	delete(r.unkept, slot)
	switch {
	case p != state.Game && slot == r.Layout.At(p, state.Kind):
		r.takeKind(p, entry.Value)
	case field.Fixed:
	case field.Check(entry.Value) == nil || state.Equal(entry.Value, field.Default):
		r.values[slot] = entry.Value
	default:
		r.values[slot], r.unkept[slot] = field.Nearest(entry.Value), entry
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
