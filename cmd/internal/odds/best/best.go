// Package best finds the best play of a game with one or two sides, exactly, from its own hooks.
//
// It maps every position into a graph, in which only the questions of its own seats are left open. It then gives each node
// its value, last first, and goes round each loop until the values settle. A together step is a matrix game.
// A side's score is its wins and half the draws. A game that never ends counts as a draw.
package best

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"lanista/cmd/internal/odds/memo"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// Seat marks, among a setup's Players, those that are to play best. It cannot answer until it is Seated.
var Seat vm.Player = seat{}

type seat struct{}

func (seat) Answer(vm.World, *vm.Question) (int, error) {
	return 0, errors.New("best play has not been worked out for this game")
}

// Wanted reports whether a setup has a Seat.
func Wanted(setup ruleset.Setup) bool { return slices.Contains(setup.Players, Seat) }

// A Refusal says why a game's best play cannot be found.
type Refusal struct{ error }

func (r *Refusal) Unwrap() error { return r.error }

func refuse(reason string, pairs ...any) error {
	return &Refusal{fault.Say("ui.best.refused", "reason", fault.Say(reason, pairs...))}
}

// Options adjust Solve. The zero value is the usual one.
type Options struct {
	Measure  memo.Measure  // what Outcome gives the means of; may be nil
	Progress func(float64) // hears what share of the limits is spent; may be nil
	Rounds   bool          // Measure needs the round counter itself, and not only its mean
	// Ended hears each ending that Outcome goes through. It may be nil.
	Ended func(reading []float64, chance float64)
}

// A Solution is a game with its best play.
type Solution struct {
	*graph
	order   []int32   // the nodes, each loop together, and each after those that it leads to
	loops   []int32   // where in order each loop, or lone node, ends
	visits  []float64 // by node, in one game of best play
	settled int64     // how many edges have been gone through
}

// Solve finds the best play of each Seat: the best reply to the other players, or the equilibrium if both sides have one.
// Its error is a refused entry, a fault in the rules, a *Refusal, or the context's.
func Solve(ctx context.Context, setup ruleset.Setup, options Options) (*Solution, error) {
	g, err := mapGame(ctx, setup, options, options.Rounds)
	if errors.Is(err, errRoundsRead) {
		g, err = mapGame(ctx, setup, options, true)
	}
	s := &Solution{graph: g}
	if err == nil {
		err = s.solve()
	}
	if err == nil && setup.Mode.Secrets {
		err = s.checkSecrets()
	}
	if err == nil {
		s.visits, err = s.flow(nobody)
	}
	if errors.As(err, new(*Refusal)) {
		err = fault.BadInput(err)
	}
	return s, err
}

// Seated returns a setup in which each Seat has become a player.
func Seated(ctx context.Context, setup ruleset.Setup) (ruleset.Setup, error) {
	if !Wanted(setup) {
		return setup, nil
	}
	s, err := Solve(ctx, setup, Options{})
	if err != nil {
		return setup, err
	}
	return s.Setup(), nil
}

// Setup returns the setup that was solved, with a player in each Seat. Only plain play can tell it its moments.
func (s *Solution) Setup() ruleset.Setup {
	setup, p := s.setup, s.player()
	setup.Players = slices.Clone(setup.Players)
	for i, old := range setup.Players {
		if old == Seat {
			setup.Players[i] = p
		}
	}
	return setup
}

// sides gives each entrant's side: 0 for that of the first Seat, whose score a node's value is, and 1 for the other.
func sides(lineup *vm.Lineup, first int) ([]uint8, error) {
	start, count := lineup.Values(), len(lineup.Entrants)
	side := func(i int) state.Value {
		if team := start[lineup.Layout.At(state.Piece(i+1), state.Team)]; team != "" {
			return team
		}
		return i
	}
	all, of := state.List{side(first)}, make([]uint8, count)
	for i := range count {
		if all.Index(side(i)) < 0 {
			all = append(all, side(i))
		}
		of[i] = uint8(all.Index(side(i)))
	}
	if len(all) > 2 {
		return nil, refuse("ui.best.sides", "count", len(all))
	}
	return of, nil
}

// A moment is the node of a question, under the digest of all that its seat knows by then.
type moment struct {
	digest uint64
	node   int32
}

func (s *Solution) sortMoments() {
	slices.SortFunc(s.moments, func(a, b moment) int { return cmp.Or(cmp.Compare(a.digest, b.digest), cmp.Compare(a.node, b.node)) })
}

// checkSecrets refuses a solution that tells apart what a seat cannot. One that does not is the best in the dark too.
func (s *Solution) checkSecrets() error {
	s.sortMoments()
	var told []int32
	for i := 1; i < len(s.moments); i++ {
		a, b := s.moments[i-1], s.moments[i]
		if a.digest == b.digest && !slices.EqualFunc(s.edgesOf(a.node), s.edgesOf(b.node), func(a, b edge) bool { return near(a.chance, b.chance) }) {
			told = append(told, a.node)
		}
	}
	if told == nil {
		return nil
	}
	q := s.questionOf(slices.Min(told)) // since the order of digests differs from run to run
	return refuse("ui.best.secret", "who", s.lineup.Layout.ID(q.Who), "question", q.Name)
}
