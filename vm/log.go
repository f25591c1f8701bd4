package vm

import (
	"fmt"
	"slices"

	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/state"
)

// Limits on one whole game, inner games included.
const (
	MaxActs      = 500_000       // dice, answers, events and changes of state
	MaxLogged    = 3_000_000     // items in their values, as state.Size counts them
	MaxOffered   = 1_000_000     // items of the lots and questions that are noted; the game goes on without the rest
	MaxExplained = 5_000_000     // steps and items of the uses that are told; the game goes on without the rest
	MaxWork      = state.MaxWork // steps
)

// A Kind of act is named by the word that starts its line in a transcript.
type Kind string

// The kinds of act, with what their Label and Value hold.
const (
	Rolled   Kind = "roll"   // the roll's label, and its total
	Drew     Kind = "lot"    // the lot's label, and the item
	Answered Kind = "answer" // the question, and the answer
	Said     Kind = "event"  // the message
	Changed  Kind = "set"    // the field, and its new value
	Round    Kind = "round"  // the mode, and the round's number
	Began    Kind = "begin"  // an inner game's mode, and its entrants
	Ended    Kind = "result" // the mode, and the winners, of whom a draw has none
	Used     Kind = "use"    // only when explaining
)

// An Identity is a piece as it was at some point: all that is needed to name it.
type Identity struct {
	Piece                  state.Piece
	ID, Name, Kind, Gender string
}

// An Act is one thing that happened. In its values each piece is an Identity, as the piece then was.
type Act struct {
	Kind     Kind
	Who      Identity
	Label    string
	Value    state.Value
	Values   *state.Record // of an event
	Faces    []int
	Dice     *dice.Expr
	Offer    state.Value // a lot's items, or a question's choices or range; its pieces are not identities
	Weights  []float64
	Twins    int // how many choices before the one taken had the same contents
	Use      *state.Use
	Audience []string    // who may know of it beside the referee, by ID; nil for everyone
	Supplied bool        // a die or an answer that came from the Source or from Answer
	Index    int         // in the log
	Hook     int         // acts of one run of a hook share this number, with the tests that led to it
	Depth    int         // how many games its game is inside of
	Place    fault.Place // when explaining, the line that caused it
	alone    state.Piece
	pick     Pick
}

// logs reports whether an act is worth making. A quiet game only counts it.
func (g *Game) logs() bool {
	if g.Quiet {
		g.acts++
	}
	return !g.Quiet
}

func (g *Game) noteOf(who state.Piece, act Act) {
	act.Who = identityOf(g.Layout, g.values, who)
	g.note(act)
}

func (g *Game) note(act Act) {
	if act.Kind != Used {
		g.acts++
	}
	if g.Quiet {
		return
	}
	if g.logged += act.size(); g.logged > MaxLogged {
		return
	}
	if g.offered += state.Size(act.Offer, MaxOffered); g.offered > MaxOffered {
		act.Offer, act.Weights = nil, nil
	}
	act.Index, act.Hook, act.Depth = len(g.Log), g.hooks, g.luck.depth()
	act.Value, act.Values = g.Identify(act.Value), g.Identify(act.Values).(*state.Record)
	if g.hook.call != nil {
		if act.alone = g.hook.call.Alone; g.Explain && act.Kind != Used {
			act.Place = g.Scripts.Where()
		}
	}
	if len(g.Log) == cap(g.Log) {
		g.Log = slices.Grow(g.Log, len(g.Log)) // append alone would copy a long log five times over
	}
	g.Log = append(g.Log, act)
}

func (e *Act) size() int {
	return len(e.Faces) + len(e.Audience) + state.Size(e.Value, MaxLogged) + state.Size(e.Values, MaxLogged)
}

func (g *Game) checkActs() error {
	if g.acts > MaxActs {
		return fmt.Errorf("the game has had %d rolls, events and changes; look for a loop that never ends", MaxActs)
	} else if g.logged > MaxLogged {
		return fmt.Errorf("the game's rolls, events and changes hold over %d values; look for a loop that never ends, or a long list or text", MaxLogged)
	}
	return nil
}

// audience returns the IDs of the pieces and of those who answer for them. It is never nil.
func (g *Game) audience(pieces state.List) []string {
	ids := []string{}
	for _, v := range pieces {
		for _, p := range []state.Piece{v.(state.Piece), g.State().Answerer(v.(state.Piece))} {
			if id := g.Layout.ID(p); p != state.Game && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// ifSecrets keeps an act to an audience in a mode with secrets, which a raw die or an answer could give away.
func (g *Game) ifSecrets(pieces state.List) []string {
	if !g.Mode.Secrets {
		return nil
	}
	return g.audience(pieces)
}

// Veils reports whether the dice, or the lots, of a mode are the referee's alone.
func (m *Mode) Veils(kind Kind) bool {
	return kind == Rolled && m.SecretDice || kind == Drew && m.Secrets
}

// witnesses returns the audience of a die, a lot or an answer. A lot is never open beside secrets, since its items may be one.
func (g *Game) witnesses(kind Kind, who state.Piece) []string {
	if kind == Answered {
		return g.ifSecrets(state.List{who})
	} else if !g.Mode.Veils(kind) {
		return nil
	}
	return g.ifSecrets(nil)
}

// ifSecret returns the audience of a change to a piece's field.
func (g *Game) ifSecret(p state.Piece, field *state.Field) []string {
	if !field.Secret {
		return nil
	}
	return g.audience(state.List{p})
}

// Identify returns v with each piece replaced by its Identity, ready to be put into words.
func (g *Game) Identify(v state.Value) state.Value { return identify(g.Layout, g.values, v) }

func identify(layout *state.Layout, values state.Values, v state.Value) state.Value {
	return state.Map(v, func(v state.Value) state.Value {
		if p, ok := v.(state.Piece); ok {
			return identityOf(layout, values, p)
		}
		return v
	})
}

func identityOf(layout *state.Layout, values state.Values, p state.Piece) Identity {
	if p == state.Game {
		return Identity{ID: layout.ID(p), Kind: string(Referee)}
	}
	text := func(offset int) string { return values[layout.At(p, offset)].(string) }
	return Identity{Piece: p, ID: layout.ID(p), Name: text(state.Name), Kind: text(state.Kind), Gender: text(state.Gender)}
}

// Input returns a die, a lot or an answer as a Source supplies it.
func (e *Act) Input() state.Value {
	if e.Kind == Rolled {
		return e.Faces
	}
	return e.pick
}
