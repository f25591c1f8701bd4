package api

import (
	"slices"

	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm"
)

func init() {
	quickCalls["resume"] = quick((*Service).resume)
	quickCalls["agree"] = quick((*Service).agree)
}

// resume goes on from where a replay's transcript stops.
func (s *Service) resume(request ticket) (any, error) {
	return with(&s.games, request.ID, func(r *replay) (any, error) {
		g, err := r.source.resume(r.transcript, bookmark{})
		if err != nil {
			return nil, err
		}
		return s.hold(g, r.source)
	})
}

func (src *source) resume(t *transcript.Transcript, mark bookmark) (*game, error) {
	g := newGame(src, mark)
	return g, g.takeUp(t, true)
}

// takeUp goes on with a transcript under the rules as they now are. Unless they may differ, they must play its past
// the same. On an error nothing has changed.
func (g *game) takeUp(t *transcript.Transcript, mayDiffer bool) error {
	load, resume := t.Load, session.Resume
	if mayDiffer {
		load, resume = t.LoadToGoOn, session.GoOn
	}
	rules, err := load(g.source.home)
	if err != nil {
		return err
	}
	resumed, err := resume(t, rules, reader{}.words(rules), transcript.Options{})
	if err != nil {
		return err
	}
	resumed.RosterPath = "" // no file is looked at or written
	g.Session, g.turn = resumed, g.turn+1
	g.asks = g.Change.Loses()
	if g.Change != nil {
		g.untold = 0 // its log is another now
	}
	refereed := !slices.ContainsFunc(g.Humans, func(name string) bool { return name != string(vm.Referee) })
	g.event = g.event || t.Roster.File != "" || refereed && g.Game.Paused()
	g.recall()
	g.run()
	return nil
}

// refit moves the game to rules that have been saved since, if all that has happened still holds under them.
func (g *game) refit() {
	version := g.source.saves()
	if version == g.version {
		return
	}
	t, err := transcript.Parse(g.fileName(), g.text())
	if err == nil {
		err = g.takeUp(t, g.asks) // the edit may have taken back the change that it asks about
	}
	g.version, g.unfit = version, err
}

// agree goes on without the part of a round that the changed rules cannot keep.
func (s *Service) agree(request playRequest) (any, error) {
	return s.move(request, func(g *game, _ playRequest) error {
		if !g.asks {
			return nil
		} else if err := s.options.Games.setAside(request.ID, g.text()); err != nil {
			return err
		}
		g.asks, g.Change, g.turn = false, nil, g.turn+1
		g.run()
		return nil
	})
}
