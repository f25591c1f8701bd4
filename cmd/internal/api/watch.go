package api

import (
	"slices"

	"lanista/cmd/internal/play/worded"
	"lanista/vm"
)

func init() { quickCalls["next"] = quick((*Service).next) }

// next shows more of a game that has run ahead, or plays an event's next round.
func (s *Service) next(request playRequest) (any, error) {
	return s.move(request, func(g *game, _ playRequest) error {
		if g.event && g.Game.Paused() && !g.still() {
			g.Game.Rounds = g.rounds() + 1
			g.failed = g.Game.Run()
		} else if g.untold == 0 {
			return nil
		}
		g.turn++
		return nil
	})
}

// rounds returns how many have been begun.
func (g *game) rounds() (n int) {
	for i := range g.Game.Log {
		if act := &g.Game.Log[i]; act.Kind == vm.Round && act.Depth == 0 {
			n++
		}
	}
	return n
}

// stopAtRound lets an event go no further than the round in hand.
func (g *game) stopAtRound() {
	if g.event {
		g.Game.Rounds = max(g.rounds(), 1)
	}
}

// shown returns how much of the log has been watched.
func (g *game) shown() int { return max(len(g.Game.Log)-g.untold, 0) }

// holdBack leaves untold the first round that passes with nobody asked, and all after it.
// It looks from a place in the log on. If that is where it last stopped, it first lets one round through.
func (g *game) holdBack(from int, stopped bool) {
	var starts []int // of rounds and inner games, with something to tell between them
	news := !stopped
	for _, act := range g.Acts(g.Viewer()) {
		switch begins := act.Kind == vm.Round || act.Kind == vm.Began; {
		case act.Index < from:
		case begins && news:
			starts, news = append(starts, act.Index), false
		case !begins && worded.Audible(act):
			news = true
		}
	}
	if g.untold = 0; len(starts) > 1 || len(starts) == 1 && g.Game.Done() {
		g.untold = len(g.Game.Log) - starts[0]
	}
}

// watched returns the page of a game as far as it has been watched.
func (g *game) watched(viewer vm.Viewer, whole bool) worded.Page {
	told := g.Acts(viewer)
	if i := slices.IndexFunc(told, func(act vm.Act) bool { return act.Index >= g.shown() }); i >= 0 {
		told = told[:i]
	}
	seen := g.Past(g.shown()).Seen(viewer)
	if g.still() || g.untold > 0 {
		seen.View.Need = nil
	}
	return seen.PageOf(told, whole)
}
