package transcript

import (
	"path/filepath"
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// PlayerOf returns who chooses for an entrant.
func (s Seats) PlayerOf(entrant string) entry.Player {
	player := s.Players.Find(entrant)
	if s.IsHuman(vm.Viewer(entrant)) {
		player.Who = entry.Person
	} else if player.Who == entry.Person {
		player.Who = entry.Bot
	}
	return player
}

// Playing returns who chooses for each of a view's entrants, as a result shows it.
// It is nil if only people and the ruleset's bots have played.
func (s Seats) Playing(view vm.View) (playing entry.Players) {
	if !slices.ContainsFunc(s.Players, worthKeeping) {
		return nil
	}
	for _, sheet := range view.Pieces[:view.Entrants] {
		player := s.PlayerOf(sheet.ID)
		playing = append(playing, entry.Player{Entrant: sheet.ID, Kind: sheet.Kind, Who: entry.WithoutFolders(player.Who), Before: player.Before})
	}
	return playing
}

func standsIn(who string) bool { return who != entry.Bot && who != entry.Person }

func worthKeeping(p entry.Player) bool {
	return standsIn(p.Who) || slices.ContainsFunc(p.Before, standsIn)
}

// byPlayer reports whether a need falls to one that stands in for the ruleset's bot, and so is not at hand in a replay.
func (s Seats) byPlayer(game *vm.Game, need *vm.Need) bool {
	return need.Kind == vm.Answered && standsIn(s.PlayerOf(string(game.Answerer(need.Who))).Who)
}

// PlayersBeside returns players as a transcript saved at a path names them: never by a file's full path.
func PlayersBeside(store textfile.Store, players entry.Players, transcript string) entry.Players {
	return withFiles(players, func(file string) string {
		if way := wayTo(store, transcript, file); !filepath.IsAbs(way) {
			return way
		}
		return "./" + filepath.Base(file)
	})
}

// PlayersFrom returns a transcript's players, with their files as paths from here.
// A file that has been moved or shared may lie beside the transcript, or in the working folder.
func (t *Transcript) PlayersFrom(store textfile.Store) entry.Players {
	return withFiles(t.Players, func(way string) string {
		dir, name := filepath.Dir(t.Name), entry.WithoutFolders(way)
		paths := []string{pathFrom(store, dir, way), filepath.Join(dir, name), name}
		found := paths[max(0, slices.IndexFunc(paths, func(path string) bool {
			_, err := store.Stat(path)
			return err == nil
		}))]
		if !entry.Trained(found) {
			return "./" + found
		}
		return found
	})
}

func withFiles(players entry.Players, moved func(string) string) entry.Players {
	players = slices.Clone(players)
	for i, player := range players {
		if entry.Trained(player.Who) {
			players[i].Who = moved(player.Who)
		}
	}
	return players
}

func readPlayer(line Line) entry.Player {
	player := entry.Player{Entrant: line.word(0), Who: whoIs(line.Words[1])}
	if before := line.Pairs.Get("before"); before != nil {
		state.Map(before, func(who state.Value) state.Value {
			player.Before = append(player.Before, whoIs(who))
			return who
		})
	}
	return player
}

func whoIs(v state.Value) string {
	if lower := strings.ToLower(text(v)); !entry.Trained(lower) {
		return lower
	}
	return text(v)
}

func playerLines(players entry.Players) (lines []Line) {
	for _, player := range players {
		line := Line{Verb: "player", Words: state.List{name(player.Entrant), name(player.Who)}}
		var before state.List
		for _, who := range player.Before {
			before = append(before, name(who))
		}
		if before != nil {
			line.Pairs = new(state.Record).Add("before", before)
		}
		if worthKeeping(player) {
			lines = append(lines, line)
		}
	}
	return lines
}
