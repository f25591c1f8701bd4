package vm

import (
	"fmt"

	"lanista/vm/dice"
	"lanista/vm/state"
)

// hookWorld is the game as a hook meets it.
type hookWorld struct{ g *Game }

func (w hookWorld) Layout() *state.Layout { return w.g.Layout }

func (w hookWorld) Get(slot int) (state.Value, error) { return w.g.values[slot], nil }

func (w hookWorld) Set(slot int, v state.Value) error {
	g := w.g
	if err := CheckWrite(g.Layout, g.hook.call.Alone, slot); err != nil {
		return err
	}
	old := g.values[slot]
	if state.Equal(old, v) {
		return nil
	}
	g.hook.undo, g.values[slot] = append(g.hook.undo, write{slot, old}), v
	// The result's own line tells of these.
	if p, field := g.Layout.Owner(slot); slot != state.Over && (p == state.Game || slot != g.Layout.At(p, state.Won)) && g.logs() {
		g.noteOf(p, Act{Kind: Changed, Label: field.Name, Value: v, Audience: g.ifSecret(p, field)})
	}
	return g.checkActs()
}

// CheckWrite refuses a write to another's field by the entrant who is alone in a together step.
func CheckWrite(layout *state.Layout, alone state.Piece, slot int) error {
	if p, field := layout.Owner(slot); alone != state.Game && p != alone {
		return fmt.Errorf("in a together step each entrant writes only its own fields, so not %s.%s; do that in a later step",
			layout.ID(p), field.Name)
	}
	return nil
}

func (w hookWorld) Roll(who state.Piece, label string, expr *dice.Expr, _ bool) (int, []int, error) {
	in, err := w.meet(&Need{Kind: Rolled, Question: Question{Who: who, Name: label}, Dice: expr})
	total, _ := in.value.(int)
	return total, in.faces, err
}

func (w hookWorld) Lot(who state.Piece, label string, items state.List, weights []float64) (int, error) {
	in, err := w.meet(&Need{Kind: Drew, Question: Question{Who: who, Name: label, Choices: items}, Weights: weights})
	return in.index, err
}

func (w hookWorld) Ask(q *Question) (int, error) {
	in, err := w.meet(&Need{Kind: Answered, Question: *q})
	return in.index, err
}

func (w hookWorld) meet(need *Need) (input, error) {
	in, err := w.g.take(need)
	if err != nil {
		return in, err
	}
	if !w.g.logs() {
		return in, w.g.checkActs()
	}
	act := Act{Kind: need.Kind, Label: need.Name, Value: in.value, Faces: in.faces, Dice: need.Dice, Supplied: in.supplied}
	if act.pick, act.Twins = Pick(in.index), need.Twins(in.index); need.Kind != Rolled {
		act.Offer, act.Weights = need.Offer(), need.Weights
	}
	act.Audience = w.g.witnesses(need.Kind, need.Who)
	w.g.noteOf(need.Who, act)
	return in, w.g.checkActs()
}

func (w hookWorld) Say(message string, values *state.Record, audience state.List) error {
	if w.g.logs() {
		act := Act{Kind: Said, Label: message, Values: values}
		if audience != nil {
			act.Audience = w.g.audience(audience)
		}
		w.g.note(act)
	}
	return w.g.checkActs()
}

func (w hookWorld) Rule(r Rule) (state.Value, error) { return w.g.rule(r, w) }
