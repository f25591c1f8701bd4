package players

import (
	"context"
	"slices"

	"lanista/cmd/internal/odds/best"
	"lanista/cmd/internal/odds/train"
	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/lang"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// Files are the trained players that have been read, by the WHO that names each.
type Files map[string]*train.Player

// Lack reports whether who is a file that has not been read.
func (f Files) Lack(who string) bool { return entry.Trained(who) && f[who] == nil }

// Read reads the file that who names, if that is lacking.
func (f Files) Read(store textfile.Store, who string) error {
	if !f.Lack(who) {
		return nil
	}
	text, err := textfile.Read(store, who)
	if err != nil {
		return err
	}
	return f.Add(who, who, text)
}

// Add reads a trained player from its text. name is the file as errors show it.
func (f Files) Add(who, name, text string) error {
	player, err := train.Parse(name, text)
	if err == nil {
		f[who] = player
	}
	return err
}

// Notes says which of those playing were taught on other rules.
func (f Files) Notes(playing entry.Players, rules *ruleset.Ruleset, words *lang.Catalog) (notes []string) {
	for i, p := range playing {
		if player := f[p.Who]; player != nil && !playing[:i].Has(p.Who) && !player.TaughtOn(rules) {
			notes = append(notes, words.Say("ui.train.other_rules", "file", entry.WithoutFolders(p.Who)))
		}
	}
	return notes
}

// Each returns who plays each of the entrants.
func Each(entrants []vm.Entrant, playerOf func(entrant string) entry.Player) (playing entry.Players) {
	for _, entrant := range entrants {
		playing = append(playing, playerOf(entrant.Name))
	}
	return playing
}

// Unsolved returns the Players for a setup, where best play only holds its seats. They are nil if none is needed.
func (f Files) Unsolved(playing entry.Players) []vm.Player {
	players := make([]vm.Player, len(playing))
	for i, p := range playing {
		switch {
		case p.Who == entry.Random:
			players[i] = vm.Random
		case p.Who == entry.Best:
			players[i] = best.Seat
		case f.Lack(p.Who):
			players[i] = absent(entry.WithoutFolders(p.Who))
		case entry.Trained(p.Who):
			players[i] = f[p.Who]
		}
	}
	if !slices.ContainsFunc(players, func(p vm.Player) bool { return p != nil }) {
		return nil
	}
	return players
}

// Solved is Unsolved with best play worked out. People are taken to play best too, since no bot says what they will do.
// progress may be nil.
func (f Files) Solved(ctx context.Context, setup ruleset.Setup, playing entry.Players, progress func(float64)) ([]vm.Player, error) {
	if setup.Players, setup.Explain = f.Unsolved(playing), false; !best.Wanted(setup) {
		return setup.Players, nil
	}
	for i, p := range playing {
		if p.Who == entry.Person {
			setup.Players[i] = best.Seat
		}
	}
	solution, err := best.Solve(ctx, setup, best.Options{Progress: progress})
	if err != nil {
		return nil, err
	}
	return solution.Setup().Players, nil
}

// absent holds the seat of a file that has not been read, so that the bot never plays in its name.
type absent string

func (a absent) Answer(vm.World, *vm.Question) (int, error) {
	return 0, fault.Say("ui.players.absent", "file", string(a))
}
