package main

import (
	"context"
	"errors"
	"slices"

	"lanista/cmd/internal/disk"
	"lanista/cmd/internal/odds/players"
	"lanista/cmd/internal/play/session"
	"lanista/cmd/internal/play/transcript"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// seatPlayers seats the people and the players that the flags name. The other seats stay as a saved game has them.
func (f *playerFlags) seatPlayers(game *session.Session, seats transcript.Seats) (players.Files, error) {
	setup := *ruleset.Of(game.Game.Lineup)
	setup.Words = game.Words
	choice, err := f.who.read()
	if err == nil {
		err = choice.Check(setup)
	}
	if err == nil && f.humans != nil {
		seats.Humans, err = f.people(game)
	}
	if game.Store = disk.Files; err == nil && game.Earlier != nil {
		seats.Players, err = savedPlayers(game)
	}
	if err != nil {
		return nil, err
	}
	var playing entry.Players
	for i, wanted := range choice.Wanted(setup) {
		player := seats.PlayerOf(setup.Entrants[i].Name)
		if player.Who == entry.Person && wanted.Named && f.humans != nil {
			return nil, fault.BadInput(fault.Say("ui.players.also_human", "name", player.Entrant))
		} else if wanted.Named || wanted.Who != "" && player.Who != entry.Person {
			player.Who = wanted.Who
			seats.Humans = slices.DeleteFunc(slices.Clone(seats.Humans), func(name string) bool { return entry.Key(name) == entry.Key(player.Entrant) })
		}
		if player.Who != entry.Bot {
			playing = append(playing, player)
		}
	}
	seats.Players = playing
	return choice.Files, game.Seat(seats)
}

// people returns those whom --human names, as they were entered.
func (f *playerFlags) people(game *session.Session) (names []string, err error) {
	for _, typed := range f.humans {
		viewer, err := game.Find(typed, vm.Referee)
		if err != nil {
			return nil, err
		}
		names = append(names, string(viewer))
	}
	return names, nil
}

// savedPlayers returns the players of a game's transcript, whose lines may have been typed.
func savedPlayers(game *session.Session) (entry.Players, error) {
	saved := game.Earlier.PlayersFrom(disk.Files)
	for i, player := range saved {
		entrant, err := game.Find(player.Entrant)
		if err != nil {
			return nil, fault.BadInput(fault.Place{File: game.Earlier.Name}.Wrap(err))
		}
		saved[i].Entrant = string(entrant)
	}
	return saved, nil
}

// readyPlayers gives a game those who are to choose in it. A finished one needs no file, and nothing solved.
func readyPlayers(game *session.Session, files players.Files) error {
	playing := players.Each(game.Game.Entrants, game.PlayerOf)
	if game.Game.Done() {
		game.Game.Players = files.Unsolved(playing)
		return nil
	}
	for _, player := range playing {
		if err := files.Read(disk.Files, player.Who); err != nil {
			return fault.BadInput(errors.Join(err, fault.Say("ui.players.lost", "name", player.Entrant, "flag", quoted(player.Entrant+"=WHO"))))
		}
	}
	for _, note := range files.Notes(playing, game.Rules, game.Words) {
		stderr.Line(screen.Warning, "%s", note)
	}
	return interruptibly(func(ctx context.Context, progress func(float64)) (err error) {
		game.Game.Players, err = files.Solved(ctx, *ruleset.Of(game.Game.Lineup), playing, progress)
		return err
	})
}
