package train

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"

	"lanista/cmd/internal/odds/sim"
	"lanista/vm"
	"lanista/vm/dice"
	"lanista/vm/fault"
	"lanista/vm/rules/ruleset"
)

// With no number of games given, a course ends at whichever of these comes first. Work is counted, not timed,
// so that it ends at the same game on every machine; this much takes about two minutes of one core.
const (
	defaultGames = 100_000
	defaultWork  = 7_000_000_000
)

// What the network's part in a game counts for, in the kernel's steps of work.
const workPerFeature, workPerChoice = 8, 20

const (
	trialGames    = 32   // that the bots play, to set the pace
	fewestBatches = 100  // even if games are short, since each batch moves the player only so far
	patience      = 2000 // games with no question, after which none is expected
)

// ErrNothingAsked says that no entrant had a choice to make, in all the games that were tried.
var ErrNothingAsked = fault.Say("ui.train.unasked")

// Options say how to teach.
type Options struct {
	Seed  uint64
	Games int // 0 for as many as suit the game
	Jobs  int // 0 for all cores; the player is the same for any number
}

// A Course teaches one Player one line-up.
type Course struct {
	Player *Player

	options Options
	pupil   *Player        // the Player with no boldness, as it plays while it learns
	asked   map[string]int // how often, by question
	benches []*bench       // one for each job
	learner learner
	pace    pace
	trials  []*bout // of the ruleset's bots
	work    int64
}

// NewCourse starts with a player that knows nothing. The error is a refused entry.
func NewCourse(setup ruleset.Setup, options Options) (*Course, error) {
	options.Jobs = cmp.Or(options.Jobs, runtime.GOMAXPROCS(0))
	c := &Course{options: options, pupil: &Player{net: newNetwork(), timeless: timeless(setup)}, asked: map[string]int{}}
	c.Player = &Player{Seed: options.Seed, rules: fingerprint(setup.Rules), net: c.pupil.net, timeless: c.pupil.timeless, open: map[string]float64{}}
	c.learner = learner{network: c.Player.net, seed: options.Seed, jobs: options.Jobs, luck: dice.NewKey(options.Seed, 0).Stream()}
	for range options.Jobs {
		b, err := newBench(setup, c.pupil)
		if err != nil {
			return nil, err
		}
		c.benches = append(c.benches, b)
	}
	return c, nil
}

// timeless reports whether the round can have no bearing on play: nothing limits it, and no rule names it.
func timeless(setup ruleset.Setup) bool {
	limited := slices.ContainsFunc(setup.Mode.Reached, func(mode *ruleset.Mode) bool { return mode.MaxRounds > 0 })
	return !limited && !strings.Contains(wholeText(setup.Rules), ".round")
}

// Teach plays the games, and tells progress what share is done. Whatever the error, the Player keeps what it has learned.
// The error is the context's, ErrNothingAsked, or a *sim.Failure for a fault in the rules.
func (c *Course) Teach(ctx context.Context, progress func(float64)) (err error) {
	if c.trials, err = c.play(ctx, 0, trialGames, c.everyone(nil)); err != nil {
		return err
	}
	c.pace = paceOf(c.trials)
	for _, b := range c.trials {
		b.stalled = b.drawn && b.rounds > c.pace.stalled
	}
	all := cmp.Or(c.options.Games, defaultGames)
	for games := shards; c.done() < 1 && (len(c.asked) > 0 || c.Player.Games < patience); progress(c.done()) {
		games = min(games, all-c.Player.Games)
		bouts, err := c.play(ctx, c.Player.Games, games, c.everyone(c.pupil))
		if err != nil {
			return err
		}
		left := 1 - c.done()
		answers := c.review(bouts)
		c.learner.learn(answers, left)
		games = max(min(games*batchAnswers/max(len(answers), 1), 4*games, all/fewestBatches, batchAnswers), shards)
	}
	if len(c.asked) == 0 {
		return ErrNothingAsked
	}
	return nil
}

// done returns the share of the course that is behind.
func (c *Course) done() float64 {
	if c.options.Games > 0 {
		return float64(c.Player.Games) / float64(c.options.Games)
	}
	return min(max(float64(c.Player.Games)/defaultGames, float64(c.work)/defaultWork), 1)
}

// review counts some games, and returns their answers with the credit that each is due.
func (c *Course) review(bouts []*bout) (answers []*answer) {
	for _, b := range bouts {
		c.work += int64(b.work)
		for seat, own := range b.answers {
			credit(own, b.worth[seat]-stallWorth(len(b.worth)))
			answers = append(answers, own...)
		}
	}
	for _, a := range answers {
		c.work += int64(workPerFeature*len(a.features) + workPerChoice*a.count())
		c.countOpen(a)
	}
	c.Player.Games += len(bouts)
	return answers
}

// countOpen keeps a running mean.
func (c *Course) countOpen(a *answer) {
	gap := -c.Player.open[a.question]
	if a.open {
		gap++
	}
	c.asked[a.question]++
	c.Player.open[a.question] += gap / float64(c.asked[a.question])
}

// A seating says who plays each entrant, in one of some games.
type seating func(game int) []vm.Player

func (c *Course) everyone(player vm.Player) seating {
	players := slices.Repeat([]vm.Player{player}, len(c.benches[0].setup.Entrants))
	return func(int) []vm.Player { return players }
}

// play plays the games that follow the first so many of the seed.
func (c *Course) play(ctx context.Context, after, games int, seat seating) ([]*bout, error) {
	bouts := make([]*bout, games)
	sim.Share(c.options.Jobs, games, func(job, i int) {
		if ctx.Err() == nil {
			bouts[i] = c.benches[job].play(seat(i), c.pace, c.options.Seed, uint64(after+i+1))
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	} else if i := slices.IndexFunc(bouts, func(b *bout) bool { return b.err != nil }); i >= 0 {
		return nil, bouts[i].err
	}
	return bouts, nil
}
