package vm

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"lanista/vm/fault"
	"lanista/vm/state"
	"lanista/vm/turn"
)

// A Game is one play of a Lineup. Its position is plain data: the state at the hook's start,
// the place in the sequence, and the dice and answers since. While it waits, no Lua is in progress.
type Game struct {
	*Lineup
	Seed, Number uint64  // Number tells apart the games of one simulation
	Source       Source  // where dice and answers come from; nil leaves all to the seed and the bots
	Givens       []Given // fields to set once setup is done
	Recall       Recall  // what stands as it was recorded; nil if all is played
	Unkept       []Act   // the recalled changes whose values today's fields cannot hold
	Rounds       int     // pause once this many rounds have been played; 0 for never
	Quiet        bool    // keep no log
	Log          []Act   // the referee's record of all that has happened

	values   state.Values
	cursor   turn.Cursor
	luck     Luck
	hook     attempt
	need     *Need
	hooks    int           // how many have been begun
	together int           // where in the log the open together step began; -1 if none is open
	recalled map[int][]Act // by where in the log each began
	begun    bool          // a game has just begun, and Recall has not been asked about it
	setUp    bool
	paused   bool
	until    int // pause after the hook that brings the log to this length; 0 for never
	failed   error
	tally
}

// A tally is what a game has used of its limits. A hook that must wait is counted only when it runs to its end.
type tally struct {
	acts      int // how many acts there would be in the log
	logged    int // the size of their values
	offered   int
	explained int
	work      int
}

// A Given sets a field by hand, whatever the rules would allow.
type Given struct {
	Who   state.Piece
	Field string
	Value state.Value
	Place fault.Place
}

// An attempt is the hook in progress. After a wait it runs again from its start, on the same inputs.
type attempt struct {
	call   *turn.Call
	inputs []input
	trail  []Input // those that this run has taken, in a game with Players
	used   int     // how many inputs this run has taken
	undo   []write // the old values of what it wrote
	log    int     // the log's length at its start
	tally  tally
}

type write struct {
	slot int
	old  state.Value
}

var errPause = errors.New("paused")

// Start returns a game before its setup. Set its fields, and then call Run.
func (l *Lineup) Start(seed, number uint64) *Game {
	g := &Game{Lineup: l, Seed: seed, Number: number, values: l.Values(), cursor: turn.Start(&l.Mode.Mode), together: -1, begun: true}
	g.luck.Start(seed, number)
	return g
}

// Run plays until the game is done, pauses, or needs what its Source leaves to a person.
// After a fault in the rules the game goes no further.
func (g *Game) Run() error {
	g.need, g.running, g.Layout.Work.Spent = nil, g, g.work
	defer func() { g.running, g.tally = nil, g.count() }()
	if g.paused {
		g.paused = false
		g.noteRound()
	}
	host := g.Host(g.values, g.reached)
	for g.failed == nil && g.need == nil && !g.paused && !g.Done() {
		g.failed = g.step(host)
	}
	return g.failed
}

func (g *Game) step(host turn.Host) error {
	if g.begun {
		return g.recall()
	} else if g.hook.call == nil {
		g.hooks++
		call, err := g.cursor.Next(g.Layout, g.values, host)
		if g.paused || g.begun {
			return nil
		} else if call == nil {
			return err
		}
		g.hook = attempt{call: call, inputs: g.hook.inputs[:0], undo: g.hook.undo[:0], log: len(g.Log), tally: g.count()}
	}
	g.rewind()
	var world World = hookWorld{g}
	if g.hook.trail = nil; len(g.Players) > 0 {
		world = trailWorld{hookWorld{g}}
	}
	err := g.Scripts.Hook(world, g.hook.call.Hook, g.hook.call.Args)
	if errors.Is(err, ErrWait) {
		return nil
	}
	err = g.hook.call.Place.Wrap(err)
	g.hook.call, g.paused = nil, g.until > 0 && len(g.Log) >= g.until
	return err
}

// rewind takes back what the hook did before it had to wait.
func (g *Game) rewind() {
	for _, w := range slices.Backward(g.hook.undo) {
		g.values[w.slot] = w.old
	}
	g.hook.undo, g.hook.used, g.Log, g.tally = g.hook.undo[:0], 0, g.Log[:g.hook.log], g.hook.tally
	g.Layout.Work.Spent = g.work
}

func (g *Game) count() tally {
	return tally{g.acts, g.logged, g.offered, g.explained, g.Layout.Work.Spent}
}

// Work returns how many steps of work the game has spent.
func (g *Game) Work() int { return g.work }

// Runaway reports whether the game has failed after so long that it was probably never going to end.
func (g *Game) Runaway() bool {
	return g.failed != nil && (g.work > g.Layout.Work.Most/2 || g.acts > MaxActs/2 || g.logged > MaxLogged/2)
}

