// Package players reads who is to choose for each entrant, and seats them: the ruleset's bot, chance, best play,
// or a trained player.
package players

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
)

// A Choice is who is to play. The zero Choice leaves all to the ruleset's bots.
type Choice struct {
	wishes []wish
	Files  Files
}

// A wish is one [NAME=]WHO. With no name it is everyone's.
type wish struct{ name, who string }

var builtIn = []string{entry.Bot, entry.Random, entry.Best}

// Read reads each [NAME=]WHO, and the files that they name. An error is a fault.Input.
func Read(store textfile.Store, args []string) (Choice, error) {
	c := Choice{Files: Files{}}
	for _, arg := range args {
		w, err := parse(store, arg)
		if err == nil {
			err = c.add(w)
		}
		if err == nil {
			err = c.Files.Read(store, w.who)
		}
		if err != nil {
			return Choice{}, fault.BadInput(err)
		}
	}
	return c, nil
}

func parse(store textfile.Store, arg string) (wish, error) {
	name, who, named := strings.Cut(arg, "=")
	if _, err := store.Stat(arg); !named || err == nil {
		name, who, named = "", arg, false
	}
	w := wish{strings.TrimSpace(name), strings.TrimSpace(who)}
	lower := strings.ToLower(w.who)
	_, err := store.Stat(w.who)
	switch {
	case w.who == "" || named && w.name == "":
		return w, fault.Say("ui.players.incomplete", "typed", arg)
	case slices.Contains(builtIn, lower):
		w.who = lower
	case lower == entry.Person || lower == "human":
		return w, fault.Say("ui.players.no_person")
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(w.who, `./\`):
		return w, fault.Say("ui.players.unknown", "name", w.who, "hint", fault.Typed(builtIn...).Hint(w.who))
	}
	return w, nil
}

func (c *Choice) add(w wish) error {
	i := slices.IndexFunc(c.wishes, func(other wish) bool { return entry.Key(other.name) == entry.Key(w.name) })
	switch {
	case i < 0 || c.wishes[i].who == w.who:
		c.wishes = append(c.wishes, w)
		return nil
	case w.name == "":
		return fault.Say("ui.players.all_twice", "first", c.wishes[i].who, "next", w.who)
	}
	return fault.Say("ui.players.twice", "name", w.name, "first", c.wishes[i].who, "next", w.who)
}

// How closely a wish fits an entrant. The closest holds, in whatever order they were given.
const (
	unfit = iota
	asAnyone
	byKind
	byName
)

func (w wish) fit(setup ruleset.Setup, names entry.Names, entrant vm.Entrant) int {
	if w.name == "" {
		return asAnyone
	}
	shown := entrant.Name
	if setup.Words != nil {
		shown = setup.Words.Say("ui.value", "value", vm.Identity{Name: entrant.Name, Kind: entrant.Kind})
	}
	if key := entry.Key(w.name); key == entry.Key(entrant.Name) || key == entry.Key(shown) {
		return byName
	} else if kind, _ := names.Meaning(w.name, "", setup.Mode.Entrant.Kinds.Names()); kind != "" && kind == entrant.Kind {
		return byKind
	}
	return unfit
}

// Check refuses a NAME that is neither one of the setup's entrants nor the kind of one.
func (c Choice) Check(setup ruleset.Setup) error {
	names := entry.NewNames(setup.Rules)
	var known []string
	for _, entrant := range setup.Entrants {
		known = append(known, entrant.Name)
	}
	for _, w := range c.wishes {
		if !slices.ContainsFunc(setup.Entrants, func(e vm.Entrant) bool { return w.fit(setup, names, e) != unfit }) {
			return fault.BadInput(fault.Say("ui.fault.nobody", "name", w.name, "hint", fault.Typed(known...).Hint(w.name)))
		}
	}
	return nil
}

// A Wanted is who is wanted for one entrant.
type Wanted struct {
	Who   string // "" if nobody is
	Named bool   // the entrant itself was named, not its kind or everyone
}

// Wanted returns who is wanted for each entrant.
func (c Choice) Wanted(setup ruleset.Setup) []Wanted {
	wanted := make([]Wanted, len(setup.Entrants))
	if c.wishes == nil {
		return wanted
	}
	names := entry.NewNames(setup.Rules)
	for i, entrant := range setup.Entrants {
		closest := unfit
		for _, w := range c.wishes {
			if fit := w.fit(setup, names, entrant); fit > closest {
				wanted[i], closest = Wanted{w.who, fit == byName}, fit
			}
		}
	}
	return wanted
}

// Of returns who plays each of a setup's entrants, or nil if the ruleset's bots play them all.
func (c Choice) Of(setup ruleset.Setup) entry.Players {
	var playing entry.Players
	for i, wanted := range c.Wanted(setup) {
		playing = append(playing, entry.Player{Entrant: setup.Entrants[i].Name, Kind: setup.Entrants[i].Kind, Who: cmp.Or(wanted.Who, entry.Bot)})
	}
	if !slices.ContainsFunc(playing, func(p entry.Player) bool { return p.Who != entry.Bot }) {
		return nil
	}
	return playing
}

// Notes returns what is to be said, once, of the trained players that are to play under a setup's rules.
func (c Choice) Notes(setup ruleset.Setup) []string {
	return c.Files.Notes(c.Of(setup), setup.Rules, setup.Words)
}
