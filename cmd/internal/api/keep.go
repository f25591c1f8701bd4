package api

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"lanista/cmd/internal/play/transcript"
)

// A Keeper holds games from one run to the next, by ids that come from a page and may be anything.
type Keeper interface {
	// Read returns a game, and its name in errors. The error is fs.ErrNotExist if there is no such game.
	Read(id string) (name, text string, err error)
	// Replace refuses if the game is no longer as it was last read or written, which is "" for a new one.
	Replace(id, last, text string) error
	// SetAside keeps a game as it was before part of it is given up.
	SetAside(id, text string) error
	Remove(id string)
}

// turnLine starts a kept game, so that a page which was open before a restart can answer its question.
const turnLine = "# turn %d\n"

// keep keeps a game that has moved. If it cannot, play goes on, and the next request tries again.
func (s *Service) keep(id string, g *game) error {
	head := fmt.Sprintf(turnLine, g.turn)
	if strings.HasPrefix(g.kept, head) {
		return nil
	}
	text := head + g.text()
	err := s.options.Games.Replace(id, g.kept, text)
	if err == nil {
		g.kept = text
	}
	return err
}

// revive takes up a game that an earlier run kept, or that gave way to others.
func (s *Service) revive(id string) (any, error) {
	name, text, err := s.options.Games.Read(id)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errGone
	} else if err != nil {
		return nil, err
	}
	turn := 0
	_, _ = fmt.Sscanf(text, turnLine, &turn) // without it, a page's first answer is asked for again
	t, err := transcript.Parse(name, strings.TrimPrefix(text, fmt.Sprintf(turnLine, turn)))
	if err != nil {
		return nil, err
	}
	src := s.sources.named(t.Rules)
	if src == nil {
		return nil, notServed(t)
	}
	g, err := src.resume(t)
	if err != nil {
		return nil, err
	} else if g.kept, g.turn = text, turn; g.Change != nil {
		g.turn++ // an open page shows a question of the old rules
	}
	return g, nil
}
