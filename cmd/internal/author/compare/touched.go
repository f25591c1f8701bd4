package compare

import (
	"cmp"
	"context"
	"slices"

	"lanista/cmd/internal/odds"
	"lanista/cmd/internal/odds/exact"
	"lanista/cmd/internal/odds/sim"
	"lanista/vm/rules/ruleset"
)

// Touched is the line-ups whose odds an edit moves, and what was left out in looking for them.
type Touched struct {
	Pairings []*Pairing `json:"pairings"` // largest shift first
	LeftOut  LeftOut    `json:"left_out"`
	Partial  bool       `json:"partial,omitempty"`
	Main     *Pairing   `json:"-"` // the largest shift, or else the first line-up that both rulesets allow; may be nil
}

// Playable reports whether any line-up could be weighed under the new rules.
func (t *Touched) Playable() bool {
	return t.Main != nil || slices.ContainsFunc(t.Pairings, func(p *Pairing) bool { return p.After != nil })
}

// LeftOut counts the line-ups that are not listed, by reason.
type LeftOut struct {
	Same     int      `json:"same"`     // their exact odds do not move
	Unseen   int      `json:"unseen"`   // their figures were the same in every game that was simulated
	Games    int      `json:"games"`    // the fewest that any of those had
	Reversed int      `json:"reversed"` // the same two were weighed in the other order
	Untried  int      `json:"untried"`  // there was no time for them
	Modes    []string `json:"modes"`    // that were not looked at
}

// What a search may spend. It counts work and not time, so that a seed gives the same figures on any computer.
var (
	firstLook = effort{steps: 150_000_000, exact: exact.MaxWork / 2, each: exact.MaxWork / 160}
	laterLook = effort{steps: 20_000_000, exact: exact.MaxWork / 8, each: exact.MaxWork / 160}
	closeLook = effort{steps: 600_000_000, exact: exact.MaxWork * 5, each: exact.MaxWork / 2}
	lastLook  = effort{steps: 150_000_000, exact: exact.MaxWork, each: exact.MaxWork / 2}
)

type search struct {
	Touched
	a, b    *ruleset.Ruleset
	game    []string
	options odds.Options
	edit    mentions
	tried   []*Pairing
}

// Search looks for the line-ups that an edit touches, in the given mode of a or else in the first mode that has any.
// It takes a quick look at many, and a close one at those that moved. With no Sim.Games, it plays as many as it can afford.
// game, if any, gives the game's own fields as an ENTRANT argument does.
// A fault that the edit brings is returned beside all that could be weighed.
func Search(ctx context.Context, a, b *ruleset.Ruleset, only *ruleset.Mode, game []string, options odds.Options) (*Touched, error) {
	cells := Cells(a, b)
	s := &search{a: a, b: b, game: game, options: options, edit: mentionsOf(cells)}
	modes := ruleset.Unique(outerModes(a), outerModes(b))
	if only != nil {
		modes = []string{only.Name}
	}
	if len(cells)+len(Scripts(a, b)) == 0 {
		mode, _ := s.both(modes[0])
		s.glance(ctx, mode.Name, []lineup{sampleOf(mode)}, laterLook)
		return s.finish(ctx, nil)
	}
	for len(modes) > 0 && !s.settled(ctx) {
		s.lookAt(ctx, modes[0])
		modes = modes[1:]
	}
	if !s.settled(ctx) {
		s.study(ctx, s.tried[:min(len(s.tried), 1)], lastLook) // for an effect that is too rare for a quick look
	}
	return s.finish(ctx, modes)
}

func outerModes(rules *ruleset.Ruleset) (names []string) {
	for _, mode := range rules.Modes {
		if !mode.Inner {
			names = append(names, mode.Name)
		}
	}
	return names
}

// both returns a mode as each ruleset has it. If one lacks it, the other's stands in.
func (s *search) both(mode string) (a, b *ruleset.Mode) {
	a, _ = s.a.Mode(mode)
	b, _ = s.b.Mode(mode)
	return cmp.Or(a, b), cmp.Or(b, a)
}

