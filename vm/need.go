package vm

import (
	"fmt"

	"lanista/vm/dice"
	"lanista/vm/state"
)

// A Need is a die, a lot or an answer that a hook must have to go on.
type Need struct {
	Kind Kind // Rolled, Drew or Answered
	// Question says who it is for, and its Name is the label of a roll or a lot. A lot's items are its Choices.
	Question
	Dice    *dice.Expr // for a roll
	Weights []float64  // for a lot
}

// A Pick is one of a Need's choices by its index, which tells apart two tables with the same contents.
type Pick int

// A Source supplies a Need: faces as []int, one of the choices, or a Pick.
// It returns nil to leave that to the seed or the bot, and ErrWait to stop the game until Answer is called.
type Source func(*Game, *Need) (state.Value, error)

// ErrWait is a Source's way to leave a Need to a person.
var ErrWait = fmt.Errorf("waiting: %w", ErrStop)

// Wait is the Source that leaves all to a person.
func Wait(*Game, *Need) (state.Value, error) { return nil, ErrWait }

// An input is a Need that has been met.
type input struct {
	value    state.Value // the total, the item or the answer
	faces    []int
	index    int  // of the item or the answer
	supplied bool // it did not come from the seed or a bot
}

// Check says why v does not meet the need, if it does not.
func (n *Need) Check(v state.Value) error {
	_, err := n.accept(v)
	return err
}

func (n *Need) accept(v state.Value) (input, error) {
	if n.Kind == Rolled {
		faces, _ := v.([]int)
		total, err := n.Dice.Read(faces)
		return input{value: total, faces: faces, supplied: true}, err
	}
	i := n.indexOf(v)
	if i < 0 || i >= n.Count() || n.Kind == Drew && n.Weights[i] == 0 {
		return input{}, fmt.Errorf("%s is not one of the choices for %s", state.Describe(v), n.Name)
	}
	return input{value: n.Choice(i), index: i, supplied: true}, nil
}

// indexOf finds a choice. Of a lot's item that stands twice, it finds one with a weight.
func (n *Need) indexOf(v state.Value) int {
	if pick, ok := v.(Pick); ok {
		return int(pick)
	}
	for i, weight := range n.Weights {
		if weight > 0 && state.Equal(n.Choices[i], v) {
			return i
		}
	}
	return n.Index(v)
}

// nextLuck takes the luck of a need, which is spent even if a person meets it.
func (g *Game) nextLuck(kind Kind, who state.Piece, label string) dice.Stream {
	purpose := PurposeOf(kind, who, label)
	return g.luck.Next(&purpose)
}

// take returns the hook's next input: the one that it had before a wait, or else a new one.
func (g *Game) take(need *Need) (input, error) {
	if g.hook.used == len(g.hook.inputs) {
		fresh, err := g.supply(need)
		if err != nil {
			return input{}, err
		}
		g.hook.inputs = append(g.hook.inputs, fresh)
	}
	g.hook.used++
	return g.hook.inputs[g.hook.used-1], nil
}

func (g *Game) supply(need *Need) (input, error) {
	var v state.Value
	if g.Source != nil {
		var err error
		if v, err = g.Source(g, need); err == ErrWait { //nolint:errorlint // a Source returns it bare
			g.need = need
		}
		if err != nil {
			return input{}, err
		}
	}
	stream := g.nextLuck(need.Kind, need.Who, need.Name)
	if v == nil {
		return g.byLuck(need, stream)
	}
	if g.Watch != nil && need.Kind == Answered {
		_, _ = g.byLuck(need, stream) // so that a replay reaches the bots' lines too
	}
	return need.accept(v)
}

func (g *Game) byLuck(need *Need, stream dice.Stream) (input, error) {
	switch need.Kind {
	case Rolled:
		total, faces := need.Dice.Roll(&stream)
		return input{value: total, faces: faces}, nil
	case Drew:
		i := stream.Pick(need.Weights)
		return input{value: need.Choice(i), index: i}, nil
	}
	luck := &BotLuck{stream}
	i, err := g.Consult(&need.Question, g.values, luck)
	if err != nil {
		return input{}, err
	}
	i = luck.Settle(&need.Question, i)
	return input{value: need.Choice(i), index: i}, nil
}

// Twins returns how many choices before choice i are other tables with the same contents.
func (n *Need) Twins(i int) (twins int) {
	if n.Choices == nil || !state.Made(n.Choices[i]) {
		return 0
	}
	for _, other := range n.Choices[:i] {
		if state.Equal(other, n.Choices[i]) {
			twins++
		}
	}
	return twins
}
