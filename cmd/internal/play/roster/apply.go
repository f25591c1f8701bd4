package roster

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"lanista/vm"
	"lanista/vm/fault"
	"lanista/vm/rules/entry"
	"lanista/vm/rules/ruleset"
	"lanista/vm/rules/textfile"
	"lanista/vm/state"
)

// ErrChanged means that an event changed a field which, since the event began, has changed in the roster too.
var ErrChanged = fault.Say("ui.roster.changed")

// Has reports whether an event has been applied.
func (r *Roster) Has(event string) bool { return find(r.events.node, event) != nil }

// A change is what an event did to one field of one section.
type change struct {
	section  *section
	sort     *state.Sort
	field    *state.Field
	who      string
	from, to state.Value
}

// Apply writes what a finished game did, unless the roster has that event. On an error the file is as it was.
func (r *Roster) Apply(game *vm.Game, event string, merge bool) error {
	if r.Has(event) {
		return nil
	}
	text, err := r.Applied(game, event, merge)
	if err == nil {
		err = r.store.Replace(r.Path, text, textfile.Unchanged(r.old))
	}
	return fault.BadInput(err)
}

// Applied returns the text that Apply would leave in the file.
// With merge, a field that has changed in the roster too gets the event's gain or loss, or else its last value.
func (r *Roster) Applied(game *vm.Game, event string, merge bool) (string, error) {
	if r.Has(event) {
		return r.text()
	} else if !game.Done() {
		return "", errors.New("the event has not ended")
	}
	var faults, clashes fault.List
	for _, c := range r.changes(game) {
		key, now, err := r.held(c.section, c.sort, c.field)
		v, clash := c.onto(now)
		switch faults.Add(err); {
		case clash && !merge:
			clashes.Say(c.section.node.Get(key).Place, "ui.roster.clash", "field", fault.Fields(c.field.Name), "name", c.who)
		case c.field.Check(v) != nil:
			faults.Say(c.section.place(), "ui.roster.range", "field", fault.Fields(c.field.Name), "name", c.who)
		case key == "" || !state.Equal(v, now):
			c.section.changes.Add(cmp.Or(key, c.field.Name), v)
		}
	}
	if faults != nil {
		return "", faults.Err()
	} else if clashes != nil {
		return "", fmt.Errorf("%s: %w\n%w", r.Path, ErrChanged, clashes.Err())
	}
	r.events.changes.Add(event, time.Now().Format(time.DateOnly)+" "+game.Mode.Name)
	return r.text()
}

// onto returns a field's new value where it now stands at now, and whether another change had to be merged.
func (c change) onto(now state.Value) (v state.Value, clash bool) {
	switch {
	case now == nil || state.Equal(now, c.from):
		return c.to, false
	case state.Equal(c.from, c.to):
		return now, false
	case c.field.Type == state.NumberType && c.field.Choices == nil:
		from, _ := c.from.(int)
		to, _ := c.to.(int)
		held, _ := now.(int)
		return held + to - from, true
	}
	return c.to, !state.Equal(now, c.to)
}

// changes lists each field once. Where entrants share a section, as an owner's do, their changes add up.
func (r *Roster) changes(game *vm.Game) []*change {
	type target struct {
		section *section
		field   string
	}
	var changes []*change
	seen, start := map[target]*change{}, game.Values()
	for p := state.Game; int(p) <= len(game.Entrants); p++ {
		sort := game.Layout.Sort(p)
		for _, field := range lasting(sort) {
			slot, _ := game.Layout.Slot(p, field.Name) // the field is its sort's own
			end, _ := game.State().Read(p, field.Name)
			c := &change{r.sectionOf(game, p), sort, field, game.Layout.ID(p), start[slot], end}
			if first := seen[target{c.section, field.Name}]; first != nil {
				first.to, _ = c.onto(first.to)
			} else {
				changes, seen[target{c.section, field.Name}] = append(changes, c), c
			}
		}
	}
	return changes
}

func (r *Roster) sectionOf(game *vm.Game, p state.Piece) *section {
	if p == state.Game {
		return r.game
	}
	name := knownAs(ruleset.Of(game.Lineup), game.Entrants[p-1])
	if r.byKey[entry.Key(name)] == nil {
		r.byKey[entry.Key(name)] = &section{path: []string{"entrants", name}}
		r.entrants = append(r.entrants, r.byKey[entry.Key(name)])
	}
	return r.byKey[entry.Key(name)]
}
