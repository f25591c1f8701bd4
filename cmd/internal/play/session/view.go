package session

import (
	"slices"

	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/worded"
	"lanista/vm"
)

// Seen returns the game as a viewer is shown it, which holds until it moves.
// It has the waiting question, unless that must be kept from the viewer on a shared screen.
func (s *Session) Seen(viewer vm.Viewer) worded.Game {
	g := s.position(viewer)
	if g.View.Acts = s.Acts(viewer); g.View.Need == nil && (!s.Hiding() || s.Asked() == viewer || s.Asked() == vm.Public) {
		g.View.Need = s.forAnyone()
	}
	return g
}

// Question returns what the game waits for, or nil, as it is put on a viewer's screen to whoever must answer.
func (s *Session) Question(viewer vm.Viewer) *worded.Question {
	g := s.position(viewer)
	if g.View.Need == nil {
		g.View.Need = s.forAnyone()
	}
	return g.Question()
}

// Report tells the game so far, or one stage of it. The referee's explains all.
func (s *Session) Report(viewer vm.Viewer, stage int) (*worded.Report, error) {
	g := s.Seen(viewer)
	g.Explain = g.Explain || viewer == vm.Referee
	return g.Report(s.Game.Start(0, 0).View(viewer), stage)
}

// Written is Report for people to read. The whole of a game that is unfinished ends by saying so.
func (s *Session) Written(viewer vm.Viewer, stage int) (*worded.Report, error) {
	r, err := s.Report(viewer, stage)
	if err == nil && !s.Game.Done() && stage == 0 {
		r.Story = append(r.Story, story.Line{Style: story.Aside, Text: s.Words.Text("ui.unfinished", nil)})
	}
	return r, err
}

// position returns the game without its acts, which in a long game are too many to copy for each question.
func (s *Session) position(viewer vm.Viewer) worded.Game {
	now := *s.Game
	now.Log = nil
	view := now.View(viewer)
	view.Settled = s.Game.Settled()
	seeded := !s.AskDice && (s.Earlier == nil || s.Earlier.Recording())
	return worded.Game{View: view, Rules: s.Rules, Words: s.Words, Explain: s.Game.Explain, Seeded: seeded, Players: s.Playing(view)}
}

// A hearing is what one viewer has heard of a game's log, as far as that is settled.
type hearing struct {
	game    *vm.Game
	viewer  vm.Viewer
	acts    []vm.Act
	through int // of the log
}

// Acts returns all that a viewer may know of the log, and copies only what is new.
// The result holds until the game moves.
func (s *Session) Acts(viewer vm.Viewer) []vm.Act {
	// A shared screen goes back to the public between any two people, and a copy for each would be too many.
	h := &s.private
	if viewer == vm.Public {
		h = &s.public
	}
	if h.game != s.Game || h.viewer != viewer || h.through > s.Game.Settled() || s.Game.Runaway() {
		*h = hearing{game: s.Game, viewer: viewer}
	}
	all := append(h.acts, s.Game.Acts(viewer, h.through)...)
	h.through = s.Game.Settled()
	settled, _ := slices.BinarySearchFunc(all, h.through, func(act vm.Act, index int) int { return act.Index - index })
	h.acts = all[:settled]
	return all
}
