package train

import (
	"context"
	"math"
	"slices"

	"lanista/vm"
)

// A Verdict says what came of a course.
type Verdict string

// The verdicts.
const (
	Learned Verdict = "learned"
	Nothing Verdict = "nothing" // it does no better than choosing at random, so far as can be told
	Stalls  Verdict = "stalls"  // against itself it drags most games out to no result, as the bots do not
)

const fewestExamGames, mostExamGames = 200, 10_000

// ExamGames returns how many games a figure about the player is worth, beside the work of teaching it.
func (c *Course) ExamGames() int {
	games := int64(c.Player.Games)
	affordable := defaultWork / 15 * games / max(c.work, 1)
	return int(max(min(games, affordable, mostExamGames), fewestExamGames))
}

// Judge tries the player on games that it has not met. Its errors are those of Teach.
func (c *Course) Judge(ctx context.Context) (Verdict, error) {
	own, err := c.play(ctx, c.Player.Games, fewestExamGames/2, c.everyone(c.Player))
	if err != nil {
		return "", err
	}
	if share := stalledShare(own); share > 0.5 && share > stalledShare(c.trials)+0.25 {
		return Stalls, nil
	}
	for _, games := range []int{fewestExamGames, c.ExamGames()} {
		if better, err := c.beatsChance(ctx, games); better || err != nil {
			return Learned, err
		}
	}
	return Nothing, nil
}

func stalledShare(bouts []*bout) float64 {
	stalled := 0
	for _, b := range bouts {
		if b.stalled {
			stalled++
		}
	}
	return float64(stalled) / float64(len(bouts))
}

// beatsChance puts the player in each seat in turn among random ones, and compares it with another such on the same dice.
func (c *Course) beatsChance(ctx context.Context, games int) (bool, error) {
	const sure = 2.5 // standard errors
	random := c.everyone(vm.Random)
	before, err := c.play(ctx, c.Player.Games, games, random)
	if err != nil {
		return false, err
	}
	after, err := c.play(ctx, c.Player.Games, games, func(i int) []vm.Player {
		players := slices.Clone(random(i))
		players[i%len(players)] = c.Player
		return players
	})
	var sum, squares float64
	for i, b := range after {
		seat := i % len(b.worth)
		gain := b.worth[seat] - before[i].worth[seat]
		sum, squares = sum+gain, squares+float64(gain*gain)
	}
	return err == nil && sum > sure*math.Sqrt(squares), err
}
