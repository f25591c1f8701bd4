package api

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"regexp"
	"strings"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/rules/textfile"
)

// A Keeper is the folder that holds games from one run to the next. Without a Store, none is kept.
type Keeper struct {
	Store  textfile.Store
	Folder string
}

// keptID matches a game's id, and that of a copy which was set aside.
var keptID = regexp.MustCompile(`^[A-Z2-7]{26,64}(-before(-\d+)?)*$`)

// rosterEnding is for the roster as it was when an event began.
const rosterEnding = ".roster.toml"

// file returns where a game's file with an ending is, or "". An id comes from a page, and may be anything.
func (k Keeper) file(id, ending string) string {
	if k.Store == nil || !keptID.MatchString(id) {
		return ""
	}
	return filepath.Join(k.Folder, id+ending)
}

// read returns fs.ErrNotExist if there is no such file.
func (k Keeper) read(id, ending string) ([]byte, error) {
	path := k.file(id, ending)
	if path == "" {
		return nil, fs.ErrNotExist
	} else if _, err := k.Store.Stat(path); err != nil {
		return nil, fs.ErrNotExist
	}
	return textfile.Bytes(k.Store, path)
}

// write refuses if the file is no longer as it was last read or written, which is "" for a new one.
func (k Keeper) write(id, ending, last, text string) error {
	if path := k.file(id, ending); path != "" {
		return k.Store.Replace(path, text, textfile.Unchanged(last))
	}
	return nil
}

// setAside keeps a game as it was before part of it is given up.
func (k Keeper) setAside(id, text string) (err error) {
	if stem := k.file(id, "-before"); stem != "" {
		_, err = textfile.Create(k.Store, stem, suite.Ending, text)
	}
	return err
}

func (k Keeper) remove(id string) error {
	for _, path := range []string{k.file(id, suite.Ending), k.file(id, rosterEnding)} {
		if path == "" {
			continue
		} else if _, err := k.Store.Stat(path); err != nil {
			continue // a replay has no file
		} else if err := k.Store.Remove(path); err != nil {
			return textfile.Failed(path, "write", err)
		}
	}
	return nil
}

// A bookmark is what is kept of a game beside its transcript, in a comment above it.
type bookmark struct {
	turn   int  // counts its changes, so that an answer meets only the question that it was given to
	untold int  // how many acts at the end of its log are yet to be watched
	event  bool // it stops after each round, for its referee
}

const bookmarkLine = "# turn %d untold %d event %t\n"

// A keptGame is a game's file.
type keptGame struct {
	bookmark
	name, whole string
	text        string // without the bookmark
}

func (k Keeper) game(id string) (keptGame, error) {
	g := keptGame{name: k.file(id, suite.Ending)}
	data, err := k.read(id, suite.Ending)
	if err == nil {
		g.whole, err = textfile.Decode(g.name, data)
	}
	g.text = g.whole
	if n, _ := fmt.Sscanf(g.whole, bookmarkLine, &g.turn, &g.untold, &g.event); n > 0 { // it may have the turn alone
		_, g.text, _ = strings.Cut(g.whole, "\n")
	}
	return g, err
}

// keep keeps a game that has moved. If it cannot, play goes on, and the next request tries again.
func (s *Service) keep(id string, g *game) error {
	head := fmt.Sprintf(bookmarkLine, g.turn, g.untold, g.event)
	if strings.HasPrefix(g.kept, head) {
		return nil
	}
	text := head + g.text()
	err := s.options.Games.write(id, suite.Ending, g.kept, text)
	if err == nil {
		g.kept = text
	}
	return err
}

// revive takes up a game that an earlier run kept, or that gave way to others.
func (s *Service) revive(id string) (any, error) {
	kept, err := s.options.Games.game(id)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errGone
	} else if err != nil {
		return nil, err
	}
	t, err := transcript.Parse(kept.name, kept.text)
	if err != nil {
		return nil, err
	}
	src := s.sources.named(t.Rules)
	if src == nil {
		return nil, notServed(t)
	}
	g, err := src.resume(t, kept.bookmark)
	if err != nil {
		return nil, err
	} else if g.kept, g.turn = kept.whole, kept.turn; g.Change != nil {
		g.turn++ // an open page shows a question of the old rules
	}
	return g, nil
}
