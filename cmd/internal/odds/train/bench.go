package train

import (
	"errors"
	"slices"

	"lanista/cmd/internal/odds/sim"
	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/rules/ruleset"
	"lanista/vm/state"
)

// A pace is how long a game may be, so that players who dawdle are stopped, and gain nothing by it.
type pace struct {
	rounds, answers int // a game is stopped after so many; 0 for never
	stalled         int // a draw that took more rounds than this is worth half of another
	whims           int // the longest random opening
}

// A bench plays games on one goroutine. It is a vm.Player too, who answers as the pupil does and takes notes.
type bench struct {
	setup  ruleset.Setup
	lineup *vm.Lineup
	pupil  *Player
	mind
	game  *vm.Game
	bout  *bout
	whims int // how many more of the game's first answers are left to chance
}

// Some games open at random, so that the pupil meets positions and foes that its habits would never lead to.
// Nothing is learned of such an opening, so it does not count on foes who blunder.
const whimsical, mostWhims = 0.4, 12

// A bout is one game as it was played.
type bout struct {
	answers        [][]*answer // by entrant; only those that the bench gave
	worth          []float64   // of its end, by entrant
	asked, rounds  int
	work           int
	drawn, stalled bool
	err            error
}

func newBench(setup ruleset.Setup, pupil *Player) (*bench, error) {
	lineup, err := setup.Lineup()
	return &bench{setup: setup, lineup: lineup, pupil: pupil}, err
}

// Answer answers for the pupil.
func (b *bench) Answer(world vm.World, q *vm.Question) (int, error) {
	if q.Count() == 1 {
		return 0, nil
	}
	open := !b.game.Mode.Secrets && !b.game.Together()
	if b.whims--; open && b.whims >= 0 {
		return vm.NoView, nil
	}
	b.whims = 0
	taken, err := b.choose(b.pupil, world, q)
	if err != nil {
		return 0, err
	}
	seat := b.Answerer(q.Who) - 1
	b.bout.answers[seat] = append(b.bout.answers[seat], &answer{
		sight: sight{slices.Clone(b.features), slices.Clone(b.ends)}, taken: taken, chance: b.chances[taken], hope: b.hope,
		question: q.Name, open: open,
	})
	return b.offered[taken], nil
}

// play plays one game. Where the players have the pupil, the bench answers.
func (b *bench) play(players []vm.Player, limit pace, seed, number uint64) *bout {
	b.bout, b.lineup.Players = &bout{answers: make([][]*answer, len(players))}, slices.Clone(players)
	for i, player := range players {
		if player == vm.Player(b.pupil) {
			b.lineup.Players[i] = b
		}
	}
	luck := named(dice.NewKey(seed, number), "whims").Stream()
	if b.whims = 0; luck.Float() < whimsical && limit.whims > 0 {
		b.whims = 1 + luck.Below(limit.whims)
	}
	game := b.lineup.Start(seed, number)
	b.game, game.Quiet, game.Rounds = game, true, limit.rounds
	game.Source = func(_ *vm.Game, need *vm.Need) (state.Value, error) {
		if need.Kind == vm.Answered {
			if b.bout.asked++; b.bout.asked == limit.answers {
				return nil, vm.ErrWait
			}
		}
		return nil, nil
	}
	if err := game.Run(); err != nil && (limit == pace{} || !game.Runaway() && !errors.Is(err, state.ErrWork)) {
		failure := &sim.Failure{Setup: b.setup, Seed: seed, Number: number, Err: err}
		failure.Setup.Players, b.bout.err = players, failure
	}
	b.bout.end(game, limit)
	return b.bout
}

func (b *bout) end(game *vm.Game, limit pace) {
	round, _ := game.State().Store.Get(state.Round)
	b.rounds, b.work = round.(int), game.Work()
	b.drawn = !game.Done() || len(game.Winners()) == 0
	b.stalled = b.drawn && (!game.Done() || b.rounds > limit.stalled)
	b.worth = make([]float64, len(b.answers))
	for i := range b.worth {
		switch {
		case b.stalled:
			b.worth[i] = stallWorth(len(b.worth))
		case b.drawn:
			b.worth[i] = 2 * stallWorth(len(b.worth))
		case game.Winners().Index(state.Piece(i+1)) >= 0:
			b.worth[i] = 1
		}
	}
}

// stallWorth is half of an even share of a win. If it were more, self-play would settle for draws.
func stallWorth(entrants int) float64 { return 0.5 / float64(max(entrants, 2)) }

// paceOf allows games twice as long as the bots need to reach a result.
func paceOf(bouts []*bout) pace {
	const fewestRounds, fewestAnswers = 20, 1000
	var all, decided, asked []int
	limit := pace{answers: fewestAnswers}
	for _, b := range bouts {
		if all = append(all, b.rounds); !b.drawn {
			decided = append(decided, b.rounds)
		}
		limit.answers, asked = max(limit.answers, 4*b.asked), append(asked, b.asked)
	}
	limit.whims = min(median(asked)/2, mostWhims)
	if decided == nil {
		limit.rounds = max(fewestRounds, 2*median(all))
		return limit
	}
	limit.stalled = 2 * median(decided)
	limit.rounds = max(fewestRounds, limit.stalled)
	return limit
}

func median(numbers []int) int {
	slices.Sort(numbers)
	return numbers[len(numbers)/2]
}