func (s *search) settled(ctx context.Context) bool {
	return ctx.Err() != nil || slices.ContainsFunc(s.tried, func(p *Pairing) bool { return p.fault != nil || p.touched() })
}

// lookAt tries a mode's kinds and, if none of those moves, its fields.
func (s *search) lookAt(ctx context.Context, mode string) {
	look, isFirst := laterLook, s.tried == nil
	if isFirst {
		look = firstLook
	}
	// A kind that the edit names deserves a close look even if a quick one shows nothing.
	s.study(ctx, slices.DeleteFunc(s.glance(ctx, mode, s.ofKinds(mode), look), func(p *Pairing) bool {
		return !p.touched() && (!isFirst || !s.edit.name(p.Entrants))
	}), closeLook)
	if _, now := s.both(mode); !s.settled(ctx) {
		s.study(ctx, slices.DeleteFunc(s.glance(ctx, mode, ofFields(now), laterLook), func(p *Pairing) bool { return !p.touched() }), closeLook)
	}
}

// glance weighs roughly as many of the line-ups as it can afford, of those that either ruleset allows.
func (s *search) glance(ctx context.Context, mode string, lineups []lineup, look effort) (pairings []*Pairing) {
	left := look.steps
	for i, l := range lineups {
		if left <= 0 || len(pairings) == mostLineups || ctx.Err() != nil {
			s.LeftOut.Untried += len(lineups) - i
			break
		}
		if p := s.enter(mode, l); p != nil {
			pairings, left = append(pairings, p), left-sim.FewestGames*p.steps
		}
	}
	options := s.options
	options.Sim.Games = min(look.games(pairings), cmp.Or(options.Sim.Games, look.steps))
	weighAll(ctx, pairings, look, options)
	s.tried = append(s.tried, pairings...)
	return pairings
}

// study weighs closely those that a glance did not solve, each two in one order.
func (s *search) study(ctx context.Context, pairings []*Pairing, look effort) {
	pairings = first(slices.Clone(pairings), (*Pairing).touched)
	for i, p := range pairings {
		p.reversed = slices.ContainsFunc(pairings[:i], p.mirrors)
	}
	pairings = slices.DeleteFunc(pairings, func(p *Pairing) bool { return p.reversed || p.Shift == nil || p.Method == odds.Exact })
	options := s.options
	options.Sim.Games = cmp.Or(options.Sim.Games, look.games(pairings))
	weighAll(ctx, pairings, look, options)
}

func (s *search) finish(ctx context.Context, modes []string) (_ *Touched, err error) {
	s.Pairings, s.LeftOut.Modes, s.Partial = []*Pairing{}, append([]string{}, modes...), ctx.Err() != nil
	for _, p := range s.tried {
		err = cmp.Or(err, p.fault)
		s.file(p)
	}
	slices.SortStableFunc(s.Pairings, func(p, q *Pairing) int { return slices.Compare(q.size(), p.size()) })
	for _, p := range slices.Concat(s.Pairings, s.tried) {
		if s.Main == nil && p.Shift != nil && p.Only == "" {
			s.Main = p
		}
	}
	for _, p := range s.Pairings {
		p.dropAbsentSide()
	}
	return &s.Touched, err
}

// file lists a pairing, or counts it as left out.
func (s *search) file(p *Pairing) {
	switch left := &s.LeftOut; {
	case p.Shift == nil && s.Partial:
		left.Untried++
	case p.Shift == nil:
	case p.Method == odds.Exact && !p.touched():
		left.Same++
	case p.reversed:
		left.Reversed++
	case p.touched():
		s.Pairings = append(s.Pairings, p)
	default:
		left.Unseen, left.Games = left.Unseen+1, min(cmp.Or(left.Games, p.Before.Games), p.Before.Games)
	}
}