// Done reports whether the game has its result and has run its finish.
func (g *Game) Done() bool { return g.cursor.Done() }

// Paused reports whether the game stopped after Rounds. Run goes on from there.
func (g *Game) Paused() bool { return g.paused }

// SetUp reports whether setup is done, and so the Givens have been set.
func (g *Game) SetUp() bool { return g.setUp }

// Waiting returns what the game waits for, or nil.
func (g *Game) Waiting() *Need { return g.need }

// Answer gives the game what it waits for: faces as []int, or one of the choices. Then call Run.
// A refusal leaves the game as it was.
func (g *Game) Answer(v state.Value) error {
	if g.need == nil {
		return errors.New("the game is not waiting for anything")
	}
	given, err := g.need.accept(v)
	if err == nil {
		g.nextLuck(g.need.Kind, g.need.Who, g.need.Name)
		g.hook.inputs, g.need = append(g.hook.inputs, given), nil
	}
	return err
}

// Copy returns a game that goes on from the same position on its own.
func (g *Game) Copy() *Game {
	c := *g
	c.Log, c.values, c.cursor, c.luck = slices.Clone(g.Log), slices.Clone(g.values), g.cursor.Copy(), g.luck.copy()
	c.recalled, c.Unkept = maps.Clone(g.recalled), slices.Clone(g.Unkept)
	c.hook.inputs, c.hook.undo = slices.Clone(g.hook.inputs), slices.Clone(g.hook.undo)
	return &c
}

// Again returns the game before its setup, to play the first n acts of its log once more, and then to ask a Source.
func (g *Game) Again(n int, then Source) *Game {
	again, past := g.Start(g.Seed, g.Number), g.Log[:min(n, len(g.Log))]
	again.Givens, again.Rounds = g.Givens, g.Rounds
	again.Source = func(game *Game, need *Need) (state.Value, error) {
		if at := len(game.Log); at < len(past) {
			return past[at].Input(), nil
		}
		return then(game, need)
	}
	if recalled := g.recalled; recalled != nil {
		again.Recall = func(game *Game) []Act {
			acts := recalled[len(game.Log)]
			return acts[:min(len(acts), max(n-len(game.Log), 1))]
		}
	}
	return again
}

// State returns the whole state as it stands, secrets and all. What people see comes from View.
func (g *Game) State() state.Access { return state.Access{Layout: g.Layout, Store: g.values} }

// Winners returns the winners of the game in hand, in entry order.
func (g *Game) Winners() state.List {
	return slices.DeleteFunc(slices.Clone(g.State().Playing()), func(p state.Value) bool {
		return g.values[g.Layout.At(p.(state.Piece), state.Won)] != true
	})
}

// reached is told by the sequence of play of each milestone that it passes.
func (g *Game) reached(milestone turn.Milestone) error {
	inner := g.luck.depth() > 0
	switch milestone {
	case turn.InnerBegan:
		g.luck.Follow(milestone)
		g.note(Act{Kind: Began, Label: g.values[state.Mode].(string), Value: g.State().Playing()})
		if g.begun = g.Recall != nil; g.begun {
			return errPause
		}
	case turn.SetupDone:
		if !inner {
			return g.give()
		}
	case turn.RoundBegan:
		if g.paused = !inner && g.Rounds > 0 && g.values[state.Round].(int) > g.Rounds; g.paused {
			return errPause
		}
		g.noteRound()
	case turn.Ended:
		g.note(Act{Kind: Ended, Label: g.values[state.Mode].(string), Value: g.Winners()})
		g.luck.Follow(milestone)
	case turn.TogetherBegan:
		g.together = len(g.Log)
	case turn.TogetherEnded:
		g.together = -1
	}
	return g.checkActs()
}

func (g *Game) noteRound() {
	g.note(Act{Kind: Round, Label: g.values[state.Mode].(string), Value: g.values[state.Round]})
}

func (g *Game) give() error {
	g.setUp = true
	for _, given := range g.Givens {
		if err := g.giveOne(given); err != nil {
			return given.Place.Wrap(err)
		}
	}
	return nil
}

func (g *Game) giveOne(given Given) error {
	slot, err := g.Layout.Slot(given.Who, given.Field)
	_, field := g.Layout.Owner(slot)
	switch {
	case err != nil:
		return err
	case given.Field == "kind" && int(given.Who) > g.Layout.Entrants:
		return g.State().Renew(given.Who, new(state.Record).Add("kind", given.Value))
	case field.Fixed && slot != state.Round:
		return fmt.Errorf("%s is kept by the engine and cannot be given; delete the line", given.Field)
	}
	if err = field.Check(given.Value); err == nil {
		g.values[slot] = given.Value
	}
	return err
}
