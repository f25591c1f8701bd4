package vm

import (
	"errors"

	"lanista/vm/state"
)

// A Shown is a formula whose value stands on a sheet: in place of the field of its name, or else after the fields.
type Shown struct {
	Name    string
	Formula Formula
}

// A sight is the state as one viewer may know it.
type sight struct {
	*Game
	viewer Viewer
}

var errUnseen = errors.New("this is a secret")

func (s sight) Get(slot int) (state.Value, error) {
	p, field := s.Layout.Owner(slot)
	v := s.values[slot]
	if s.sees(s.viewer, p) {
		return v, nil
	} else if alone, before := s.cursor.Unseen(); before != nil && alone == p {
		v = before[slot-s.Layout.At(p, 0)]
	}
	if field.FaceDown {
		return state.Backs(v), nil
	} else if field.Secret {
		return nil, errUnseen
	}
	return v, nil
}

func (sight) Set(int, state.Value) error { return errUnseen }

// workOut adds its formulas to each sheet of a view. One that needs a secret, or cannot be worked out yet, has no value.
func (g *Game) workOut(view *View) {
	spent := g.Layout.Work.Spent
	defer func() { g.Layout.Work.Spent = spent }() // looking at a game is no part of its work
	g.Layout.Work.Spent = 0
	seen := state.Access{Layout: g.Layout, Store: sight{g, view.Viewer}}
	fill := func(sheet *Sheet, me state.Value) {
		sheet.Worked = new(state.Record)
		for _, shown := range g.Mode.Shown[sheet.Sort.Name] {
			if v, err := shown.Formula.Eval(Call{State: seen, Me: me}); err == nil {
				sheet.Worked.Add(shown.Name, g.Identify(v))
			}
		}
	}
	fill(&view.Game, nil)
	for i := range view.Pieces {
		fill(&view.Pieces[i], view.Pieces[i].Piece)
	}
}
