package main

import (
	"slices"

	"lanista/cmd/internal/odds/players"
	"lanista/cmd/lanista/screen"
	"lanista/vm"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
)

// seating is who plays in the games that a command weighs.
type seating struct {
	whoFlags
	choice players.Choice
	field  ruleset.Setup // its entrants are all that the games are drawn from
}

// choose reads the flags, for games among a setup's entrants.
func (s *seating) choose(field ruleset.Setup) (err error) {
	if s.choice, err = s.read(); err != nil {
		return err
	}
	s.field = field
	warnOf(s.choice, field)
	return s.choice.Check(field)
}

// seat is an odds.Seating. One who is paired with itself plays under its name and a digit.
func (s *seating) seat(setup ruleset.Setup) ([]vm.Player, entry.Players) {
	known := func(name string) bool {
		return slices.ContainsFunc(s.field.Entrants, func(e vm.Entrant) bool { return e.Name == name })
	}
	named := setup
	named.Entrants, named.Words = slices.Clone(setup.Entrants), s.field.Words
	for i, e := range named.Entrants {
		if own := e.Name[:max(len(e.Name)-1, 0)]; !known(e.Name) && known(own) {
			named.Entrants[i].Name = own
		}
	}
	playing := s.choice.Of(named)
	for i := range playing {
		playing[i].Entrant = setup.Entrants[i].Name
	}
	return s.choice.Files.Unsolved(playing), playing
}

// tell says who played.
func (s *seating) tell() {
	line := oddsPage{s.field}.word("bots_played")
	if playing := s.choice.Of(s.field); playing != nil {
		line = playing.Told(s.field.Words)
	}
	stdout.Gap()
	stdout.Line(screen.Faint, "%s", line)
}
