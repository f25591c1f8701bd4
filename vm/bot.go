package vm

import (
	"errors"
	"fmt"

	"lanista/vm/dice"
	"lanista/vm/state"
)

// A Player answers questions in place of the rules' bot. One Setup may start lineups on many goroutines,
// so Answer must be safe to call from them all at once.
type Player interface {
	// Answer returns the index of an answer, or NoView. The World is a bot's: it only looks, refuses others' secrets,
	// and has luck of its own, from which a player takes all its chance. It is good only until Answer returns.
	Answer(world World, q *Question) (int, error)
}

// Random is the player that leaves every question to even chance.
var Random Player = random{}

type random struct{}

func (random) Answer(World, *Question) (int, error) { return NoView, nil }

// PlayerOf returns who answers for a piece, or nil if the rules' bot does.
func (l *Lineup) PlayerOf(who state.Piece, store state.Store) Player {
	if len(l.Players) == 0 {
		return nil
	}
	if seat := int(state.Access{Layout: l.Layout, Store: store}.Answerer(who)) - 1; seat >= 0 && seat < min(len(l.Players), len(l.Entrants)) {
		return l.Players[seat]
	}
	return nil
}

// Consult returns the index of the answer to a question that is not left to a person, or NoView.
// Plain play, simulation and exact odds all come here, so this is the one place that decides who answers for a piece.
// Whoever does gets a World that only looks, keeps others' secrets, and has the chance that is given here.
func (l *Lineup) Consult(q *Question, store state.Store, chance Chance) (int, error) {
	l.bot = botWorld{Chance: chance, lineup: l, state: state.Access{Layout: l.Layout, Store: store}, me: q.Who}
	l.botting = true // a bot's reasoning is no part of the rules, so it is not explained
	defer func() { l.botting = false }()
	player := l.PlayerOf(q.Who, store)
	if player == nil {
		return l.Scripts.Bot(&l.bot, q)
	}
	i, err := player.Answer(&l.bot, q)
	if err == nil && (i < NoView || i >= q.Count()) {
		err = fmt.Errorf("the player's answer to %s is not one of the choices", q.Name)
	}
	return i, err
}

// botWorld is the game as a bot meets it.
type botWorld struct {
	Chance
	lineup *Lineup
	state  state.Access
	me     state.Piece
}

// ErrBotActs refuses all that a bot may not do.
var ErrBotActs = errors.New("a bot only looks, and returns a choice; write fields, ask and say in a hook")

func (w *botWorld) Layout() *state.Layout { return w.state.Layout }

// Get refuses a secret to the bot of a piece that may not see it. The referee's bot sees all.
func (w *botWorld) Get(slot int) (state.Value, error) {
	v, err := w.state.Store.Get(slot)
	if maySee(w.state, w.me, slot) {
		return v, err
	}
	p, field := w.state.Owner(slot)
	if field.FaceDown {
		return state.Backs(v), err
	}
	return v, fmt.Errorf("%s's bot cannot read %s.%s, which is secret; decide from what it can see", w.state.ID(w.me), w.state.ID(p), field.Name)
}

func maySee(access state.Access, viewer state.Piece, slot int) bool {
	p, field := access.Owner(slot)
	return !field.Secret || viewer == state.Game || p == viewer || p != state.Game && access.Answerer(p) == access.Answerer(viewer)
}

func (w *botWorld) Rule(r Rule) (state.Value, error) { return w.lineup.rule(r, w) }

func (w *botWorld) Set(int, state.Value) error { return ErrBotActs }

func (w *botWorld) Ask(*Question) (int, error) { return 0, ErrBotActs }

func (w *botWorld) Say(string, *state.Record, state.List) error { return ErrBotActs }

// BotLuck is the Chance of a bot in play: all that it rolls for one answer comes from one stream.
type BotLuck struct{ dice.Stream }

// Roll gives the faces whether or not they are wanted.
func (b *BotLuck) Roll(_ state.Piece, _ string, expr *dice.Expr, _ bool) (int, []int, error) {
	total, faces := expr.Roll(&b.Stream)
	return total, faces, nil
}

// Lot picks by weight.
func (b *BotLuck) Lot(_ state.Piece, _ string, _ state.List, weights []float64) (int, error) {
	return b.Pick(weights), nil
}

// Settle leaves a question to even chance if its answer is NoView.
func (b *BotLuck) Settle(q *Question, answer int) int {
	if answer == NoView {
		return b.Below(q.Count())
	}
	return answer
}
