package api

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"lanista/cmd/internal/author/suite"
	"lanista/cmd/internal/play/story"
	"lanista/cmd/internal/play/transcript"
	"lanista/vm/rules/ruleset"
)

func init() { quickCalls["games"] = quick((*Service).keptGames) }

// A listedGame is what anyone may know of a kept game.
type listedGame struct {
	ticket            // with no Rules if they are not on offer
	Name     string   `json:"name"` // of its rules, or else of a file that cannot be read
	Mode     string   `json:"mode,omitempty"`
	Entrants []string `json:"entrants,omitempty"`
	Over     bool     `json:"over,omitempty"`
	Saved    int64    `json:"saved"` // in milliseconds since 1970
}

// keptGames lists the games of all rulesets, the latest first.
func (s *Service) keptGames(request reader) (any, error) {
	games, k := []listedGame{}, s.options.Games
	if k.Store == nil {
		return games, nil
	} else if info, err := k.Store.Stat(k.Folder); err != nil || !info.IsDir() {
		return games, nil //nolint:nilerr // none has been kept yet
	}
	err := k.Store.Within(k.Folder, func(files fs.FS) error {
		entries, err := fs.ReadDir(files, ".")
		for _, file := range entries {
			id, isGame := strings.CutSuffix(file.Name(), suite.Ending)
			if info, err := file.Info(); err == nil && isGame && keptID.MatchString(id) {
				g := s.listGame(id, request)
				g.Saved = info.ModTime().UnixMilli()
				games = append(games, g)
			}
		}
		return err
	})
	slices.SortStableFunc(games, func(a, b listedGame) int { return cmp.Compare(b.Saved, a.Saved) })
	return games, err
}

// listGame parses only a game's two ends, since there may be many long ones. One that cannot be read is listed by its file.
func (s *Service) listGame(id string, r reader) listedGame {
	kept, unread := s.options.Games.game(id)
	g := listedGame{ticket: ticket{ID: id, Event: kept.event}, Name: id + suite.Ending}
	head, _, _ := strings.Cut(kept.text, "\nround ")
	t, err := transcript.Parse(kept.name, head)
	if errors.Join(unread, err) != nil {
		return g
	}
	g.Name, g.Over = t.Rules, kept.untold == 0 && !strings.Contains(kept.text, "\npaused")
	rules := new(ruleset.Ruleset)
	if src := s.sources.named(t.Rules); src != nil {
		rules, _ = src.load()
		g.Rules = src.id
	}
	words := r.words(rules)
	g.Mode = story.Label(words, "mode."+t.Mode, t.Mode)
	for _, row := range t.Rows {
		if name, _ := row.Cells.Get("name").(string); row.Kind != "game" {
			g.Entrants = append(g.Entrants, cmp.Or(name, story.Value(words, row.Kind)))
		}
	}
	return g
}
