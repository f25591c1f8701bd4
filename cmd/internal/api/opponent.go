package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path"
	"slices"

	"lanista/cmd/internal/odds/players"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

func init() {
	quickCalls["opponent"] = long((*Service).opponent)
	quickCalls["seat"] = long((*Service).seat)
}

// trained is the form's word for the player whose file the page sends. No file is ever looked for by its name.
const trained = "trained"

// An opponentRequest says who plays the entrants that are not people.
type opponentRequest struct {
	Opponent string `json:"opponent"` // bot, random, best or trained; "" is the bot
	Player   binary `json:"player"`
}

// read adds the request's file, if it needs one, and returns the opponent as a transcript names it.
func (r opponentRequest) read(files players.Files) (string, error) {
	switch who := cmp.Or(r.Opponent, entry.Bot); {
	case who == entry.Bot || who == entry.Random || who == entry.Best:
		return who, nil
	case who != trained:
		return "", &Refusal{Missing, "", fmt.Sprintf("there is no opponent %q", who)}
	case r.Player.Name == "":
		return "", &Refusal{Missing, "no_player", "no trained player's file has been opened"}
	}
	name := entry.WithoutFolders(r.Player.Name)
	who := "./" + path.Base(name)
	text, err := textfile.Decode(name, r.Player.Data)
	if err == nil {
		err = files.Add(who, name, text)
	}
	return who, err
}

// A table is a line-up with its players, ready to start.
type table struct {
	setup   ruleset.Setup
	playing entry.Players
	files   players.Files
}

// lay reads a form. Best play is slow to solve, so the form that was last solved is not solved again.
func (s *Service) lay(ctx context.Context, src *source, request startRequest) (table, error) {
	version := src.saves()
	rules, err := src.load(request.Sets...)
	if err != nil {
		return table{}, err
	}
	lineup, err := request.enter(rules)
	if err != nil {
		return table{}, err
	}
	t := table{setup: *ruleset.Of(lineup), files: players.Files{}}
	who, err := request.read(t.files)
	if err != nil {
		return t, err
	}
	seats := request.seats(lineup)
	t.playing = players.Each(lineup.Entrants, func(name string) entry.Player {
		if slices.Contains(seats.Humans, name) {
			return entry.Player{Entrant: name, Who: entry.Person}
		}
		return entry.Player{Entrant: name, Who: who}
	})
	key, _ := json.Marshal([]any{src.id, version, request.Sets, request.Mode, request.Entrants, request.Game}) // texts cannot fail
	words := t.setup.Words
	t.setup, err = s.solver.solve(ctx, string(key), t)
	t.setup.Words = words
	return t, err
}

// A solver works out best play for one game at a time, since that can take much memory.
type solver struct {
	turn   chan struct{}
	key    string
	solved ruleset.Setup
}

// solve returns a table's setup with its players. The last that had a key is remembered.
func (s *solver) solve(ctx context.Context, key string, t table) (_ ruleset.Setup, err error) {
	if !t.playing.Has(entry.Best) {
		t.setup.Players = t.files.Unsolved(t.playing)
		return t.setup, nil
	}
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return t.setup, ctx.Err()
	}
	if key == "" || key != s.key {
		s.key, s.solved = "", ruleset.Setup{}
		if t.setup.Players, err = t.files.Solved(ctx, t.setup, t.playing, nil); err != nil {
			return t.setup, err
		}
		s.key, s.solved = key, t.setup
	}
	return s.solved, nil
}

// A verdict says whether a form's opponent can play its game.
type verdict struct {
	Ready   bool      `json:"ready,omitempty"`
	Reasons []problem `json:"reasons,omitempty"`
	Notes   []string  `json:"notes,omitempty"`
}

// opponent readies a form's opponent. It has no verdict on a form that starting would refuse in any case.
func (s *Service) opponent(ctx context.Context, request startRequest, _ func(any)) (any, error) {
	src, err := s.sources.find(request.Rules)
	if err != nil {
		return nil, err
	}
	t, err := s.lay(ctx, src, request)
	switch {
	case t.setup.Rules == nil:
		return verdict{}, nil
	case err != nil:
		return verdict{Reasons: problems(request.worded(t.setup.Rules, err))}, ctx.Err()
	}
	return verdict{Ready: true, Notes: t.files.Notes(t.playing, t.setup.Rules, t.setup.Words)}, nil
}

func (g *game) playing() entry.Players { return players.Each(g.Game.Entrants, g.PlayerOf) }

// recall seats the players of a game that has been taken up again, unless one must first be solved or sent by the page.
func (g *game) recall() {
	playing := g.playing()
	g.Game.Players, g.lacks = g.files.Unsolved(playing), ""
	if i := slices.IndexFunc(playing, func(p entry.Player) bool { return g.files.Lack(p.Who) }); i >= 0 {
		g.lacks = playing[i].Who
	} else if playing.Has(entry.Best) {
		g.lacks = entry.Best
	}
}

type seatRequest struct {
	playRequest
	opponentRequest
}

// seat gives a game the player that it lacks, or another in that one's place.
func (s *Service) seat(ctx context.Context, request seatRequest, _ func(any)) (any, error) {
	return s.move(request.playRequest, func(g *game, _ playRequest) error {
		if g.asks || g.lacks == "" {
			return nil
		}
		who, err := request.read(g.files)
		if err == nil {
			err = g.replace(g.lacks, who)
		}
		if err != nil {
			return err
		}
		if g.recall(); g.lacks == entry.Best && who == entry.Best {
			setup, err := s.solver.solve(ctx, "", table{*ruleset.Of(g.Game.Lineup), g.playing(), g.files})
			if err != nil {
				return err
			}
			g.Game.Players, g.lacks = setup.Players, ""
		}
		g.turn++
		g.run()
		return nil
	})
}

func (g *game) replace(old, who string) error {
	seats := g.Seats
	seats.Players = slices.Clone(seats.Players)
	for i, player := range seats.Players {
		if player.Who == old {
			seats.Players[i].Who = who
		}
	}
	return g.Seat(seats)
}
