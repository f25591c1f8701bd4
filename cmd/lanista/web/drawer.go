package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/rules/textfile"
)

// turnLine starts a kept game, so that a page which was open before a restart can answer its question.
const turnLine = "# turn %d\n"

// fileOf returns where the game with an id is kept between runs, or "".
func (s *Server) fileOf(id string) string {
	if s.options.Folder == "" || !token.MatchString(id) {
		return ""
	}
	return filepath.Join(s.options.Folder, "games", id+suite.Ending)
}

// store keeps a game that has moved. If it cannot, play goes on, and the next request tries again.
func (s *Server) store(id string, g *game) error {
	head := fmt.Sprintf(turnLine, g.turn)
	if s.fileOf(id) == "" || strings.HasPrefix(g.stored, head) {
		return nil
	}
	text := head + g.text()
	err := disk.Files.Replace(s.fileOf(id), text, textfile.Unchanged(g.stored))
	if err == nil {
		g.stored = text
	}
	return err
}

// revive takes up a game that an earlier run kept, or that gave way to others.
func (s *Server) revive(id string) (any, error) {
	path := s.fileOf(id)
	if _, err := os.Stat(path); err != nil {
		return nil, errGone
	}
	text, err := textfile.Read(disk.Files, path)
	if err != nil {
		return nil, err
	}
	turn := 0
	_, _ = fmt.Sscanf(text, turnLine, &turn) // without it, a page's first answer is asked for again
	t, err := transcript.Parse(path, strings.TrimPrefix(text, fmt.Sprintf(turnLine, turn)))
	if err != nil {
		return nil, err
	}
	o := s.shelf.named(t.Rules)
	if o == nil {
		return nil, notOnOffer(t)
	}
	g, err := o.resume(t)
	if err != nil {
		return nil, err
	} else if g.stored, g.turn = text, turn; g.Change != nil {
		g.turn++ // an open page shows a question of the old rules
	}
	return g, nil
}

// setAside keeps a game as it was before part of it is given up.
func (s *Server) setAside(id, text string) (err error) {
	if path := s.fileOf(id); path != "" {
		_, err = textfile.Create(disk.Files, strings.TrimSuffix(path, suite.Ending)+"-before", suite.Ending, text)
	}
	return err
}

func (s *Server) discard(id string) {
	if path := s.fileOf(id); path != "" {
		_ = os.Remove(path) // a replay has no file
	}
}
